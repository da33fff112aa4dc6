// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes that leave only what a device has: direct calls, of fixed
// signatures, that return. The table in Lowering.cpp says what each removes.

#ifndef LLVM_SPIRV_LOWERING_CALLS_PASSES_H
#define LLVM_SPIRV_LOWERING_CALLS_PASSES_H

#include "Lowering/Context.h"

namespace spirv {

/// With this extension a function has an address, and may recurse.
constexpr Extension FunctionPointersExtension =
    Extension::SPV_INTEL_function_pointers;
inline bool hasFunctionPointers(const LoweringContext &C) {
  return C.Features.allows(FunctionPointersExtension);
}

// Exceptions.cpp
void removeUnwinding(LoweringContext &C);

// Destructors.cpp
void listStaticDestructors(LoweringContext &C);

// Constructors.cpp
void wrapConstructors(LoweringContext &C);

// Mismatches.cpp
void adaptMismatchedCalls(LoweringContext &C);
/// Whether a host would run \p F as it was meant if \p Call called it: \p F
/// gets each argument that it uses, and gives a result if the call uses one.
bool isHarmlessMismatch(const CallInst &Call, const Function &F);
/// Calls \p F in place of \p Like, with \p Args for that call's arguments.
/// Gives the result as the type that \p Like has, or null if that is void.
Value *emitAdaptedCall(IRBuilderBase &IR, const CallInst &Like, Function &F,
                       ArrayRef<Value *> Args);

// Dispatch.cpp
/// The name of a dispatcher. LLVM adds a number to each but the first.
constexpr StringLiteral DispatcherName = "spirv.dispatch";
void dispatchIndirectCalls(LoweringContext &C);

// Addresses.cpp
/// How a module uses the addresses of its functions.
struct AddressUses {
  explicit AddressUses(Module &M);

  /// The functions whose address is a value of the program.
  SmallVector<Function *, 0> Addressed;
  /// The functions that may run though nothing in the module calls them.
  SmallVector<Function *, 0> Roots;
};
/// The number that stands for the address of each function.
using FunctionNumbers = DenseMap<const Function *, uint32_t>;
FunctionNumbers numberFunctions(LoweringContext &C,
                                ArrayRef<Function *> Addressed);
/// Replaces each address that is a value of the program with its number.
void replaceAddresses(ArrayRef<Function *> Addressed,
                      const FunctionNumbers &Numbers);

// Variadics.cpp
void lowerVariadics(LoweringContext &C);
/// Refuses \p Call if it passes on the variadic arguments of its own function,
/// as the `musttail` call of a thunk does.
void refuseIfForwarding(LoweringContext &C, const CallInst &Call);

// Panics.cpp
void trapOnNestedPanics(LoweringContext &C);

// Refusals.cpp
void refuseWhatCannotRun(LoweringContext &C);

} // namespace spirv

#endif
