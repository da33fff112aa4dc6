// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What a kernel reaches that no lowering can make run: recursion, a throw and
// the heap. A function that no kernel reaches is left alone, since a library's
// other functions are still of use.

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

/// Searches the call graph depth first, from each kernel.
class CallSearch {
public:
  explicit CallSearch(LoweringContext &C)
      : C(C), HasCallStack(hasFunctionPointers(C)) {
    // The lists of uses give the graph without a walk over the instructions.
    for (Function &F : C.M)
      if (!F.isDeclaration() || isMissing(F))
        for (CallInst *Call : callsTo(F))
          Graph[Call->getFunction()].Calls.push_back(Call);
  }

  void searchFrom(Function &Kernel) {
    auto Root = Graph.find(&Kernel);
    if (Root == Graph.end())
      return;
    Root->second.IsOnPath = true;
    for (Caller *In = &Root->second; !C.Diags.failed();) {
      if (In->Calls.empty()) {
        In->IsOnPath = false;
        if (Path.empty())
          return;
        In = &Graph.find(Path.pop_back_val()->getFunction())->second;
        continue;
      }
      CallInst *Call = In->Calls.pop_back_val();
      Function *Callee = Call->getCalledFunction();
      if (Callee->isDeclaration())
        return refuseImport(*Call);
      auto Next = Graph.find(Callee);
      if (Next == Graph.end() || (Next->second.IsOnPath && HasCallStack))
        continue;
      Path.push_back(Call);
      In = &Next->second;
      if (std::exchange(In->IsOnPath, true))
        return refuseCycle();
    }
  }

private:
  struct Caller {
    /// Those that have not been followed yet.
    SmallVector<CallInst *, 4> Calls;
    bool IsOnPath = false;
  };

  bool isMissing(const Function &F) const {
    Need What = F.isIntrinsic() ? Need::Nothing : findNeed(F);
    // OpenCL C and SYCL have no C library. Their `malloc` is the user's own, or
    // the run time's, in a module that the driver links.
    return What == Need::Unwinder ||
           (What == Need::Heap && !sourceOf(C.M).isOpenCL());
  }

  void refuseImport(const CallInst &Call) {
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

  /// The last call of the path goes back to a function on it.
  void refuseCycle() {
    constexpr unsigned MaxNames = 6;
    ArrayRef<CallInst *> Cycle = Path;
    while (Cycle.front()->getFunction() != Path.back()->getCalledFunction())
      Cycle = Cycle.drop_front();
    // A dispatcher means nothing to the user, and has no source line.
    SmallVector<CallInst *> Own;
    copy_if(Cycle, std::back_inserter(Own), [](const CallInst *Call) {
      return !Call->getFunction()->getName().starts_with(DispatcherName);
    });
    bool IsIndirect = Own.size() != Cycle.size();
    if (Own.empty())
      Own.assign(Cycle.begin(), Cycle.end());
    std::string Names;
    for (auto [Index, Call] : enumerate(ArrayRef(Own).take_front(MaxNames)))
      Names += (Index == 0   ? "'"
                : Index == 1 ? " by way of '"
                             : ", '") +
               demangle(Call->getFunction()->getName()) +
               (Index ? "'" : "' may call itself");
    if (Own.size() > MaxNames)
      Names += " and others";
    Extension Ext = findFunctionPointers(C);
    C.Diags.error(ErrorKind::InvalidFunctionCall, {Ext},
                  Names + (IsIndirect ? " through a pointer" : "") +
                      ", and OpenCL does not allow recursion",
                  "write it as a loop; if the driver has a call stack, say so "
                  "with --spirv-ext=+" +
                      SPIRV::getExtensionName(Ext));
    locateError(C.Diags, *Own.front());
  }

  LoweringContext &C;
  /// A driver that can call through a pointer cannot inline every call.
  const bool HasCallStack;
  DenseMap<const Function *, Caller> Graph;
  SmallVector<CallInst *> Path;
};

} // namespace

void refuseWhatCannotRun(LoweringContext &C) {
  CallSearch Search(C);
  for (Function &F : C.M)
    if (isKernel(F) && !C.Diags.failed())
      Search.searchFrom(F);
}

} // namespace spirv
