// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The ids of the module's variables and functions, and who uses whom. Each is
// declared when it is first needed.

#ifndef LLVM_SPIRV_WRITER_DECLARATIONS_H
#define LLVM_SPIRV_WRITER_DECLARATIONS_H

#include "IR/MetadataKinds.h"
#include "Writer/Decorations.h"
#include "Writer/PointerTypes.h"
#include "Writer/Types.h"

namespace spirv::writer {

constexpr Id parameterId(Id Function, unsigned Index) {
  return Function + 1 + Index;
}

/// The floating-point arithmetic in some code. An operation is strict if it
/// must round its own result.
struct Arithmetic {
  bool Sum = false, StrictSum = false, StrictProduct = false;

  /// A driver inlines calls and forwards stores, so any product may come to be
  /// the operand of any sum.
  bool forbidsContraction() const {
    return StrictSum || (Sum && StrictProduct);
  }
};

/// What a function's body asks of each kernel that reaches it.
struct Needs {
  /// The functions that it calls, and the globals whose addresses it takes.
  SmallVector<const GlobalValue *, 2> Globals;
  Arithmetic Computes;
};

class Declarations : Context {
public:
  class ConstantWriter;

  struct Global {
    /// A variable and its pointer type, or a function and its result type.
    Typed As;
    /// The type of a function, or of what a variable holds.
    Id ValueType = 0;
    /// Whether it is an Input or Output variable, which every version of SPIR-V
    /// lists in an entry point's interface.
    bool IsInterface = false;
    Needs Uses;
  };

  Declarations(const Context &C, const Families &Hooks, Callees &Functions,
               PointerTypes &Pointers, TypeTable &Types);
  ~Declarations();

  /// Declares the variables and the imports, in the order of the module.
  void declareGlobals();
  /// The result stays good for as long as this object.
  const Global &declare(const GlobalValue &G);
  Typed parameter(const Global &Function, unsigned Index) const {
    // In OpTypeFunction, they follow its own id and the result's type.
    return {parameterId(Function.As.Value, Index),
            Out.declaration(Function.ValueType)[2 + Index]};
  }
  /// Zero if \p G is not in the output.
  Id idIfWritten(const GlobalValue &G) const;
  /// Whether \p F is an OpFunction, and not a name for something else.
  bool isWritten(const Function &F) const;
  /// The global that stands for a builtin variable which the module calls.
  const GlobalValue &builtinVariable(BuiltIn Which) const;
  void recordNeeds(const Function &F, Needs Found);

  /// A constant that no code uses, such as the operand of a decoration.
  Id constantId(const Constant *C);
  /// Null unless \p C, which names no global, has been written.
  const Typed *findConstant(const Constant *C) const {
    return SharedConstants.find(C);
  }

  /// The id of OpenCL.std.
  Id standardSet() const { return StandardSet; }

  // The parts below this one.
  const Families &families() const { return Hooks; }
  Callees &callees() const { return Functions; }
  PointerTypes &pointers() const { return Pointers; }
  TypeTable &types() const { return Types; }
  Decorator &decorator() { return Decorations; }
  const MetadataKinds &kinds() const { return Kinds; }

private:
  Global &recordOf(const GlobalValue &G);
  bool isWritten(const GlobalVariable &G) const;
  void declareAfterItsInitializer(const GlobalVariable &G);
  void declareVariable(const GlobalVariable &G);
  SmallVector<const GlobalVariable *>
  findUnwrittenVariables(const Constant *C) const;
  Id writeInitializer(const GlobalVariable &G, const Global &Record);
  void declareBuiltinVariable(const Function &F, BuiltIn Which);
  void declareFunction(const Function &F);

  const Families &Hooks;
  Callees &Functions;
  PointerTypes &Pointers;
  TypeTable &Types;
  MetadataKinds Kinds;
  Decorator Decorations;
  const Id StandardSet;
  /// Has every global from the start, so references into it stay good.
  AddressMap<GlobalValue, Global> Globals;
  /// By BuiltIn.
  SmallDenseMap<Word, const GlobalValue *, 16> BuiltinVariables;
  /// The constants that name no global, which every function may share.
  AddressMap<Constant, Typed> SharedConstants{64};
  /// One for all initializers, since they may share a table of addresses.
  std::unique_ptr<ConstantWriter> Initializers;
  /// How many constants are being written, one inside another.
  unsigned ConstantNesting = 0;
};

/// The opcode and operands of a variable, which differ if it is untyped.
std::pair<Op, Operands> encodeVariable(Inst PointerType, Id Pointee,
                                       Id Initializer);

} // namespace spirv::writer

#endif
