// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The instructions in the middle of a block: all but phis and terminators.

#ifndef LLVM_SPIRV_WRITER_INSTRUCTIONS_H
#define LLVM_SPIRV_WRITER_INSTRUCTIONS_H

#include "Writer/Calls.h"
#include "Writer/Operations.h"

namespace llvm {
class AllocaInst;
class CmpInst;
class LoadInst;
class StoreInst;
} // namespace llvm

namespace spirv::writer {

class InstructionWriter : FunctionPart {
public:
  explicit InstructionWriter(const FunctionPart &Part)
      : FunctionPart(Part), Shared(*this, Values), Calls(Part) {}

  /// The result may be a value that was there already, such as an operand.
  Typed write(const Instruction &I);

private:
  Id findSpecializedLength(const Value &Count);
  Typed writeAlloca(const AllocaInst &Alloca);
  Typed writeLoad(const LoadInst &Load);
  Typed writeStore(const StoreInst &Store);
  Typed writeCompare(const CmpInst &Compare);
  Typed writeSelect(const Instruction &I);
  Id selectMembers(Id Condition, Type *Ty, Id IfTrue, Id IfFalse);
  Typed writeFreeze(const Instruction &I);

  Operations Shared;
  CallWriter Calls;
};

} // namespace spirv::writer

#endif
