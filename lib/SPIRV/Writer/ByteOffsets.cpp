// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// From a count of bytes to indices.

#include "Writer/ByteOffsets.h"
#include "IR/Values.h"
#include "Mapping/Types.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

namespace spirv::writer {

static bool isByte(const Type *Ty) {
  return Ty->isIntegerTy() && cast<IntegerType>(Ty)->getBitWidth() == 8;
}

std::optional<int64_t> findByteOffset(const User &GEP) {
  const auto *Step = dyn_cast<GetElementPtrInst>(&GEP);
  if (!Step || Step->getNumOperands() != 2 ||
      !isByte(Step->getSourceElementType()))
    return std::nullopt;
  // Drivers look for a decoration on the very operand, and not behind a cast.
  if (Step->hasMetadataOtherThanDebugLoc())
    return std::nullopt;
  // Few are larger, and with these no sum of offsets overflows.
  const auto *Bytes = dyn_cast<ConstantInt>(Step->getOperand(1));
  if (!Bytes || !Bytes->getType()->isIntegerTy() || Bytes->getBitWidth() > 64 ||
      !isInt<32>(Bytes->getSExtValue()))
    return std::nullopt;
  return Bytes->getSExtValue();
}

std::optional<int64_t> findByteStride(const User &GEP) {
  const auto *Step = dyn_cast<GetElementPtrInst>(&GEP);
  const auto *Array = Step && Step->getNumOperands() == 2
                          ? dyn_cast<ArrayType>(Step->getSourceElementType())
                          : nullptr;
  if (!Array || !Array->getElementType()->isIntegerTy(8) ||
      !isUInt<31>(Array->getNumElements()) || !Array->getNumElements())
    return std::nullopt;
  return Array->getNumElements();
}

/// Whether \p Ty is a number, a vector or a pointer that OpenCL has.
static bool isPlainLeaf(const Type *Ty) {
  if (Ty->isPointerTy())
    return true;
  const Type *Lane = Ty->getScalarType();
  if (Ty->isVectorTy() && !isStandardLength(vectorLength(Ty)))
    return false;
  return (Lane->isIntegerTy() || Lane->isFloatingPointTy()) &&
         isStandardWidth(Lane->getScalarSizeInBits());
}

uint64_t ByteOffsets::strideOf(Type *Ty, unsigned Depth) {
  if (const uint64_t *Known = Strides.find(Ty))
    return *Known;
  constexpr unsigned MaxDepth = 16;
  bool IsPlain =
      Ty->isAggregateType()
          ? Depth < MaxDepth && numMembers(Ty) &&
                all_of(
                    Ty->subtypes(),
                    [&](Type *Part) { return strideOf(Part, Depth + 1); })
          : isPlainLeaf(Ty) || isMatrix(Ty);
  uint64_t Stride = IsPlain ? allocSize(Layout, Ty) : 0;
  return Strides[Ty] = isUInt<31>(Stride) ? Stride : 0;
}

bool ByteOffsets::holdsMatrix(Type *Ty, unsigned Depth) {
  if (!Ty || !Ty->isAggregateType() || Depth > MaxNesting)
    return Ty && isMatrix(Ty);
  if (auto It = HoldsMatrix.find(Ty); It != HoldsMatrix.end())
    return It->second;
  bool Holds = any_of(Ty->subtypes(),
                      [&](Type *Part) { return holdsMatrix(Part, Depth + 1); });
  return HoldsMatrix[Ty] = Holds;
}

std::optional<IndexPath> ByteOffsets::findPath(Type *From, int64_t Offset,
                                               Type *Wanted) {
  auto Stride = int64_t(strideOf(From));
  // To go back too far and then forward again could leave the object.
  if (!Stride || (Offset < 0 && Offset % Stride))
    return std::nullopt;
  IndexPath Path{Offset / Stride, {}, From};
  for (uint64_t Rest = Offset % Stride;
       Rest || (Wanted && Path.Target != Wanted);) {
    uint64_t Member;
    if (auto *Struct = dyn_cast<StructType>(Path.Target)) {
      const StructLayout *Members = Layout.getStructLayout(Struct);
      Member = Members->getElementContainingOffset(Rest);
      Rest -= Members->getElementOffset(Member).getKnownMinValue();
    } else if (Path.Target->isArrayTy()) {
      uint64_t ElementSize = strideOf(Path.Target->getArrayElementType());
      Member = Rest / ElementSize;
      Rest %= ElementSize;
    } else {
      return std::nullopt;
    }
    Path.Target = memberType(Path.Target, Member);
    Path.Members.push_back(Member);
    // The offset may be in the padding after a member.
    if (Rest >= strideOf(Path.Target))
      return std::nullopt;
  }
  return Path;
}

} // namespace spirv::writer
