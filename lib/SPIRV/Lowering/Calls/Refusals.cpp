// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Refuses what a kernel reaches that no lowering can make run: recursion, a
// throw and the heap.
//
//   define spir_kernel void @k() {
//     %object = call ptr @_Znwm(i64 4)     error: a device has no heap
//
// A function that no kernel reaches is left alone, since a library's other
// functions are still of use.

#include "IR/CallGraph.h"
#include "Lowering/Calls/Passes.h"
#include "Mapping/Metadata.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Demangle/Demangle.h"

namespace spirv {
namespace {

enum class Need { Nothing, Unwinder, Heap };

/// What the import \p F stands for.
Need findNeed(const Function &F) {
  return StringSwitch<Need>(F.getName())
      .Case("__cxa_allocate_exception", Need::Unwinder)
      .Case("__cxa_throw", Need::Unwinder)
      .Case("__cxa_rethrow", Need::Unwinder)
      .Case("_CxxThrowException", Need::Unwinder)
      .Case("_Unwind_RaiseException", Need::Unwinder)
      .Case("malloc", Need::Heap)
      .Case("calloc", Need::Heap)
      .Case("realloc", Need::Heap)
      .Case("aligned_alloc", Need::Heap)
      .Case("posix_memalign", Need::Heap)
      .EndsWith("__rust_alloc", Need::Heap)
      .EndsWith("__rust_alloc_zeroed", Need::Heap)
      // The forms of operator new.
      .StartsWith("_Znw", Need::Heap)
      .StartsWith("_Zna", Need::Heap)
      .Default(Need::Nothing);
}

/// Whether the import \p F needs what no device has.
bool isMissing(LoweringContext &C, const Function &F) {
  Need What = F.isIntrinsic() ? Need::Nothing : findNeed(F);
  // OpenCL C and SYCL have no C library. Their `malloc` is the user's own, or
  // the run time's, in a module that the driver links.
  return What == Need::Unwinder ||
         (What == Need::Heap && !sourceOf(C.M).isOpenCL());
}

void refuseImport(LoweringContext &C, const CallInst &Call) {
  const Function &F = *Call.getCalledFunction();
  if (findNeed(F) == Need::Unwinder)
    C.Diags.error(ErrorKind::InvalidInstruction,
                  "a kernel may throw an exception here, and a device cannot "
                  "unwind",
                  "compile without exceptions, and return an error code");
  else
    C.Diags.error(ErrorKind::InvalidFunctionCall,
                  "a kernel calls '" + demangle(F.getName()) +
                      "', but a device has no heap and the module does not "
                      "define that function",
                  "use a variable or a buffer from the host, or link an "
                  "allocator into the module with llvm-link");
  locateError(C.Diags, Call);
}

/// The last call of \p Cycle goes back to a function that makes an earlier one.
void refuseCycle(LoweringContext &C, ArrayRef<CallInst *> Cycle) {
  constexpr unsigned MaxNames = 6;
  while (Cycle.front()->getFunction() != Cycle.back()->getCalledFunction())
    Cycle = Cycle.drop_front();
  // A dispatcher means nothing to the user, and has no source line.
  SmallVector<CallInst *> Shown;
  copy_if(Cycle, std::back_inserter(Shown), [](const CallInst *Call) {
    return !Call->getFunction()->getName().starts_with(DispatcherName);
  });
  bool IsIndirect = Shown.size() != Cycle.size();
  if (Shown.empty())
    Shown.assign(Cycle.begin(), Cycle.end());
  std::string Names;
  for (auto [Index, Call] : enumerate(ArrayRef(Shown).take_front(MaxNames)))
    Names += (Index == 0   ? "'"
              : Index == 1 ? " by way of '"
                           : ", '") +
             demangle(Call->getFunction()->getName()) +
             (Index ? "'" : "' may call itself");
  if (Shown.size() > MaxNames)
    Names += " and others";
  Extension Ext = FunctionPointersExtension;
  C.Diags.error(ErrorKind::InvalidFunctionCall, {Ext},
                Names + (IsIndirect ? " through a pointer" : "") +
                    ", and OpenCL does not allow recursion",
                "write it as a loop; if the driver has a call stack, say so "
                "with --spirv-ext=+" +
                    SPIRV::getExtensionName(Ext));
  locateError(C.Diags, *Shown.front());
}

} // namespace

void refuseWhatCannotRun(LoweringContext &C) {
  CallGraph Calls(C.M, [&](const Function &F) {
    return !F.isDeclaration() || isMissing(C, F);
  });
  if (Calls.getEdges().empty())
    return;
  SmallVector<Function *> Kernels(
      make_pointer_range(make_filter_range(C.M, isKernel)));
  // A driver that can call through a pointer cannot inline every call, and so
  // has a call stack.
  bool MayRecurse = hasFunctionPointers(C);
  Calls.searchDepthFirst(Kernels, [&](ArrayRef<CallInst *> Chain, bool Cycles) {
    if (C.Diags.failed())
      return;
    if (Chain.back()->getCalledFunction()->isDeclaration())
      refuseImport(C, *Chain.back());
    else if (Cycles && !MayRecurse)
      refuseCycle(C, Chain);
  });
}

} // namespace spirv
