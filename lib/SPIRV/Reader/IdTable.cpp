// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Looking up ids, and taking instructions apart.

#include "Reader/IdTable.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

APInt decodeInteger(unsigned Width, ArrayRef<Word> Words) {
  assert(Words.size() * 32 >= Width && "the caller checks the literal's size");
  if (Width == 32)
    return APInt(Width, Words[0]);
  APInt Bits(Width, 0);
  for (unsigned At = 0; At < Width; At += 32)
    Bits.insertBits(Words[At / 32], At, std::min(32U, Width - At));
  return Bits;
}

IdTable::IdTable(ReadContext &C)
    : C(C), Void(Type::getVoidTy(C.llvm())), Types(C.input().idLimit()),
      Values(C.input().idLimit()) {}

Constant *IdTable::findConstant(Id I) const {
  return dyn_cast_or_null<Constant>(findValue(I));
}

std::optional<uint64_t> IdTable::findInteger(Id I) const {
  Constant *Found = findConstant(I);
  return Found ? constantOf(Found) : std::nullopt;
}

Type *IdTable::refuseAsType(Id I) const {
  C.fail("%" + Twine(I) + " is not a type");
  return Type::getInt8Ty(C.llvm());
}

Id IdTable::typeIdOf(Id I) const {
  Inst Definition = C.input().definition(I);
  return Definition && findEntry(Definition.op())->is(Entry::HasType)
             ? Definition[0]
             : 0;
}

Type *IdTable::typeWithPointee(Id I, unsigned Depth) const {
  // With OpTypeForwardPointer a pointer type can point to itself, so the
  // recursion needs a limit.
  constexpr unsigned MaxDepth = 8;
  Type *Ty = type(I);
  Inst Definition = C.input().definition(I);
  if (!Ty->isPointerTy() || Definition.op() == Op::TypeUntypedPointerKHR)
    return Ty;
  // An extension family may read an opaque type as `ptr`. A builtin's mangled
  // name still has the opaque type.
  if (Definition.op() != Op::TypePointer)
    return opaqueType(C.llvm(), Definition.op());
  if (Depth == MaxDepth || C.failed())
    return Ty;
  Type *Pointee = typeWithPointee(Definition[2], Depth + 1);
  if (Pointee->isVoidTy() || Pointee->isTokenTy())
    Pointee = Type::getInt8Ty(C.llvm());
  return TypedPointerType::get(Pointee, Ty->getPointerAddressSpace());
}

SmallVector<Word, 16> IdTable::continuedOperands(const Step &S) const {
  assert(S.Ops.end() <= C.input().words().end() &&
         "the operands are the module's own words");
  SmallVector<Word, 16> All(S.Ops);
  for (Inst Next : instructionsIn({S.Ops.end(), C.input().words().end()})) {
    if (!hasTrait(Next.op(), Trait::Continuation))
      break;
    append_range(All, Next.from(findEntry(Next.op())->resultWords()));
  }
  return All;
}

} // namespace spirv
