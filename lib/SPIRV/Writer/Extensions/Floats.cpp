// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Conversions of 8- and 4-bit numbers, and SPV_INTEL_fp_max_error.

#include "Builtins/BuiltinBuilder.h"
#include "Mapping/Instructions.h"
#include "Mapping/Vendors.h"
#include "Writer/Extensions/Extensions.h"

#include "llvm/IR/Module.h"

namespace spirv {

static const NumberFormat *takeFormat(StringRef &Name, bool Intel) {
  const NumberFormat *Found = nullptr;
  for (const NumberFormat &F : NumberFormats)
    if (Name.starts_with(F.Name) && (!Found || Intel))
      Found = &F;
  Name = Name.drop_front(Found ? Found->Name.size() : 0);
  return Found;
}

/// The type that has the shape of \p Shape, and numbers of format \p F.
static Id shapedLike(Writer &W, Type *Shape, const NumberFormat &F) {
  Operands Ops{F.Width};
  if (F.Encoding)
    Ops.push_back(Word(*F.Encoding));
  Id Scalar = F.IsFloat ? W.Out.type(Op::TypeFloat, Ops)
                        : W.type(Type::getIntNTy(Shape->getContext(), F.Width));
  if (Shape->isVectorTy())
    return W.Out.type(Op::TypeVector, {Scalar, vectorLength(Shape)});
  if (!Shape->isTargetExtTy())
    return Scalar;
  Ops = Operands(W.Out.declaration(W.type(Shape)).from(1));
  Ops[0] = Scalar;
  requireForMatrix(W, Scalar);
  return W.Out.type(Op::TypeCooperativeMatrixKHR, Ops);
}

/// `[Clamp]{Convert,StochasticRound}<From>To<To>{EXT,INTEL}`. Four-bit numbers
/// may come packed in wider integers.
Typed smallFloatConversion(Writer &W, const CallInst &Call) {
  StringRef Name = baseName(Call.getCalledFunction()->getName())
                       .drop_front(ConversionPrefix.size());
  // Two extensions have a 4-bit float, each with its own encoding.
  bool Intel = Name.ends_with("INTEL") &&
               (W.Features.allows(FPEncoding::Float4E2M1INTEL) ||
                !W.Features.allows(FPEncoding::Float4E2M1EXT));
  bool Clamps = Name.consume_front("Clamp");
  bool Stochastic = Name.consume_front("StochasticRound");
  const NumberFormat *From = Stochastic || Name.consume_front("Convert")
                                 ? takeFormat(Name, Intel)
                                 : nullptr;
  const NumberFormat *To =
      Name.consume_front("To") ? takeFormat(Name, Intel) : nullptr;
  Type *Shape =
      From && To && Call.arg_size() > Stochastic
          ? (From->Width < To->Width ? Call.getType()
                                     : Call.getArgOperand(0)->getType())
          : nullptr;
  auto Holds = [&](Type *Ty, const NumberFormat &F) {
    if (Shape->isTargetExtTy())
      return opaqueOpcode(Ty) == Op::TypeCooperativeMatrixKHR;
    return Ty->getPrimitiveSizeInBits().getKnownMinValue() ==
           F.Width * std::max(vectorLength(Shape), 1U);
  };
  if (!Shape || !Holds(Call.getArgOperand(0)->getType(), *From) ||
      !Holds(Call.getType(), *To)) {
    W.Diags.error(ErrorKind::InvalidInstruction,
                  "the conversion is unknown, or does not fit its types");
    return {};
  }

  Op Code = !From->IsFloat ? Op::ConvertSToF
            : To->IsFloat  ? Op::FConvert
                           : Op::ConvertFToS;
  if (Stochastic)
    Code = To->IsFloat ? Op::StochasticRoundFToFINTEL
                       : Op::ClampStochasticRoundFToSINTEL;
  else if (Clamps && !To->IsFloat)
    Code = Op::ClampConvertFToSINTEL;
  auto As = [&](Typed V, Id Type) {
    return V.Type == Type ? V : W.typed(Op::Bitcast, Type, {V.Value});
  };
  Typed Given = W.value(Call.getArgOperand(0));
  if (W.Diags.failed())
    return {};
  size_t RefusedBefore = W.Features.numRefused();
  Operands Ops{As(Given, shapedLike(W, Shape, *From)).Value};
  for (const Value *Arg : drop_begin(Call.args()))
    Ops.push_back(
        Arg->getType()->isPointerTy()
            ? W.pointerTo(Arg, W.type(Call.getArgOperand(1)->getType()))
            : W.id(Arg));
  Typed Result = W.typed(Code, shapedLike(W, Shape, *To), Ops);
  if (Clamps && To->IsFloat)
    W.Out.decorate(Result.Value,
                   Decoration::SaturatedToLargestFloat8NormalConversionEXT);
  if (W.Features.numRefused() > RefusedBefore) {
    W.Features.explain(
        Extension::SPV_EXT_float8,
        "One of the following extensions: SPV_EXT_float8, SPV_INTEL_float4, "
        "SPV_INTEL_int4 should be enabled to process conversion builtins\n" +
            StringRef(printed(*Call.getCalledFunction())).trim());
  }
  return As(Result, W.type(Call.getType()));
}

static void maxError(Writer &W, Id Result, float Ulps) {
  W.Out.decorate(Result, Decoration::FPMaxErrorDecorationINTEL,
                 {bit_cast<Word>(Ulps)});
}

/// `llvm.fpbuiltin.<name>`: an operator or a function, to a stated accuracy.
Typed floatBuiltin(Writer &W, const CallInst &Call) {
  StringRef Name = Call.getCalledFunction()
                       ->getName()
                       .split("fpbuiltin.")
                       .second.split('.')
                       .first;
  Operands Ops;
  Typed Result;
  // sincos gives both of its results through pointers.
  bool Stores = Name == "sincos" && Call.arg_size() == 3;
  Result.Type =
      W.type(Stores ? Call.getArgOperand(0)->getType() : Call.getType());
  for (const Value *Arg : Call.args())
    Ops.push_back(Arg->getType()->isPointerTy() ? W.pointerTo(Arg, Result.Type)
                                                : W.id(Arg));
  Id Sine = Stores ? Ops[1] : 0;
  if (Stores)
    Ops.erase(Ops.begin() + 1);
  for (const OperatorRow &Row : BinaryOperators)
    if (Name == Instruction::getOpcodeName(Row.Opcode) && Ops.size() == 2)
      Result.Value = W.emit(Row.Code, Result.Type, Ops);
  if (const Entry *E = findEntry(Kind::OpenCLStd, Name);
      E && E->operands().size() == Ops.size())
    Result.Value = W.extended(OpenCLStd(E->Value), Result.Type, Ops);
  if (!Result.Value)
    W.Diags.error(ErrorKind::InvalidFunctionCall,
                  Call.getCalledFunction()->getName());
  double Ulps;
  if (!Call.getFnAttr(MaxErrorAttribute).getValueAsString().getAsDouble(Ulps))
    maxError(W, Result.Value, float(Ulps));
  return Stores ? W.typed(Op::Store, 0, {Sine, Result.Value}) : Result;
}

void decorateMaxError(Writer &W, const Instruction &I, Id Result) {
  const MDNode *Accuracy = I.getMetadata(LLVMContext::MD_fpmath);
  if (Accuracy && W.Features.allows(Decoration::FPMaxErrorDecorationINTEL))
    maxError(W, Result,
             mdconst::extract<ConstantFP>(Accuracy->getOperand(0))
                 ->getValue()
                 .convertToFloat());
}

} // namespace spirv
