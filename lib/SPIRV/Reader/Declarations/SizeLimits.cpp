// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Computes the depth and the size of each type and constant from those of its
// operands, which are declared before it.

#include "Reader/Declarations/SizeLimits.h"

#include "llvm/Support/MathExtras.h"

namespace spirv {

constexpr uint64_t MaxParts = 1 << 26;

bool SizeLimits::measure(const Step &S) {
  Word Depth = 0;
  uint64_t Parts = 1;
  auto Add = [&](Id Part, uint64_t Times = 1) {
    Extent PartExtent = Part < Extents.size() ? Extents[Part] : Extent();
    Depth = std::max(Depth, PartExtent.Depth + 1);
    Parts = SaturatingMultiplyAdd(
        Times, uint64_t(std::max(PartExtent.Parts, 1U)), Parts);
  };
  switch (S.Code) {
  case Op::TypeArray:
  case Op::TypeRuntimeArray:
    Add(S[0]);
    break;
  case Op::ConstantCompositeReplicateEXT:
  case Op::SpecConstantCompositeReplicateEXT:
    Add(S[0], numMembers(S.Ty));
    break;
  case Op::SpecConstantOp:
    for (Id Operand : S.from(1))
      Add(Operand);
    break;
  case Op::TypeStruct:
  case Op::ConstantComposite:
  case Op::SpecConstantComposite:
    for (Id Member : Ids.continuedOperands(S))
      Add(Member);
    break;
  default:
    return true;
  }
  Extents[S.Result] = {Depth, Word(Parts)};
  ReadContext &C = Ids.context();
  if (Depth > MaxNesting)
    C.fail("a type or a constant nests more than " + Twine(MaxNesting) +
           " deep");
  else if (Parts > MaxParts)
    C.fail("a type or a constant has more than " + Twine(MaxParts) + " parts");
  return !C.failed();
}

} // namespace spirv
