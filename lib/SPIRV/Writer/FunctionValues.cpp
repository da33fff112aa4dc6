// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Operands and variables within a function.

#include "Writer/FunctionValues.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

namespace spirv::writer {

FunctionValues::FunctionValues(const Context &C, Declarations &Decls,
                               const Function &F, FunctionBody &Body)
    : Emitter(C, Decls, &Body), Constants(C, Decls) {
  Pointers.enter(F);
}

Typed FunctionValues::lookup(const Value *V) const {
  // Debug information names the parameter itself, and not a cast of it.
  if (const auto *A = dyn_cast<Argument>(V))
    return Decls.parameter(Decls.declare(*A->getParent()), A->getArgNo());
  const auto *C = dyn_cast<Constant>(V);
  return C ? Constants.lookupAddress(C) : Locals.lookup(V).As;
}

Typed FunctionValues::writeValue(const Value *V) {
  if (!isa<Constant>(V)) {
    Diags.error(ErrorKind::InvalidLlvmModule,
                "an operand is not a value that is defined before its use");
    return {};
  }
  // spirv-val takes this instruction only in a block, so it is no constant.
  if (WritesPoison && isa<PoisonValue>(V) && !V->getType()->isPointerTy())
    return emitTyped(Op::PoisonKHR, Types.of(V->getType()), {});
  return Constants.writeValue(V);
}

Id FunctionValues::idAs(const Value *V, Id Wanted) {
  // An address is cast by an instruction, because more drivers take that than
  // take an OpSpecConstantOp.
  if (isa<Constant>(V) && !isa<GlobalValue, ConstantExpr>(V))
    return Constants.idAs(V, Wanted);
  Typed Original = value(V);
  if (Original.Type == Wanted || !Original.Value)
    return Original.Value;
  Id &Cast = Casts[{V, Wanted}];
  if (Cast)
    return Cast;
  // In the block that defines the value, one cast serves all its uses.
  const auto *I = dyn_cast<Instruction>(V);
  Id Home = I ? Locals.lookup(I->getParent()).As.Value : Body->firstBlock();
  return Cast = Home == Body->currentBlock()
                    ? castTo(Original, Wanted)
                    : Body->addCastToBlock(Home, Wanted, Original.Value);
}

Typed FunctionValues::emitExtended(OpenCLStd Code, Id Type,
                                   ArrayRef<Word> Ops) {
  if (Ops.size() > limits::Arguments)
    Out.refuseCount("a call to " + spell(Code), Ops.size(), "arguments",
                    limits::Arguments);
  Operands All{Decls.standardSet(), Word(Code)};
  for (Word W : Ops)
    All.push_back(W);
  return emitTyped(Op::ExtInst, Type, All);
}

Typed FunctionValues::addVariable(Id Pointee, Id Initializer) {
  Id Type = Types.pointer(PrivateSpace, Pointee);
  auto [Code, Ops] =
      encodeVariable(Out.declaration(Type), Pointee, Initializer);
  return {Body->addVariable(Code, Type, Ops), Type};
}

void FunctionValues::appendMemoryAccess(Operands &Ops, const Instruction &I,
                                        uint64_t Alignment, bool IsVolatile) {
  // The mask comes first, then the operands of its bits, lowest bit first.
  size_t MaskAt = Ops.size();
  Ops.push_back(0);
  Word Mask = IsVolatile ? Word(MemoryAccess::Volatile) : 0;
  if (Alignment) {
    Mask |= MemoryAccess::Aligned;
    Ops.push_back(alignmentLiteral(Alignment));
  }
  if (I.hasMetadataOtherThanDebugLoc()) {
    if (I.hasMetadata(LLVMContext::MD_nontemporal))
      Mask |= MemoryAccess::Nontemporal;
    for (auto [Kind, Family] : Decls.families().all(Moment::Metadata))
      if (I.hasMetadata(Kind))
        Mask |= Family->addMemoryOperand(I, Kind, Ops);
  }
  Ops[MaskAt] = Mask;
}

} // namespace spirv::writer
