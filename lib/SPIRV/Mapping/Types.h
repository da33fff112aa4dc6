// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Address spaces and opaque types, in both directions.

#ifndef LLVM_SPIRV_MAPPING_TYPES_H
#define LLVM_SPIRV_MAPPING_TYPES_H

#include "Grammar/Grammar.h"
#include "IR/Values.h"

namespace llvm {
class LLVMContext;
class TargetExtType;
class Type;
} // namespace llvm

namespace spirv {

enum AddressSpace : unsigned {
  PrivateSpace,
  GlobalSpace,
  ConstantSpace,
  LocalSpace,
  GenericSpace,
  DeviceSpace,
  HostSpace,
  InputSpace,
  OutputSpace,
  CodeSpace,
};

std::optional<StorageClass> storageClassOf(unsigned Space);
std::optional<unsigned> addressSpaceOf(StorageClass Class);

/// Whether core SPIR-V, and so each builtin, has such integers and vectors.
inline bool isStandardWidth(unsigned Width) {
  return Width == 32 || Width == 64 || Width == 8 || Width == 16;
}
inline bool isStandardLength(uint64_t Lanes) {
  return (Lanes >= 2 && Lanes <= 4) || Lanes == 8 || Lanes == 16;
}

/// SPIR-V has no empty array, so one is written with a length of 1 that has
/// this name. An imported variable of such a type is read as having no length.
constexpr StringLiteral NoLengthName = "no_length";

/// A SPIR-V type that LLVM spells `target("spirv.<Name>")`.
struct OpaqueType {
  Op Code;
  /// As Itanium mangling spells the OpenCL C type, without "ocl_".
  StringLiteral OpenCLName;
  /// As `!kernel_arg_type` spells it.
  StringLiteral SourceName;
  /// SPIR-V friendly mangling spells it as a pointer to this space.
  AddressSpace Space;
};

/// Null for the types that only extensions know, which follow the grammar.
const OpaqueType *findOpaqueType(Op Code);
/// The type that OpenCL C calls "sampler" or "image2d_array_wo", or null.
Type *coreOpenCLHandle(LLVMContext &Ctx, StringRef Name);
/// The instruction that declares \p Ty, or OpNop if it is no opaque type.
Op opaqueOpcode(const Type *Ty);
/// Whether \p Ty is a cooperative matrix.
bool isMatrix(const Type *Ty);
TargetExtType *opaqueType(LLVMContext &Ctx, Op Code,
                          ArrayRef<Type *> Types = {},
                          ArrayRef<unsigned> Literals = {});

/// The parameters of an image or sampled image type.
struct ImageType {
  Dim Dimension;
  bool Depth, Arrayed, Multisampled;
  AccessQualifier Access;

  static std::optional<ImageType> of(const Type *Ty);
  /// The number of coordinates, without the array index.
  unsigned rank() const;
  /// "image2d_array".
  std::string name() const;
};

/// "ro", "wo" or "rw".
StringRef accessSuffix(AccessQualifier Access);

/// "float4", "uchar": OpenCL C's name for a scalar or vector type.
std::string scalarOrVectorName(const Type *Ty, bool Unsigned);

} // namespace spirv

#endif
