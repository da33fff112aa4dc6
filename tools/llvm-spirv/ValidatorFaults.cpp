// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ValidatorFaults.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace command {

bool forgetsOpenCLExtension(StringRef Complaint) {
  return (Complaint.contains("Capability ") &&
          Complaint.contains(" is not allowed by OpenCL ")) ||
         Complaint.contains("MS must be 0 in the OpenCL environment");
}

bool misjudgesDebugInfo(StringRef Complaint) {
  // docs/debug-info.md has the reasons.
  constexpr StringLiteral Faults[] = {
      "Invalid extended instruction import 'SPIRV.debug'",
      "NonSemantic.Shader.DebugInfo.200 ",
      "OpenCL.DebugInfo.100 debug operation",
      "expected operand Base Type must be a result id of DebugTypeBasic",
      "DebugTypeVector: Component Count must be ",
      "DebugTypeArray: Component Count must be ",
      " is not a valid debug type",
      "DebugTypeInheritance: expected operand Child ",
      "DebugDeclare: expected operand Variable ",
      " must be a result id of a lexical scope"};
  return any_of(Faults,
                [&](StringRef Fault) { return Complaint.contains(Fault); });
}

std::string removeDebugSets(StringRef Binary) {
  constexpr uint32_t OpExtInstImport = 11, OpExtInst = 12;
  constexpr size_t WordSize = 4, HeaderWords = 5;
  // The position of the set's id in each of those two instructions.
  constexpr size_t ImportedAt = 1, SetAt = 3;
  SmallSet<uint32_t, 2> Sets;
  std::string Kept = Binary.take_front(HeaderWords * WordSize).str();
  StringRef Rest = Binary.substr(Kept.size());
  auto WordAt = [&](size_t I) {
    return support::endian::read32le(Rest.data() + I * WordSize);
  };
  while (Rest.size() >= WordSize) {
    uint32_t Opcode = WordAt(0) & 0xFFFF, Words = WordAt(0) >> 16;
    if (!Words || Words * WordSize > Rest.size())
      break;
    StringRef Instruction = Rest.take_front(Words * WordSize);
    if (Opcode == OpExtInstImport && (Instruction.contains("DebugInfo") ||
                                      Instruction.contains("SPIRV.debug")))
      Sets.insert(WordAt(ImportedAt));
    else if (Opcode != OpExtInst || Words <= SetAt ||
             !Sets.contains(WordAt(SetAt)))
      Kept += Instruction;
    Rest = Rest.drop_front(Instruction.size());
  }
  return Kept + Rest.str();
}

} // namespace command
