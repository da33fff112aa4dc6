// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The checker of operands: it finds an instruction's row, and applies its
// rules.

#include "Builtins/Family.h"
#include "Builtins/Rule.h"

#include "llvm/IR/Module.h"

namespace spirv {

static const TypingRow *findFamilyTyping(Opcode Code) {
  for (const BuiltinFamily *Family : builtinFamilies())
    for (const TypingRow &Row : Family->Typings)
      if (is_contained(Row.Codes, Code))
        return &Row;
  return nullptr;
}

static bool usesMatrix(const TypedInstruction &I) {
  return isMatrix(I.Result) || any_of(I.Operands, [](const auto &Input) {
           return isMatrix(Input.Ty);
         });
}

static bool looksAtValues(const TypingRow &Row) {
  return any_of(Row.Operands, [](RuleUse Use) {
    return Use.Applied->LooksAt == Rule::OnValue;
  });
}

static std::string describeFault(Opcode Code, size_t Position,
                                 const Rule &Broken) {
  std::string Place =
      Position ? "operand " + std::to_string(Position) : "the result";
  return (Place + " of " + (Code.Set == Kind::Op ? "Op" : "") +
          Code.entry().name() + " must be " + Broken.Wanted)
      .str();
}

TypeChecker::TypeChecker(Opcode Code)
    : Code(Code), Row(findCoreTyping(Code)), ExemptsMatrices(Row) {
  if (!Row)
    Row = findFamilyTyping(Code);
}

std::string TypeChecker::findFault(const TypedInstruction &I,
                                   bool OnlyTypes) const {
  if (!Row || (ExemptsMatrices && usesMatrix(I)))
    return "";
  ArrayRef<RuleUse> Rules = Row->Operands;
  bool HasMore = I.Operands.size() > Rules.size();
  // The rules on operands may rely on the result's, so it goes first.
  const Rule &OnResult = *Row->Result.Applied;
  if (!OnResult.Holds({I, I.Result, std::nullopt, 0, HasMore}))
    return describeFault(Code, 0, OnResult);

  for (auto [At, Input] : enumerate(I.Operands)) {
    if (At >= Rules.size() && (Rules.empty() || !Rules.back().Repeats))
      break;
    const Rule &R = *Rules[std::min(At, Rules.size() - 1)].Applied;
    if (OnlyTypes && R.LooksAt == Rule::OnValue)
      continue;
    if (!R.Holds({I, Input.Ty, Input.Constant, At + 1, HasMore}))
      return describeFault(Code, At + 1, R);
  }
  return "";
}

bool TypeChecker::takesTypes(Type *Result, ArrayRef<Type *> Operands,
                             Type *SizeType) const {
  TypedInstruction I{Result, {}, SizeType};
  for (Type *Ty : Operands)
    I.Operands.push_back({Ty, std::nullopt});
  return findFault(I, /*OnlyTypes=*/true).empty();
}

std::string TypeChecker::findFaultInCall(Type *Result, ArrayRef<Use> Args,
                                         const Module &M, bool Fixed) {
  if (!Row)
    return "";
  TypedInstruction I{
      Result, {}, M.getDataLayout().getIntPtrType(M.getContext())};
  for (const Use &Arg : Args)
    I.Operands.push_back(
        {Arg->getType(), constantOf(Arg),
         Arg->getType()->isPointerTy() && isa<Function>(withoutCasts(Arg))});
  std::string Fault = findFault(I);
  if (Fault.empty() && Fixed && !looksAtValues(*Row))
    Row = nullptr;
  return Fault;
}

std::string findFaultInType(TargetExtType &Ty) {
  LLVMContext &Ctx = Ty.getContext();
  TypedInstruction I{Type::getVoidTy(Ctx), {}, /*SizeType=*/nullptr};
  for (Type *Parameter : Ty.type_params())
    I.Operands.push_back({Parameter, std::nullopt});
  for (unsigned Parameter : Ty.int_params())
    I.Operands.push_back({Type::getInt32Ty(Ctx), Parameter});
  return TypeChecker(opaqueOpcode(&Ty)).findFault(I);
}

} // namespace spirv
