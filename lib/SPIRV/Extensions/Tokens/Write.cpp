// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_token_type: LLVM's `token`.

#include "Writer/Types.h"

#include "llvm/IR/Type.h"

namespace spirv::writer {
namespace {

class TokensWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    Wants.at(Moment::Type, Type::TokenTyID);
  }

  Id writeType(TypeTable &Types, Type *) override {
    if (!Features.allows(Op::TypeTokenINTEL))
      Diags.error(ErrorKind::InvalidModule, Extension::SPV_INTEL_token_type,
                  "core SPIR-V has no type like token");
    return Types.declare(Op::TypeTokenINTEL, {});
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createTokensWriter(const Context &C) {
  return std::make_unique<TokensWriter>(C);
}

} // namespace spirv::writer
