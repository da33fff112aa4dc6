// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Itanium name mangling, as far as OpenCL and SPIR-V builtins use it.

#ifndef LLVM_SPIRV_BUILTINS_MANGLING_H
#define LLVM_SPIRV_BUILTINS_MANGLING_H

#include "Mapping/Types.h"

namespace spirv {

/// What C knows of a parameter's type and LLVM does not, as bits.
namespace param {
constexpr uint16_t Plain = 0;
constexpr uint16_t Unsigned = 1;

// These describe what a pointer points to.
constexpr uint16_t Const = 2;
constexpr uint16_t Volatile = 4;
constexpr uint16_t IsAtomic = 8;
constexpr uint16_t AtomicObject = Volatile | IsAtomic;
constexpr uint16_t VoidPointee = 16;

// These stand for a whole type.
constexpr uint16_t OrderEnum = 32;
constexpr uint16_t ScopeEnum = 64;
constexpr uint16_t BlockPointer = 128;
constexpr uint16_t RangeStruct = 256;

/// It is, or points to, a class or an enumeration that OpenCL C does not have.
constexpr uint16_t UserDefined = 512;
} // namespace param

/// A parameter's type in C.
struct ParamType {
  /// A pointer is a TypedPointerType where its pointee is known. Null if the
  /// type is unknown altogether.
  Type *Ty = nullptr;
  uint16_t Flags = param::Plain;

  bool isUnsigned() const { return Flags & param::Unsigned; }
  bool pointsToVoid() const { return Flags & param::VoidPointee; }
  /// Null unless this is a pointer to a known type.
  Type *pointee() const;
};

/// The flags of each parameter of a builtin, as in `{Unsigned, Const}`.
/// Parameters that are not listed are plain.
class Signature {
public:
  static constexpr size_t MaxListed = 8;

  constexpr Signature() = default;
  constexpr Signature(std::initializer_list<uint16_t> Listed) {
    assert(Listed.size() < MaxListed && "the last place is for the rest");
    size_t At = 0;
    for (uint16_t Param : Listed)
      Flags[At++] = Param;
  }

  /// The same, with \p More on the parameter \p Index.
  constexpr Signature with(size_t Index, uint16_t More) const {
    Signature Result = *this;
    Result.Flags[std::min(Index, MaxListed - 1)] |= More;
    return Result;
  }
  /// The same, with \p More on the parameter \p Index and on all after it.
  constexpr Signature withFrom(size_t Index, uint16_t More) const {
    Signature Result = *this;
    for (; Index < MaxListed; ++Index)
      Result.Flags[Index] |= More;
    return Result;
  }

  constexpr uint16_t operator[](size_t Index) const {
    return Flags[std::min(Index, MaxListed - 1)];
  }

private:
  uint16_t Flags[MaxListed] = {};
};

constexpr Signature AllUnsigned = Signature().withFrom(0, param::Unsigned);

/// The opaque type that OpenCL C calls "sampler" or "image2d_array_wo", or one
/// of an extension family. Null if there is none.
Type *openCLHandle(LLVMContext &Ctx, StringRef Name);

/// The two spellings of opaque types: `ocl_event`, or `__spirv_Event *`.
enum class Dialect { OpenCL, Friendly };

/// How a symbol names an address space: by default, by its number in SPIR.
struct SpaceNames {
  /// Other numbers, or null.
  const SPIRV::AddrSpaceMap *Numbers = nullptr;
  /// Whether it uses words, as clang does for a CPU, where all are number 0.
  bool InWords = false;

  /// The qualifier, such as "AS1" or "CLglobal". Empty if there is none.
  std::string nameOf(unsigned Space) const;
};

/// Appends the symbol of the overload of \p Name that takes \p Params.
void mangle(SmallVectorImpl<char> &Out, StringRef Name,
            ArrayRef<ParamType> Params, Dialect D, SpaceNames Spaces = {});

/// The symbol of the builtin \p Name, which may be OpenCL C's or `__spirv_*`,
/// for arguments of these types.
std::string mangleByName(StringRef Name, ArrayRef<Type *> ArgTypes,
                         SpaceNames Spaces);

/// The unqualified name of a function outside any namespace. A name that is not
/// mangled loses only the ".1" that LLVM adds to a duplicate.
StringRef baseName(StringRef Symbol);
/// The parameters of such a function, up to the first that is not understood.
SmallVector<ParamType, 8> demangleParams(LLVMContext &Ctx, StringRef Symbol);

/// The result of such a function. Only a template's is in its name.
ParamType demangleResult(LLVMContext &Ctx, StringRef Symbol);

} // namespace spirv

#endif
