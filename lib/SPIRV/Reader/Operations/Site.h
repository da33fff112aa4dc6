// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Where an operation is read: in a function, or in a constant.

#ifndef LLVM_SPIRV_READER_OPERATIONS_SITE_H
#define LLVM_SPIRV_READER_OPERATIONS_SITE_H

#include "Reader/Families.h"

#include "llvm/IR/Value.h"

namespace llvm {
class IRBuilderBase;
} // namespace llvm

namespace spirv {

class BuiltinBuilder;

/// A place to emit, and a way from an id to its value there.
///
/// After an error, value() and pointer() still give a value of the type that
/// was asked for. So an operation can go on, and needs no test after each.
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

  bool failed() const { return C.failed(); }
  std::nullptr_t fail(const Twine &Why) const { return C.fail(Why); }
  bool check(bool Holds, const char *Why = WrongOperandType) const {
    return C.check(Holds, Why);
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
  /// Makes a constant that LLVM has no constant for, or the whole of a builtin
  /// vector. Null after an error.
  virtual Value *materialize(Inst Definition) = 0;
  Value *makeValue(Id I);
  Value *refuseValue(Id I, Type *Expected);
  Value *refuseAsPointer(Id I);

  ReadContext &C;
  IdTable &Ids;
  const Families &Extensions;
  IRBuilderBase &IR;
  BuiltinBuilder &Builtins;
};

} // namespace spirv

#endif
