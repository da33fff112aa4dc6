// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A kernel's types have their natural layout. The decorations that state one
// are for shaders, and are accepted only where they say the same.

#include "Reader/Declarations/Types.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

namespace spirv {

/// What an ArrayStride on the type \p Result steps over, or null.
static Type *findElement(const IdTable &Ids, Id Result, Type *Ty) {
  if (Ty->isArrayTy())
    return Ty->getArrayElementType();
  Inst Pointer = Ids.context().input().definition(Result);
  return Pointer.op() == Op::TypePointer ? Ids.findType(Pointer[2]) : nullptr;
}

static bool agreesWithLayout(const IdTable &Ids, Id Result, Type *Ty,
                             const Decorated &D) {
  const DataLayout &Layout = Ids.context().layout();
  if (D.Kind == Decoration::ArrayStride) {
    Type *Element = findElement(Ids, Result, Ty);
    return !Element || !Element->isSized() ||
           allocSize(Layout, Element) == D[0];
  }
  auto *Struct = dyn_cast<StructType>(Ty);
  if (!Struct || D.Member >= Struct->getNumElements())
    return true;
  switch (D.Kind) {
  case Decoration::Offset:
    return Layout.getStructLayout(Struct)
               ->getElementOffset(D.Member)
               .getKnownMinValue() == D[0];
  case Decoration::MatrixStride:
    return allocSize(Layout, innermostElement(
                                 Struct->getElementType(D.Member))) == D[0];
  default:
    return D.Kind != Decoration::RowMajor;
  }
}

void checkLayout(const IdTable &Ids, Id Result, Type *Ty) {
  assert(Ids.findType(Result) == Ty && "the type has been declared");
  ReadContext &C = Ids.context();
  for (const Decorated &D : C.annotations().decorations(Result))
    if (!C.failed() && !agreesWithLayout(Ids, Result, Ty, D))
      C.fail("the decoration " + spell(D.Kind) +
                 " gives a type a layout that OpenCL does not have",
             "write the padding as members, in a struct that is CPacked");
}

} // namespace spirv
