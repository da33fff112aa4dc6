// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The capabilities and extensions that the grammar cannot give, because they
// depend on an instruction's types or on the values of its operands.

#include "Builtins/BuiltinBuilder.h"
#include "Writer/Extensions/Extensions.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv {

using Cap = Capability;

static void requireForAtomic(Gate &Features, Op Code, Type *Ty) {
  bool Adds = Code == Op::AtomicFAddEXT;
  bool Orders = Code == Op::AtomicFMinEXT || Code == Op::AtomicFMaxEXT;
  bool Moves = Code <= Op::AtomicCompareExchangeWeak;
  struct FloatAtomic {
    Type::TypeID ID;
    Cap Add, MinMax;
  };
  constexpr FloatAtomic FloatAtomics[] = {
      {Type::HalfTyID, Cap::AtomicFloat16AddEXT, Cap::AtomicFloat16MinMaxEXT},
      {Type::FloatTyID, Cap::AtomicFloat32AddEXT, Cap::AtomicFloat32MinMaxEXT},
      {Type::DoubleTyID, Cap::AtomicFloat64AddEXT, Cap::AtomicFloat64MinMaxEXT},
      {Type::BFloatTyID, Cap::AtomicBFloat16AddINTEL,
       Cap::AtomicBFloat16MinMaxINTEL},
      {Type::FixedVectorTyID, Cap::AtomicFloat16VectorNV,
       Cap::AtomicFloat16VectorNV},
  };
  const FloatAtomic *Row =
      findRow(FloatAtomics, &FloatAtomic::ID, Ty->getTypeID());
  if (Row && (Adds || Orders || Ty->isVectorTy()))
    Features.require(Adds ? Row->Add : Row->MinMax);
  else if (Ty->isBFloatTy())
    Features.require(Cap::AtomicBFloat16LoadStoreINTEL);
  else if (Ty->isIntegerTy(64))
    Features.require(Cap::Int64Atomics);
  else if (Ty->isIntegerTy(16))
    Features.prefer(Moves ? Cap::AtomicInt16CompareExchangeINTEL
                          : Cap::Int16AtomicsINTEL);
  // The extension for halves builds on the one for floats.
  if (Adds && Ty->isHalfTy())
    Features.prefer(Extension::SPV_EXT_shader_atomic_float_add);
}

/// Whether the result of get_image_channel_data_type() is compared with one of
/// the raw formats.
static bool testsForRawFormat(const CallInst &Query) {
  auto IsRaw = [](const Value *V) {
    constexpr uint64_t Base = 0x10D0;
    return constantOf(V) ==
               Base + Word(ImageChannelDataType::UnsignedIntRaw10EXT) ||
           constantOf(V) ==
               Base + Word(ImageChannelDataType::UnsignedIntRaw12EXT);
  };
  for (const User *Sum : Query.users())
    for (const User *U : Sum->users()) {
      const auto *Switch = dyn_cast<SwitchInst>(U);
      if (Switch ? any_of(Switch->cases(),
                          [&](auto Case) { return IsRaw(Case.getCaseValue()); })
                 : isa<ICmpInst>(U) && any_of(U->operand_values(), IsRaw))
        return true;
    }
  return false;
}

void requireForBuiltin(Writer &W, Opcode Code, const CallInst &Call,
                       ArrayRef<Word> Ops) {
  Gate &Features = W.Features;
  auto Arg = [&](unsigned I) {
    return Call.getArgOperand(I + Call.hasStructRetAttr());
  };
  Op Core = Code.op();
  if (Code == OpenCLStd::printf &&
      Arg(0)->getType() != PointerType::get(Call.getContext(), ConstantSpace))
    Features.require(Extension::SPV_EXT_relaxed_printf_string_address_space);
  if (isAtomic(Core))
    requireForAtomic(Features, Core,
                     Core == Op::AtomicStore ? Arg(3)->getType()
                                             : Call.getType());
  if (Core >= Op::GroupNonUniformIAdd && Core <= Op::GroupNonUniformLogicalXor)
    Features.require(GroupOperation(Ops[1]) == GroupOperation::ClusteredReduce
                         ? Cap::GroupNonUniformClustered
                         : Cap::GroupNonUniformArithmetic);
  if (Core >= Op::SDot && Core <= Op::SUDotAccSat) {
    Type *Ty = Arg(0)->getType();
    bool FourBytes = vectorLength(Ty) == 4 && Ty->getScalarSizeInBits() == 8;
    Features.require(!Ty->isVectorTy() ? Cap::DotProductInput4x8BitPacked
                     : FourBytes       ? Cap::DotProductInput4x8Bit
                                       : Cap::DotProductInputAll);
  }
  auto *Matrix = dyn_cast<TargetExtType>(Call.getType());
  switch (Core) {
  case Op::GroupNonUniformBroadcast:
    if (!isa<Constant>(Arg(2)))
      Features.require(Version::SPIRV_1_5);
    break;
  case Op::ControlBarrier:
    if (constantOf(Arg(0)).value_or(Word(Scope::Device)) == Word(Scope::Device))
      Features.prefer(Cap::DeviceBarrierINTEL);
    break;
  case Op::Dot:
    if (Call.getType()->isBFloatTy())
      Features.require(Cap::BFloat16DotProductKHR);
    break;
  case Op::ImageQueryFormat:
    if (testsForRawFormat(Call))
      Features.require(Extension::SPV_EXT_image_raw10_raw12);
    break;
  case Op::RoundFToTF32INTEL:
    if (Matrix)
      Features.prefer(Cap::CooperativeMatrixTF32ComponentTypeINTEL);
    break;
  case Op::ConvertFToBF16INTEL:
  case Op::ConvertBF16ToFINTEL:
    if (Matrix)
      Features.require(Cap::CooperativeMatrixBFloat16ComponentTypeINTEL);
    break;
  default:
    break;
  }
}

void requireForMatrix(Writer &W, Id Component) {
  Inst Type = W.Out.declaration(Component);
  if (Type.op() == Op::TypeInt && Type[1] == 4)
    W.Features.prefer(Cap::Int4CooperativeMatrixINTEL);
  if (Type.op() != Op::TypeFloat || Type.size() < 3)
    return;
  W.Features.require(Type[1] == 16  ? Cap::BFloat16CooperativeMatrixKHR
                     : Type[1] == 8 ? Cap::Float8CooperativeMatrixEXT
                                    : Cap::Float4E2M1CooperativeMatrixINTEL);
}

/// Two extensions allow it. Intel's is for its vector compute languages.
void requireForVectorLength(Writer &W) {
  bool IsVectorCompute = any_of(W.M,
                                [](const Function &F) {
                                  return F.hasFnAttribute("VCFunction");
                                }) ||
                         any_of(W.M.globals(), [](const GlobalVariable &G) {
                           return G.hasAttribute("VCGlobalVariable");
                         });
  bool UseIntel = W.Features.allows(Cap::VectorAnyINTEL) &&
                  (IsVectorCompute || !W.Features.allows(Cap::LongVectorEXT));
  W.Features.require(UseIntel ? Cap::VectorAnyINTEL : Cap::LongVectorEXT);
}

/// SPV_KHR_bfloat16 allows only moving and converting.
void requireForBFloat(Writer &W, const Instruction &I) {
  bool Computes = isa<BinaryOperator, UnaryOperator, FCmpInst>(I);
  if (const auto *Call = dyn_cast<CallInst>(&I);
      Call && Call->getCalledFunction()) {
    const Function &F = *Call->getCalledFunction();
    std::optional<FriendlyName> Name = decodeFriendlyName(F.getName());
    Computes = F.isIntrinsic() || (Name && Name->Code.Set == Kind::OpenCLStd);
    // Builtins that may only make or move a number take the extension if they
    // can.
    if (Computes && Name &&
        (Name->Code == OpenCLStd::nan ||
         Name->Code.entry().name().starts_with("v"))) {
      W.Features.prefer(Cap::BFloat16ArithmeticINTEL);
      return;
    }
  }
  if (Computes)
    W.Features.require(Cap::BFloat16ArithmeticINTEL);
}

} // namespace spirv
