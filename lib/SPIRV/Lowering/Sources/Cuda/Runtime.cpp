// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The functions that CUDA's driver gives a kernel. Chief among them is vprintf,
// for which clang puts the arguments of a printf in a buffer, each at its own
// alignment. OpenCL's printf takes them directly.
//
//   store i32 %n, ptr %buffer
//   call i32 @vprintf(ptr @format, ptr %buffer)
//     =>   call i32 @__spirv_ocl_printf(ptr @format, i32 %n)

#include "Lowering/Sources/C/Format.h"
#include "Lowering/Sources/Cuda/Cuda.h"

#include "llvm/Analysis/ValueTracking.h"

namespace spirv::sources {

/// The value of type \p Ty that the stores just before the call leave at
/// \p Offset in \p Buffer, or null. OpenCL needs to see which literal a `%s`
/// prints, which a load would hide.
static Value *findStoredValue(SourceCall &S, Value *Buffer, int64_t Offset,
                              Type *Ty) {
  const DataLayout &Layout = S.C.Types.sourceLayout();
  for (Instruction *I = S.Call.getPrevNode(); I; I = I->getPrevNode()) {
    if (!I->mayWriteToMemory())
      continue;
    auto *Store = dyn_cast<StoreInst>(I);
    int64_t At = 0;
    if (!Store || GetPointerBaseWithConstantOffset(Store->getPointerOperand(),
                                                   At, Layout) != Buffer)
      return nullptr;
    Value *Stored = Store->getValueOperand();
    if (At < Offset + int64_t(storeSize(Layout, Ty)) &&
        Offset < At + int64_t(storeSize(Layout, Stored->getType())))
      return At == Offset && Stored->getType() == Ty ? Stored : nullptr;
  }
  return nullptr;
}

/// (format, buffer).
static Value *printFromBuffer(SourceCall &S) {
  uint64_t End = 0;
  return emitPrintf(S, S.Args[0], [&](Type *Ty) -> Value * {
    Align Size(storeSize(S.C.Types.sourceLayout(), Ty));
    uint64_t Offset = alignTo(End, Size);
    End = Offset + Size.value();
    if (Value *Stored = findStoredValue(S, S.Args[1], Offset, Ty))
      return Stored;
    return S.IR.CreateAlignedLoad(
        Ty, S.IR.CreateConstGEP1_64(S.IR.getInt8Ty(), S.Args[1], Offset), Size);
  });
}

static Value *failAssertion(SourceCall &S) {
  emitTrap(S.IR, S.Ty);
  return S.done();
}

/// An option that is not known is 0, as it is to LLVM's back end.
Value *reflectOption(SourceCall &S) {
  StringRef Option;
  if (!getConstantStringInfo(S.Args[0], Option))
    return nullptr;
  unsigned Setting = 0;
  if (Option == "__CUDA_ARCH") {
    StringRef Gpu =
        S.Call.getFunction()->getFnAttribute("target-cpu").getValueAsString();
    if (Gpu.consume_front("sm_") && !Gpu.consumeInteger(10, Setting))
      Setting *= 10;
  } else if (Option == "__CUDA_FTZ" || Option == "__CUDA_PREC_SQRT") {
    if (auto *Flag =
            mdconst::dyn_extract_or_null<ConstantInt>(S.C.M.getModuleFlag(
                Option == "__CUDA_FTZ" ? "nvvm-reflect-ftz"
                                       : "nvvm-reflect-prec-sqrt")))
      Setting = !Flag->isZero();
  }
  return S.IR.getInt32(Setting);
}

// clang-format off
constexpr CallRow Functions[] = {
  {"vprintf",        "i(pp)",    printFromBuffer},
  {"__assertfail",   "v(ppipl)", failAssertion},
  {"__nvvm_reflect", "i(p)",     reflectOption},
};
// clang-format on

constexpr Source CudaRuntime{"", findIn<Functions>};

} // namespace spirv::sources
