// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The shapes of builtins that a work-group or a sub-group executes together.

#include "Builtins/Table.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

using namespace param;
using namespace shape;
using Builder = BuiltinBuilder;

// The name gives the scope, which is Detail.

static Value *fromScoped(Builder &B, OpenCLCall &C) {
  C.Args.insert(C.Args.begin(), B.ir().getInt32(C.Row.Detail));
  return Direct.FromOpenCL(B, C);
}

static Value *toScoped(Builder &B, const BuiltinRow &Row, const Operation &O) {
  if (constantOf(O.Args[0].V) != Row.Detail)
    return nullptr;
  ArrayRef<Operand> Args = ArrayRef(O.Args).drop_front();
  if (Row.Name.starts_with("__"))
    return B.call(O.Code, Row.Name, O.Result, Args);
  return B.callOpenCL(O, Row.Name, O.Result, Args, Row.Params);
}

const BuiltinShape shape::Scoped{fromScoped, toScoped};

// A clock is one 64-bit integer, or its two halves.

template <bool InHalves>
static Value *toClock(Builder &B, const BuiltinRow &Row, const Operation &O) {
  return O.Result->isVectorTy() == InHalves ? toScoped(B, Row, O) : nullptr;
}

const BuiltinShape shape::Clock{fromScoped, toClock<false>};
const BuiltinShape shape::ClockHalves{fromScoped, toClock<true>};

// SPIR-V's copy always has a stride, which comes before the event.

static Value *fromAsyncCopy(Builder &B, OpenCLCall &C) {
  if (C.Args.size() == 4)
    C.Args.insert(C.Args.begin() + 3, ConstantInt::get(B.sizeType(), 1));
  C.Args.insert(C.Args.begin(), B.ir().getInt32(Word(Scope::Workgroup)));
  return Direct.FromOpenCL(B, C);
}

static Value *toAsyncCopy(Builder &B, const BuiltinRow &Row,
                          const Operation &O) {
  Type *Element = O.Args[1].Param.pointee();
  if (constantOf(O.Args[0].V) != Word(Scope::Workgroup) ||
      (Element && !isOpenCLNumber(Element)))
    return nullptr;
  return B.callOpenCL(O, Row.Name, O.Result, ArrayRef(O.Args).drop_front(),
                      Row.Params);
}

const BuiltinShape shape::AsyncCopy{fromAsyncCopy, toAsyncCopy};

// {work,sub}_group_[non_uniform_][<reduction>_]<name>. OpenCL C has an int for
// each bool, and an argument for each coordinate of a work-item.

static Value *fromGroup(Builder &B, OpenCLCall &C) {
  IRBuilderBase &IR = B.ir();
  Word Detail = C.Row.Detail;
  if (!C.GroupScope || C.Reduction.has_value() != bool(Detail & Reduces) ||
      C.Args.empty() != (C.Row.Code == Op::GroupNonUniformElect) ||
      (Detail & BoolArgument && !C.Args[0].type()->isIntegerTy()) ||
      (Detail & BoolResult && !C.Result->isIntegerTy()))
    return nullptr;
  if (Detail & BoolArgument)
    C.Args[0] = IR.CreateIsNotNull(C.Args[0].V);
  if (C.Row.Code == Op::GroupBroadcast && C.Args.size() > 2) {
    SmallVector<Value *, 3> Coordinates;
    for (const Operand &A : drop_begin(C.Args))
      Coordinates.push_back(A.V);
    C.Args = {C.Args[0], buildVector(IR, Coordinates)};
  }
  OperandList Args{IR.getInt32(Word(*C.GroupScope))};
  if (C.Reduction)
    Args.push_back(IR.getInt32(Word(*C.Reduction)));
  if (C.Row.Code == Op::GroupNonUniformBallotBitCount)
    Args.push_back(IR.getInt32(Detail >> CountShift));
  append_range(Args, C.Args);
  if (!(Detail & BoolResult))
    return B.friendly({C.Row.Code, C.Result, Args});
  return IR.CreateZExt(B.friendly({C.Row.Code, IR.getInt1Ty(), Args}),
                       C.Result);
}

/// Empty if \p Row is not the one for \p O.
static std::string makeGroupName(const BuiltinRow &Row, const Operation &O) {
  std::optional<uint64_t> Where = constantOf(O.Args[0].V);
  if (Where != Word(Scope::Workgroup) && Where != Word(Scope::Subgroup))
    return "";
  if (Where == Word(Scope::Workgroup) ? O.Code.has(Trait::NonUniform)
                                      : Row.Detail & OnlyWorkGroup)
    return "";
  StringRef Prefix = Where == Word(Scope::Workgroup) ? "work_" : "sub_";
  if (O.Code == Op::GroupNonUniformRotateKHR &&
      bool(Row.Detail & TakesClusterSize) != (O.Args.size() > 3))
    return "";
  if (O.Code == Op::GroupNonUniformBallotBitCount &&
      constantOf(O.Args[1].V) != Row.Detail >> CountShift)
    return "";
  if (!(Row.Detail & Reduces))
    return (Prefix + Row.Name).str();

  auto How = GroupOperation(constantOf(O.Args[1].V).value_or(~0U));
  StringRef Name = Row.Name.split('_').second;
  bool NonUniform = Name.consume_front("non_uniform_") &&
                    How != GroupOperation::ClusteredReduce;
  // Only the non-uniform instructions have clusters, whose size comes last.
  bool IsClustered = How == GroupOperation::ClusteredReduce;
  if (reductionName(How).empty() || IsClustered != (O.Args.size() > 3))
    return "";
  return (Prefix + "group_" + (NonUniform ? "non_uniform_" : "") +
          reductionName(How) + Name)
      .str();
}

namespace {
/// A call to a group function, on a value of any type that SPIR-V allows.
/// OpenCL C has fewer: few of its functions take a vector, none a bool, and
/// those of a work-group nothing narrower than an int.
struct GroupCall {
  Builder &B;
  const Operation &O;
  StringRef Name;
  Signature Params;
  /// What follows the value, such as the number of a lane.
  ArrayRef<Operand> Rest;

  bool isForWorkGroup() const { return Name.starts_with("work_"); }
  bool compares() const { return O.Code == Op::GroupNonUniformAllEqual; }

  /// Null if no function will do.
  Value *emit(Value *V) const {
    bool TakesVectors = !isForWorkGroup() && !isBool(V) &&
                        (O.Code == Op::GroupBroadcast ||
                         O.Code == Op::GroupNonUniformBroadcast);
    return V->getType()->isVectorTy() && !TakesVectors ? emitForEachLane(V)
                                                       : emitWidened(V);
  }

  Value *emitForEachLane(Value *Vector) const {
    IRBuilderBase &IR = B.ir();
    SmallVector<Value *, 16> Lanes;
    for (unsigned I = 0; I < vectorLength(Vector->getType()); ++I)
      if (!Lanes.emplace_back(
              emitWidened(IR.CreateExtractElement(Vector, IR.getInt32(I)))))
        return nullptr;
    return compares() ? IR.CreateAnd(Lanes) : buildVector(IR, Lanes);
  }

  Value *emitWidened(Value *V) const {
    IRBuilderBase &IR = B.ir();
    Type *Ty = V->getType(), *Int = IR.getInt32Ty();
    bool IsSigned = O.Code.has(Trait::OnSigned);
    if (isBool(V) || (isForWorkGroup() && Ty->isIntegerTy() &&
                      Ty->getIntegerBitWidth() < 32)) {
      // The first work-item would get INT_MAX or INT_MIN, cut short.
      if (IsSigned && Name.contains("exclusive"))
        return nullptr;
      V = IR.CreateIntCast(V, Int, IsSigned);
    }
    OperandList Args{V};
    append_range(Args, Rest);
    if (compares())
      return IR.CreateIsNotNull(B.callOpenCL(O, Name, Int, Args, Params));
    return IR.CreateTrunc(B.callOpenCL(O, Name, V->getType(), Args, Params),
                          Ty);
  }
};
} // namespace

static Value *toGroup(Builder &B, const BuiltinRow &Row, const Operation &O) {
  IRBuilderBase &IR = B.ir();
  std::string Name = makeGroupName(Row, O);
  bool HasReduction =
      Row.Detail & Reduces || O.Code == Op::GroupNonUniformBallotBitCount;
  OperandList Args(drop_begin(O.Args, 1 + HasReduction));
  if (Name.empty() ||
      (O.Code == Op::GroupBroadcast && vectorLength(Args[1].type()) > 3) ||
      (Row.Detail & BoolArgument && !Args[0].type()->isIntegerTy(1)) ||
      (Row.Detail & BoolResult && !O.Result->isIntegerTy(1)))
    return nullptr;
  if (Row.Detail & BoolArgument)
    Args[0] = constantOf(Args[0].V) ? IR.getInt32(*constantOf(Args[0].V))
                                    : IR.CreateZExt(Args[0].V, IR.getInt32Ty());
  if (O.Code == Op::GroupBroadcast && Args[1].type()->isIntOrIntVectorTy()) {
    Value *Id = Args.pop_back_val().V;
    Type *Ty = Name[0] == 'w' ? B.sizeType() : IR.getInt32Ty();
    if (!Id->getType()->isVectorTy())
      Args.push_back(IR.CreateZExtOrTrunc(Id, Ty));
    for (unsigned I = 0; I < vectorLength(Id->getType()); ++I)
      Args.push_back(IR.CreateZExtOrTrunc(IR.CreateExtractElement(Id, I), Ty));
  }
  // SPIR-V lets a lane's number have any width.
  for (size_t I = 1; I < Args.size() && O.Code != Op::GroupBroadcast; ++I)
    if (Args[I].type()->isIntegerTy())
      Args[I] = IR.CreateZExtOrTrunc(Args[I].V, IR.getInt32Ty());
  // What follows the value of a reduction is its cluster size.
  Signature Params = Row.Detail & Reduces ? Row.signature().with(1, Unsigned)
                                          : Row.signature();
  bool TakesAnyType =
      O.Code == Op::GroupNonUniformAllEqual ||
      (!(Row.Detail & BoolResult) && Args[0].type() == O.Result);
  if (TakesAnyType)
    return GroupCall{B, O, Name, Params, ArrayRef(Args).drop_front()}.emit(
        Args[0].V);
  if (O.Code == Op::GroupNonUniformBallot)
    return B.callOpenCL(O, Name, O.Result, Args, Params);
  // What is left gives a truth, or a count that may have any width in SPIR-V.
  if (!O.Result->isIntegerTy())
    return nullptr;
  Value *Int = B.callOpenCL(O, Name, IR.getInt32Ty(), Args, Params);
  return Row.Detail & BoolResult ? IR.CreateIsNotNull(Int)
                                 : IR.CreateZExtOrTrunc(Int, O.Result);
}

const BuiltinShape shape::Group{fromGroup, toGroup};

} // namespace spirv
