// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Module/ParsedModule.h"

#include "llvm/ADT/DenseMap.h"

namespace spirv {

/// The specification's universal limit on ids. A larger module may have as many
/// ids as words; either way the index stays in proportion to the input.
constexpr size_t UniversalIdLimit = 0x400000;

/// Each entry point repeats its function's parameters, in IR and in a listing.
constexpr unsigned MaxEntryPointsOfFunction = 64;

static Error malformed(const Twine &Why) {
  return makeError(ErrorKind::InvalidModule, Why);
}

Expected<ParsedModule> ParsedModule::create(WordBuffer Words) {
  if (Words.empty() || Words[MagicAt] != MagicNumber)
    return makeError(ErrorKind::InvalidMagicNumber, "");
  if (Words.size() < HeaderSize)
    return malformed("the header is cut short");
  Word V = Words[VersionAt];
  if (Version(V) != versionWithMinor(V >> 8 & 0xFF) ||
      Version(V) > Version::MaximumVersion)
    return malformed("unsupported SPIR-V version number '" +
                     spirv::describe(Version(V)) +
                     "'. Range of supported/known SPIR-V versions is " +
                     spirv::describe(Version::MinimumVersion) + " - " +
                     spirv::describe(Version::MaximumVersion));
  ParsedModule M(std::move(Words));
  if (Error E = M.index())
    return std::move(E);
  return std::move(M);
}

Error ParsedModule::index() {
  size_t Limit = std::min<size_t>(Words[BoundAt],
                                  std::max(UniversalIdLimit, Words.size()));
  Definitions.reserve(std::min(Limit, Words.size()));
  DenseMap<uint64_t, unsigned> EntryPoints;
  for (size_t At = HeaderSize, Size; At < Words.size(); At += Size) {
    Size = Words[At] >> 16;
    if (!Size || Size > Words.size() - At)
      return malformed("the instruction at word " + Twine(At) +
                       (Size ? " is cut short" : " has no words"));
    Inst I(&Words[At]);
    const Entry *E = findEntry(I.op());
    if (!E)
      return makeError(ErrorKind::UnimplementedOpCode,
                       Twine(Word(I.op())) + " at word " + Twine(At));
    if (I.size() < E->RequiredOperands)
      return malformed("too few operands " + describe(I));
    if (!E->is(Entry::HasResult)) {
      if (I.op() == Op::EntryPoint &&
          ++EntryPoints[I[1]] > MaxEntryPointsOfFunction)
        return malformed("a function has more than " +
                         Twine(MaxEntryPointsOfFunction) + " entry points " +
                         describe(I));
      continue;
    }
    Id Result = I[E->is(Entry::HasType)];
    if (!Result || Result >= Limit)
      return malformed("the result id is out of bounds " + describe(I));
    if (Result >= Definitions.size())
      Definitions.resize(Result + 1);
    if (std::exchange(Definitions[Result], At))
      return malformed("an id is defined twice " + describe(I));
  }
  return Error::success();
}

SmallVector<Inst, 8> ParsedModule::parametersOf(Inst Definition) const {
  SmallVector<Inst, 8> Parameters;
  for (Inst I : after(Definition)) {
    if (I.op() == Op::FunctionParameter)
      Parameters.push_back(I);
    else if (I.op() != Op::Line && I.op() != Op::NoLine)
      break;
  }
  return Parameters;
}

std::string ParsedModule::describe(Inst I) const {
  std::string Text = "at word " + std::to_string(I.data() - Words.data()) +
                     ", Op" + spell(I.op());
  const Entry *E = findEntry(I.op());
  if (E && E->is(Entry::HasResult))
    Text += " %" + std::to_string(I[E->is(Entry::HasType)]);
  return Text;
}

} // namespace spirv
