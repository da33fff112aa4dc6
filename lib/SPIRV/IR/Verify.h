// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Runs LLVM's verifier, and other code of LLVM's that recurses on its input, so
// that it neither overflows the stack nor ends the process.

#ifndef LLVM_SPIRV_IR_VERIFY_H
#define LLVM_SPIRV_IR_VERIFY_H

#include "IR/MetadataShape.h"
#include "Support/Diagnostics.h"

namespace spirv {

/// The most nodes or named types that a stack is made for. A SPIR-V module has
/// no more ids than this.
constexpr size_t MaxDefinitions = 1 << 22;
/// About twice the stack that an optimised LLVM takes for each link of a chain
/// of metadata or of named types.
constexpr size_t StackPerLink = 512;

/// Runs \p Work with \p Bytes of stack to spare, which for more than a little
/// takes another thread. If the host has enabled LLVM's crash recovery, a
/// crash is an error, and \p AfterCrash is called.
Error runWithStack(size_t Bytes, function_ref<Error()> Work,
                   function_ref<void()> AfterCrash = {});

/// The bytes of stack that LLVM may need to verify or print \p M, whose
/// metadata has \p Shape. Fails if the metadata is past the limit on its depth.
Expected<size_t> estimateStack(const Module &M, const MetadataShape &Shape);

/// Gives the verifier's complaints about \p M as an error of kind \p K. It is
/// safe for any module, on any stack.
Error verifyIR(const Module &M, ErrorKind K);

/// \p M as text. LLVM's printer recurses along metadata, as its verifier does.
Expected<std::string> printIR(const Module &M);

/// The verifier alone, for a caller that has made the stack, and has seen that
/// the metadata has no DebugFault. With \p BadDebugInfo, a complaint about
/// debug information sets that, and is no error.
Error runVerifier(const Module &M, ErrorKind K, bool *BadDebugInfo = nullptr);

} // namespace spirv

#endif
