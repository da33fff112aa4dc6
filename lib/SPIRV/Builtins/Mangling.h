// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Itanium name mangling, as far as OpenCL and SPIR-V builtins use it.

#ifndef LLVM_SPIRV_BUILTINS_MANGLING_H
#define LLVM_SPIRV_BUILTINS_MANGLING_H

#include "Mapping/Types.h"

namespace spirv {

/// A parameter's type, with what C knows of it and LLVM does not.
struct ParamType {
  enum Flag : uint16_t {
    Unsigned = 1,
    /// These qualify the pointee.
    Const = 2,
    Volatile = 4,
    Atomic = 8,
    Void = 16,
    /// These stand for a whole type.
    MemoryOrder = 32,
    MemoryScope = 64,
    Block = 128,
    NDRange = 256,
  };

  /// A pointer is a TypedPointerType where its pointee is known. Null if the
  /// type is unknown altogether.
  Type *Ty = nullptr;
  uint16_t Flags = 0;

  bool isUnsigned() const { return Flags & Unsigned; }
  /// Null unless this is a pointer to a known type.
  Type *pointee() const;
};

/// A signature says how a builtin's parameters are qualified, a letter each:
///
///   .  signed, plain     k  const           v  volatile   a  volatile _Atomic
///   u  unsigned          K, V, A: the same, and unsigned  p  void pointer
///   o  memory_order      s  memory_scope    b  block      n  ndrange_t
///
/// A final `*` repeats the letter before it; other parameters are plain.
uint16_t flagsInSignature(StringRef Signature, size_t Index);

/// The two spellings of opaque types: `ocl_event`, or `__spirv_Event *`.
enum class Dialect { OpenCL, Friendly };

void mangle(SmallVectorImpl<char> &Out, StringRef Name,
            ArrayRef<ParamType> Params, Dialect D);

/// The unqualified name of a function outside any namespace. A name that is not
/// mangled loses only the ".1" that LLVM adds to a duplicate.
StringRef baseName(StringRef Symbol);
/// The parameters of such a function, up to the first that is not understood.
SmallVector<ParamType, 8> demangleParams(LLVMContext &Ctx, StringRef Symbol);

} // namespace spirv

#endif
