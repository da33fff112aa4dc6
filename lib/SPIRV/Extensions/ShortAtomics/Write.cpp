// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_16bit_atomics: atomic instructions on 16-bit integers.

#include "Writer/Families.h"

#include "llvm/IR/Type.h"

namespace spirv::writer {
namespace {

class ShortAtomicsWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override { Wants.at(Moment::Atomic); }

  void noteAtomic(Op Code, Type *Ty) override {
    if (Ty->isIntegerTy(16))
      Features.prefer(hasTrait(Code, Trait::AtomicMove)
                          ? Capability::AtomicInt16CompareExchangeINTEL
                          : Capability::Int16AtomicsINTEL);
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createShortAtomicsWriter(const Context &C) {
  return std::make_unique<ShortAtomicsWriter>(C);
}

} // namespace spirv::writer
