// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The target-independent intrinsics that no device can run, and why.

#include "Lowering/Intrinsics/Refusals.h"

#include "llvm/ADT/StringExtras.h"

namespace spirv {

// clang-format off
constexpr IntrinsicRefusal Refusals[] = {
  {"coro",
   "a device cannot suspend a function",
   "run LLVM's coroutine passes first, as 'opt -O0' does"},
  {"eh seh localaddress localescape localrecover",
   "a device cannot unwind its stack, or reach another function's frame",
   "compile without exceptions, and do not use setjmp"},
  {"experimental.gc gcread gcroot gcwrite",
   "a device has no garbage collector",
   "keep managed objects out of device code"},
  {"experimental.deoptimize experimental.guard experimental.patchpoint "
   "experimental.stackmap",
   "a device has no runtime that could patch or take over running code",
   "compile device code without speculation, and use llvm.trap for a failed check"},
  {"objc swift",
   "a device has no Objective-C or Swift runtime",
   "keep that language's objects and asynchronous functions out of device code"},
  {"adjust.trampoline init.trampoline",
   "a device cannot make code at run time",
   "pass a nested function its context as an argument"},
  {"read_register read_volatile_register write_register "
   "write_volatile_register thread.pointer",
   "SPIR-V has no named registers",
   "use a variable, or a builtin such as get_global_id"},
  {"asan hwasan",
   "a device has no shadow memory for a sanitizer",
   "compile without -fsanitize"},
  {"ptrauth protected.field.ptr",
   "a device has no keys to sign a pointer with",
   "compile without pointer authentication and field protection"},
  {"icall.branch.funnel type.checked.load type.test",
   "only LLVM's link-time optimiser can tell which addresses belong to a type",
   "compile without -fsanitize=cfi and -fvirtual-function-elimination, or run "
   "that optimiser first"},
  {"call.preallocated",
   "SPIR-V passes no arguments in the caller's stack",
   "compile for a target other than 32-bit Windows"},
  {"callbr.landingpad",
   "SPIR-V's assembly cannot jump to a label",
   "write the branch outside the assembly"},
  {"loop.decrement set.loop.iterations start.loop.iterations "
   "test.set.loop.iterations test.start.loop.iterations",
   "it stands for the loop counter of one kind of processor",
   "translate the IR from before that processor's code generator ran"},
  {"set.rounding",
   "a device rounds to nearest, and cannot change that while it runs",
   "name the mode in each conversion, as convert_float_rtz and "
   "llvm.fptrunc.round do"},
};
// clang-format on

const IntrinsicRefusal *findRefusal(StringRef Name,
                                    ArrayRef<IntrinsicRefusal> Rows) {
  StringRef FirstWord = Name.take_front(Name.find_first_of("._"));
  for (const IntrinsicRefusal &Row : Rows) {
    if (!mentions(Row.Names, FirstWord))
      continue;
    for (StringRef Listed : split(Row.Names, ' '))
      if (StringRef Rest = Name;
          Rest.consume_front(Listed) &&
          (Rest.empty() || Rest.front() == '.' || Rest.front() == '_'))
        return &Row;
  }
  return nullptr;
}

const IntrinsicRefusal *findRefusal(StringRef Intrinsic) {
  Intrinsic.consume_front("llvm.");
  return findRefusal(Intrinsic, Refusals);
}

} // namespace spirv
