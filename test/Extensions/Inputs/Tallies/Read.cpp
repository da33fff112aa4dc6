// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Reads the invented family.

#include "Mapping/Metadata.h"
#include "Reader/Operations/Operations.h"
#include "Tables.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {
namespace {

class TalliesReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.opcodes({Op::TypeTallyACME, Op::CountACME});
    W.decorations(Decoration::UrgencyACME);
  }

  Type *readType(const Step &) override {
    return TargetExtType::get(context().llvm(), TallyType);
  }

  std::optional<Value *> readInstruction(Site &At, const Step &S) override {
    if (S.Code != Op::CountACME)
      return std::nullopt;
    Value *Tally = At.value(S[0]);
    if (At.failed())
      return nullptr;
    IRBuilderBase &IR = At.builder();
    FunctionCallee Count =
        IR.GetInsertBlock()->getModule()->getOrInsertFunction(
            CountFunction, S.Ty, Tally->getType());
    return IR.CreateCall(Count, Tally);
  }

  void decorateInstruction(Instruction &I, const Decorated &D) override {
    I.setMetadata(UrgencyMD, integersMD(I.getContext(), D[0]));
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createTalliesReader(IdTable &Ids) {
  return std::make_unique<TalliesReader>(Ids);
}

} // namespace spirv
