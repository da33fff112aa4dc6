// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Gives the kernels of NVIDIA's and AMD's targets SPIR's calling convention,
// which is the only one that the other passes know.
//
//   define ptx_kernel void @k()     =>     define spir_kernel void @k()
//
// Up to version 19, LLVM marks NVIDIA's kernels in a list instead:
//
//   !nvvm.annotations = !{!{ptr @k, !"kernel", i32 1}}

#include "Lowering/Sources/Passes.h"
#include "Mapping/Metadata.h"

namespace spirv {

void adoptGpuKernels(Module &M) {
  for (Function &F : M)
    if (F.getCallingConv() == CallingConv::PTX_Kernel ||
        F.getCallingConv() == CallingConv::AMDGPU_KERNEL)
      F.setCallingConv(CallingConv::SPIR_KERNEL);
  const NamedMDNode *Annotations = M.getNamedMetadata("nvvm.annotations");
  if (!Annotations)
    return;
  // Each entry is a symbol, and then pairs of a key and a value.
  for (const MDNode *Entry : Annotations->operands())
    for (unsigned Key = 1; Key < Entry->getNumOperands(); Key += 2)
      if (auto *F =
              mdconst::dyn_extract_or_null<Function>(Entry->getOperand(0));
          F && stringAt(Entry, Key) == "kernel" &&
          integerAt(Entry, Key + 1) == 1)
        F->setCallingConv(CallingConv::SPIR_KERNEL);
}

} // namespace spirv
