// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Unification of pointees.

#include "Writer/PointeeGraph.h"

#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv::writer {

Pointee PointeeGraph::inMemory(Type *Ty) {
  const Type *Element = Ty;
  while (Element->isArrayTy())
    Element = Element->getArrayElementType();
  return {Ty, Element->isPointerTy() ? add() : BytePointee};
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
    From = Nodes[From].Target.Inner;
  }
  return false;
}

void PointeeGraph::unify(PointeeNode A, PointeeNode B) {
  for (unsigned Depth = 0; Depth < MaxPointerDepth; ++Depth) {
    A = root(A);
    B = root(B);
    // If only one of the two is unknown, it is A.
    if (Nodes[A].Target.Ty)
      std::swap(A, B);
    if (A == B)
      return;
    if (!Nodes[A].Target.Ty) {
      if (!reaches(Nodes[B].Target.Inner, A))
        Nodes[A].Parent = B;
      return;
    }
    if (Nodes[A].Target.Ty != Nodes[B].Target.Ty)
      return;
    A = Nodes[A].Target.Inner;
    B = Nodes[B].Target.Inner;
  }
}

void PointeeGraph::constrain(PointeeNode N, Pointee Target) {
  N = root(N);
  Pointee &Known = Nodes[N].Target;
  if (Known.Ty == Target.Ty)
    unify(Known.Inner, Target.Inner);
  else if (!Known.Ty && !reaches(Target.Inner, N))
    Known = Target;
}

} // namespace spirv::writer
