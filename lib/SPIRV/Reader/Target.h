// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the IR is read for: SPIR, SPIR with other address spaces, or a GPU or a
// CPU. The reader builds SPIR in each case, and Passes/Retarget.cpp adapts it.

#ifndef LLVM_SPIRV_READER_TARGET_H
#define LLVM_SPIRV_READER_TARGET_H

#include "Builtins/Mangling.h"
#include "Mapping/Types.h"

#include "llvm/IR/CallingConv.h"
#include "llvm/Support/Error.h"

namespace spirv {

/// How a target differs from SPIR.
struct TargetRules {
  SPIRV::AddrSpaceMap Spaces = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  CallingConv::ID OfKernels = CallingConv::SPIR_KERNEL;
  CallingConv::ID OfFunctions = CallingConv::SPIR_FUNC;
  /// Whether a mangled name has "CLglobal" and the like in place of "AS1".
  bool NamesSpacesInWords = false;
  /// The address spaces of these opaque types, if they are read as pointers.
  /// Queues and a pipe's reservations go with DeviceEvents.
  AddressSpace Images = GlobalSpace, Events = PrivateSpace,
               DeviceEvents = PrivateSpace;
  /// Whether its runtime takes a variable in place of a block's kernel.
  bool EnqueuesByHandle = false;
};

struct Target {
  /// Fails if \p Opts name a target that is unknown, or that does not suit the
  /// width of the module's addresses.
  static Expected<Target> choose(const Options &Opts, bool Is32Bit);

  SpaceNames spaceNames() const {
    return {&Rules.Spaces, Rules.NamesSpacesInWords};
  }

  std::string Triple, Layout;
  TargetRules Rules;
  /// Whether it is a GPU or a CPU, which has a back end in LLVM.
  bool IsMachine = false;
  /// Whether its ABI extends an integer of under 32 bits in a call.
  bool ExtendsSmallIntegers = false;
  /// Whether any address space has another number than in SPIR.
  bool Renumbers = false;
  /// Whether images, samplers, events, queues and pipes are plain pointers.
  bool HandlesArePointers = false;
};

/// The data layout that OpenCL gives every device.
std::string spirDataLayout(bool Is32Bit, unsigned GlobalsIn = GlobalSpace);

} // namespace spirv

#endif
