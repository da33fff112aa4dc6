// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Module/Quirks.h"

namespace spirv {

// docs/devices.md has this table too, and a test compares the two.
// clang-format off
constexpr QuirkRow Quirks[] = {
  {Quirk::StructResults, "struct-results", IntelCpuRuntime, "2026.2",
   "Its vectoriser crashes on a struct value that depends on a branch",
   "Quirks/struct-results.ll"},
  {Quirk::StackParameters, "stack-parameters", IntelCpuRuntime, "2026.2",
   "It takes a private parameter and a loaded generic pointer for different objects",
   "Quirks/stack-parameters.ll"},
  {Quirk::UnnamedFunctions, "unnamed-functions", IntelCpuRuntime, "2026.2",
   "It cannot link a call to a function that has no name",
   "Quirks/unnamed-functions.ll"},
  {Quirk::GenericAtomics, "generic-atomics", IntelCpuRuntime, "2026.2",
   "It can fail to link an atomic on a generic pointer in a module of OpenCL C",
   "Quirks/generic-atomics.cl"},
  {Quirk::BuiltinLanes, "builtin-lanes", IntelGpuCompiler, "1.0.12504",
   "It aborts on a load of one lane of a builtin vector",
   "Quirks/builtin-lanes.ll"},
  {Quirk::RepeatedEdges, "repeated-edges", IntelGpuCompiler, "1.0.12504",
   "It crashes on a switch with two edges to a block that has a phi",
   "Quirks/repeated-edges.ll"},
  {Quirk::UninitializedConstants, "uninitialized-constants", KhronosReader, "22",
   "It makes invalid IR of a constant that has no initializer, on which Mesa 26.2 crashes",
   "Quirks/uninitialized-constants.ll", Mesa},
  {Quirk::UnknownLanguage, "unknown-language", KhronosReader, "22",
   "Drivers have it read a module of no known language as OpenCL C 1.2, whose atomics have no order",
   "Quirks/unknown-language.ll"},
  {Quirk::CompositeConstruct, "composite-construct", KhronosReader, "15",
   "It crashes on an OpCompositeConstruct of run-time values",
   "Quirks/composite-construct.ll"},
  {Quirk::NoReadWrite, "no-read-write", KhronosReader, "15",
   "It asserts on the parameter attribute NoReadWrite",
   "Quirks/no-read-write.ll"},
  {Quirk::Carries, "carries", KhronosReader, "15",
   "Drivers that report less than SPIR-V 1.4 fail on OpIAddCarry and OpISubBorrow",
   "Quirks/carries.ll"},
  {Quirk::EmptySourceText, "empty-source-text", KhronosReader, "15",
   "It needs the text of a DebugSource, even if that is empty",
   "Quirks/empty-source-text.cl"},
  {Quirk::DebugMacros, "debug-macros", KhronosReader, "22",
   "It crashes on a macro in debug information, and so do PoCL and Intel's GPU compiler",
   "Quirks/debug-macros.cl"},
  {Quirk::AddressInitializers, "address-initializers", Mesa, "26.2",
   "It takes no pointer but null in an initializer",
   "Quirks/address-initializers.cl"},
  {Quirk::IrreducibleLoops, "irreducible-loops", Mesa, "26.2",
   "It gives wrong values for a loop that has several entries",
   "Quirks/irreducible-loops.ll"},
  {Quirk::UntakenLoads, "untaken-loads", Mesa, "26.2",
   "llvmpipe runs the loads of a short branch that is not taken, so a switch on a tag must not be inlined",
   "Quirks/untaken-loads.ll"},
  {Quirk::NoPrivateMemory, "no-private-memory", Mesa, "26.2",
   "llvmpipe crashes on an access to private memory, even one that never runs, in a kernel that has none",
   "Quirks/no-private-memory.ll"},
  {Quirk::CalledBarriers, "called-barriers", Mesa, "26.2",
   "llvmpipe crashes on a barrier in a function that it does not inline, and PoCL 6.0 does not wait at one there",
   "Quirks/called-barriers.ll", Pocl},
  {Quirk::CalledIds, "called-ids", Pocl, "6.0",
   "It cannot link a work-item's id in a function that it does not inline",
   "Quirks/called-ids.ll"},
  {Quirk::OnlyStore, "only-store", Pocl, "7.1",
   "It forwards a variable's only store, even to a volatile load",
   "Quirks/only-store.ll"},
  {Quirk::CalledVariables, "called-variables", OldPocl, "6.0",
   "It cannot link a writable variable in a function that it does not inline",
   "Quirks/called-variables.ll"},
  {Quirk::CalledCopies, "called-copies", OldPocl, "6.0",
   "It crashes on an asynchronous copy in a function that a kernel calls, unless that is internal and inlined",
   "Quirks/called-copies.ll"},
  {Quirk::VariableAddresses, "variable-addresses", OldPocl, "6.0",
   "It crashes on a writable variable's address in an initializer, or gives another address",
   "Quirks/variable-addresses.ll"},
  {Quirk::PrivateEvents, "private-events", OldPocl, "6.0",
   "It cannot link a wait for events that a private pointer names",
   "Quirks/private-events.ll"},
  {Quirk::VectorDivisions, "vector-divisions", OldPocl, "6.0",
   "It gives wrong quotients if a select picks a vector's divisor, and a lane that is not picked is zero",
   "Quirks/vector-divisions.ll"},
};
// clang-format on

static_assert(
    [] {
      unsigned Next = 0;
      for (const QuirkRow &Row : Quirks)
        if (unsigned(Row.Which) != Next++)
          return false;
      return Next == unsigned(Quirk::Count);
    }(),
    "each quirk has its row, in order");

ArrayRef<QuirkRow> allQuirks() { return Quirks; }

const QuirkRow *findQuirk(StringRef Name) {
  return findRow(Quirks, &QuirkRow::Name, Name);
}

StringRef nameOf(DriverPart Part) {
  switch (Part) {
  case IntelCpuRuntime:
    return "Intel's CPU runtime";
  case IntelGpuCompiler:
    return "Intel's GPU compiler";
  case KhronosReader:
    return "The Khronos reader";
  case Mesa:
    return "Mesa";
  case Pocl:
  case OldPocl:
    return "PoCL";
  }
  llvm_unreachable("each part has a name");
}

} // namespace spirv
