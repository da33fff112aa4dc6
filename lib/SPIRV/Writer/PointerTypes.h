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
#include "Writer/LocalValues.h"

#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Support/Allocator.h"

namespace spirv {
class Survey;
} // namespace spirv

namespace spirv::writer {

class PointerTypes {
public:
  /// Looks at the whole module, since a call ties a function to its callers.
  /// If \p Flaws is given, this is its SharedWalk, and may stop early.
  PointerTypes(const Module &M, Callees &Functions, Survey *Flaws);

  /// Makes \p F the current function. The table then has the pointees of its
  /// instructions, and nothing of the function before.
  void enter(const Function &F);
  LocalValues &locals() { return Locals; }
  /// For a constant, or for an argument or an instruction of the current
  /// function.
  PointeeNode of(const Value *Pointer) {
    const LocalValue *Known = Locals.find(Pointer);
    return Known && Known->Pointee != NoPointee ? Known->Pointee
                                                : findOrAdd(Pointer);
  }
  /// Says that the instruction \p Pointer points to \p N.
  void define(const Value *Pointer, PointeeNode N);
  PointeeNode of(const Constant *Pointer);
  /// What the body of the current function returns a pointer to.
  PointeeNode returned() const { return Current->Result; }
  /// The pointees in the signature of \p F. Its body may use others.
  PointeeNode result(const Function &F);
  PointeeNode parameter(const Function &F, unsigned Index);
  PointeeGraph &graph() { return Graph; }
  ByteOffsets &offsets() { return Offsets; }
  /// Of the whole module, which they were counted in on the way.
  size_t numInstructions() const { return NumInstructions; }
  /// Whether \p Other knows of the same functions and instructions.
  /// It is for assertions.
  bool hasSameValues(const PointerTypes &Other) const;

private:
  struct FunctionNodes {
    /// The parameters' nodes follow it.
    PointeeNode Result = BytePointee;
    /// Those of its instructions, while it is not the current function.
    ArrayRef<std::pair<const Value *, PointeeNode>> Instructions;
    /// For a function that links with another module's, which parameters have
    /// a pointee that both modules know. Any other pointer is to bytes.
    std::optional<SmallBitVector> Agreed;
  };

  FunctionNodes &nodesOf(const Function &F) { return *Bodies.find(&F); }
  PointeeNode findOrAdd(const Value *Pointer);
  void saveInstructions();
  void fixInnerPointees(PointeeNode N);
  void constrainInitializer(const Constant *C, PointeeNode Inner,
                            unsigned Depth);

  PointeeGraph Graph;
  ByteOffsets Offsets;
  AddressMap<Function, FunctionNodes> Bodies;
  AddressMap<Constant, PointeeNode> Constants;
  FunctionNodes *Current = nullptr;
  LocalValues Locals{256};
  BumpPtrAllocator Saved;
  size_t NumInstructions = 0;
};

} // namespace spirv::writer

#endif
