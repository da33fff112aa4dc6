// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The extension families that the writer knows. Where several want one moment,
// they are called in this order.

#include "Writer/Families.h"

namespace spirv::writer {

// WRITES(Name) is a family whose Write.cpp defines createNameWriter().
// AuxData is last, because it records what all the others have declared.
#define WRITER_FAMILIES                                                        \
  WRITES(Aliasing)                                                             \
  WRITES(ArbitraryPrecision)                                                   \
  WRITES(BFloat16)                                                             \
  WRITES(CooperativeMatrix)                                                    \
  WRITES(DeviceBarrier)                                                        \
  WRITES(FloatAccuracy)                                                        \
  WRITES(FloatAtomics)                                                         \
  WRITES(FpgaKernels)                                                          \
  WRITES(FpgaLoops)                                                            \
  WRITES(FpgaMemory)                                                           \
  WRITES(FunctionPointers)                                                     \
  WRITES(GatherScatter)                                                        \
  WRITES(InlineAssembly)                                                       \
  WRITES(IntelSubgroups)                                                       \
  WRITES(MotionEstimation)                                                     \
  WRITES(ShortAtomics)                                                         \
  WRITES(SmallFloats)                                                          \
  WRITES(Sycl)                                                                 \
  WRITES(Tokens)                                                               \
  WRITES(UsmStorage)                                                           \
  WRITES(VariableLengthArrays)                                                 \
  WRITES(VectorCompute)                                                        \
  WRITES(WeakLinkage)                                                          \
  WRITES(AuxData)

#define WRITES(Name)                                                           \
  std::unique_ptr<FamilyWriter> create##Name##Writer(const Context &);
WRITER_FAMILIES
#undef WRITES

ArrayRef<WriterFamily> writerFamilies() {
#define WRITES(Name) {create##Name##Writer, nullptr},
  static constexpr WriterFamily List[] = {WRITER_FAMILIES};
#undef WRITES
  return List;
}

} // namespace spirv::writer
