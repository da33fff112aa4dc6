// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Checks a module's framing, and builds its index of definitions.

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
    return makeError(ErrorKind::InvalidMagicNumber,
                     "the input does not start with SPIR-V's magic number");
  if (Words.size() < HeaderSize)
    return malformed("the header is cut short");
  Word V = Words[VersionAt];
  if (Version(V) != versionWithMinor(V >> 8 & 0xFF) ||
      Version(V) > Version::MaximumVersion)
    return malformed("the header gives the version " +
                     spirv::describe(Version(V)) +
                     ", and this translator reads only " +
                     spirv::describe(Version::MinimumVersion) + " to " +
                     spirv::describe(Version::MaximumVersion));
  ParsedModule M(std::move(Words));
  if (Error E = M.index())
    return std::move(E);
  return std::move(M);
}

Error ParsedModule::index() {
  size_t Limit = std::min<size_t>(Words[BoundAt],
                                  std::max(UniversalIdLimit, Words.size()));
  Definitions.resize(std::min(Limit, Words.size()));
  Id Highest = 0;
  SmallVector<bool, 0> IsSeen(numEntries());
  // Most opcodes need a look at the grammar only when they are first seen.
  // After that, this has all that matters of them.
  struct Shape {
    /// Both count from the opcode's word. Zero if it is not known yet, and if
    /// there is no result.
    uint8_t LeastSize = 0, ResultAt = 0;
  };
  std::array<Shape, NumCoreOpcodes> Shapes;
  Opcodes.reserve(128);
  DenseMap<uint64_t, unsigned> EntryPoints;
  Diagnostics Diags;
  auto FailAtWord = [&](size_t At, ErrorKind K, const Twine &Why) {
    Diags.error(K, Why);
    Diags.locateAtWord(At);
    return Diags.takeError();
  };
  auto FailAt = [&](Inst I, const Twine &Why) {
    Diags.error(ErrorKind::InvalidModule, Why);
    locate(I, Diags);
    return Diags.takeError();
  };
  // A store of a word could change a vector's size, for all that the compiler
  // knows, so the loop has views of its own.
  const ArrayRef<Word> All = Words;
  MutableArrayRef<Word> Places = Definitions;
  for (size_t At = HeaderSize, Size; At < All.size(); At += Size) {
    Size = All[At] >> 16;
    Inst I(&All[At]);
    size_t Code = All[At] & 0xFFFF;
    Shape Known = Code < Shapes.size() ? Shapes[Code] : Shape();
    if (LLVM_UNLIKELY(!Known.LeastSize || Size < Known.LeastSize ||
                      Size > All.size() - At)) {
      if (!Size || Size > All.size() - At)
        return FailAtWord(At, ErrorKind::InvalidModule,
                          Size ? "an instruction is cut short"
                               : "an instruction has no words");
      const Entry *E = findEntry(I.op());
      if (!E)
        return FailAtWord(At, ErrorKind::UnimplementedOpCode,
                          "no instruction has the opcode " + Twine(Code));
      if (I.size() < E->RequiredOperands)
        return FailAt(I, "an instruction has too few operands");
      if (!std::exchange(IsSeen[E->number()], true))
        Opcodes.push_back(I.op());
      Known = {uint8_t(1 + E->RequiredOperands),
               uint8_t(E->is(Entry::HasResult) ? E->resultWords() : 0)};
      if (I.op() == Op::Function || I.op() == Op::FunctionEnd) {
        FunctionBounds.push_back(At);
      } else if (I.op() == Op::EntryPoint) {
        if (++EntryPoints[I[1]] > MaxEntryPointsOfFunction)
          return FailAt(I, "a function has more than " +
                               Twine(MaxEntryPointsOfFunction) +
                               " entry points");
      } else if (Code < Shapes.size()) {
        Shapes[Code] = Known;
      }
    }
    if (!Known.ResultAt)
      continue;
    Id Result = All[At + Known.ResultAt];
    if (LLVM_UNLIKELY(!Result || Result >= Places.size())) {
      if (!Result || Result >= Limit)
        return FailAt(I, "the result id is out of bounds");
      Definitions.resize(Result + 1);
      Places = Definitions;
    }
    if (LLVM_UNLIKELY(std::exchange(Places[Result], At)))
      return FailAt(I, "an id is defined twice");
    Highest = std::max(Highest, Result);
  }
  Definitions.resize(Highest + 1);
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

void ParsedModule::locate(Inst I, Diagnostics &Diags) const {
  std::string Text = "Op" + spell(I.op());
  const Entry *E = findEntry(I.op());
  if (E && E->is(Entry::HasResult) && I.size() >= E->RequiredOperands)
    Text += " %" + std::to_string(I[E->is(Entry::HasType)]);
  Diags.locateAtWord(I.data() - Words.data(), Text);
}

} // namespace spirv
