// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The one list of the families that take part in reading.

#include "Extensions/FunctionVariants/Variants.h"
#include "Reader/Family.h"

namespace spirv {

// Each name is a folder, whose Read.cpp defines create<Name>Reader(). Where
// several families have one hook, they are called in this order.
#define READER_FAMILIES(FAMILY)                                                \
  FAMILY(Aliasing)                                                             \
  FAMILY(ArbitraryPrecision)                                                   \
  FAMILY(CacheControls)                                                        \
  FAMILY(DeviceBarrier)                                                        \
  FAMILY(FloatAccuracy)                                                        \
  FAMILY(FpgaKernels)                                                          \
  FAMILY(FpgaLoops)                                                            \
  FAMILY(FpgaMemory)                                                           \
  FAMILY(FunctionPointers)                                                     \
  FAMILY(FunctionVariants)                                                     \
  FAMILY(GatherScatter)                                                        \
  FAMILY(HostAccess)                                                           \
  FAMILY(InlineAssembly)                                                       \
  FAMILY(IntelSubgroups)                                                       \
  FAMILY(MaximumRegisters)                                                     \
  FAMILY(MotionEstimation)                                                     \
  FAMILY(PredicatedIO)                                                         \
  FAMILY(SmallFloats)                                                          \
  FAMILY(TaskSequences)                                                        \
  FAMILY(Tokens)                                                               \
  FAMILY(VariableLengthArrays)                                                 \
  FAMILY(VectorCompute)                                                        \
  FAMILY(WeakLinkage)                                                          \
  FAMILY(AuxData)

#define DECLARE(Name)                                                          \
  std::unique_ptr<ReaderFamily> create##Name##Reader(IdTable &Ids);
READER_FAMILIES(DECLARE)

ArrayRef<ReaderFamilyFactory> readerFamilies() {
#define LIST(Name) create##Name##Reader,
  static constexpr ReaderFamilyFactory All[] = {READER_FAMILIES(LIST)};
  return All;
}

Expected<std::optional<ParsedModule>> rewriteInput(const ParsedModule &In,
                                                   const Options &Opts) {
  if (!Opts.getFnVarSpecEnable())
    return std::nullopt;
  return selectVariant(In, Opts);
}

} // namespace spirv
