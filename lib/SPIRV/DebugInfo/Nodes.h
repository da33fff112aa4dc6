// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Safe ways to look at debug metadata.
//
// LLVM's verifier lets many fields hold a node of any kind, while the typed
// getters assume the right one. Here a field of the wrong kind counts as
// absent, and so does a node whose name is not a string.

#ifndef LLVM_SPIRV_DEBUGINFO_NODES_H
#define LLVM_SPIRV_DEBUGINFO_NODES_H

#include "IR/MetadataShape.h"
#include "Support/AddressMap.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace spirv::debug {

/// The file of a scope, a variable or any other node that has one, or null.
template <typename NodeT> const DIFile *fileOf(const NodeT &N) {
  const auto *File = dyn_cast_or_null<DIFile>(N.getRawFile());
  return File && hasValidStrings(*File) ? File : nullptr;
}
inline const DIFile *fileOf(const DILocation &At) {
  return fileOf(*At.getScope());
}

/// The file's name, after its directory unless it is absolute on some system.
SmallString<128> joinPath(const DIFile *File);

/// Those elements of \p List that are a NodeT. \p List may be anything.
template <typename NodeT>
SmallVector<const NodeT *, 8> elementsOf(const Metadata *List) {
  SmallVector<const NodeT *, 8> Found;
  if (const auto *Tuple = dyn_cast_or_null<MDTuple>(List))
    for (const Metadata *Element : Tuple->operands())
      if (const auto *Wanted = dyn_cast_or_null<NodeT>(Element);
          Wanted && hasValidStrings(*Wanted))
        Found.push_back(Wanted);
  return Found;
}

/// Whether \p N is a struct, a class or a union.
bool isAggregate(const Metadata *N);
/// Whether \p N is a data member or a base class, which LLVM counts as types.
bool isMember(const Metadata *N);
/// What the scope field of a scope or a variable holds. Null for other nodes.
const Metadata *scopeFieldOf(const MDNode &N);

/// Finds what a node is nested in, walking each chain of scopes only once.
class Nesting {
public:
  /// \p Scope, or the nearest scope around it, that a debug set lets be a
  /// parent. Null if there is none.
  const DIScope *findParent(const Metadata *Scope) {
    return find(Scope).Parent;
  }
  /// \p Scope, or the nearest scope around it, that defines a function.
  const DISubprogram *findFunction(const Metadata *Scope) {
    return find(Scope).Function;
  }

private:
  struct Place {
    const DIScope *Parent = nullptr;
    const DISubprogram *Function = nullptr;
  };
  Place find(const Metadata *Scope);

  AddressMap<DIScope, Place> Places{64};
};

} // namespace spirv::debug

#endif
