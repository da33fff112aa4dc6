// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The table of OpenCL C's builtins, and the shapes that interpret its rows.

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

/// How the arguments of some OpenCL C functions relate to the operands of their
/// instructions. Each direction gives the result, or null if it does not know
/// these operands or OpenCL C has no such overload. What it has emitted by then
/// is erased.
struct BuiltinShape {
  Value *(*FromOpenCL)(BuiltinBuilder &, OpenCLCall &);
  /// Null if the functions are never read back.
  Value *(*ToOpenCL)(BuiltinBuilder &, const BuiltinRow &, const Operation &);
  /// Whether FromOpenCL looks at no argument's value, and never reorders them.
  bool GoesByTypes = false;
};

/// The functions of OpenCL C and of its KHR and EXT extensions.
ArrayRef<BuiltinRow> coreFunctions();
/// Those of them that have this name or this opcode, in the order of the table.
RowList findCoreRows(StringRef Name);
RowList findCoreRows(Opcode Code);
/// The row for the overload of \p Name with this first parameter.
std::optional<BuiltinRow> findRowNamed(StringRef Name, const ParamType &First);
/// Whether the declaration \p F, which has the name of \p Row and these mangled
/// parameters, is one of the overloads that OpenCL C has.
bool isBuiltinOverload(const Function &F, const BuiltinRow &Row,
                       ArrayRef<ParamType> Params);
/// The rows that may spell \p Code, the preferred one first.
RowList findRowsFor(Opcode Code);

namespace shape {

// Math.cpp
extern const BuiltinShape Direct, Broadcast, WorkItem, Relational, AnyAll, Dot,
    PackedDot, Conversion, VectorLoad, VectorStore, Printf;
// Images.cpp
extern const BuiltinShape ImageRead, ImageWrite, ImageSize, ImageChannel;
// Atomics.cpp
extern const BuiltinShape LegacyAtomic, Atomic, CompareExchange, AtomicInit;
// Barriers.cpp
extern const BuiltinShape LegacyBarrier, Barrier, LegacyFence, Fence, GetFence;
// Groups.cpp
extern const BuiltinShape Scoped, Clock, ClockHalves, Group, AsyncCopy;
// Enqueue.cpp
extern const BuiltinShape Pipe, AddressCast, NDRange, Enqueue, KernelQuery;

// What BuiltinRow::Detail holds, by shape.

enum PackedDotDetail : Word { SwapsOperands = 1 };
enum GroupDetail : Word {
  BoolArgument = 1,
  BoolResult = 2,
  Reduces = 4,
  TakesClusterSize = 8,
  /// OpenCL C has no such function for a sub-group.
  OnlyWorkGroup = 16,
  /// A ballot count's group operation is kept above these bits.
  CountShift = 5,
};
enum EnqueueDetail : Word { WithEvents = 1, WithLocalSizes = 2 };
enum ImageSizeDetail : Word { Width, Height, Depth, AllDimensions, ArraySize };

} // namespace shape

// For the shapes of the core and of the families.

/// Whether OpenCL C has this scalar or vector of numbers.
bool isOpenCLNumber(const Type *Ty);
/// A vector's length, as a name ends in it.
std::string lengthSuffix(const Type *Ty);
/// "scan_inclusive_", or nothing if OpenCL C has no such reduction.
StringRef reductionName(GroupOperation How);

/// OpenCL C has no images that are joined to samplers, so the two halves are
/// taken from the call that joined them. Null if \p V is no such call.
CallInst *findJoiningCall(Value *V);
bool joinsImage(const Function &F);

/// Whether the atomic instruction \p Code has an operand after its semantics.
inline bool takesAtomicValue(Opcode Code) {
  return Code.entry().operands().size() > 3;
}
/// Calls atomic_work_item_fence() with SPIR-V's scope and memory semantics.
Value *callFence(BuiltinBuilder &B, Value *SpirvScope, Value *Semantics);
/// A barrier whose row has the execution scope, and that gives the memory that
/// it names the \p Order of SPIR-V's semantics.
Value *barrierFromOpenCL(BuiltinBuilder &B, OpenCLCall &C, Word Order);
Value *barrierToOpenCL(BuiltinBuilder &B, const BuiltinRow &Row,
                       const Operation &O);

} // namespace spirv

#endif
