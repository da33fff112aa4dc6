// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The LLVM type or value that each id has become so far.

#ifndef LLVM_SPIRV_READER_IDTABLE_H
#define LLVM_SPIRV_READER_IDTABLE_H

#include "Reader/ReadContext.h"

namespace llvm {
class APInt;
class Value;
} // namespace llvm

namespace spirv {

/// A decoded instruction: its opcode, result, type and operands. The operation
/// inside an OpSpecConstantOp is one too, so the same code reads both.
struct Step {
  Op Code;
  Id TypeId = 0, Result = 0;
  /// The result's type. Void if there is none.
  Type *Ty = nullptr;
  /// The operands after the result. They end where the instruction does.
  ArrayRef<Word> Ops;

  /// Operand \p I, or zero if there is none, as for an optional one that is
  /// absent.
  Word operator[](size_t I) const { return I < Ops.size() ? Ops[I] : 0; }
  ArrayRef<Word> from(size_t I) const {
    return Ops.drop_front(std::min(I, Ops.size()));
  }
};

/// The integer of \p Width bits that starts at \p Words.
APInt decodeInteger(unsigned Width, ArrayRef<Word> Words);

/// The tables have an entry for each id of the module, so they are allocated
/// once. A function fills in the entries of its own ids, and clears them when
/// it ends.
///
/// An id need not be valid. A function that reports an error for one returns a
/// harmless type, so the caller need not test for failure after each call.
class IdTable {
public:
  explicit IdTable(ReadContext &C);

  ReadContext &context() const { return C; }

  void setType(Id I, Type *Ty) {
    assert(I < Types.size() && "only an id that is defined gets a type");
    Types[I] = Ty;
  }
  void setValue(Id I, Value *V) {
    assert(I < Values.size() && "only an id that is defined gets a value");
    Values[I] = V;
  }

  /// These return null if \p I is something else, or has not been read yet.
  Type *findType(Id I) const { return I < Types.size() ? Types[I] : nullptr; }
  Value *findValue(Id I) const {
    return I < Values.size() ? Values[I] : nullptr;
  }
  /// Variables and functions are constants too.
  Constant *findConstant(Id I) const;
  std::optional<uint64_t> findInteger(Id I) const;

  /// Reports an error unless \p I is a type.
  Type *type(Id I) const {
    Type *Ty = findType(I);
    return Ty ? Ty : refuseAsType(I);
  }
  /// The id of the type of the value \p I, or zero.
  Id typeIdOf(Id I) const;
  /// The type that a value of type \p Ty has in memory. It differs only for the
  /// sake of vectors of bools; see Declarations/BoolVectors.h.
  Type *inMemory(Type *Ty) const {
    return MemoryTypes.empty() || !MemoryTypes.contains(Ty)
               ? Ty
               : MemoryTypes.lookup(Ty);
  }
  void setMemoryType(Type *Ty, Type *InMemory) { MemoryTypes[Ty] = InMemory; }
  /// What the pointer type \p Pointer points to, as it is in memory. Null if it
  /// does not say.
  Type *pointee(Id Pointer) const {
    Inst Definition = C.input().definition(Pointer);
    return Definition.op() == Op::TypePointer ? inMemory(type(Definition[2]))
                                              : nullptr;
  }
  /// As type(), but a pointer keeps its pointee, which mangled names need.
  Type *typeWithPointee(Id I, unsigned Depth = 0) const;

  Step decode(Inst I) const {
    // The parser has seen to it that the result and its type are there.
    const Entry &E = *findEntry(I.op());
    const Word *Next = I.data() + 1;
    Id TypeId = E.is(Entry::HasType) ? *Next++ : 0;
    Id Result = E.is(Entry::HasResult) ? *Next++ : 0;
    return {I.op(),
            TypeId,
            Result,
            E.is(Entry::HasType) ? type(TypeId) : Void,
            {Next, I.end()}};
  }
  /// The operands of \p S, and of the instructions that continue it.
  SmallVector<Word, 16> continuedOperands(const Step &S) const;

private:
  LLVM_SPIRV_COLD Type *refuseAsType(Id I) const;

  ReadContext &C;
  Type *Void;
  std::vector<Type *> Types;
  std::vector<Value *> Values;
  DenseMap<Type *, Type *> MemoryTypes;
};

} // namespace spirv

#endif
