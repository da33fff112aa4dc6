// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Writes constants: numbers, composites, addresses and expressions.

#include "Writer/Constants.h"
#include "Writer/Operations.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SaveAndRestore.h"

namespace spirv::writer {

void appendLiteral(Operands &Ops, const APInt &Value) {
  for (unsigned At = 0; At < Value.getBitWidth(); At += 32)
    Ops.push_back(Value.extractBitsAsZExtValue(
        std::min(32U, Value.getBitWidth() - At), At));
}

Typed ConstantWriter::writeValue(const Value *V) {
  return get(cast<Constant>(V), 0);
}

Id ConstantWriter::idAs(const Value *V, Id Wanted) {
  return get(cast<Constant>(V), Wanted).Value;
}

const Declarations::Global &ConstantWriter::use(const GlobalValue &G) {
  if (Uses.empty() || Uses.back() != &G)
    Uses.push_back(&G);
  return Decls.declare(G);
}

/// A variable is no constant, so it cannot be a member of one. An operation on
/// it can, and this picks one that gives the same address.
Id ConstantWriter::wrapIfVariable(Typed Member) {
  Inst Declared = Out.declaration(Member.Value);
  if (Declared.op() == Op::Variable)
    return emit(Op::InBoundsPtrAccessChain, Member.Type,
                {Member.Value, Types.int32(0)});
  if (Declared.op() != Op::UntypedVariableKHR)
    return Member.Value;
  // spirv-val takes no untyped chain in a constant, so this casts there and
  // back.
  Id Pointer = Types.pointerLike(Member.Type, Declared[3]);
  return castTo({castTo(Member, Pointer), Pointer}, Member.Type);
}

Id ConstantWriter::writeComposite(const Constant *C, Id Type) {
  Operands Members;
  // Tables are large, and need no LLVM constant for each element.
  if (const auto *Table = dyn_cast<ConstantDataSequential>(C)) {
    Id Element = Types.memberOf(Type, 0);
    size_t Size = Table->getElementByteSize();
    for (StringRef Bytes = Table->getRawDataValues(); !Bytes.empty();
         Bytes = Bytes.drop_front(Size)) {
      uint64_t Bits = 0;
      std::memcpy(&Bits, Bytes.data(), Size);
      Members.push_back(Types.integer(Element, Size * 8, Bits));
    }
    return Out.internComposite(Op::ConstantComposite, Type, Members);
  }

  bool IsKnownLate = false;
  for (unsigned I = 0; const Constant *Member = C->getAggregateElement(I);
       ++I) {
    Id MemberType = Types.memberOf(Type, I);
    Members.push_back(wrapIfVariable({idAs(Member, MemberType), MemberType}));
    IsKnownLate |= is_contained({Op::SpecConstantOp, Op::SpecConstantComposite},
                                Out.declaration(Members.back()).op());
  }
  return Out.internComposite(IsKnownLate ? Op::SpecConstantComposite
                                         : Op::ConstantComposite,
                             Type, Members);
}

/// A constant that takes whichever \p Type it is given. That matters for the
/// pointers in it, which may point to anything.
Id ConstantWriter::writeData(const Constant *C, Id Type) {
  llvm::Type *Ty = C->getType();
  if (isa<UndefValue>(C))
    return Out.intern(Op::Undef, Type, {});
  if (const auto *Number = dyn_cast<ConstantInt>(C);
      Number && Ty->isIntegerTy() && isStandardWidth(Number->getBitWidth()))
    return Types.integer(Type, Number->getBitWidth(), Number->getZExtValue());
  if (Ty->isIntegerTy(1))
    return Out.intern(C->isOneValue() ? Op::ConstantTrue : Op::ConstantFalse,
                      Type, {});
  if (Ty->isIntegerTy() || Ty->isFloatingPointTy()) {
    Operands Words;
    if (const auto *Float = dyn_cast<ConstantFP>(C))
      appendLiteral(Words, Float->getValue().bitcastToAPInt());
    else
      appendLiteral(Words, C->getUniqueInteger());
    return Out.intern(Op::Constant, Type, Words);
  }
  if (C->isNullValue())
    return Out.intern(Op::ConstantNull, Type, {});
  if (Ty->isAggregateType() || isa<FixedVectorType>(Ty))
    return writeComposite(C, Type);
  Diags.error(ErrorKind::InvalidInstruction,
              "SPIR-V has no constant like " + StringRef(printed(*C)).trim());
  return Out.intern(Op::Undef, Type, {});
}

/// A constant whose type is its own: a global's address, or an expression.
Typed ConstantWriter::writeExpression(const Constant *C) {
  if (const auto *G = dyn_cast<GlobalVariable>(C))
    return use(*G).As;
  if (const auto *F = dyn_cast<Function>(C)) {
    for (FamilyWriter *Family : Decls.families().at(Moment::FunctionAddress))
      if (Typed Address = Family->writeFunctionAddress(*this, *F);
          Address.Value)
        return Address;
    Diags.error(ErrorKind::FunctionPointers,
                "core SPIR-V cannot take the address of '" + F->getName() +
                    "'");
    return {};
  }
  return Operations(*this, *this).write(*C, cast<ConstantExpr>(C)->getOpcode());
}

/// \p Address with another pointee.
Id ConstantWriter::castAddress(Typed Address, Id Wanted) {
  // LLVM folds the address of an array's first element to the array's.
  if (Id Array = Types.pointeeOf(Address.Type);
      Out.declaration(Array).op() == Op::TypeArray &&
      Types.pointeeOf(Wanted) == Types.memberOf(Array, 0)) {
    Id Zero = Types.int32(0);
    return emit(Op::InBoundsPtrAccessChain, Wanted,
                {Address.Value, Zero, Zero});
  }
  return emit(Op::Bitcast, Wanted, {Address.Value});
}

void ConstantWriter::remember(const Constant *C, Typed Result, Id Wanted) {
  // The operands were written first, so those that name a global are known.
  auto IsAddress = [&](const Value *Operand) {
    return Addresses.contains(dyn_cast<Constant>(Operand));
  };
  if (isa<ConstantAggregate>(C) &&
      (Addresses.contains(C) || Decls.SharedConstants.contains(C)))
    Retyped[{C, Result.Type}] = Result.Value;
  else if (isa<GlobalValue>(C) ||
           (!Addresses.empty() && any_of(C->operand_values(), IsAddress)))
    Addresses[C] = Result;
  // A null pointer has many types. The one to keep is its own.
  else if (!Wanted || !isa<ConstantData>(C) ||
           (Types.isDeclared(C->getType()) && Wanted == Types.of(C->getType())))
    Decls.SharedConstants.insert(C, Result);
}

/// \p C with the type \p Wanted, or with its own if that is zero.
Typed ConstantWriter::get(const Constant *C, Id Wanted) {
  auto Fits = [&](Typed T) { return T.Value && (!Wanted || T.Type == Wanted); };
  if (Typed Known = Decls.SharedConstants.lookup(C); Fits(Known))
    return Known;
  if (Typed Known = Addresses.lookup(C); Fits(Known))
    return Known;
  if (Id Known = Retyped.lookup({C, Wanted}))
    return {Known, Wanted};

  SaveAndRestore Deeper(Decls.ConstantNesting, Decls.ConstantNesting + 1);
  if (Decls.ConstantNesting > MaxNesting)
    Diags.error(ErrorKind::InvalidLlvmModule,
                "a constant nests more than " + Twine(MaxNesting) + " deep");
  if (Diags.failed())
    return {};

  Typed Result;
  if (isa<GlobalValue, ConstantExpr>(C) && !isa<GlobalIFunc>(C)) {
    Result = writeExpression(C);
  } else {
    Result.Type = Wanted ? Wanted : Types.of(C->getType());
    Result.Value = writeData(C, Result.Type);
  }
  remember(C, Result, Wanted);
  if (Fits(Result) || Diags.failed())
    return Result;
  return {castAddress(Result, Wanted), Wanted};
}

} // namespace spirv::writer
