// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// For a device without cl_khr_fp16, a builtin on halves becomes one on floats,
// or on their bits if it only moves them. The casts around it are left for the
// "short-floats" pass.
//
//   %r = call half @__spirv_ocl_exp(half %x)
//     =>   %wide = fpext half %x to float
//          %power = call float @__spirv_ocl_exp(float %wide)
//          %r = fptrunc float %power to half

#include "Builtins/Typing.h"
#include "Extensions/ShortFloats/ShortFloats.h"
#include "Lowering/Device/Passes.h"
#include "Lowering/Intrinsics/Passes.h"
#include "Lowering/Rewriting.h"

namespace spirv {
namespace {

using CL = OpenCLStd;

constexpr uint64_t SignBit = 0x8000, Infinity = 0x7c00, QuietNaN = 0x7e00,
                   LeastNormal = 0x400;
/// The largest half below 1.
constexpr double AlmostOne = 0x1.ffcp-1;

bool isHalf(const Type *Ty) { return Ty->getScalarType()->isHalfTy(); }

class HalfBuiltin {
public:
  HalfBuiltin(LoweringContext &C, CallInst &Call, const FriendlyName &Name)
      : C(C), IR(C.IR), Call(Call), Code(Name.Code), Mods(Name.Mods),
        Ty(Call.getType()) {}

  /// Gives what replaces the call. Null if there is no way, and the "split"
  /// pass then reports that.
  Value *lower() {
    if (!hasValidTypes())
      return nullptr;
    if (Code.Set == Kind::OpenCLStd)
      return lowerExtended();
    switch (Code.op()) {
    case Op::FConvert:
      return isHalf(Ty) ? convert(Instruction::FPTrunc)
                        : IR.CreateFPExt(arg(0), Ty);
    case Op::ConvertSToF:
      return convert(Instruction::SIToFP);
    case Op::ConvertUToF:
      return convert(Instruction::UIToFP);
    case Op::SignBitSet:
      return giveTruth(IR.CreateIsNeg(castToBits(IR, arg(0))));
    case Op::IsNormal:
      return giveTruth(testNormal());
    case Op::SpecConstant:
    case Op::Select:
      return callOnBits(16);
    // Without an extension, a group shares nothing narrower than an int.
    case Op::GroupBroadcast:
    case Op::GroupNonUniformBroadcast:
    case Op::GroupNonUniformBroadcastFirst:
    case Op::GroupNonUniformShuffle:
    case Op::GroupNonUniformShuffleXor:
    case Op::GroupNonUniformShuffleUp:
    case Op::GroupNonUniformShuffleDown:
    case Op::GroupNonUniformRotateKHR:
    case Op::SubgroupShuffleINTEL:
    case Op::SubgroupShuffleXorINTEL:
    case Op::SubgroupShuffleUpINTEL:
    case Op::SubgroupShuffleDownINTEL:
      return callOnBits(32);
    case Op::ConvertFToS:
    case Op::ConvertFToU:
    case Op::Dot:
    case Op::VectorTimesScalar:
    case Op::ImageRead:
    case Op::ImageWrite:
    case Op::ImageSampleExplicitLod:
      return callOnFloats();
    default:
      return Code.has(Trait::Relational) || Code.has(Trait::GroupOperation)
                 ? callOnFloats()
                 : nullptr;
    }
  }

private:
  Value *arg(unsigned I) const { return Call.getArgOperand(I); }
  Type *withFloats(Type *Of) const {
    return isHalf(Of) ? Of->getWithNewType(IR.getFloatTy()) : Of;
  }
  Constant *bits(uint64_t Bits) const {
    return ConstantInt::get(arg(0)->getType()->getWithNewType(IR.getInt16Ty()),
                            Bits);
  }

  /// The writer has yet to check the call, and the code below relies on that.
  bool hasValidTypes() const {
    size_t Required = count_if(Code.entry().operands(), [](OperandSpec Spec) {
      return Spec.N == Count::One;
    });
    return Call.arg_size() >= std::max<size_t>(Required, 1) &&
           TypeChecker(Code)
               .findFaultInCall(Ty, {Call.arg_begin(), Call.arg_end()}, C.M,
                                /*Fixed=*/false)
               .empty();
  }

  Value *lowerExtended() {
    switch (CL(Code.Code)) {
    case CL::printf:
      return nullptr;
    case CL::vloadn:
    case CL::vstoren:
    case CL::shuffle:
    case CL::shuffle2:
    case CL::select:
    case CL::bitselect:
      return callOnBits(16);
    case CL::fabs:
      return callIntrinsic(Intrinsic::fabs);
    case CL::copysign:
      return callIntrinsic(Intrinsic::copysign);
    case CL::fma:
      return callIntrinsic(Intrinsic::fma);
    case CL::nan:
      return IR.CreateBitCast(IR.CreateOr(arg(0), QuietNaN), Ty);
    case CL::nextafter:
      return stepTowards();
    case CL::fract:
    case CL::modf:
    case CL::sincos:
      return callWithSecondResult();
    default:
      return callOnFloats();
    }
  }

  Value *convert(unsigned Opcode) {
    if (arg(0)->getType() == Ty)
      return arg(0);
    return roundToShortFloat(C, Opcode, arg(0), Ty,
                             Mods.Rounding.value_or(FPRoundingMode::RTE));
  }

  Value *callIntrinsic(Intrinsic::ID ID) {
    return emitIntrinsic(C, ID, Ty, SmallVector<Value *, 3>(Call.args()));
  }

  Value *callOnFloats() {
    Operation O{Code, withFloats(Ty), {}, Mods};
    for (Value *Arg : Call.args())
      O.Args.push_back(isHalf(Arg->getType())
                           ? IR.CreateFPExt(Arg, withFloats(Arg->getType()))
                           : Arg);
    Value *Result = C.Builtins.friendly(O);
    return isHalf(Ty) ? IR.CreateFPTrunc(Result, Ty) : Result;
  }

  /// Calls the builtin with each half as an integer of \p Width bits.
  Value *callOnBits(unsigned Width) {
    auto WithBits = [&](Type *Of, unsigned Bits) {
      return isHalf(Of) ? Of->getWithNewType(IR.getIntNTy(Bits)) : Of;
    };
    Operation O{Code, WithBits(Ty, Width), {}};
    for (Value *Arg : Call.args())
      O.Args.push_back(isHalf(Arg->getType())
                           ? IR.CreateZExt(castToBits(IR, Arg),
                                           WithBits(Arg->getType(), Width))
                           : Arg);
    Value *Result = C.Builtins.friendly(O);
    return isHalf(Ty)
               ? IR.CreateBitCast(IR.CreateTrunc(Result, WithBits(Ty, 16)), Ty)
               : Result;
  }

  /// A builtin that stores a second half through its last operand.
  Value *callWithSecondResult() {
    Type *Floats = withFloats(Ty);
    Value *Slot = C.Builtins.temporary(Floats);
    Value *First = C.Builtins.friendly(
        {Code, Floats, {IR.CreateFPExt(arg(0), Floats), Slot}});
    IR.CreateStore(IR.CreateFPTrunc(IR.CreateLoad(Floats, Slot), Ty), arg(1));
    // Rounding must not make a fraction 1.
    if (Code == CL::fract) {
      Value *Most = ConstantFP::get(Floats, AlmostOne);
      First = IR.CreateSelect(IR.CreateFCmpOGT(First, Most), Most, First);
    }
    return IR.CreateFPTrunc(First, Ty);
  }

  /// A test may be declared as OpenCL C has it: true is 1 in a scalar, and all
  /// ones in a lane.
  Value *giveTruth(Value *Holds) {
    return IR.CreateIntCast(Holds, Ty, /*isSigned=*/Ty->isVectorTy());
  }

  /// A subnormal half is a normal float, so this goes by the bits.
  Value *testNormal() {
    Value *Magnitude = IR.CreateAnd(castToBits(IR, arg(0)), SignBit - 1);
    return IR.CreateICmpULT(IR.CreateSub(Magnitude, bits(LeastNormal)),
                            bits(Infinity - LeastNormal));
  }

  /// nextafter. Neighbours of one sign have consecutive bits.
  Value *stepTowards() {
    Value *X = arg(0), *Goal = arg(1);
    Value *From = castToBits(IR, X), *To = castToBits(IR, Goal);
    Value *Rises = IR.CreateFCmpOLT(X, Goal);
    Value *Shrinks = IR.CreateICmpEQ(Rises, IR.CreateIsNeg(From));
    Value *Next =
        IR.CreateAdd(From, IR.CreateSelect(Shrinks, bits(0xffff), bits(1)));
    Value *Least = IR.CreateOr(IR.CreateAnd(To, SignBit), 1);
    Next = IR.CreateSelect(IR.CreateFCmpOEQ(X, getZero(Ty)), Least, Next);
    Next = IR.CreateSelect(IR.CreateFCmpOEQ(X, Goal), To, Next);
    Next = IR.CreateSelect(IR.CreateFCmpUNO(X, Goal), bits(QuietNaN), Next);
    return IR.CreateBitCast(Next, Ty);
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  CallInst &Call;
  Opcode Code;
  Modifiers Mods;
  Type *Ty;
};

} // namespace

void lowerHalfBuiltins(LoweringContext &C) {
  if (C.Types.hasHalf())
    return;
  assert(!C.Flaws.isTaken() && "the survey would miss the new casts");
  forEachBuiltinCall(
      C,
      [](Opcode, const Function &F) {
        return any_of(F.getFunctionType()->subtypes(), isHalf);
      },
      [&](CallInst &Call, const FriendlyName &Name) {
        if (Value *V = HalfBuiltin(C, Call, Name).lower())
          replaceInstruction(Call, V);
      });
}

} // namespace spirv
