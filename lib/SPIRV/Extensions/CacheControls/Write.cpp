// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A control of SPV_INTEL_cache_controls holds only for the id that it
// decorates. Where the writer has put a cast between that pointer and its user,
// the cast gets the control too.
//
//   OpDecorate %cast CacheControlLoadINTEL 0 Cached    ; added
//   OpDecorate %p CacheControlLoadINTEL 0 Cached
//   %cast = OpBitcast %_ptr_CrossWorkgroup_uchar %p
//   %none = OpExtInst %void %std prefetch %cast %length

#include "Writer/Families.h"

namespace spirv::writer {
namespace {

class CacheControlsWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    if (Features.allows(Capability::CacheControlsINTEL))
      Wants.at(Moment::EndOfModule);
  }

  void finishModule(Declarations &) override {
    if (!Features.uses(Capability::CacheControlsINTEL))
      return;
    struct Control {
      Decoration Kind;
      Word Level, Policy;
    };
    DenseMap<Id, SmallVector<Control, 2>> Controls;
    for (Inst I : instructionsIn(Out.words(Section::Decorations)))
      if (I.op() == Op::Decorate &&
          is_contained({Decoration::CacheControlLoadINTEL,
                        Decoration::CacheControlStoreINTEL},
                       Decoration(I[1])))
        Controls[I[0]].push_back({Decoration(I[1]), I[2], I[3]});
    for (Inst I : instructionsIn(Out.words(Section::Definitions))) {
      if (I.op() != Op::Bitcast || !Controls.contains(I[2]))
        continue;
      // A cast that has controls of its own keeps them.
      auto [OfCast, IsNew] =
          Controls.try_emplace(I.result(), Controls.lookup(I[2]));
      if (IsNew)
        for (auto [Kind, Level, Policy] : OfCast->second)
          Out.emit(Copies, Op::Decorate, 0, 0,
                   {I.result(), Word(Kind), Level, Policy});
    }
    // The controls that take effect come first.
    WordBuffer &All = Out.words(Section::Decorations);
    All.insert(All.begin(), Copies.begin(), Copies.end());
  }

private:
  WordBuffer Copies;
};

} // namespace

std::unique_ptr<FamilyWriter> createCacheControlsWriter(const Context &C) {
  return std::make_unique<CacheControlsWriter>(C);
}

} // namespace spirv::writer
