// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Census.h"
#include "IR/LLVMVersion.h"
#include "IR/Prefetch.h"
#include "Mapping/Types.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv {

namespace {

/// Looks for a byte type, and into each type that has parts only once.
class ByteFinder {
public:
  void visit(Type *Ty) {
    Found |= isByte(Ty);
    if (!Ty->getNumContainedTypes() || !Seen.insert(Ty).second)
      return;
    for (SmallVector<Type *> Open{Ty}; !Open.empty();)
      for (Type *Part : Open.pop_back_val()->subtypes()) {
        Found |= isByte(Part);
        if (Seen.insert(Part).second)
          Open.push_back(Part);
      }
  }

  /// The types of `byval` and the like.
  void visit(AttributeList Attrs) {
    if (Seen.insert(Attrs.getRawPointer()).second)
      for (AttributeSet OfOne : Attrs)
        for (Attribute A : OfOne)
          if (A.isTypeAttribute() && A.getValueAsType())
            visit(A.getValueAsType());
  }

  void visit(const Instruction &I) {
    visitResult(I);
    if (const auto *Variable = dyn_cast<AllocaInst>(&I))
      visit(Variable->getAllocatedType());
    else if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
      visit(Call->getAttributes());
    for (const Value *Operand : I.operand_values())
      if (isa<Constant>(Operand))
        visitResult(*Operand);
  }

  bool Found = false;

private:
  void visitResult(const Value &V) {
    visit(V.getType());
    if (const auto *Step = dyn_cast<GEPOperator>(&V))
      visit(Step->getSourceElementType());
  }

  SmallPtrSet<const void *, 32> Seen;
};

} // namespace

Census::Census(const Module &M) {
  ByteFinder Bytes;
  for (const Function &F : M)
    for (const BasicBlock &Block : F) {
      HasComputedGoto |= Block.hasAddressTaken();
      for (const Instruction &I : Block) {
        prefetchPast(I);
        if (HasByteTypes)
          Bytes.visit(I);
        switch (I.getOpcode()) {
        case Instruction::Call:
        case Instruction::Invoke:
          if (const auto &Call = cast<CallBase>(I);
              !Call.getCalledFunction() && !Call.isInlineAsm())
            (isa<Function>(Call.getCalledOperand()) ? HasMismatchedCall
                                                    : HasIndirectCall) = true;
          break;
        case Instruction::IndirectBr:
          HasComputedGoto = true;
          break;
        case Instruction::Unreachable:
          HasUnreachable = true;
          break;
        case Instruction::VAArg:
          HasVAArg = true;
          break;
        case Instruction::AddrSpaceCast: {
          unsigned From = cast<AddrSpaceCastInst>(I).getSrcAddressSpace();
          unsigned To = cast<AddrSpaceCastInst>(I).getDestAddressSpace();
          HasCastOfSpaceZero |= From == PrivateSpace ? To != GenericSpace
                                : To == PrivateSpace ? From != GenericSpace
                                                     : false;
          break;
        }
        default:
          break;
        }
      }
    }
  if (!HasByteTypes)
    return;
  for (const GlobalObject &G : M.global_objects())
    Bytes.visit(G.getValueType());
  for (const Function &F : M)
    Bytes.visit(F.getAttributes());
  HasBytes = Bytes.Found;
}

} // namespace spirv
