// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A constant with operands is read by the same code as an instruction, with a
// builder that folds.

#include "Reader/Declarations/Constants.h"
#include "Builtins/BuiltinBuilder.h"
#include "Reader/Operations/Operations.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

namespace {

class ConstantSite final : public Site {
public:
  ConstantSite(IdTable &Ids, const Families &Extensions, IRBuilderBase &IR,
               BuiltinBuilder &Builtins)
      : Site(Ids, Extensions, IR, Builtins) {}

  bool foldsConstants() const override { return true; }

private:
  /// An operand that did not fold. Its user cannot fold either and will be
  /// thrown away, so any instruction of the right type can stand in for it.
  Value *materialize(Inst Definition) override {
    Type *Ty = ids().type(Definition[0]);
    return Ty->isSized() ? builder().CreateFreeze(PoisonValue::get(Ty))
                         : nullptr;
  }
};

} // namespace

/// A function in a throwaway module. The builder folds what it can to a
/// Constant, and emits the rest here, where neither the instructions nor the
/// builtins that they declare can reach the real module.
class ConstantEvaluator::Scratch {
public:
  Scratch(ReadContext &C, IdTable &Ids, const Families &Extensions)
      : M("", C.llvm()), IR(C.llvm()),
        Builtins(M, IR, C.diagnostics(),
                 C.options().getDesiredBIsRepresentation()),
        At(Ids, Extensions, IR, Builtins) {
    M.setDataLayout(C.layout());
    Function *F = Function::Create(FunctionType::get(IR.getVoidTy(), false),
                                   GlobalValue::PrivateLinkage, "", M);
    IR.SetInsertPoint(BasicBlock::Create(C.llvm(), "", F));
  }

  Value *evaluate(const Step &S) { return evaluateConstant(At, S); }

private:
  Module M;
  IRBuilder<> IR;
  BuiltinBuilder Builtins;
  ConstantSite At;
};

ConstantEvaluator::ConstantEvaluator(IdTable &Ids, const Families &Extensions)
    : C(Ids.context()), Ids(Ids), Extensions(Extensions) {}

ConstantEvaluator::~ConstantEvaluator() = default;

Constant *ConstantEvaluator::fold(const Step &S) {
  // Folding a product or a quotient of wide integers takes time that is
  // quadratic in their width, so it counts against the budget.
  uint64_t Limbs = divideCeil(S.Ty->getScalarSizeInBits(), 64);
  if (S.Code == Op::SpecConstantOp &&
      !C.spend(std::max(vectorLength(S.Ty), 1U) * Limbs * Limbs))
    return nullptr;
  if (!Workspace)
    Workspace = std::make_unique<Scratch>(C, Ids, Extensions);
  return dyn_cast_or_null<Constant>(Workspace->evaluate(S));
}

Constant *ConstantEvaluator::readScalar(const Step &S) const {
  unsigned Width = S.Ty->getScalarSizeInBits();
  bool IsNumber = S.Code == Op::Constant || S.Code == Op::SpecConstant;
  bool Fits = IsNumber ? (S.Ty->isIntegerTy() || S.Ty->isFloatingPointTy()) &&
                             S.Ops.size() * 32 >= Width
                       : S.Ty->isIntegerTy(1);
  if (!Fits)
    return C.fail("the constant cannot be of type " + describeType(S.Ty));

  bool IsTrue = S.Code == Op::ConstantTrue || S.Code == Op::SpecConstantTrue;
  APInt Bits = IsNumber ? decodeInteger(Width, S.Ops) : APInt(1, IsTrue);
  uint64_t Given;
  if (auto SpecId = C.annotations().find(S.Result, Decoration::SpecId);
      SpecId && C.options().getSpecializationConstant((*SpecId)[0], Given))
    Bits = APInt(64, IsNumber ? Given : Given != 0).zextOrTrunc(Width);
  if (S.Ty->isIntegerTy())
    return ConstantInt::get(C.llvm(), Bits);
  return ConstantFP::get(C.llvm(), APFloat(S.Ty->getFltSemantics(), Bits));
}

static bool hasNullValue(Type *Ty) {
  if (auto *Target = dyn_cast<TargetExtType>(Ty))
    return Target->hasProperty(TargetExtType::HasZeroInit);
  return Ty->isSized();
}

Constant *ConstantEvaluator::read(const Step &S) {
  assert(S.TypeId && "a declaration without a result type is a type");
  switch (S.Code) {
  case Op::Constant:
  case Op::ConstantTrue:
  case Op::ConstantFalse:
  case Op::SpecConstant:
  case Op::SpecConstantTrue:
  case Op::SpecConstantFalse:
    return readScalar(S);
  case Op::ConstantNull:
    if (!hasNullValue(S.Ty))
      return C.fail("the type " + describeType(S.Ty) + " has no null value");
    return Constant::getNullValue(S.Ty);
  case Op::Undef:
  case Op::PoisonKHR:
    return readUndefined(C, S);
  case Op::ConstantSampler:
  case Op::ConstantPipeStorage:
    // LLVM has no Constant for these. FunctionReader::materialize() emits a
    // call wherever one is used.
    C.check(S.Ty->isTargetExtTy(),
            "a sampler or a pipe's storage must be of its opaque type");
    return nullptr;
  default:
    if (!isComputedConstant(S.Code))
      return C.fail("Op" + spell(S.Code) + " cannot be outside a function");
    return fold(S);
  }
}

} // namespace spirv
