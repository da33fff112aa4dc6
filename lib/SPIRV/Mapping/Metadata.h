// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The metadata that stands for SPIR-V's decorations, execution modes, loop
// controls and source language, in both directions.

#ifndef LLVM_SPIRV_MAPPING_METADATA_H
#define LLVM_SPIRV_MAPPING_METADATA_H

#include "Grammar/Operands.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Constant;
class LLVMContext;
class MDNode;
class MDOperand;
class Metadata;
class Module;
class Type;
class Value;
} // namespace llvm

namespace spirv {

/// Ends the linked name of a function whose flat pointers are generic. The name
/// without it is for private pointers.
constexpr StringLiteral GenericSuffix = ".generic";

constexpr StringLiteral DecorationsMD = "spirv.Decorations";
constexpr StringLiteral ParameterDecorationsMD = "spirv.ParameterDecorations";
constexpr StringLiteral ExecutionModeMD = "spirv.ExecutionMode";

/// If the decoration \p E cannot be on \p Target, says what it belongs on, as
/// in "a variable". Otherwise empty.
StringRef findWantedTarget(const Entry &E, const Value &Target);

/// Operand \p I of \p Node, if it is there and of the kind asked for.
std::optional<uint64_t> integerAt(const MDNode *Node, unsigned I);
StringRef stringAt(const MDNode *Node, unsigned I);
/// The first node of named metadata, or null.
const MDNode *firstNode(const Module &M, StringRef Name);

Metadata *integerMD(LLVMContext &Ctx, Word Value);
MDNode *integersMD(LLVMContext &Ctx, ArrayRef<Word> Values);

/// Encodes the operands of \p E: integers, strings, and constants for ids.
/// False if they do not fit the grammar.
bool operandsFromMetadata(const Entry &E, ArrayRef<MDOperand> Nodes,
                          SmallVectorImpl<Word> &Out,
                          function_ref<Id(const Constant *)> IdOf);
/// The inverse. False if an id is no constant, or the words do not fit.
bool operandsToMetadata(LLVMContext &Ctx, const Entry &E, ArrayRef<Word> Words,
                        SmallVectorImpl<Metadata *> &Out,
                        function_ref<Constant *(Id)> ConstantOf);
/// "(LiteralString, LinkageType)", for messages.
std::string describeOperands(const Entry &E);

/// An execution mode that is also a kernel's own metadata, of integers.
struct KernelModeRow {
  StringLiteral Name;
  ExecutionMode Mode;
  /// The same mode with constants for operands.
  std::optional<ExecutionMode> ByIds = std::nullopt;
};

/// In the order in which a kernel's metadata is printed.
inline constexpr KernelModeRow CoreKernelModes[] = {
    {"reqd_work_group_size", ExecutionMode::LocalSize,
     ExecutionMode::LocalSizeId},
    {"work_group_size_hint", ExecutionMode::LocalSizeHint,
     ExecutionMode::LocalSizeHintId},
    {"intel_reqd_sub_group_size", ExecutionMode::SubgroupSize},
};

/// The value of `!intel_reqd_sub_group_size` that asks for the device's own.
constexpr Word PrimarySubgroupSize = ~0U;

std::optional<Word> encodeVecTypeHint(const Type *Ty);
Type *decodeVecTypeHint(LLVMContext &Ctx, Word Hint);

/// The parameters of each bit of a loop control.
using LoopHints = std::map<Word, SmallVector<Word, 2>>;

/// A property of `!llvm.loop`. It has an integer if its bit has a parameter.
struct LoopHintRow {
  StringLiteral Name;
  Word Bit;

  void addTo(LoopHints &Hints, std::optional<uint64_t> Count) const;
  MDNode *makeProperty(LLVMContext &Ctx, ArrayRef<Word> Parameters) const;
};
MDNode *makeLoopProperty(LLVMContext &Ctx, StringRef Name,
                         Metadata *Count = nullptr);

/// These two know the controls of core SPIR-V, and pass over the others.
LoopHints loopHintsOf(const MDNode &LoopId);
SmallVector<Metadata *, 4> loopProperties(LLVMContext &Ctx, LoopHints Hints);
/// From a mask and its parameters.
LoopHints decodeLoopControl(ArrayRef<Word> Control);

struct SourceInfo {
  SourceLanguage Language = SourceLanguage::Unknown;
  /// 1.2 is 102000.
  Word Number = 0;
  /// Whether the IR follows SPIR's conventions, whatever its language. The
  /// reader's IR does, even for a module that has no OpSource.
  bool IsSPIR = false;

  /// Whether OpenCL C's builtins and rules apply to the IR.
  bool isOpenCL() const;
};
SourceInfo sourceOf(const Module &M);
void setSource(Module &M, SourceInfo Source);

} // namespace spirv

#endif
