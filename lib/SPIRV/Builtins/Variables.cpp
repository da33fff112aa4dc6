// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Builtin variables, such as GlobalInvocationId, as calls or as whole loads.

#include "Builtins/BuiltinBuilder.h"
#include "IR/LLVMVersion.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

namespace spirv {
namespace {

/// A pointer into the variable: a constant byte offset, plus at most one
/// run-time lane.
struct Access {
  Value *Pointer;
  uint64_t Offset = 0;
  Value *Lane = nullptr;
};

/// Follows the casts and offsets of a variable to its loads, and replaces them.
class LoadRewriter {
public:
  /// With \p Which, a load becomes a call. Without, it loads all the variable.
  LoadRewriter(BuiltinBuilder &B, GlobalVariable &Variable,
               std::optional<BuiltIn> Which)
      : B(B), IR(B.ir()), Layout(B.module().getDataLayout()),
        Variable(Variable), Which(Which), Ty(Variable.getValueType()),
        LaneSize(storeSize(Layout, Ty->getScalarType())) {}

  bool run() {
    if (any_of(Variable.users(), IsaPred<Constant>))
      convertUsersOfConstantsToInstructions({&Variable});
    SmallVector<Access> Work{{&Variable}};
    for (size_t Next = 0; Next < Work.size(); ++Next) {
      Access A = Work[Next];
      for (User *U : make_early_inc_range(A.Pointer->users())) {
        if (isa<AddrSpaceCastInst, BitCastInst>(U))
          Work.push_back({U, A.Offset, A.Lane});
        else if (auto *GEP = dyn_cast<GetElementPtrInst>(U))
          follow(*GEP, A, Work);
        else if (auto *Load = dyn_cast<LoadInst>(U))
          replace(*Load, A);
      }
    }
    for (const Access &A : reverse(drop_begin(Work)))
      if (A.Pointer->use_empty())
        cast<Instruction>(A.Pointer)->eraseFromParent();
    Variable.removeDeadConstantUsers();
    return Variable.use_empty();
  }

private:
  void follow(GetElementPtrInst &GEP, Access A, SmallVectorImpl<Access> &Work) {
    unsigned Width = Layout.getIndexTypeSizeInBits(GEP.getType());
    VariableOffsets Indices;
    APInt Offset(Width, 0);
    if (!GEP.collectOffset(Layout, Width, Indices, Offset))
      return;
    for (auto &[Index, Scale] : Indices) {
      if (A.Lane || Scale != LaneSize)
        return;
      A.Lane = Index;
    }
    Work.push_back({&GEP, A.Offset + Offset.getSExtValue(), A.Lane});
  }

  Value *readLane(Value *Index) {
    return Which ? B.readVariable(*Which, Ty, Index)
                 : IR.CreateExtractElement(readWhole(), Index);
  }

  Value *readWhole() {
    return Which ? B.readVariable(*Which, Ty)
                 : IR.CreateAlignedLoad(Ty, &Variable, Variable.getAlign());
  }

  /// Null if the load takes parts of several lanes, or lies outside.
  Value *read(Type *Wanted, const Access &A) {
    if (!A.Offset && !A.Lane &&
        (Wanted == Ty || CastInst::isBitCastable(Ty, Wanted)))
      return IR.CreateBitCast(readWhole(), Wanted);
    uint64_t Size = storeSize(Layout, Wanted);
    uint64_t Within = A.Offset % LaneSize;
    if (!Ty->isIntOrIntVectorTy() || !Wanted->isIntegerTy() ||
        Within + Size > LaneSize || A.Offset >= storeSize(Layout, Ty))
      return nullptr;
    Value *Index = IR.getInt32(A.Offset / LaneSize);
    if (A.Lane) {
      Value *Lane = IR.CreateSExtOrTrunc(A.Lane, Index->getType());
      Index = A.Offset < LaneSize ? Lane : IR.CreateAdd(Lane, Index);
    }
    Value *V = Ty->isVectorTy() ? readLane(Index) : readWhole();
    return IR.CreateTrunc(Within ? IR.CreateLShr(V, Within * 8) : V, Wanted);
  }

  void replace(LoadInst &Load, const Access &A) {
    if (!Which && Load.getType() == Ty && A.Pointer == &Variable)
      return;
    // One lane needs only one call.
    if (auto *Lane = Load.hasOneUse()
                         ? dyn_cast<ExtractElementInst>(Load.user_back())
                         : nullptr;
        Lane && Which && vectorLength(Ty) == NumDimensions &&
        Load.getType() == Ty && !A.Offset && !A.Lane) {
      IR.SetInsertPoint(Lane);
      Value *Index =
          IR.CreateZExtOrTrunc(Lane->getIndexOperand(), IR.getInt32Ty());
      replaceInstruction(*Lane, readLane(Index));
      Load.eraseFromParent();
      return;
    }
    IR.SetInsertPoint(&Load);
    if (Value *V = read(Load.getType(), A)) {
      V->takeName(&Load);
      Load.replaceAllUsesWith(V);
      Load.eraseFromParent();
    }
  }

  BuiltinBuilder &B;
  IRBuilderBase &IR;
  const DataLayout &Layout;
  GlobalVariable &Variable;
  std::optional<BuiltIn> Which;
  Type *Ty;
  uint64_t LaneSize;
};

} // namespace

Value *BuiltinBuilder::readVariable(BuiltIn Which, Type *Ty, Value *Lane) {
  // Only the variables with a lane for each dimension have a call for each.
  bool TakesIndex = vectorLength(Ty) == NumDimensions;
  if (TakesIndex && !Lane) {
    SmallVector<Value *, NumDimensions> Lanes;
    for (unsigned I = 0; I < NumDimensions; ++I)
      Lanes.push_back(readVariable(Which, Ty, IR.getInt32(I)));
    return buildVector(IR, Lanes);
  }
  if (Ty->isVectorTy() && !TakesIndex) {
    Value *Whole = spell({Which, Ty, {}});
    return Lane ? IR.CreateExtractElement(Whole, Lane) : Whole;
  }
  // A module may give the variable any width, but a driver's function has one.
  bool IsSize = TakesIndex || Which == BuiltIn::GlobalLinearId ||
                Which == BuiltIn::LocalInvocationIndex;
  Type *Wanted = Ty->getScalarType();
  Operation Query{Which, IsSize ? sizeType() : IR.getInt32Ty(), {}};
  if (Query.Result != Wanted && rowsFor(Which).empty())
    Query.Result = Wanted;
  if (TakesIndex)
    Query.Args.push_back(Lane);
  return IR.CreateZExtOrTrunc(spell(Query), Wanted);
}

bool BuiltinBuilder::replaceLoadsWithCalls(GlobalVariable &Variable,
                                           BuiltIn Which) {
  return Variable.getValueType()->isIntOrIntVectorTy() &&
         LoadRewriter(*this, Variable, Which).run();
}

void BuiltinBuilder::replaceLoadsOfParts(GlobalVariable &Variable) {
  if (Variable.getValueType()->isIntOrIntVectorTy())
    LoadRewriter(*this, Variable, std::nullopt).run();
}

} // namespace spirv
