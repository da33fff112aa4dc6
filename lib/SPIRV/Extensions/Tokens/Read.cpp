// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_token_type, as LLVM's token.

#include "Reader/Family.h"

#include "llvm/IR/Type.h"

namespace spirv {
namespace {

class TokensReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override { W.opcodes(Op::TypeTokenINTEL); }

  Type *readType(const Step &) override {
    // LLVM has many rules on where a token may be.
    context().requestVerifier();
    return Type::getTokenTy(context().llvm());
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createTokensReader(IdTable &Ids) {
  return std::make_unique<TokensReader>(Ids);
}

} // namespace spirv
