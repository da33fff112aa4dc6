// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Infers what each pointer points to, which SPIR-V says and LLVM does not.
//
// Each pointer gets a variable for its pointee, and uses unify the variables.
// A use that disagrees is simply left out: the writer compares types again at
// each use and adds a bitcast, so a poor guess costs a cast and nothing more.

#ifndef LLVM_SPIRV_WRITER_POINTERTYPES_H
#define LLVM_SPIRV_WRITER_POINTERTYPES_H

#include "Builtins/Operation.h"
#include "Builtins/Typing.h"

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class Constant;
class Instruction;
class Module;
class User;
} // namespace llvm

namespace spirv {

/// What is known of a function before its body is looked at.
struct Callee {
  /// Set if it declares a builtin.
  std::optional<FriendlyName> Builtin;
  TypeChecker Checker;
  /// Whether it declares a conversion of small floats.
  bool Converts = false;
  /// For each parameter, the pointee that its name or attributes give, or null.
  SmallVector<Type *, 4> Pointees;

  static Callee of(const Function &F);
  /// The type that argument \p Index of \p Call must point to, or null.
  Type *pointeeAt(const CallInst &Call, unsigned Index) const;
};

class PointerTypes {
public:
  /// A pointee. Zero is i8, which is also what an unknown one becomes.
  using Node = uint32_t;

  /// A type, with the pointee of the pointer that it is or is an array of.
  /// Pointers in structs and in values other than pointers point to i8.
  struct Pointee {
    Type *Ty = nullptr;
    Node Inner = 0;
  };

  /// Pointers to pointers are followed this far.
  static constexpr unsigned MaxDepth = 16;

  explicit PointerTypes(const Module &M);

  /// Makes of() answer for the arguments and instructions of \p F.
  void select(const Function &F);
  Node of(const Value *Pointer);
  Node parameter(const Function &F, unsigned Index) {
    return Functions.find(&F)->second.Result + 1 + Index;
  }
  Node result(const Function &F) { return Functions.find(&F)->second.Result; }
  Callee &callee(const Function &F) { return Functions.find(&F)->second.Info; }
  const Callee &callee(const Function &F) const {
    return Functions.find(&F)->second.Info;
  }

  /// The node that stands for all that were unified with \p N.
  Node root(Node N);
  Pointee resolve(Node Root) const { return Nodes[Root].Is; }
  size_t size() const { return Nodes.size(); }

private:
  struct Variable {
    Node Parent;
    Pointee Is;
  };
  struct FunctionTypes {
    Callee Info;
    /// The parameters' nodes follow it.
    Node Result;
    DenseMap<const Value *, Node> Locals;
  };

  Node fresh(Pointee Is);
  Pointee known(Type *Ty);
  Pointee inMemory(Type *Ty);
  void unify(Node A, Node B);
  void constrain(Node N, Pointee Is);
  bool reaches(Node From, Node Target);
  Pointee storedAs(const Value *V);
  Node innerOf(const Value *Pointer, Type *Ty);
  void constrainInitializer(const Constant *C, Node Inner, unsigned Depth);
  void visit(const Instruction &I);
  void visitCall(const CallInst &Call);
  Node indexInto(const User &GEP);

  std::vector<Variable> Nodes;
  DenseMap<const Function *, FunctionTypes> Functions;
  DenseMap<const Value *, Node> Constants;
  FunctionTypes *Current = nullptr;
};

} // namespace spirv

#endif
