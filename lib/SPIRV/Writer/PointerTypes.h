// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Infers what each pointer points to, which SPIR-V says and LLVM does not.
//
// Each pointer gets a node for its pointee, and its uses unify the nodes. A use
// that disagrees is simply left out: the writer compares types again at each
// use and adds a bitcast, so a poor guess costs a cast and nothing more.

#ifndef LLVM_SPIRV_WRITER_POINTERTYPES_H
#define LLVM_SPIRV_WRITER_POINTERTYPES_H

#include "Writer/ByteOffsets.h"
#include "Writer/Callees.h"
#include "Writer/PointeeGraph.h"

#include "llvm/ADT/SmallBitVector.h"

namespace spirv::writer {

class PointerTypes {
  struct FunctionNodes;

public:
  /// The pointers that one function can name.
  class Scope {
  public:
    Scope(PointerTypes &Module, FunctionNodes &Function)
        : Module(Module), Function(Function) {}

    /// For an argument, an instruction or a constant.
    PointeeNode of(const Value *Pointer);
    /// Says that the instruction \p Pointer points to \p N.
    void define(const Value *Pointer, PointeeNode N);
    PointeeNode result() const { return Function.Result; }
    size_t numInstructions() const { return Function.NumInstructions; }

  private:
    PointerTypes &Module;
    FunctionNodes &Function;
  };

  /// Looks at the whole module, since a call ties a function to its callers.
  PointerTypes(const Module &M, Callees &Functions);

  Scope in(const Function &F) { return {*this, nodesOf(F)}; }
  PointeeNode of(const Constant *Pointer);
  /// The pointees in the signature of \p F. Its body may use others.
  PointeeNode result(const Function &F);
  PointeeNode parameter(const Function &F, unsigned Index);
  PointeeGraph &graph() { return Graph; }
  ByteOffsets &offsets() { return Offsets; }
  /// Of the whole module, which they were counted in on the way.
  size_t numInstructions() const { return NumInstructions; }

private:
  struct FunctionNodes {
    /// The parameters' nodes follow it.
    PointeeNode Result;
    DenseMap<const Value *, PointeeNode> Instructions;
    size_t NumInstructions = 0;
    /// For a function that links with another module's, which parameters have
    /// a pointee that both modules know. Any other pointer is to bytes.
    std::optional<SmallBitVector> Agreed;
  };

  FunctionNodes &nodesOf(const Function &F) { return Bodies.find(&F)->second; }
  void fixInnerPointees(PointeeNode N);
  void constrainInitializer(const Constant *C, PointeeNode Inner,
                            unsigned Depth);

  PointeeGraph Graph;
  ByteOffsets Offsets;
  DenseMap<const Function *, FunctionNodes> Bodies;
  DenseMap<const Constant *, PointeeNode> Constants;
  size_t NumInstructions = 0;
};

} // namespace spirv::writer

#endif
