// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_masked_gather_scatter, as LLVM's masked intrinsics.

#include "Reader/Operations/Site.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {
namespace {

/// Zero says nothing of the alignment.
Align alignmentFrom(Word Bytes) {
  return Align(isPowerOf2_32(Bytes) ? Bytes : 1);
}

/// Checks that \p Pointers has a pointer for each lane of a vector of type \p
/// Data.
bool checkPointers(Site &At, Id Pointers, Type *Data) {
  Type *Ty = At.value(Pointers)->getType();
  return At.checkOperand(Ty->isVectorTy() && Ty->isPtrOrPtrVectorTy() &&
                             vectorLength(Data) == vectorLength(Ty),
                         Pointers, "a pointer for each lane of the data");
}

Value *readMask(Site &At, Id Mask, Value *Pointers) {
  return At.value(Mask, CmpInst::makeCmpResultType(Pointers->getType()));
}

Value *readGather(Site &At, const Step &S) {
  Value *Pointers = At.value(S[0]), *Fill = At.value(S[3]);
  if (!checkPointers(At, S[0], S.Ty) ||
      !At.checkOperand(Fill->getType() == S.Ty ||
                           Fill->getType() == S.Ty->getScalarType(),
                       S[3], "of the type of the result, or of its lanes"))
    return nullptr;
  // The specification has one value for all the lanes that are not read. The
  // translators write a vector, which is what Intel's drivers take.
  if (Fill->getType() != S.Ty)
    Fill = At.builder().CreateVectorSplat(vectorLength(S.Ty), Fill);
  return At.builder().CreateMaskedGather(S.Ty, Pointers, alignmentFrom(S[1]),
                                         readMask(At, S[2], Pointers), Fill);
}

Value *readScatter(Site &At, const Step &S) {
  Value *Data = At.value(S[0]), *Pointers = At.value(S[1]);
  if (!checkPointers(At, S[1], Data->getType()))
    return nullptr;
  return At.builder().CreateMaskedScatter(Data, Pointers, alignmentFrom(S[2]),
                                          readMask(At, S[3], Pointers));
}

class GatherScatterReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.opcodes({Op::MaskedGatherINTEL, Op::MaskedScatterINTEL});
  }

  std::optional<Value *> readInstruction(Site &At, const Step &S) override {
    return S.Code == Op::MaskedGatherINTEL ? readGather(At, S)
                                           : readScatter(At, S);
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createGatherScatterReader(IdTable &Ids) {
  return std::make_unique<GatherScatterReader>(Ids);
}

} // namespace spirv
