// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Writer/Extensions/Extensions.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv {

Id Writer::integer(Id Type, unsigned Width, uint64_t Value) {
  Word Words[] = {Lo_32(Value), Hi_32(Value)};
  return Out.intern(Op::Constant, Type, ArrayRef(Words, Width > 32 ? 2 : 1));
}

Id Writer::int32(Word Value) {
  return integer(type(Type::getInt32Ty(M.getContext())), 32, Value);
}

Id Writer::declareLong(Op Code, Id Type, ArrayRef<Word> Members, bool Shared) {
  size_t Room = MaxInstructionWords - (Type ? 3 : 2);
  if (Members.size() <= Room ||
      !Features.allows(Capability::LongCompositesINTEL))
    return Shared ? Out.intern(Code, Type, Members)
                  : Out.declare(Code, Type, Members);
  Id Result = Out.declare(Code, Type, Members.take_front(Room));
  Op Continued = Code == Op::TypeStruct ? Op::TypeStructContinuedINTEL
                 : Code == Op::ConstantComposite
                     ? Op::ConstantCompositeContinuedINTEL
                     : Op::SpecConstantCompositeContinuedINTEL;
  for (size_t At = Room; At < Members.size(); At += MaxInstructionWords - 1)
    Out.emit(Out.sectionOf(Result), Continued,
             Members.drop_front(At).take_front(MaxInstructionWords - 1));
  return Result;
}

void appendLiteral(Operands &Ops, const APInt &Value) {
  for (unsigned At = 0; At < Value.getBitWidth(); At += 32)
    Ops.push_back(Value.extractBitsAsZExtValue(
        std::min(32U, Value.getBitWidth() - At), At));
}

static Operands literal(const APInt &Value) {
  Operands Words;
  appendLiteral(Words, Value);
  return Words;
}

Id Writer::newConstant(const Constant *C, Id Type) {
  llvm::Type *Ty = C->getType();
  if (isa<UndefValue>(C))
    return Out.intern(Op::Undef, Type, {});
  if (Ty->isIntegerTy(1))
    return Out.intern(C->isOneValue() ? Op::ConstantTrue : Op::ConstantFalse,
                      Type, {});
  if (Ty->isIntegerTy())
    return Out.intern(Op::Constant, Type, literal(C->getUniqueInteger()));
  if (Ty->isFloatingPointTy())
    return Out.intern(
        Op::Constant, Type,
        literal(cast<ConstantFP>(C)->getValue().bitcastToAPInt()));
  if (C->isNullValue())
    return Out.intern(Op::ConstantNull, Type, {});
  if (!Ty->isAggregateType() && !isa<FixedVectorType>(Ty)) {
    Diags.error(ErrorKind::InvalidInstruction,
                "SPIR-V has no constant of this kind");
    return Out.intern(Op::Undef, Type, {});
  }

  Operands Members;
  bool Specialized = false;
  const auto *Data = dyn_cast<ConstantDataSequential>(C);
  // Tables are large, and need no LLVM constant for each element.
  if (Data && Data->getElementType()->isIntegerTy()) {
    Id Element = memberType(Type, 0);
    unsigned Width = Data->getElementType()->getIntegerBitWidth();
    for (uint64_t I = 0, N = Data->getNumElements(); I < N; ++I)
      Members.push_back(integer(Element, Width, Data->getElementAsInteger(I)));
  } else {
    for (unsigned I = 0; const Constant *Member = C->getAggregateElement(I);
         ++I) {
      Members.push_back(constant(Member, memberType(Type, I)).Value);
      Op Code = Out.declaration(Members.back()).op();
      Specialized |=
          is_contained({Op::Variable, Op::UntypedVariableKHR,
                        Op::SpecConstantOp, Op::SpecConstantComposite},
                       Code);
    }
  }
  return declareLong(Specialized ? Op::SpecConstantComposite
                                 : Op::ConstantComposite,
                     Type, Members, /*Shared=*/true);
}

/// A constant whose type is its own: a global, or an expression.
Typed Writer::expression(const Constant *C) {
  if (const auto *F = dyn_cast<Function>(C))
    return functionPointer(*this, *F);
  if (const auto *Alias = dyn_cast<GlobalAlias>(C)) {
    Typed Pointer = constant(Alias->getAliasee());
    Out.name(Pointer.Value, Alias->getName());
    return Pointer;
  }
  if (const auto *G = dyn_cast<GlobalVariable>(C))
    return use(*G).As;
  bool Outer = std::exchange(InConstant, true);
  Typed Result = operation(*C, cast<ConstantExpr>(C)->getOpcode());
  InConstant = Outer;
  return Result;
}

Typed Writer::constant(const Constant *C, Id Wanted) {
  auto Fits = [&](Typed T) { return T.Value && (!Wanted || T.Type == Wanted); };
  if (Typed Known = Constants.lookup(C); Fits(Known))
    return Known;
  if (Typed Known = Locals.lookup(C); Fits(Known))
    return Known;
  Nested Level(*this);
  if (Diags.failed())
    return {};

  size_t UsesBefore = NumUses;
  Typed Result;
  if (isa<GlobalValue, ConstantExpr>(C) && !isa<GlobalIFunc>(C)) {
    Result = expression(C);
  } else {
    Result.Type = Wanted ? Wanted : type(C->getType());
    Result.Value = newConstant(C, Result.Type);
  }
  // Each function must find for itself which globals it uses.
  if (NumUses != UsesBefore)
    Locals[C] = Result;
  else if (!Wanted || Wanted == Types.lookup(C->getType()) ||
           !isa<ConstantData>(C))
    Constants.try_emplace(C, Result);
  if (Fits(Result) || Diags.failed())
    return Result;
  // LLVM folds the address of an array's first element to the array's.
  if (Id Array = pointeeOf(Result.Type);
      Out.declaration(Array).op() == Op::TypeArray) {
    bool IsTyped = pointeeOf(Wanted);
    Operands Ops{Word(IsTyped ? Op::InBoundsPtrAccessChain
                              : Op::UntypedInBoundsPtrAccessChainKHR)};
    if (!IsTyped)
      Ops.push_back(Array);
    Ops.append({Result.Value, int32(0), int32(0)});
    // spirv-val refuses the untyped chain here, so a cast does without it.
    if (IsTyped ? pointeeOf(Wanted) == memberType(Array, 0)
                : isa<GlobalValue>(C))
      return {Out.intern(Op::SpecConstantOp, Wanted, Ops), Wanted};
  }
  return {
      Out.intern(Op::SpecConstantOp, Wanted, {Word(Op::Bitcast), Result.Value}),
      Wanted};
}

} // namespace spirv
