// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What builtins need because of their operands.

#include "Writer/Requirements.h"
#include "Mapping/Types.h"

#include "llvm/IR/Instructions.h"

namespace spirv::writer {

/// Whether \p V is what OpenCL C calls one of the raw channel formats.
static bool isRawFormat(const Value *V) {
  // CLK_SNORM_INT8, from which OpenCL C numbers the formats.
  constexpr uint64_t Base = 0x10D0;
  std::optional<uint64_t> Number = constantOf(V);
  return Number == Base + Word(ImageChannelDataType::UnsignedIntRaw10EXT) ||
         Number == Base + Word(ImageChannelDataType::UnsignedIntRaw12EXT);
}

/// Whether get_image_channel_data_type() is compared with a raw format. It is
/// the sum of \p Query and the base, so the test is two uses away.
static bool testsForRawFormat(const CallInst &Query) {
  auto Tests = [](const User *U) {
    if (const auto *Switch = dyn_cast<SwitchInst>(U))
      return any_of(Switch->cases(),
                    [](auto Case) { return isRawFormat(Case.getCaseValue()); });
    return isa<ICmpInst>(U) && any_of(U->operand_values(), isRawFormat);
  };
  return any_of(Query.users(),
                [&](const User *Sum) { return any_of(Sum->users(), Tests); });
}

static Capability dotProductCapability(const Type *Input) {
  if (!Input->isVectorTy())
    return Capability::DotProductInput4x8BitPacked;
  return vectorLength(Input) == 4 && Input->getScalarSizeInBits() == 8
             ? Capability::DotProductInput4x8Bit
             : Capability::DotProductInputAll;
}

void requireForOperands(Gate &Features, const Families &Hooks,
                        const BuiltinCall &Builtin) {
  Opcode Code = Builtin.Name.Code;
  ArrayRef<Use> Args = Builtin.Args;
  if (Code.has(Trait::Atomic)) {
    Type *Ty = Code == Op::AtomicStore ? Args[3]->getType() : Builtin.Result;
    if (Ty->isIntegerTy(64))
      Features.require(Capability::Int64Atomics);
    for (FamilyWriter *Family : Hooks.at(Moment::Atomic))
      Family->noteAtomic(Code.op(), Ty);
  } else if (Code.has(Trait::NonUniformArithmetic)) {
    bool IsClustered =
        GroupOperation(Builtin.Ops[1]) == GroupOperation::ClusteredReduce;
    Features.require(IsClustered ? Capability::GroupNonUniformClustered
                                 : Capability::GroupNonUniformArithmetic);
  } else if (Code.has(Trait::IntegerDot)) {
    Features.require(dotProductCapability(Args[0]->getType()));
  } else if (Code == OpenCLStd::printf) {
    if (Args[0]->getType() !=
        PointerType::get(Builtin.Call.getContext(), ConstantSpace))
      Features.require(Extension::SPV_EXT_relaxed_printf_string_address_space);
  } else if (Code == Op::GroupNonUniformBroadcast) {
    // Before SPIR-V 1.5, the invocation to read from is a constant.
    if (!isa<Constant>(Args[2]))
      Features.require(Version::SPIRV_1_5);
  } else if (Code == Op::ImageQueryFormat && testsForRawFormat(Builtin.Call)) {
    Features.require(Extension::SPV_EXT_image_raw10_raw12);
  }
}

} // namespace spirv::writer
