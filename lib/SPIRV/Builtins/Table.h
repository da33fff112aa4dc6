// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The table of OpenCL C builtins, and the families that interpret its rows.

#ifndef LLVM_SPIRV_BUILTINS_TABLE_H
#define LLVM_SPIRV_BUILTINS_TABLE_H

#include "Builtins/BuiltinBuilder.h"

namespace spirv {

/// One call to an OpenCL C builtin.
struct OpenCLCall {
  const BuiltinRow &Row;
  StringRef Name;
  Type *Result;
  OperandList Args;
  /// What the name says beyond the row's.
  Modifiers Mods;
  std::optional<Scope> GroupScope;
  std::optional<GroupOperation> Reduction;
};

/// The two directions of a kind of builtin. Each gives the result, or null,
/// before it emits anything, if the operands are not what it knows.
struct Family {
  Value *(*FromOpenCL)(BuiltinBuilder &, OpenCLCall &);
  Value *(*ToOpenCL)(BuiltinBuilder &, const BuiltinRow &, const Operation &);
};

/// The overloads that a row stands for, by their first argument or its pointee.
enum class Overload : uint8_t { Any, Integer, Signed, Unsigned, Float };

struct BuiltinRow {
  /// Without the parts that OpenCLCall holds, and without a vector length. A
  /// name that starts with "__" is not mangled.
  StringRef Name;
  Opcode Code;
  const Family *Kin;
  Overload For = Overload::Any;
  /// See flagsInSignature().
  StringRef Signature = "";
  /// A constant whose meaning the family gives.
  Word Extra = 0;

  /// All parameters of the unsigned overloads are unsigned, by default.
  StringRef signature() const {
    return Signature.empty() && For == Overload::Unsigned ? "u*" : Signature;
  }
};

/// The first row for this name and overload.
std::optional<BuiltinRow> findBuiltin(StringRef Key, const ParamType &First);
/// From the first row with \p Code to the last, with others between.
ArrayRef<BuiltinRow> rowsFor(Opcode Code);
/// For an instruction of OpenCL.std that has no row.
BuiltinRow extendedRow(const Entry &E);

// Math.cpp
extern const Family Direct, Broadcast, WorkItem, Relational, AnyAll, Dot,
    PackedDot, Conversion, VectorLoad, VectorStore, Printf;
// Images.cpp
extern const Family ImageRead, ImageWrite, ImageSize, ImageChannel;
// Atomics.cpp
extern const Family LegacyAtomic, Atomic, CompareExchange, AtomicInit, Barrier,
    Fence, GetFence;
// Groups.cpp
extern const Family Scoped, Group, AsyncCopy;
// Enqueue.cpp
extern const Family Pipe, AddressCast, NDRange, Enqueue, KernelQuery;

// Intel.cpp
extern const Family SubgroupBlock, BlockPrefetch, MediaBlock, BFloatConversion,
    MotionEstimation;
constexpr StringLiteral AvcPrefix = "intel_sub_group_avc_";

/// The bits of BuiltinRow::Extra, by family.
enum GroupExtra : Word {
  BoolArgument = 1,
  BoolResult = 2,
  Reduces = 4,
  /// A ballot count's group operation is kept above this.
  CountShift = 3,
};
enum EnqueueExtra : Word { WithEvents = 1, WithLocalSizes = 2 };
enum ImageSizeExtra : Word { AllDimensions = 3, ArraySize = 4 };

/// A vector's length, as a name ends in it.
std::string lengthSuffix(const Type *Ty);
/// OpenCL C has no images that are joined to samplers, so the two halves are
/// taken from the call that joined them. Null if \p V is no such call.
CallInst *joiningCall(Value *V);
bool joinsImage(const Function &F);
constexpr StringLiteral JoinedImageName = "TempSampledImage";
/// "scan_inclusive_", or nothing if OpenCL C has no such reduction.
StringRef reductionName(GroupOperation How);

} // namespace spirv

#endif
