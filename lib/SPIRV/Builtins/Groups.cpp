// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The families of builtins that a work-group or a sub-group executes together.

#include "Builtins/Table.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

using Builder = BuiltinBuilder;

// The name gives the scope, which is Extra.

static Value *fromScoped(Builder &B, OpenCLCall &C) {
  C.Args.insert(C.Args.begin(), B.IR.getInt32(C.Row.Extra));
  return Direct.FromOpenCL(B, C);
}

static Value *toScoped(Builder &B, const BuiltinRow &Row, const Operation &O) {
  if (constantOf(O.Args[0].V) != Row.Extra ||
      O.Result->isVectorTy() != Row.Name.contains("_hilo_"))
    return nullptr;
  ArrayRef<Operand> Args = ArrayRef(O.Args).drop_front();
  if (Row.Name.starts_with("__"))
    return B.call(O.Code, Row.Name, O.Result, Args);
  return B.openCL(O, Row.Name, O.Result, Args, Row.Signature);
}

const Family Scoped{fromScoped, toScoped};

static Value *fromAsyncCopy(Builder &B, OpenCLCall &C) {
  if (C.Args.size() == 4)
    C.Args.insert(C.Args.begin() + 3, ConstantInt::get(B.sizeType(), 1));
  C.Args.insert(C.Args.begin(), B.IR.getInt32(Word(Scope::Workgroup)));
  return Direct.FromOpenCL(B, C);
}

static Value *toAsyncCopy(Builder &B, const BuiltinRow &Row,
                          const Operation &O) {
  if (constantOf(O.Args[0].V) != Word(Scope::Workgroup))
    return nullptr;
  return B.openCL(O, Row.Name, O.Result, ArrayRef(O.Args).drop_front(),
                  Row.Signature);
}

const Family AsyncCopy{fromAsyncCopy, toAsyncCopy};

// {work,sub}_group_[non_uniform_][<reduction>_]<name>. OpenCL C has an int for
// each bool, and an argument for each coordinate of a work-item.

static Value *fromGroup(Builder &B, OpenCLCall &C) {
  IRBuilderBase &IR = B.IR;
  Word Extra = C.Row.Extra;
  if (!C.GroupScope || C.Reduction.has_value() != bool(Extra & Reduces) ||
      C.Args.empty() != (C.Row.Code == Op::GroupNonUniformElect) ||
      (Extra & BoolArgument && !C.Args[0].type()->isIntegerTy()) ||
      (Extra & BoolResult && !C.Result->isIntegerTy()))
    return nullptr;
  if (Extra & BoolArgument)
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
    Args.push_back(IR.getInt32(Extra >> CountShift));
  append_range(Args, C.Args);
  if (!(Extra & BoolResult))
    return B.friendly({C.Row.Code, C.Result, Args});
  return IR.CreateZExt(B.friendly({C.Row.Code, IR.getInt1Ty(), Args}),
                       C.Result);
}

/// Empty if \p Row is not the one for \p O.
static std::string groupName(const BuiltinRow &Row, const Operation &O) {
  std::optional<uint64_t> Where = constantOf(O.Args[0].V);
  if (Where != Word(Scope::Workgroup) && Where != Word(Scope::Subgroup))
    return "";
  StringRef Prefix = Where == Word(Scope::Workgroup) ? "work_" : "sub_";
  if (O.Code == Op::GroupNonUniformRotateKHR &&
      Row.Name.contains("clustered") != (O.Args.size() > 3))
    return "";
  if (O.Code == Op::GroupNonUniformBallotBitCount &&
      constantOf(O.Args[1].V) != Row.Extra >> CountShift)
    return "";
  if (!(Row.Extra & Reduces))
    return (Prefix + Row.Name).str();

  auto How = GroupOperation(constantOf(O.Args[1].V).value_or(~0U));
  StringRef Name = Row.Name.split('_').second;
  bool NonUniform = Name.consume_front("non_uniform_") &&
                    How != GroupOperation::ClusteredReduce;
  if (reductionName(How).empty())
    return "";
  return (Prefix + "group_" + (NonUniform ? "non_uniform_" : "") +
          reductionName(How) + Name)
      .str();
}

static Value *toGroup(Builder &B, const BuiltinRow &Row, const Operation &O) {
  IRBuilderBase &IR = B.IR;
  std::string Name = groupName(Row, O);
  bool HasReduction =
      Row.Extra & Reduces || O.Code == Op::GroupNonUniformBallotBitCount;
  OperandList Args(drop_begin(O.Args, 1 + HasReduction));
  if (Name.empty() ||
      (O.Code == Op::GroupBroadcast && vectorLength(Args[1].type()) > 3) ||
      (Row.Extra & BoolArgument && !Args[0].type()->isIntegerTy(1)) ||
      (Row.Extra & BoolResult && !O.Result->isIntegerTy(1)))
    return nullptr;
  if (Row.Extra & BoolArgument)
    Args[0] = constantOf(Args[0].V) && O.Code.op() >= Op::GroupLogicalAndKHR
                  ? IR.getInt32(*constantOf(Args[0].V))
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
  if (!(Row.Extra & BoolResult))
    return B.openCL(O, Name, O.Result, Args, Row.signature());
  return IR.CreateIsNotNull(
      B.openCL(O, Name, IR.getInt32Ty(), Args, Row.signature()));
}

const Family Group{fromGroup, toGroup};

} // namespace spirv
