// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Refuses a module that is past what an instruction can encode, or past the
// limits in section 2.17 of the specification.

#include "Module/ModuleBuilder.h"

namespace spirv {

void ModuleBuilder::refuseCount(const Twine &Whole, size_t Count,
                                StringRef Parts, size_t Limit,
                                const Twine &WayOut) {
  Diags.error(ErrorKind::InvalidLlvmModule,
              Whole + " has " + Twine(Count) + " " + Parts +
                  ", and SPIR-V allows " + Twine(Limit),
              WayOut);
}

void ModuleBuilder::refuseLength(const Entry &E, size_t Size) {
  std::string Sentence =
      ("an Op" + E.name() + " would have " + Twine(Size) +
       " words, and SPIR-V allows " + Twine(MaxInstructionWords))
          .str();
  if (is_contained(
          {Op::TypeStruct, Op::ConstantComposite, Op::SpecConstantComposite},
          Op(E.Value)))
    Diags.error(ErrorKind::InvalidWordCount,
                Extension::SPV_INTEL_long_composites, Sentence);
  else
    Diags.error(ErrorKind::InvalidWordCount, Sentence);
}

/// In UTF-8, each character has one byte that does not continue another.
static size_t countCharacters(StringRef Text) {
  return count_if(Text, [](char Byte) { return (Byte & 0xC0) != 0x80; });
}

void ModuleBuilder::checkLongInstruction(const Entry &E, ArrayRef<Word> Ops) {
  if (size_t Size = 1 + E.resultWords() + Ops.size();
      Size > MaxInstructionWords)
    return refuseLength(E, Size);
  switch (Op(E.Value)) {
  case Op::TypeFunction:
    // A call has as many arguments, so this covers calls too.
    if (Ops.size() - 1 > limits::Arguments)
      refuseCount("a function", Ops.size() - 1, "parameters", limits::Arguments,
                  "pass some of them in a struct");
    return;
  case Op::TypeStruct:
    // A consumer that has the extension takes structs of any length.
    if (Ops.size() > limits::StructMembers &&
        !TheGate.prefer(Capability::LongCompositesINTEL))
      refuseCount("a struct", Ops.size(), "members", limits::StructMembers,
                  "use an array, or allow "
                  "--spirv-ext=+SPV_INTEL_long_composites");
    return;
  case Op::String:
    // Debug information has source text in pieces as long as an instruction.
    return;
  default:
    break;
  }
  if (Ops.size() * sizeof(Word) > limits::StringCharacters)
    walkOperands(E.operands(), Ops, [&](Kind K, ArrayRef<Word> Words) {
      size_t Length =
          K == Kind::LiteralString ? countCharacters(decodeString(Words)) : 0;
      if (Length > limits::StringCharacters)
        refuseCount("a string in an Op" + E.name(), Length, "characters",
                    limits::StringCharacters, "shorten it");
    });
}

void ModuleBuilder::checkTotals() {
  if (NextId > limits::IdBound)
    return refuseCount("the module", NextId, "ids", limits::IdBound);
  auto CheckVariables = [&](Section S, StringRef Name, size_t Limit) {
    // Each variable has an id, so a smaller module need not be counted.
    if (NextId <= Limit)
      return;
    size_t Count = count_if(instructionsIn(words(S)), [](Inst I) {
      return I.op() == Op::Variable || I.op() == Op::UntypedVariableKHR;
    });
    if (Count > Limit)
      refuseCount("the module", Count, Name, Limit);
  };
  CheckVariables(Section::Globals, "global variables", limits::GlobalVariables);
  CheckVariables(Section::Definitions, "local variables",
                 limits::LocalVariables);
}

} // namespace spirv
