// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Works out each condition for the device, and copies the module without what
// is conditional on one that does not hold.

#include "Extensions/FunctionVariants/Variants.h"

#include <map>

namespace spirv {
namespace {

bool compare(Op How, Word Device, Word Wanted) {
  switch (How) {
  case Op::IEqual:
    return Device == Wanted;
  case Op::INotEqual:
    return Device != Wanted;
  case Op::ULessThan:
    return Device < Wanted;
  case Op::ULessThanEqual:
    return Device <= Wanted;
  case Op::UGreaterThan:
    return Device > Wanted;
  case Op::UGreaterThanEqual:
    return Device >= Wanted;
  default:
    return false;
  }
}

class Selector {
public:
  Selector(const ParsedModule &M, const Options &Opts)
      : M(M), Opts(Opts), Removed(M.idLimit()),
        Out(M.words().take_front(HeaderSize)) {}

  Expected<ParsedModule> run() {
    std::map<Id, Word> SpecIds;
    for (Inst I : M.instructions()) {
      if (I.op() == Op::Decorate && Decoration(I[1]) == Decoration::SpecId)
        SpecIds[I[0]] = I[2];
      std::optional<bool> Value = evaluate(I);
      uint64_t Given;
      if (Value && SpecIds.count(I[1]) &&
          Opts.getSpecializationConstant(SpecIds[I[1]], Given))
        Value = Given != 0;
      if (Value)
        Conditions[I[1]] = *Value;
    }
    for (Inst I : M.instructions())
      if (isConditional(I) && !holds(I[2]) && I[0] < Removed.size())
        Removed[I[0]] = true;
    // What is in a function goes with it.
    bool InRemoved = false;
    for (Inst I : M.instructions()) {
      InRemoved |= I.op() == Op::Function && Removed[I[1]];
      if (InRemoved && I.result())
        Removed[I.result()] = true;
      InRemoved &= I.op() != Op::FunctionEnd;
    }
    for (Inst I : M.instructions()) {
      InRemoved |= I.op() == Op::Function && Removed[I[1]];
      if (!InRemoved && !isRemoved(I))
        copy(I);
      InRemoved &= I.op() != Op::FunctionEnd;
    }
    if (Diags.failed())
      return Diags.takeError();
    return ParsedModule::create(std::move(Out));
  }

private:
  static bool isConditional(Inst I) {
    return I.op() == Op::Decorate &&
           Decoration(I[1]) == Decoration::ConditionalINTEL;
  }

  bool holds(Id Condition) {
    auto It = Conditions.find(Condition);
    if (It == Conditions.end())
      Diags.error(ErrorKind::InvalidModule,
                  "the condition %" + Twine(Condition) +
                      " is no boolean specialization constant");
    return It != Conditions.end() && It->second;
  }

  std::optional<bool> evaluate(Inst I) {
    auto Matches = [](std::optional<Word> Device, Word Wanted) {
      return Device.value_or(Wanted) == Wanted;
    };
    auto Includes = [](ArrayRef<Word> Device, ArrayRef<Word> Wanted) {
      return Device.empty() ||
             all_of(Wanted, [&](Word W) { return is_contained(Device, W); });
    };
    switch (I.op()) {
    case Op::SpecConstantTrue:
    case Op::SpecConstantFalse:
      return I.op() == Op::SpecConstantTrue;
    case Op::SpecConstantTargetINTEL:
      return Matches(Opts.getFnVarTarget(), I[2]) &&
             Includes(Opts.getFnVarFeatures(), I.from(3));
    case Op::SpecConstantCapabilitiesINTEL:
      return Includes(Opts.getFnVarCapabilities(), I.from(2));
    case Op::SpecConstantArchitectureINTEL: {
      std::optional<Word> Architecture = Opts.getFnVarArch();
      return Matches(Opts.getFnVarCategory(), I[2]) &&
             Matches(Opts.getFnVarFamily(), I[3]) &&
             (!Architecture || compare(Op(I[4]), *Architecture, I[5]));
    }
    case Op::SpecConstantOp:
      if (!hasTrait(Op(I[2]), Trait::Logical) ||
          !all_of(I.from(3),
                  [&](Id Operand) { return Conditions.count(Operand); }))
        return std::nullopt;
      if (Op(I[2]) == Op::LogicalNot)
        return !holds(I[3]);
      if (Op(I[2]) == Op::LogicalOr)
        return holds(I[3]) || holds(I[4]);
      if (Op(I[2]) == Op::LogicalAnd)
        return holds(I[3]) && holds(I[4]);
      return (holds(I[3]) == holds(I[4])) == (Op(I[2]) == Op::LogicalEqual);
    default:
      return std::nullopt;
    }
  }

  bool isRemoved(Inst I) const {
    auto Gone = [&](Id Target) {
      return Target < Removed.size() && Removed[Target];
    };
    switch (I.op()) {
    case Op::Capability:
      return Capability(I[0]) == Capability::FunctionVariantsINTEL ||
             Capability(I[0]) == Capability::SpecConditionalINTEL;
    case Op::Extension:
      return I.string(0) == nameOf(Extension::SPV_INTEL_function_variants);
    case Op::Decorate:
      if (isConditional(I) ||
          (Decoration(I[1]) == Decoration::SpecId && Conditions.count(I[0])))
        return true;
      [[fallthrough]];
    case Op::DecorateId:
    case Op::DecorateString:
    case Op::MemberDecorate:
    case Op::Name:
    case Op::MemberName:
    case Op::ExecutionMode:
    case Op::ExecutionModeId:
      return Gone(I[0]);
    default:
      return Gone(I.result());
    }
  }

  void emit(Op Code, ArrayRef<Word> Ops) {
    Out.push_back(firstWord(Code, Ops.size() + 1));
    append_range(Out, Ops);
  }

  void copy(Inst I) {
    constexpr std::pair<Op, Op> Unconditional[] = {
        {Op::ConditionalCapabilityINTEL, Op::Capability},
        {Op::ConditionalExtensionINTEL, Op::Extension},
        {Op::ConditionalEntryPointINTEL, Op::EntryPoint}};
    if (const auto *Row =
            findRow(Unconditional, &std::pair<Op, Op>::first, I.op())) {
      if (holds(I[0]))
        emit(Row->second, I.from(1));
    } else if (I.op() == Op::ConditionalCopyObjectINTEL) {
      for (size_t At = 2; At + 1 < I.size(); At += 2)
        if (holds(I[At]))
          return emit(Op::CopyObject, {I[0], I[1], I[At + 1]});
      Diags.error(ErrorKind::InvalidModule,
                  "no variant of %" + Twine(I[1]) + " is for this device",
                  "describe the device with the --fnvar-* options");
    } else if (Conditions.count(I.result())) {
      emit(holds(I[1]) ? Op::ConstantTrue : Op::ConstantFalse, {I[0], I[1]});
    } else {
      emit(I.op(), I.from(0));
    }
  }

  const ParsedModule &M;
  const Options &Opts;
  Diagnostics Diags;
  std::map<Id, bool> Conditions;
  std::vector<bool> Removed;
  WordBuffer Out;
};

} // namespace

Expected<ParsedModule> selectVariant(const ParsedModule &M,
                                     const Options &Opts) {
  return Selector(M, Opts).run();
}

} // namespace spirv
