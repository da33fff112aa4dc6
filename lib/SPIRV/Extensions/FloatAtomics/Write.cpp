// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Atomic instructions on floats. Each type of float has its own capabilities.

#include "Writer/Families.h"

#include "llvm/IR/Type.h"

namespace spirv::writer {
namespace {

class FloatAtomicsWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override { Wants.at(Moment::Atomic); }

  void noteAtomic(Op Code, Type *Ty) override {
    using Cap = Capability;
    struct Row {
      Type::TypeID Of;
      Cap Add, MinMax;
      /// For loads, stores and exchanges, unless core SPIR-V has them.
      std::optional<Cap> Move = std::nullopt;
    };
    static constexpr Row Rows[] = {
        {Type::HalfTyID, Cap::AtomicFloat16AddEXT, Cap::AtomicFloat16MinMaxEXT},
        {Type::FloatTyID, Cap::AtomicFloat32AddEXT,
         Cap::AtomicFloat32MinMaxEXT},
        {Type::DoubleTyID, Cap::AtomicFloat64AddEXT,
         Cap::AtomicFloat64MinMaxEXT},
        {Type::BFloatTyID, Cap::AtomicBFloat16AddINTEL,
         Cap::AtomicBFloat16MinMaxINTEL, Cap::AtomicBFloat16LoadStoreINTEL},
        {Type::FixedVectorTyID, Cap::AtomicFloat16VectorNV,
         Cap::AtomicFloat16VectorNV, Cap::AtomicFloat16VectorNV},
    };
    const Row *Needs = findRow(Rows, &Row::Of, Ty->getTypeID());
    if (!Needs)
      return;
    if (Code == Op::AtomicFAddEXT)
      Features.require(Needs->Add);
    else if (Code == Op::AtomicFMinEXT || Code == Op::AtomicFMaxEXT)
      Features.require(Needs->MinMax);
    else if (Needs->Move)
      Features.require(*Needs->Move);
    // The extension for halves builds on the one for floats.
    if (Code == Op::AtomicFAddEXT && Ty->isHalfTy())
      Features.prefer(Extension::SPV_EXT_shader_atomic_float_add);
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createFloatAtomicsWriter(const Context &C) {
  return std::make_unique<FloatAtomicsWriter>(C);
}

} // namespace spirv::writer
