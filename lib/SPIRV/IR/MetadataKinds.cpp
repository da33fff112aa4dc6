// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/MetadataKinds.h"

#include "llvm/IR/Module.h"

namespace spirv {

/// LLVM's own kinds have the lowest numbers.
constexpr unsigned FixedKinds[] = {
#define LLVM_FIXED_MD_KIND(Enumerator, Name, Number) Number,
#include "llvm/IR/FixedMetadataKinds.def"
#undef LLVM_FIXED_MD_KIND
};

MetadataKinds::MetadataKinds(const Module &M) {
  M.getMDKindNames(Names);
  for (StringRef Name : drop_begin(Names, std::size(FixedKinds)))
    Hashes.set(hashOf(Name));
}

std::optional<unsigned> MetadataKinds::search(StringRef Name) const {
  for (unsigned Kind = std::size(FixedKinds); Kind < Names.size(); ++Kind)
    if (Names[Kind] == Name)
      return Kind;
  return std::nullopt;
}

const MDNode *MetadataKinds::searchOn(const GlobalObject &G,
                                      StringRef Name) const {
  std::optional<unsigned> Kind = G.hasMetadata() ? search(Name) : std::nullopt;
  return Kind ? G.getMetadata(*Kind) : nullptr;
}

} // namespace spirv
