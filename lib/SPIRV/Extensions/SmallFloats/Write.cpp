// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Conversions of 8- and 4-bit numbers. LLVM has no such floats, so a front end
// holds them in integers and names the formats in the function that it calls:
// `__builtin_spirv_[Clamp]{Convert,StochasticRound}<From>To<To>{EXT,INTEL}`.

#include "Extensions/SmallFloats/Tables.h"
#include "Writer/FunctionValues.h"

#include "llvm/IR/Instructions.h"

namespace spirv::writer {
namespace {

class SmallFloatsWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override { Wants.at(Moment::Callee); }

  bool claimsCallee(const Function &F) const override {
    return baseName(F.getName()).starts_with(ConversionPrefix);
  }

  std::optional<Typed> writeCall(FunctionValues &Values,
                                 const CallInst &Call) override {
    Conversion C = decode(Call.getCalledFunction()->getName());
    Type *Shape = findShape(C, Call);
    if (!Shape) {
      Diags.error(ErrorKind::InvalidInstruction,
                  "the conversion is unknown, or does not fit its types");
      return Typed();
    }
    TypeTable &Types = Values.types();
    Typed Given = Values.value(Call.getArgOperand(0));
    if (Diags.failed())
      return Typed();
    Operands Ops{Values.castTo(Given, shapeLike(Types, Shape, *C.From))};
    // A seed, and a place for the next one.
    for (const Value *Arg : drop_begin(Call.args()))
      Ops.push_back(Arg->getType()->isPointerTy()
                        ? Values.pointerTo(
                              Arg, Types.of(Call.getArgOperand(1)->getType()))
                        : Values.id(Arg));
    Typed Result =
        Values.emitTyped(opcodeOf(C), shapeLike(Types, Shape, *C.To), Ops);
    if (C.Clamps && C.To->IsFloat)
      Out.decorate(Result.Value,
                   Decoration::SaturatedToLargestFloat8NormalConversionEXT);
    Id Type = Types.of(Call.getType());
    return Typed{Values.castTo(Result, Type), Type};
  }

private:
  /// A format is null if the name does not give one.
  struct Conversion {
    const NumberFormat *From = nullptr, *To = nullptr;
    bool Clamps = false, IsStochastic = false;
  };

  static const NumberFormat *takeFormat(StringRef &Name, bool TakeLater) {
    const NumberFormat *Found = nullptr;
    for (const NumberFormat &F : NumberFormats)
      if (Name.starts_with(F.Name) && (!Found || TakeLater))
        Found = &F;
    Name = Name.drop_front(Found ? Found->Name.size() : 0);
    return Found;
  }

  Conversion decode(StringRef Symbol) const {
    StringRef Name = baseName(Symbol).drop_front(ConversionPrefix.size());
    // Two extensions have a 4-bit float, each with its own encoding.
    bool IsIntel = Name.ends_with("INTEL") &&
                   (Features.allows(FPEncoding::Float4E2M1INTEL) ||
                    !Features.allows(FPEncoding::Float4E2M1EXT));
    Conversion C;
    C.Clamps = Name.consume_front("Clamp");
    C.IsStochastic = Name.consume_front("StochasticRound");
    if (C.IsStochastic || Name.consume_front("Convert"))
      C.From = takeFormat(Name, IsIntel);
    if (Name.consume_front("To"))
      C.To = takeFormat(Name, IsIntel);
    return C;
  }

  /// The type that says how many numbers are converted, or null if the call
  /// does not fit. It is the wider side's, since 4-bit numbers may come packed.
  static Type *findShape(const Conversion &C, const CallInst &Call) {
    if (!C.From || !C.To || Call.arg_size() <= C.IsStochastic)
      return nullptr;
    Type *Given = Call.getArgOperand(0)->getType();
    Type *Shape = C.From->Width < C.To->Width ? Call.getType() : Given;
    auto Holds = [&](Type *Ty, const NumberFormat &F) {
      if (Shape->isTargetExtTy())
        return opaqueOpcode(Ty) == Op::TypeCooperativeMatrixKHR;
      return Ty->getPrimitiveSizeInBits().getKnownMinValue() ==
             uint64_t(F.Width) * std::max(vectorLength(Shape), 1U);
    };
    return Holds(Given, *C.From) && Holds(Call.getType(), *C.To) ? Shape
                                                                 : nullptr;
  }

  static Op opcodeOf(const Conversion &C) {
    if (C.IsStochastic)
      return C.To->IsFloat ? Op::StochasticRoundFToFINTEL
                           : Op::ClampStochasticRoundFToSINTEL;
    if (!C.To->IsFloat)
      return C.Clamps ? Op::ClampConvertFToSINTEL : Op::ConvertFToS;
    return C.From->IsFloat ? Op::FConvert : Op::ConvertSToF;
  }

  /// The type that has the shape of \p Shape, and numbers of format \p F.
  Id shapeLike(TypeTable &Types, Type *Shape, const NumberFormat &F) {
    Operands Ops{F.Width};
    if (F.Encoding)
      Ops.push_back(Word(*F.Encoding));
    Id Scalar = F.IsFloat ? Types.declare(Op::TypeFloat, Ops)
                          : Types.of(Type::getIntNTy(M.getContext(), F.Width));
    if (Shape->isVectorTy())
      return Types.declare(Op::TypeVector, {Scalar, vectorLength(Shape)});
    if (!Shape->isTargetExtTy())
      return Scalar;
    Ops = Operands(Out.declaration(Types.of(Shape)).from(1));
    Ops[0] = Scalar;
    return Types.declare(Op::TypeCooperativeMatrixKHR, Ops);
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createSmallFloatsWriter(const Context &C) {
  return std::make_unique<SmallFloatsWriter>(C);
}

} // namespace spirv::writer
