// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Floats of 8 and 4 bits. LLVM has no types for them, so they are integers, and
// whatever gives those bits a meaning must say which.
//
// Drivers have builtins that convert them to and from floats of 16 bits, with
// the formats in their names. Every other conversion is built from those, or
// from integer arithmetic.

#include "Builtins/BuiltinBuilder.h"
#include "Extensions/SmallFloats/Tables.h"
#include "IR/SmallFloats.h"
#include "Reader/Decorations.h"
#include "Reader/Operations/Operations.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv {
namespace {

constexpr Op Conversions[] = {Op::FConvert, Op::ConvertSToF, Op::ConvertUToF,
                              Op::ConvertFToS, Op::ConvertFToU};
/// On a cooperative matrix these are builtins, which would see only integers.
constexpr Op MatrixArithmetic[] = {
    Op::FNegate, Op::FAdd, Op::FSub, Op::FMul, Op::FDiv, Op::MatrixTimesScalar};

bool declaresSmallFloat(Inst Type) {
  return Type.op() == Op::TypeFloat && Type.size() > 2 &&
         any_of(NumberFormats, [&](const NumberFormat &F) {
           return F.isSmallFloat() && F.Width == Type[1] &&
                  F.Encoding == FPEncoding(Type[2]);
         });
}

bool isSmallFloat(const NumberFormat *F) { return F && F->isSmallFloat(); }

/// It holds every small float exactly.
const NumberFormat &halfFormat() {
  return *findRow(NumberFormats, &NumberFormat::Name, StringRef("FP16"));
}

/// The scalar, vector or cooperative matrix that is like \p Shape, of \p
/// Number.
Type *withNumbers(Type *Shape, Type *Number) {
  if (auto *Matrix = dyn_cast<TargetExtType>(Shape))
    return opaqueType(Shape->getContext(), Op::TypeCooperativeMatrixKHR, Number,
                      Matrix->int_params());
  return Shape->getWithNewType(Number);
}

/// A conversion that has a builtin of its own.
struct NamedConversion {
  const NumberFormat &From, &To;
  bool Clamps = false, IsStochastic = false;

  /// `__builtin_spirv_[Clamp]{Convert,StochasticRound}<From>To<To><Vendor>`.
  std::string name() const {
    auto IsIntels = [](const NumberFormat &F) {
      return !F.IsFloat || F.Encoding == FPEncoding::Float4E2M1INTEL;
    };
    bool Intel = IsStochastic || Clamps || IsIntels(From) || IsIntels(To);
    return (ConversionPrefix + (Clamps ? "Clamp" : "") +
            (IsStochastic ? "StochasticRound" : "Convert") + From.Name + "To" +
            To.Name + (Intel ? "INTEL" : "EXT"))
        .str();
  }
};

Value *callConversion(Site &At, const NamedConversion &Conversion, Type *Result,
                      ArrayRef<Operand> Args) {
  SmallVector<ParamType, 3> Params;
  for (const Operand &A : Args)
    Params.push_back(A.Param);
  SmallString<64> Symbol;
  mangle(Symbol, Conversion.name(), Params, Dialect::Friendly);
  return At.builtins().call(Op::FConvert, Symbol, Result, Args);
}

Value *widenToHalf(Site &At, Value *V, const NumberFormat &From) {
  Type *Halves = withNumbers(V->getType(), At.builder().getHalfTy());
  return callConversion(At, {From, halfFormat()}, Halves, {V});
}

/// Gives a float or a double with the value of \p V, which is a float of any
/// width or an integer. An integer that a float cannot hold is far out of every
/// small float's range, so another that is out of range stands for it.
Value *widenExactly(IRBuilderBase &IR, Value *V, bool IsSigned) {
  Type *Ty = V->getType(), *Floats = Ty->getWithNewType(IR.getFloatTy());
  unsigned Width = Ty->getScalarSizeInBits();
  if (Ty->isFPOrFPVectorTy())
    return Width < 32 ? IR.CreateFPExt(V, Floats) : V;
  constexpr unsigned LimitBits = 20;
  if (Width > LimitBits + 1) {
    APInt Limit = APInt::getOneBitSet(Width, LimitBits);
    Constant *High = ConstantInt::get(Ty, Limit),
             *Low = ConstantInt::get(Ty, -Limit);
    V = IR.CreateSelect(IsSigned ? IR.CreateICmpSGT(V, High)
                                 : IR.CreateICmpUGT(V, High),
                        High, V);
    if (IsSigned)
      V = IR.CreateSelect(IR.CreateICmpSLT(V, Low), Low, V);
  }
  return IsSigned ? IR.CreateSIToFP(V, Floats) : IR.CreateUIToFP(V, Floats);
}

class SmallFloatsReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    const ModuleIndex &Index = context().index();
    bool HasSmallNumbers = any_of(Index.declarations(), [](Inst I) {
      return declaresSmallFloat(I) || (I.op() == Op::TypeInt && I[1] == 4);
    });
    W.decorations(Decoration::SaturatedToLargestFloat8NormalConversionEXT);
    if (!HasSmallNumbers)
      return;
    W.opcodes({Op::TypeFloat, Op::CooperativeMatrixMulAddKHR});
    W.opcodes(Conversions);
    W.opcodes(MatrixArithmetic);
    W.opcodesIf([](const Entry &E) {
      return E.has(Trait::Clamps) || E.has(Trait::RoundsStochastically);
    });
  }

  Type *readType(const Step &S) override {
    if (S.Code != Op::TypeFloat ||
        !declaresSmallFloat(context().input().definition(S.Result)))
      return nullptr;
    return IntegerType::get(context().llvm(), S[0]);
  }

  std::optional<Value *> readInstruction(Site &At, const Step &S) override {
    bool Computes = is_contained(MatrixArithmetic, S.Code) ||
                    S.Code == Op::CooperativeMatrixMulAddKHR;
    if (Computes && isSmallFloat(findFormat(S.TypeId)))
      return context().fail("Op" + spell(S.Code) +
                                " cannot compute in floats of 8 or 4 bits",
                            "convert its operands to a wider float first");
    if (S.Code == Op::CooperativeMatrixMulAddKHR)
      return readMatrixProduct(At, S);
    if (Computes || S.Code == Op::TypeFloat)
      return std::nullopt;
    return readConversion(At, S);
  }

  void decorateInstruction(Instruction &I, const Decorated &) override {
    // The float is held in an integer, or in a matrix of them.
    if (!I.getType()->isIntOrIntVectorTy() && !I.getType()->isTargetExtTy())
      context().diagnostics().error(
          ErrorKind::InvalidInstruction,
          "only a conversion to a float of 8 bits can be decorated with "
          "SaturatedToLargestFloat8NormalConversionEXT");
  }

private:
  /// The format of a type's numbers, if the builtins have a name for it.
  const NumberFormat *findFormat(Id TypeId) const {
    const ParsedModule &In = context().input();
    Inst Type = In.definition(TypeId);
    if (Type.op() == Op::TypeVector || Type.op() == Op::TypeVectorIdEXT ||
        Type.op() == Op::TypeCooperativeMatrixKHR)
      Type = In.definition(Type[1]);
    for (const NumberFormat &F : NumberFormats) {
      if (Type.op() != (F.IsFloat ? Op::TypeFloat : Op::TypeInt) ||
          Type[1] != F.Width)
        continue;
      bool HasEncoding = F.IsFloat && Type.size() > 2;
      if (HasEncoding ? F.Encoding == FPEncoding(Type[2]) : !F.Encoding)
        return &F;
    }
    return nullptr;
  }

  const NumberFormat *findFormatOfValue(Id I) const {
    return findFormat(ids().typeIdOf(I));
  }

  /// The builtin would take a matrix of small floats for one of integers. So it
  /// gets a matrix of halves with the same values.
  std::optional<Value *> readMatrixProduct(Site &At, const Step &S) const {
    ArrayRef<Id> Matrices = S.Ops.take_front(3);
    if (none_of(Matrices,
                [&](Id I) { return isSmallFloat(findFormatOfValue(I)); }))
      return std::nullopt;
    Operation O{S.Code, S.Ty, {}};
    for (Id I : Matrices) {
      Value *V = At.value(I);
      if (!At.checkOperand(V->getType()->isTargetExtTy(), I,
                           "a cooperative matrix") ||
          !At.checkResult(S.Ty->isTargetExtTy(), S.Ty, "a cooperative matrix"))
        return nullptr;
      const NumberFormat *Format = findFormatOfValue(I);
      O.Args.push_back(isSmallFloat(Format) ? widenToHalf(At, V, *Format) : V);
    }
    if (S.Ops.size() > Matrices.size())
      O.Args.push_back(At.builder().getInt32(S[3]));
    return At.builtins().spell(O);
  }

  /// Whether an overflow gives the largest finite value.
  bool clamps(const Step &S) const {
    bool ByOpcode = hasTrait(S.Code, Trait::Clamps);
    bool ByDecoration =
        context()
            .annotations()
            .find(S.Result,
                  Decoration::SaturatedToLargestFloat8NormalConversionEXT)
            .has_value();
    if (ByOpcode && ByDecoration)
      context().diagnostics().error(
          ErrorKind::InvalidInstruction,
          "Op" + spell(S.Code) +
              " clamps already, so it cannot be decorated with "
              "SaturatedToLargestFloat8NormalConversionEXT");
    return ByOpcode || ByDecoration;
  }

  /// The builtins take integers as signed, and round in the default way.
  static bool hasBuiltin(const Step &S, const NumberFormat *From,
                         const NumberFormat *To, Modifiers Mods) {
    if (!From || !To || std::min(From->Width, To->Width) == 16 ||
        S.Code == Op::ConvertUToF || S.Code == Op::ConvertFToU ||
        Mods.Saturated)
      return false;
    auto Default = To->IsFloat ? FPRoundingMode::RTE : FPRoundingMode::RTZ;
    return Mods.Rounding.value_or(Default) == Default;
  }

  std::optional<Value *> readConversion(Site &At, const Step &S) const {
    const NumberFormat *From = findFormatOfValue(S[0]),
                       *To = findFormat(S.TypeId);
    Modifiers Mods = modifiersOf(context().annotations(), S.Result);
    bool IsNamed = hasBuiltin(S, From, To, Mods);
    if (!IsNamed && !isSmallFloat(From) && !isSmallFloat(To))
      return std::nullopt;
    bool Clamps = clamps(S);
    bool IsStochastic = hasTrait(S.Code, Trait::RoundsStochastically);
    SmallVector<Value *, 8> Values = readArguments(At, S.Ops);
    if (!At.checkResult(S.Ty->isSized(), S.Ty, "a value with a size") ||
        At.failed())
      return nullptr;
    if (IsNamed) {
      OperandList Args;
      for (auto [V, I] : zip(Values, S.Ops))
        Args.push_back({V, {ids().typeWithPointee(ids().typeIdOf(I))}});
      return callConversion(At, {*From, *To, Clamps, IsStochastic}, S.Ty, Args);
    }
    if (IsStochastic)
      return context().fail("stochastic rounding to a float of 8 or 4 bits "
                            "needs a source of 16 bits, and no other rounding",
                            "convert the source to half or bfloat first");

    Value *V =
        isSmallFloat(From) ? widenToHalf(At, Values[0], *From) : Values[0];
    if (isSmallFloat(To))
      return narrow(At, S, V, *To, Mods, Clamps);
    // Every other float holds a small one's value, so nothing is rounded.
    if (S.Code == Op::FConvert || S.Code == Op::ClampConvertFToFINTEL)
      return V->getType() == S.Ty ? V
                                  : convertValue(At, Op::FConvert, V, S.Ty, {});
    Mods.Saturated |= Clamps;
    Op Code = S.Code == Op::ClampConvertFToSINTEL ? Op::ConvertFToS : S.Code;
    return convertValue(At, Code, V, S.Ty, Mods);
  }

  static Value *narrow(Site &At, const Step &S, Value *V,
                       const NumberFormat &To, Modifiers Mods, bool Clamps) {
    // Going by way of half would round twice.
    if (S.Ty->isTargetExtTy())
      return At.context().fail(
          "a cooperative matrix can be converted to floats of 8 or 4 bits only "
          "from floats of 16 bits or fewer, rounding to the nearest",
          "convert it to half first, or convert its elements one by one");
    Type *From = V->getType();
    bool FromInteger = S.Code == Op::ConvertSToF || S.Code == Op::ConvertUToF;
    if (!At.checkOperand((FromInteger ? From->isIntOrIntVectorTy()
                                      : From->isFPOrFPVectorTy()) &&
                             vectorLength(From) == vectorLength(S.Ty),
                         S[0],
                         FromInteger ? "an integer for each lane of the result"
                                     : "a float for each lane of the result"))
      return nullptr;
    IRBuilderBase &IR = At.builder();
    StringRef Format = To.Encoding == FPEncoding::Float8E4M3EXT ? "Float8E4M3FN"
                       : To.Encoding == FPEncoding::Float8E5M2EXT
                           ? "Float8E5M2"
                           : "Float4E2M1FN";
    Word Mode = Word(Mods.Rounding.value_or(FPRoundingMode::RTE));
    if (Mode >= std::size(RoundingModes))
      return At.fail("there is no rounding mode " + Twine(Mode));
    return narrowToSmallFloat(
        IR, widenExactly(IR, V, S.Code == Op::ConvertSToF),
        *findSmallFloatFormat(Format), RoundingModes[Mode], Clamps);
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createSmallFloatsReader(IdTable &Ids) {
  return std::make_unique<SmallFloatsReader>(Ids);
}

} // namespace spirv
