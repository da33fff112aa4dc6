// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// LLVM's verifier, its printer and its stripping of debug information all trust
// the shape of the metadata. They recurse along it, hang on some cycles, and
// cast some operands without a check. These functions are the guards for that.

#ifndef LLVM_SPIRV_IR_METADATASHAPE_H
#define LLVM_SPIRV_IR_METADATASHAPE_H

#include "Support/Basics.h"

#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class MDNode;
class Module;
} // namespace llvm

namespace spirv {

struct MetadataShape {
  /// The nodes that the module reaches, apart from instructions' own locations.
  size_t NumNodes = 0;
  /// The longest path of a depth-first search through the nodes' operands.
  size_t Depth = 0;
  /// Whether there is a list of compile units, or any debug node.
  bool HasDebugInfo = false;
  /// Why the debug information must not be given to LLVM's verifier, as a
  /// sentence. Empty if it may be.
  std::string DebugFault;
};

/// Visits each metadata node of \p M once, without recursion.
MetadataShape measureMetadata(const Module &M);
/// The same, for a module whose functions \p LoadBody has yet to parse. Each is
/// visited while it is still in the cache.
Expected<MetadataShape>
loadAndMeasureMetadata(Module &M, function_ref<Error(Function &)> LoadBody);

/// Whether each string field of the debug node \p N, such as its name, is a
/// string or null. Damaged bitcode can put a node there, and neither LLVM's
/// reader nor its verifier objects.
bool hasValidStrings(const MDNode &N);

/// As LLVM's StripDebugInfo(), for metadata of any shape. True if there was
/// any debug information.
bool dropDebugInfo(Module &M);

} // namespace spirv

#endif
