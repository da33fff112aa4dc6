// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Decides what a module may use, from the options and the grammar.

#include "Module/Gate.h"
#include "Grammar/Dependencies.h"

namespace spirv {

Gate::Gate(const Options &Opts, Diagnostics &Diags)
    : Opts(Opts), Diags(Diags), Device(Opts.getDevice()),
      UserVersion(Opts.getMaxVersion()),
      MaxVersion(Device ? std::min(UserVersion, Device->Version) : UserVersion),
      Met(numRequirements()), CanBeMet(numRequirements()) {
  for (Extension Ext : allExtensions())
    Allowed[size_t(Ext)] = Opts.isAllowedToUseExtension(Ext);
  for (auto [Of, On] : allDependencies())
    if (allows(Of))
      Allowed[size_t(On)] = true;
  Met[0] = true;
  auto Ignore = [&](StringRef Name) {
    if (const QuirkRow *Row = findQuirk(Name))
      Ignored.set(size_t(Row->Which));
  };
  for_each(Opts.getDisabledQuirks(), Ignore);
  if (Device)
    for_each(Device->AbsentQuirks, Ignore);
  else
    for (const QuirkRow &Row : allQuirks())
      if (!Row.isIn(AssumedParts))
        Ignored.set(size_t(Row.Which));
}

static bool inCore(const Requirement &R) {
  return R.MinorVersion != Requirement::NotInCore;
}

/// Whether version \p V has what \p R asks for, with no extension.
static bool inCoreOf(Version V, const Requirement &R) {
  return inCore(R) && versionWithMinor(R.MinorVersion) <= V;
}

bool Gate::namesOddVectors() const {
  return any_of(
      std::array{Capability::LongVectorEXT, Capability::VectorAnyINTEL},
      [&](Capability Cap) {
        return isNamed(findEntry(Cap)->requirement().extensions()[0]);
      });
}

bool Gate::isOnDevice(Capability Cap) const {
  if (!Device)
    return false;
  auto It = Device->Capabilities.find(Word(Cap));
  return It != Device->Capabilities.end() && !It->second;
}

/// Nothing if the device may have \p Cap. Empty if no feature of OpenCL would
/// give it.
std::optional<StringRef> Gate::findMissingFeature(Capability Cap) const {
  const Entry *E = Device ? findEntry(Cap) : nullptr;
  if (!E)
    return std::nullopt;
  auto It = Device->Capabilities.find(Word(Cap));
  if (It != Device->Capabilities.end())
    return It->second;
  const Requirement &R = E->requirement();
  bool HasExtension =
      any_of(R.extensions(), [&](Extension Ext) { return allows(Ext); });
  return inCore(R) && !HasExtension ? std::optional(StringRef()) : std::nullopt;
}

/// OpenCL's extensions bring capabilities of SPIR-V 1.3, with their
/// instructions, to devices that report a lower version.
bool Gate::deviceTakesVersionFor(const Requirement &R) const {
  return Device && inCoreOf(UserVersion, R) &&
         any_of(R.capabilities(), [&](Capability Cap) {
           return isOnDevice(Cap) &&
                  findEntry(Cap)->requirement().MinorVersion == R.MinorVersion;
         });
}

bool Gate::allows(Capability Cap) const {
  const Entry &E = *findEntry(Cap);
  if (!isOnDevice(Cap))
    return !findMissingFeature(Cap) && allows(E);
  const Requirement &R = E.requirement();
  return allowsVersionOrExtension(R) || inCoreOf(UserVersion, R);
}

/// A device that has a capability also accepts those that it implies, and the
/// version that they came with.
void Gate::declareForDevice(Capability Cap) {
  if (!uses(Cap))
    Capabilities.insert(lower_bound(Capabilities, Cap), Cap);
  const Entry &E = *findEntry(Cap);
  const Requirement &R = E.requirement();
  for (Capability Implied : R.capabilities().take_front())
    declareForDevice(Implied);
  if (inCoreOf(UserVersion, R) && !allowsVersionOrExtension(R))
    Needed = std::max(Needed, versionWithMinor(R.MinorVersion));
  else
    requireVersionOrExtension(E);
}

bool Gate::allowsVersionOrExtension(const Requirement &R) const {
  return inCoreOf(MaxVersion, R) || deviceTakesVersionFor(R) ||
         any_of(R.extensions(), [&](Extension E) { return allows(E); });
}

bool Gate::allows(const Entry &E) const {
  if (!E.is(Entry::ForKernels))
    return false;
  std::optional<bool> &Known = CanBeMet[E.RequirementIndex];
  if (Known)
    return *Known;
  const Requirement &R = E.requirement();
  Known = allowsVersionOrExtension(R) &&
          (R.capabilities().empty() ||
           any_of(R.capabilities(), [&](Capability C) { return allows(C); }));
  return *Known;
}

void Gate::require(Extension Ext) {
  if (!allows(Ext) && !uses(Ext))
    Refused.push_back(Ext);
  Used[size_t(Ext)] = true;
}

void Gate::require(Version V, StringRef Construct) {
  if (!allows(V) && V <= UserVersion)
    Diags.error(ErrorKind::UnsupportedByDevice,
                Construct + " needs SPIR-V " + describe(V) + ", and " +
                    Device->Name + " takes at most " + describe(MaxVersion),
                "do without it, or name another device with --spirv-device");
  else if (!allows(V))
    Diags.error(ErrorKind::RequiresVersion, V,
                Construct + " needs SPIR-V " + describe(V) + ", and " +
                    describe(UserVersion) + " is the highest that is allowed",
                "raise --spirv-max-version, or the version in the triple");
  Needed = std::max(Needed, V);
}

void Gate::require(Capability Cap) {
  if (isOnDevice(Cap))
    return declareForDevice(Cap);
  if (std::optional<StringRef> Feature = findMissingFeature(Cap))
    return Diags.error(
        ErrorKind::UnsupportedByDevice,
        "this needs the capability " + spell(Cap) + ", and " + Device->Name +
            (Feature->empty() ? " has no feature that gives it"
                              : " lacks " + Feature->str()),
        "do without it, or name another device with --spirv-device");
  auto *At = lower_bound(Capabilities, Cap);
  if (At != Capabilities.end() && *At == Cap)
    return;
  Capabilities.insert(At, Cap);
  if (const Entry *E = findEntry(Cap))
    require(*E);
  else
    Diags.error(ErrorKind::InvalidModule,
                "SPIR-V has no capability " + spell(Cap));
}

void Gate::requireVersionOrExtension(const Entry &E) {
  const Requirement &R = E.requirement();
  ArrayRef<Extension> Exts = R.extensions();
  Version V = versionWithMinor(R.MinorVersion);
  if (!allows(V) && deviceTakesVersionFor(R)) {
    Needed = std::max(Needed, V);
    return;
  }
  if (inCore(R) && (allows(V) || Exts.empty()))
    return require(V, E.name());
  const auto *It = find_if(Exts, [&](Extension X) { return uses(X); });
  if (It == Exts.end())
    It = find_if(Exts, [&](Extension X) { return allows(X); });
  require(It != Exts.end() ? *It : Exts.front());
}

void Gate::meet(const Entry &E) {
  if (!E.is(Entry::Supported))
    return Diags.error(ErrorKind::InvalidModule,
                       E.name() +
                           " belongs to an extension that is not supported");
  Met[E.RequirementIndex] = true;
  bool HadRefused = hasRefused();
  // The version comes first, so that its error names E and not a capability.
  // For a device, the capability tells more.
  if (E.requirement().extensions().empty() && !Device)
    requireVersionOrExtension(E);
  const Requirement &R = E.requirement();
  ArrayRef<Capability> Caps = R.capabilities();
  auto Declared = [&](Capability C) {
    return uses(C) && !findMissingFeature(C);
  };
  if (!Caps.empty() && none_of(Caps, Declared)) {
    const auto *It = find_if(Caps, [&](Capability C) { return allows(C); });
    require(It != Caps.end() ? *It : Caps.front());
  }
  requireVersionOrExtension(E);
  if (!HadRefused && hasRefused())
    Cause = E.name();
}

Word Gate::preferBits(Kind K, Word Mask) {
  Word Kept = 0;
  for (; Mask; Mask &= Mask - 1)
    if (const Entry *E = findEntry(K, Mask & -Mask); E && prefer(*E))
      Kept |= E->Value;
  return Kept;
}

void Gate::refuseAs(Extension Ext, ErrorKind K, StringRef Construct) {
  if (is_contained(Refused, Ext))
    Special = {Ext, K, Construct};
}

void Gate::reportRefused(bool NamesCause) {
  if (Special && Refused.size() == 1)
    Diags.error(Special->Kind, Refused,
                Special->Construct + " needs " + nameOf(Special->Ext));
  else if (hasRefused() && NamesCause && !Cause.empty())
    Diags.requireExtensions(Refused, "The module uses " + Cause + ".");
  else if (hasRefused())
    Diags.requireExtensions(Refused);
}

} // namespace spirv
