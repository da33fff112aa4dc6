// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The one place that decides whether a module may use a feature, and records
// the capabilities, extensions and version that it then needs.

#ifndef LLVM_SPIRV_MODULE_GATE_H
#define LLVM_SPIRV_MODULE_GATE_H

#include "Grammar/Grammar.h"
#include "Module/Quirks.h"
#include "Support/Diagnostics.h"

#include <bitset>

namespace spirv {

/// Each feature can be asked for in three ways. allows() only asks. require()
/// records it, or reports the flag that would allow it. prefer() records it if
/// it is allowed, and says so; it is for hints, which may be dropped.
class Gate {
public:
  Gate(const Options &Opts, Diagnostics &Diags);

  bool allows(Extension Ext) const { return Allowed[size_t(Ext)]; }
  bool allows(Version V) const { return V <= MaxVersion; }
  bool allows(Capability Cap) const;
  bool allows(const Entry &E) const;
  template <typename Enum> bool allows(Enum Value) const {
    return allows(*findEntry(Value));
  }

  /// Whether the user or the device has named \p Ext, and not only allowed it
  /// with all others. Drivers refuse a module with an extension that is newer
  /// than they are, so one that core SPIR-V can do without must be named.
  bool isNamed(Extension Ext) const { return Opts.isExtensionNamed(Ext); }
  /// Whether an extension is named that allows vectors of any length.
  bool namesOddVectors() const;

  /// Whether the output is to avoid what \p Which says that a driver gets
  /// wrong.
  bool avoids(Quirk Which) const { return !Ignored[size_t(Which)]; }

  void require(Extension Ext);
  /// \p Construct is what the error says needs it.
  void require(Version V, StringRef Construct = "the module");
  void require(Capability Cap);
  void require(const Entry &E) {
    if (LLVM_UNLIKELY(!hasMet(E)))
      meet(E);
  }
  /// Whether the module has all that \p E needs already.
  bool hasMet(const Entry &E) const {
    return Met[E.RequirementIndex] && E.is(Entry::Supported);
  }

  bool prefer(const Entry &E) {
    if (!(Met[E.RequirementIndex] && E.is(Entry::ForKernels)) && !allows(E))
      return false;
    require(E);
    return true;
  }
  template <typename Feature> bool prefer(Feature F) {
    if constexpr (std::is_same_v<Feature, Extension> ||
                  std::is_same_v<Feature, Version> ||
                  std::is_same_v<Feature, Capability>)
      return allows(F) && (require(F), true);
    else
      return prefer(*findEntry(F));
  }
  /// The bits of \p Mask that are allowed, recorded.
  Word preferBits(Kind K, Word Mask);

  /// Makes \p V both the lowest and the highest version.
  void fixVersion(Version V) {
    Needed = MaxVersion = UserVersion = V;
    CanBeMet.assign(CanBeMet.size(), std::nullopt);
  }

  /// Null if the user has named none.
  const SPIRV::DeviceProfile *device() const { return Device; }

  Version version() const { return Needed; }
  Version maxVersion() const { return MaxVersion; }
  /// In ascending order.
  ArrayRef<Capability> capabilities() const { return Capabilities; }
  bool uses(Extension Ext) const { return Used[size_t(Ext)]; }
  bool uses(Capability Cap) const { return binary_search(Capabilities, Cap); }

  /// A refused extension does not stop the translation, so that one error can
  /// name them all. reportRefused() makes that error.
  bool hasRefused() const { return !Refused.empty(); }
  /// If \p Ext is the only extension that is refused, the error is of kind \p K
  /// and says that \p Construct needs it.
  void refuseAs(Extension Ext, ErrorKind K, StringRef Construct);
  /// \p NamesCause adds a line on what asked for the first of them.
  void reportRefused(bool NamesCause);

private:
  bool allowsVersionOrExtension(const Requirement &R) const;
  void requireVersionOrExtension(const Entry &E);
  void meet(const Entry &E);
  bool isOnDevice(Capability Cap) const;
  std::optional<StringRef> findMissingFeature(Capability Cap) const;
  bool deviceTakesVersionFor(const Requirement &R) const;
  void declareForDevice(Capability Cap);

  const Options &Opts;
  Diagnostics &Diags;
  const SPIRV::DeviceProfile *Device;
  /// Only the capabilities that the device is known to have may raise the
  /// version past MaxVersion, and never past UserVersion.
  Version UserVersion, MaxVersion;
  Version Needed = Version::MinimumVersion;
  std::bitset<NumExtensions> Allowed, Used;
  std::bitset<size_t(Quirk::Count)> Ignored;
  SmallVector<Extension, 2> Refused;
  /// The instruction or enumerant that needs the first of them, if one does.
  StringRef Cause;
  struct SpecialRefusal {
    Extension Ext;
    ErrorKind Kind;
    StringRef Construct;
  };
  std::optional<SpecialRefusal> Special;
  SmallVector<Capability, 16> Capabilities;
  /// By requirement index.
  std::vector<uint8_t> Met;
  mutable std::vector<std::optional<bool>> CanBeMet;
};

} // namespace spirv

#endif
