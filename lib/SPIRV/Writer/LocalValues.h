// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the writer knows of each argument, block and instruction of the function
// that it is working on. One table serves every function in turn, so that it
// stays in the processor's cache, and one look-up gives all that is known of a
// value.

#ifndef LLVM_SPIRV_WRITER_LOCALVALUES_H
#define LLVM_SPIRV_WRITER_LOCALVALUES_H

#include "Support/AddressMap.h"
#include "Writer/PointeeGraph.h"

namespace spirv::writer {

constexpr PointeeNode NoPointee = ~PointeeNode(0);

struct LocalValue {
  /// Zeros until it has been written.
  Typed As;
  /// For an instruction that gives a pointer, once anything has asked.
  PointeeNode Pointee = NoPointee;
};

using LocalValues = AddressMap<Value, LocalValue>;

} // namespace spirv::writer

#endif
