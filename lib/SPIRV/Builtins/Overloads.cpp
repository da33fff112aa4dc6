// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Tells an overload of an OpenCL C builtin from a user's function that only
// has its name. The latter is imported like any other.

#include "Builtins/Table.h"
#include "Builtins/Typing.h"

#include "llvm/IR/Module.h"

namespace spirv {

/// Whether the instruction \p Code takes the parameters of \p F as they are, or
/// with each scalar repeated for the lanes of the result.
static bool takesParameters(Opcode Code, const Function &F,
                            ArrayRef<ParamType> Params, bool Broadcasts) {
  Type *Result = F.getReturnType();
  TypedInstruction I{
      Result, {}, F.getParent()->getDataLayout().getIntPtrType(F.getContext())};
  ArrayRef<Type *> Types = F.getFunctionType()->params();
  for (auto [At, Ty] : enumerate(Types)) {
    Type *Pointee = At < Params.size() ? Params[At].pointee() : nullptr;
    Type *Required = requiredPointee(Code, Result, Types, At);
    if (Pointee && Required && Pointee != Required && Code.Set != Kind::Op)
      return false;
    bool Repeats = Broadcasts && Result->isVectorTy() &&
                   VectorType::isValidElementType(Ty);
    I.Operands.push_back(
        {Repeats ? Result->getWithNewType(Ty) : Ty, std::nullopt});
  }
  return TypeChecker(Code).findFault(I).empty();
}

/// OpenCL C 1.2's atomics are on integers, but for the exchange of a float.
static bool isLegacyAtomic(Opcode Code, const Function &F) {
  Type *Ty = F.getReturnType();
  bool Exchanges = Code == Op::AtomicExchange && Ty->isFloatingPointTy();
  return (Ty->isIntegerTy() || Exchanges) && !F.arg_empty() &&
         all_of(F.getFunctionType()->params().drop_front(),
                [&](const Type *Param) { return Param == Ty; });
}

/// Whether the parameters of \p F are all i32 from \p First on, as flags,
/// orders and scopes are, and there are at most \p Most of those.
static bool endsInEnums(const Function &F, size_t First, size_t Most) {
  return F.arg_size() >= First && F.arg_size() <= First + Most &&
         all_of(F.getFunctionType()->params().drop_front(First),
                [](const Type *Ty) { return Ty->isIntegerTy(32); });
}

bool isBuiltinOverload(const Function &F, const BuiltinRow &Row,
                       ArrayRef<ParamType> Params) {
  // A name that starts with "__" is the implementation's.
  if (!F.getName().starts_with("_Z") || Row.Name.starts_with("__"))
    return true;
  if (any_of(Params, [](ParamType P) { return P.Flags & param::UserDefined; }))
    return false;
  const BuiltinShape *Shape = Row.Arguments;
  if (Shape == &shape::LegacyAtomic)
    return isLegacyAtomic(Row.Code, F);
  if (Shape == &shape::Atomic)
    return endsInEnums(F, takesAtomicValue(Row.Code) ? 2 : 1, 2) &&
           !F.getReturnType()->isVectorTy();
  if (Shape == &shape::CompareExchange)
    return endsInEnums(F, 3, 3);
  if (Row.Code == Op::ControlBarrier || Row.Code == Op::MemoryBarrier)
    return endsInEnums(F, 0, Row.Code == Op::ControlBarrier ? 2 : 3);
  if (Shape == &shape::Dot && Row.Code == Op::Dot)
    return F.arg_size() == 2 &&
           F.getArg(0)->getType()->getScalarType() == F.getReturnType();
  if (Shape == &shape::Dot)
    return F.arg_size() >= 2 && F.getArg(0)->getType()->isVectorTy();
  // OpenCL.std has OpenCL C's overloads, so its rules say which there are.
  if (Shape == &shape::Relational ||
      (Row.Code.Set == Kind::OpenCLStd &&
       (Shape == &shape::Direct || Shape == &shape::Broadcast)))
    return takesParameters(Row.Code, F, Params, Shape == &shape::Broadcast);
  return true;
}

} // namespace spirv
