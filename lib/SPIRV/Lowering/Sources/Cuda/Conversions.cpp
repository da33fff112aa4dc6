// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// CUDA's conversions. Each name has two types and a rounding mode, and one to
// an integer saturates.
//
//   %i = call i32 @__nv_float2int_rd(float %x)
//     =>   %i = call i32 @__spirv_ConvertFToS_Rint_sat_rtn(float %x)

#include "Lowering/Sources/Cuda/Cuda.h"

namespace spirv::sources {
namespace {

struct NumberType {
  /// As libdevice and as LLVM's intrinsics spell it.
  StringLiteral Names;
  unsigned Bits;
  bool IsFloat, IsSigned = true;

  /// A half may be passed as its bits.
  bool isHeldBy(const Type *Ty) const {
    return Ty->getPrimitiveSizeInBits() == TypeSize::getFixed(Bits) &&
           (IsFloat ? Ty->isIEEELikeFPTy() || Ty->isIntegerTy(16)
                    : Ty->isIntegerTy());
  }
};

constexpr NumberType NumberTypes[] = {
    {"half h f16", 16, true},      {"float f", 32, true},
    {"double d", 64, true},        {"int i", 32, false},
    {"uint ui", 32, false, false}, {"ll", 64, false},
    {"ull", 64, false, false}};

struct Mode {
  StringLiteral Names;
  FPRoundingMode Rounding;
};

constexpr Mode Modes[] = {{"rn", FPRoundingMode::RTE},
                          {"rz", FPRoundingMode::RTZ},
                          {"ru rp", FPRoundingMode::RTP},
                          {"rd rm", FPRoundingMode::RTN}};

template <typename Row, size_t N>
const Row *findNamed(const Row (&Table)[N], StringRef Name) {
  const Row *Found =
      find_if(Table, [&](const Row &R) { return isAmong(Name, R.Names); });
  return Found == std::end(Table) ? nullptr : Found;
}

/// A name, taken apart. A member is null if its part is not understood.
struct Conversion {
  explicit Conversion(StringRef Name) {
    auto [Source, Rest] = Name.split('2');
    auto [Result, Suffix] = Rest.split(Rest.contains('.') ? '.' : '_');
    From = findNamed(NumberTypes, Source);
    To = findNamed(NumberTypes, Result);
    How = findNamed(Modes, Suffix.empty() ? "rn" : Suffix);
  }
  const NumberType *From, *To;
  const Mode *How;
};

Value *convert(SourceCall &S) {
  auto [From, To, How] = Conversion(S.Name);
  auto TypeOf = [&](const NumberType *Number, Type *Holder) {
    return Number->Bits == 16 ? S.IR.getHalfTy() : Holder;
  };
  Value *X = S.IR.CreateBitCast(S.Args[0], TypeOf(From, S.Args[0]->getType()));
  Type *Result = TypeOf(To, S.Ty);
  if (!To->IsFloat)
    return S.callBuiltin(To->IsSigned ? Op::ConvertFToS : Op::ConvertFToU,
                         Result, {X},
                         {!To->IsSigned, /*Saturated=*/true, How->Rounding});
  // LLVM's own casts round to nearest, and one that widens is exact.
  if (How->Rounding == FPRoundingMode::RTE || To->Bits > From->Bits)
    X = S.IR.CreateCast(CastInst::getCastOpcode(X, From->IsSigned, Result,
                                                /*DstIsSigned=*/true),
                        X, Result);
  else
    X = S.callBuiltin(From->IsFloat    ? Op::FConvert
                      : From->IsSigned ? Op::ConvertSToF
                                       : Op::ConvertUToF,
                      Result, {X}, {false, false, How->Rounding});
  return S.IR.CreateBitCast(X, S.Ty);
}

} // namespace

Expansion findConversion(StringRef Name, FunctionType *Ty) {
  auto [From, To, How] = Conversion(Name);
  return From && To && How && From != To && (From->IsFloat || To->IsFloat) &&
                 hasType(Ty, "?(?)") && From->isHeldBy(Ty->getParamType(0)) &&
                 To->isHeldBy(Ty->getReturnType())
             ? convert
             : nullptr;
}

} // namespace spirv::sources
