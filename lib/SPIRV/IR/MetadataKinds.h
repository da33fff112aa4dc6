// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The kinds of metadata that a context has seen, besides LLVM's own. A kernel
// is asked for some twenty kinds that it hardly ever has. LLVM would hash each
// name every time, and add it to the context, so that none is ever unknown.

#ifndef LLVM_SPIRV_IR_METADATAKINDS_H
#define LLVM_SPIRV_IR_METADATAKINDS_H

#include "Support/Basics.h"

#include <bitset>

namespace llvm {
class GlobalObject;
class MDNode;
class Module;
} // namespace llvm

namespace spirv {

/// It is a snapshot, and does not see kinds that are added later.
class MetadataKinds {
public:
  explicit MetadataKinds(const Module &M);

  /// Nothing if no metadata has this kind, which must not be one of LLVM's own.
  std::optional<unsigned> find(StringRef Name) const {
    return mayHave(Name) ? search(Name) : std::nullopt;
  }
  /// As G.getMetadata(Name).
  const MDNode *findOn(const GlobalObject &G, StringRef Name) const {
    return mayHave(Name) ? searchOn(G, Name) : nullptr;
  }

private:
  /// A name's length and its last character nearly always tell it from the few
  /// that there are.
  static size_t hashOf(StringRef Name) {
    return Name.empty() ? 0 : uint8_t(Name.size() * 29 + Name.back());
  }
  bool mayHave(StringRef Name) const { return Hashes[hashOf(Name)]; }
  std::optional<unsigned> search(StringRef Name) const;
  const MDNode *searchOn(const GlobalObject &G, StringRef Name) const;

  SmallVector<StringRef, 64> Names;
  std::bitset<256> Hashes;
};

} // namespace spirv

#endif
