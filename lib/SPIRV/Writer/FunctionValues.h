// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The ids of one function's values, and the place where its instructions go.
// This is what a family is handed to write a call.

#ifndef LLVM_SPIRV_WRITER_FUNCTIONVALUES_H
#define LLVM_SPIRV_WRITER_FUNCTIONVALUES_H

#include "Writer/Constants.h"

namespace spirv::writer {

class FunctionValues final : public Emitter {
public:
  FunctionValues(const Context &C, Declarations &Decls, const Function &F,
                 FunctionBody &Body);

  Id idAs(const Value *V, Id Wanted) override;
  const Declarations::Global &use(const GlobalValue &G) override {
    return Constants.use(G);
  }

  /// Gives an argument, a block or an instruction its id.
  void define(const Value *V, Typed As) {
    Typed &Known = Locals[V].As;
    assert(!Known.Value && "a local value is defined once");
    Known = As;
  }
  bool isDefined(const Value *V) const { return Locals.lookup(V).As.Value; }
  /// \p V if this function has an id of its own for it. This writes nothing.
  Typed lookup(const Value *V) const;

  /// An instruction of OpenCL.std.
  Typed emitExtended(OpenCLStd Code, Id Type, ArrayRef<Word> Ops);
  Typed addVariable(Id Pointee, Id Initializer = 0);
  /// A load or a store, whose first operands are \p Ids.
  template <typename AccessT, typename... IdTs>
  Typed emitAccess(Op Code, Id Type, const AccessT &I, IdTs... Ids) {
    uint64_t Alignment = I.getAlign().value();
    if (!I.isVolatile() && !I.hasMetadataOtherThanDebugLoc())
      return emitTyped(
          Code, Type,
          {Ids..., MemoryAccess::Aligned, alignmentLiteral(Alignment)});
    Operands Ops{Ids...};
    appendMemoryAccess(Ops, I, Alignment, I.isVolatile());
    return emitTyped(Code, Type, Ops);
  }
  /// Appends the memory operands of a load, a store or a copy. An \p Alignment
  /// of zero is left out.
  void appendMemoryAccess(Operands &Ops, const Instruction &I,
                          uint64_t Alignment, bool IsVolatile);

  SmallVector<const GlobalValue *, 2> takeUses() {
    return Constants.takeUses();
  }

private:
  Typed writeValue(const Value *V) override;

  ConstantWriter Constants;
  /// By the value, and the type that it is cast to.
  SmallDenseMap<std::pair<const Value *, Id>, Id, 16> Casts;
};

/// The base of the parts that write some kind of instruction in one function.
class FunctionPart : protected Context {
public:
  FunctionPart(const Context &C, FunctionValues &Values)
      : Context(C), Values(Values), Decls(Values.declarations()),
        Types(Values.types()), Hooks(Decls.families()) {}

protected:
  FunctionValues &Values;
  Declarations &Decls;
  TypeTable &Types;
  const Families &Hooks;
};

} // namespace spirv::writer

#endif
