// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The extension families that the writer knows. Where several want one moment,
// they are called in this order.

#include "Writer/Families.h"

namespace spirv {

// WRITES(Name) is a family whose Write.cpp defines createNameWriter(), and
// LOWERS(Name) one whose Lower.cpp defines NameLowering. BOTH(Name) has both.
// AuxData is last, because it records what all the others have declared.
#define WRITER_FAMILIES                                                        \
  WRITES(Aliasing)                                                             \
  WRITES(ArbitraryPrecision)                                                   \
  WRITES(BFloat16)                                                             \
  LOWERS(ShortFloats)                                                          \
  BOTH(CacheControls)                                                          \
  WRITES(CooperativeMatrix)                                                    \
  WRITES(DeviceBarrier)                                                        \
  BOTH(FloatAccuracy)                                                          \
  BOTH(FloatAtomics)                                                           \
  WRITES(FpgaKernels)                                                          \
  WRITES(FpgaLoops)                                                            \
  WRITES(FpgaMemory)                                                           \
  WRITES(FunctionPointers)                                                     \
  BOTH(GatherScatter)                                                          \
  BOTH(InlineAssembly)                                                         \
  WRITES(IntelSubgroups)                                                       \
  BOTH(MotionEstimation)                                                       \
  BOTH(ShortAtomics)                                                           \
  WRITES(SmallFloats)                                                          \
  BOTH(Sycl)                                                                   \
  WRITES(Tokens)                                                               \
  WRITES(UsmStorage)                                                           \
  BOTH(VariableLengthArrays)                                                   \
  BOTH(VectorCompute)                                                          \
  WRITES(WeakLinkage)                                                          \
  WRITES(AuxData)

#define LOWERS(Name) extern const LoweringFamily Name##Lowering;
#define WRITES(Name)                                                           \
  namespace writer {                                                           \
  std::unique_ptr<FamilyWriter> create##Name##Writer(const Context &);         \
  }
#define BOTH(Name) LOWERS(Name) WRITES(Name)
WRITER_FAMILIES
#undef LOWERS
#undef WRITES
#undef BOTH

ArrayRef<writer::WriterFamily> writer::writerFamilies() {
#define LOWERS(Name) {nullptr, &Name##Lowering},
#define WRITES(Name) {create##Name##Writer, nullptr},
#define BOTH(Name) {create##Name##Writer, &Name##Lowering},
  static constexpr WriterFamily List[] = {WRITER_FAMILIES};
  return List;
}

} // namespace spirv
