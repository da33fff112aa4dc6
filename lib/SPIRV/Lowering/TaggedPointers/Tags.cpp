// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/TaggedPointers/Tags.h"
#include "IR/Replace.h"
#include "Lowering/Rewriting.h"

namespace spirv {

constexpr unsigned TagShift = 61;

bool needsTag(unsigned Space) {
  return Space == PrivateSpace || Space == LocalSpace || Space == ConstantSpace;
}

unsigned getTag(unsigned Space) {
  assert(needsTag(Space) && "a global pointer has any other top bits");
  return Space == PrivateSpace ? 1 : Space == LocalSpace ? 2 : 3;
}

static uint64_t getOrigin(unsigned Space) {
  return (uint64_t(getTag(Space)) << TagShift) +
         (uint64_t(1) << (TagShift - 1));
}

Value *emitTagOf(IRBuilderBase &IR, Value *Generic) {
  Value *Bits = IR.CreatePtrToInt(Generic, IR.getInt64Ty());
  return IR.CreateTrunc(IR.CreateLShr(Bits, TagShift), IR.getInt32Ty());
}

Tags::Tags(LoweringContext &C, ArrayRef<GlobalVariable *> Members)
    : C(C), Integer(cast<IntegerType>(C.Builtins.sizeType())) {
  if (Members.empty())
    return;
  const DataLayout &Layout = C.Types.sourceLayout();
  Align Strictest;
  uint64_t End = 0;
  for (GlobalVariable *G : Members) {
    assert(G->getAddressSpace() == ConstantSpace && G->hasInitializer() &&
           "a member is a constant that this module defines");
    Align Needed = std::max(G->getPointerAlignment(Layout),
                            Layout.getABITypeAlign(G->getValueType()));
    Strictest = std::max(Strictest, Needed);
    Offsets[G] = alignTo(End, Needed);
    // No two variables have one address, even if they are empty.
    End = Offsets[G] +
          std::max<uint64_t>(allocSize(Layout, G->getValueType()), 1);
  }
  // Its type follows from the members' types, once those have no pointers.
  Block = &addVariable(C.M, C.IR.getInt8(0), /*IsConstant=*/true, ConstantSpace,
                       "constants");
  Block->setAlignment(Strictest);
}

Value *Tags::emitOrigin(unsigned Space, Type *Ty) const {
  Value *Origin = ConstantInt::get(Integer, getOrigin(Space));
  if (Space == ConstantSpace && Block)
    Origin = C.IR.CreateSub(Origin, C.IR.CreatePtrToInt(Block, Integer));
  return Ty->isVectorTy() ? C.IR.CreateVectorSplat(vectorLength(Ty), Origin)
                          : Origin;
}

Value *Tags::encode(Value *Pointer) const {
  unsigned Space = Pointer->getType()->getPointerAddressSpace();
  assert(Space != GenericSpace && "a generic pointer is its bits already");
  if (Block && Space == ConstantSpace && isa<Constant>(Pointer) &&
      Pointer->getType()->isPointerTy()) {
    APInt Offset(Integer->getBitWidth(), 0);
    Value *Base = Pointer->stripAndAccumulateConstantOffsets(
        C.Types.sourceLayout(), Offset, /*AllowNonInbounds=*/true);
    if (auto It = Offsets.find(dyn_cast<GlobalVariable>(Base));
        It != Offsets.end())
      return ConstantInt::get(Integer, Offset + It->second + getOrigin(Space));
  }
  Type *Ty = Pointer->getType()->getWithNewType(Integer);
  Value *Bits = C.IR.CreatePtrToInt(Pointer, Ty);
  return needsTag(Space) ? C.IR.CreateAdd(Bits, emitOrigin(Space, Ty)) : Bits;
}

Value *Tags::decode(Value *Bits, Type *Named) const {
  assert(Bits->getType()->getScalarType() == Integer &&
         "the bits are as wide as a pointer");
  if (unsigned Space = Named->getPointerAddressSpace(); needsTag(Space))
    Bits = C.IR.CreateSub(Bits, emitOrigin(Space, Named));
  return C.IR.CreateIntToPtr(Bits, Named);
}

Constant *Tags::findInBlock(const GlobalVariable *G) const {
  auto It = Offsets.find(const_cast<GlobalVariable *>(G));
  return It == Offsets.end() ? nullptr
                             : ConstantExpr::getInBoundsGetElementPtr(
                                   C.IR.getInt8Ty(), Block,
                                   ConstantInt::get(Integer, It->second));
}

void Tags::fillBlock() const {
  if (!Block)
    return;
  // A struct has at most 16,383 members, so the block is a struct of structs.
  constexpr size_t MaxPartsInPiece = 4096;
  SmallVector<Constant *> Pieces, Parts;
  auto EndPiece = [&] {
    Pieces.push_back(ConstantStruct::getAnon(Parts, /*Packed=*/true));
    Parts.clear();
  };
  uint64_t End = 0;
  auto PadTo = [&](uint64_t Offset) {
    assert(Offset >= End && "members do not overlap");
    if (Offset > End)
      Parts.push_back(getZero(ArrayType::get(C.IR.getInt8Ty(), Offset - End)));
  };
  for (auto [G, Offset] : Offsets) {
    if (Parts.size() >= MaxPartsInPiece)
      EndPiece();
    PadTo(Offset);
    uint64_t Size = allocSize(C.Types.sourceLayout(), G->getValueType());
    if (Size)
      Parts.push_back(G->getInitializer());
    End = Offset + Size;
    G->setInitializer(nullptr);
  }
  PadTo(alignTo(End + 1, Block->getAlign().valueOrOne()));
  EndPiece();
  replaceInitializer(*Block, ConstantStruct::getAnon(Pieces));
  // Only metadata and annotations still name the variables.
  SmallVector<Replacement> Places;
  for (GlobalVariable *G : make_first_range(Offsets)) {
    G->removeDeadConstantUsers();
    Places.push_back({G, findInBlock(G)});
  }
  replaceSymbols(Places);
  for (GlobalVariable *G : make_first_range(Offsets))
    G->eraseFromParent();
}

} // namespace spirv
