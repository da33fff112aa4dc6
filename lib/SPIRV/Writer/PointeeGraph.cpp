// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Unification of pointees.

#include "Writer/PointeeGraph.h"
#include "IR/Values.h"

#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv::writer {

Pointee PointeeGraph::inMemory(Type *Ty) {
  return {Ty, innermostElement(Ty)->isPointerTy() ? add() : BytePointee};
}

Pointee PointeeGraph::stated(Type *Ty) {
  auto *Pointer = dyn_cast_or_null<TypedPointerType>(Ty);
  if (!Pointer)
    return Ty ? inMemory(Ty) : Pointee();
  return {PointerType::get(Ty->getContext(), Pointer->getAddressSpace()),
          add(stated(Pointer->getElementType()))};
}

/// Whether following pointers from \p From comes to \p Target, or goes on too
/// long to tell. This keeps a pointer from pointing to its own type.
bool PointeeGraph::reaches(PointeeNode From, PointeeNode Target) {
  for (unsigned Depth = 0; From != BytePointee; ++Depth) {
    From = root(From);
    if (From == Target || Depth == MaxPointerDepth)
      return true;
    From = Nodes[From].Inner;
  }
  return false;
}

void PointeeGraph::unify(PointeeNode A, PointeeNode B) {
  for (unsigned Depth = 0; Depth < MaxPointerDepth; ++Depth) {
    A = root(A);
    B = root(B);
    // If only one of the two is unknown, it is A.
    if (Nodes[A].Ty)
      std::swap(A, B);
    if (A == B)
      return;
    if (!Nodes[A].Ty) {
      if (!reaches(Nodes[B].Inner, A))
        Nodes[A].Parent = B;
      return;
    }
    if (Nodes[A].Ty != Nodes[B].Ty)
      return;
    A = Nodes[A].Inner;
    B = Nodes[B].Inner;
  }
}

void PointeeGraph::constrainRoot(PointeeNode Root, Pointee Target) {
  Node &Known = Nodes[Root];
  if (Known.Ty == Target.Ty)
    unify(Known.Inner, Target.Inner);
  else if (!Known.Ty && !reaches(Target.Inner, Root))
    Known = {Target.Ty, Target.Inner, Root};
}

} // namespace spirv::writer
