// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_cache_controls on global variables.

#include "Mapping/Metadata.h"
#include "Reader/Decorations.h"

#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Metadata.h"

namespace spirv {
namespace {

constexpr Decoration CacheControls[] = {Decoration::CacheControlLoadINTEL,
                                        Decoration::CacheControlStoreINTEL};

class CacheControlsReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    for (Decoration Kind : CacheControls)
      W.anyModuleWith(Kind);
  }

  /// Only SPIR-V friendly IR lists a variable's decorations. These have no
  /// other form, so they are listed for OpenCL too.
  void describeVariable(GlobalVariable &G, Id Result) override {
    MDNode *List = listDecorations(ids(), Result, G, [](Decoration Kind) {
      return is_contained(CacheControls, Kind);
    });
    if (List && !G.hasMetadata(DecorationsMD))
      G.setMetadata(DecorationsMD, List);
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createCacheControlsReader(IdTable &Ids) {
  return std::make_unique<CacheControlsReader>(Ids);
}

} // namespace spirv
