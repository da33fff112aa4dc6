// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Writes the invented family.

#include "Mapping/Metadata.h"
#include "Tables.h"
#include "Writer/FunctionValues.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv::writer {
namespace {

class TalliesWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    Wants.at(Moment::Type, Type::TargetExtTyID);
    Wants.at(Moment::Callee);
    Wants.at(Moment::Metadata, M.getMDKindID(UrgencyMD));
  }

  Id writeType(TypeTable &Types, Type *Ty) override {
    if (Ty->getTargetExtName() != TallyType)
      return 0;
    return Types.declare(Op::TypeTallyACME, {});
  }

  bool claimsCallee(const Function &F) const override {
    return F.getName() == CountFunction && F.arg_size() == 1;
  }

  std::optional<Typed> writeCall(FunctionValues &Values,
                                 const CallInst &Call) override {
    return Values.emitTyped(Op::CountACME, Values.types().of(Call.getType()),
                            {Values.id(Call.getArgOperand(0))});
  }

  void decorateInstruction(const Instruction &I, unsigned Kind,
                           Id Result) override {
    if (std::optional<uint64_t> Urgency = integerAt(I.getMetadata(Kind), 0))
      Out.hint(Result, Decoration::UrgencyACME, {Word(*Urgency)});
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createTalliesWriter(const Context &C) {
  return std::make_unique<TalliesWriter>(C);
}

} // namespace spirv::writer
