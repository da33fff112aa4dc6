// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The context in which an instruction is read: a function's body, or a constant
// expression.

#ifndef LLVM_SPIRV_READER_OPERATIONS_SITE_H
#define LLVM_SPIRV_READER_OPERATIONS_SITE_H

#include "Reader/Families.h"

#include "llvm/IR/Value.h"

namespace llvm {
class IRBuilderBase;
} // namespace llvm

namespace spirv {

class BuiltinBuilder;

/// An IRBuilder to emit with, and a way to get the value of an operand's id.
///
/// After an error, value(), pointer() and integer() still return a value of the
/// type that was asked for. So an operation need not test for failure after
/// each operand.
class Site {
public:
  ReadContext &context() const { return C; }
  IdTable &ids() const { return Ids; }
  const Families &families() const { return Extensions; }
  IRBuilderBase &builder() const { return IR; }
  /// It emits through builder().
  BuiltinBuilder &builtins() const { return Builtins; }

  Value *value(Id I) {
    Value *Known = Ids.findValue(I);
    return Known ? Known : makeValue(I);
  }
  /// These report an error if the value has another type.
  Value *value(Id I, Type *Expected) {
    Value *V = value(I);
    return V->getType() == Expected ? V : refuseValue(I, Expected);
  }
  Value *pointer(Id I) {
    Value *V = value(I);
    return V->getType()->isPointerTy() ? V : refuseAsPointer(I);
  }
  Value *integer(Id I) {
    Value *V = value(I);
    return V->getType()->isIntegerTy() ? V : refuseAsInteger(I);
  }

  bool failed() const { return C.failed(); }
  std::nullptr_t fail(const Twine &Why) const { return C.fail(Why); }
  bool check(bool Holds, const char *Why) const { return C.check(Holds, Why); }
  /// Both give \p Holds back. If it is false, they report the type that the
  /// operand or the result has, and that it must be \p Needed: "an integer".
  bool checkOperand(bool Holds, Id Operand, const char *Needed) const {
    return Holds || refuseOperand(Operand, Needed);
  }
  bool checkResult(bool Holds, Type *Result, const char *Needed) const {
    return Holds || refuseResult(Result, Needed);
  }
  /// Whether \p V, which was read for \p S, has the type that \p S declares.
  bool checkResultType(const Value *V, const Step &S) const {
    return (V && V->getType() == S.Ty) || refuseResultType(V, S);
  }

  /// Whether the result is to be a constant, so that what LLVM can fold is
  /// better than a call.
  virtual bool foldsConstants() const { return false; }
  /// Where the next instruction stores the result of \p S, if it does.
  virtual Value *findStoreTarget(const Step &) { return nullptr; }
  /// Gives a mask of loop controls, and its parameters, to the loop that the
  /// current block is in.
  virtual void addLoopControl(ArrayRef<Word>) {}

protected:
  Site(IdTable &Ids, const Families &Extensions, IRBuilderBase &IR,
       BuiltinBuilder &Builtins);
  ~Site() = default;

private:
  /// Emits the instructions for an id that has no value yet: a constant that
  /// did not fold, a sampler, or the whole of a builtin vector. Null after an
  /// error.
  virtual Value *materialize(Inst Definition) = 0;
  Value *makeValue(Id I);
  // These report an error. They are out of line, so a check costs one branch.
  LLVM_SPIRV_COLD Value *refuseValue(Id I, Type *Expected);
  LLVM_SPIRV_COLD Value *refuseAsPointer(Id I);
  LLVM_SPIRV_COLD Value *refuseAsInteger(Id I);
  LLVM_SPIRV_COLD bool refuseOperand(Id I, const Twine &Needed) const;
  LLVM_SPIRV_COLD bool refuseResult(Type *Result, const Twine &Needed) const;
  LLVM_SPIRV_COLD bool refuseResultType(const Value *V, const Step &S) const;

  ReadContext &C;
  IdTable &Ids;
  const Families &Extensions;
  IRBuilderBase &IR;
  BuiltinBuilder &Builtins;
};

} // namespace spirv

#endif
