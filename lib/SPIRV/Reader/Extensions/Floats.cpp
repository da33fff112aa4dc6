// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Numbers that LLVM has no type for, as calls on integers.

#include "Mapping/Vendors.h"
#include "Reader/Extensions/Extensions.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv {

static const NumberFormat *formatOf(Reader &R, Id TypeId) {
  Inst Type = R.In.definition(TypeId);
  if (Type.op() == Op::TypeVector || Type.op() == Op::TypeCooperativeMatrixKHR)
    Type = R.In.definition(Type[1]);
  for (const NumberFormat &F : NumberFormats)
    if (Type.op() == (F.IsFloat ? Op::TypeFloat : Op::TypeInt) &&
        Type[1] == F.Width &&
        (!F.IsFloat ||
         (F.Encoding ? Type.size() > 2 && Type[2] == Word(*F.Encoding)
                     : Type.size() == 2)))
      return &F;
  return nullptr;
}

Value *smallFloatConversion(Reader &R, const Step &S) {
  bool Stochastic = S.Code == Op::StochasticRoundFToFINTEL ||
                    S.Code == Op::ClampStochasticRoundFToFINTEL ||
                    S.Code == Op::ClampStochasticRoundFToSINTEL;
  bool Clamps = findEntry(S.Code)->name().starts_with("Clamp");
  if (!Stochastic && !Clamps && S.Code != Op::FConvert &&
      S.Code != Op::ConvertSToF && S.Code != Op::ConvertFToS)
    return nullptr;
  const NumberFormat *From = formatOf(R, R.typeIdOf(S[0])),
                     *To = formatOf(R, S.TypeId);
  if (!From || !To) {
    if ((From && From->isSmallFloat()) || (To && To->isSmallFloat()))
      R.fail("LLVM IR has no such conversion of a float of 8 or 4 bits");
    return nullptr;
  }
  if (std::min(From->Width, To->Width) == 16)
    return nullptr;
  if (R.Notes.find(S.Result,
                   Decoration::SaturatedToLargestFloat8NormalConversionEXT)) {
    if (Clamps)
      R.Diags.error(
          ErrorKind::InvalidInstruction,
          "SaturatedToLargestFloat8NormalConversionEXT is not valid on "
          "OpClampConvertFToFINTEL or OpClampStochasticRoundFToFINTEL.");
    Clamps = true;
  }
  bool Intel =
      Stochastic || Clamps ||
      any_of(ArrayRef({From, To}), [](const NumberFormat *F) {
        return !F->IsFloat || F->Encoding == FPEncoding::Float4E2M1INTEL;
      });
  SmallVector<ParamType, 3> Params;
  OperandList Args;
  for (Id Operand : S.Ops) {
    Args.push_back(R.value(Operand));
    Params.push_back({R.typeWithPointee(R.typeIdOf(Operand))});
  }
  if (R.Diags.failed())
    return nullptr;
  SmallString<64> Symbol;
  mangle(Symbol,
         (ConversionPrefix + (Clamps ? "Clamp" : "") +
          (Stochastic ? "StochasticRound" : "Convert") + From->Name + "To" +
          To->Name + (Intel ? "INTEL" : "EXT"))
             .str(),
         Params, Dialect::Friendly);
  return R.Builtins.call(S.Code, Symbol, S.Ty, Args);
}

/// `intel_arbitrary_{fixed,float}_<name>.<result>.<operands>`. A result of more
/// than 64 bits comes back through a pointer.
Value *arbitraryPrecision(Reader &R, const Step &S) {
  const Entry &E = *findEntry(S.Code);
  StringRef Name = E.name();
  bool IsFixed = Name.consume_front("Fixed");
  if (!IsFixed && !Name.consume_front("ArbitraryFloat"))
    return nullptr;
  Name.consume_back("INTEL");
  std::string Symbol =
      IsFixed ? "intel_arbitrary_fixed_" : "intel_arbitrary_float_";
  Symbol += Name.starts_with("Cast") ? convertToSnakeFromCamelCase(Name)
                                     : Name.lower();
  auto AddWidth = [&](Type *Ty) {
    if (R.check(Ty->isIntegerTy()))
      Symbol += ".i" + utostr(Ty->getIntegerBitWidth());
  };
  AddWidth(S.Ty);
  // These have a sign for their first or second literal.
  size_t SignAt = IsFixed                                             ? 1
                  : Name.starts_with("Cast") && Name.ends_with("Int") ? 2
                  : Name == "PowN"                                    ? 3
                                                                      : 0;
  OperandList Args;
  for (auto [I, Spec] : enumerate(E.operands())) {
    if (categoryOf(Spec.K) == Category::Id)
      AddWidth(Args.emplace_back(R.value(S[I])).type());
    else
      Args.push_back(I == SignAt ? R.IR->getInt1(S[I]) : R.IR->getInt32(S[I]));
  }
  if (R.Diags.failed())
    return nullptr;
  bool ByPointer = S.Ty->getIntegerBitWidth() > 64;
  if (ByPointer)
    Args.insert(Args.begin(), R.Builtins.generic(R.Builtins.temporary(S.Ty)));
  CallInst *Call = R.Builtins.call(S.Code, Symbol,
                                   ByPointer ? R.IR->getVoidTy() : S.Ty, Args);
  Call->setCallingConv(CallingConv::C);
  Call->getCalledFunction()->setCallingConv(CallingConv::C);
  if (!ByPointer)
    return Call;
  Attribute StructRet = Attribute::getWithStructRetType(R.Ctx, S.Ty);
  Call->addParamAttr(0, StructRet);
  Call->getCalledFunction()->addParamAttr(0, StructRet);
  return R.IR->CreateLoad(S.Ty, Args[0].V);
}

} // namespace spirv
