// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Floats of 8 and 4 bits. LLVM has no types for them, so they are integers, and
// each conversion is a call whose name says what the bits mean.

#include "Builtins/BuiltinBuilder.h"
#include "Extensions/SmallFloats/Tables.h"
#include "Reader/Operations/Operations.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv {
namespace {

bool isSmallFloat(Inst Type) {
  return Type.op() == Op::TypeFloat && Type.size() > 2 &&
         (Type[1] == 8 || Type[1] == 4) && findEntry(FPEncoding(Type[2]));
}

class SmallFloatsReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.decorations(Decoration::SaturatedToLargestFloat8NormalConversionEXT);
    bool HasSmallNumbers = any_of(context().index().declarations(), [](Inst I) {
      return isSmallFloat(I) || (I.op() == Op::TypeInt && I[1] == 4);
    });
    if (!HasSmallNumbers)
      return;
    W.opcodes({Op::TypeFloat, Op::FConvert, Op::ConvertSToF, Op::ConvertFToS});
    W.opcodesIf([](const Entry &E) {
      return E.has(Trait::Clamps) || E.has(Trait::RoundsStochastically);
    });
  }

  Type *readType(const Step &S) override {
    if (!isSmallFloat(context().input().definition(S.Result)))
      return nullptr;
    return IntegerType::get(context().llvm(), S[0]);
  }

  std::optional<Value *> readInstruction(Site &At, const Step &S) override {
    const NumberFormat *From = findFormat(ids().typeIdOf(S[0])),
                       *To = findFormat(S.TypeId);
    if (S.Code == Op::TypeFloat)
      return std::nullopt;
    if (!From || !To) {
      if ((From && From->isSmallFloat()) || (To && To->isSmallFloat()))
        return At.fail(
            "LLVM IR has no such conversion of a float of 8 or 4 bits");
      return std::nullopt;
    }
    if (std::min(From->Width, To->Width) == 16)
      return std::nullopt;
    return callConversion(At, S, *From, *To);
  }

private:
  /// The format of a type's numbers, if the front ends have a name for it.
  const NumberFormat *findFormat(Id TypeId) const {
    const ParsedModule &In = context().input();
    Inst Type = In.definition(TypeId);
    if (Type.op() == Op::TypeVector ||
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

  /// Calls
  /// `__builtin_spirv_[Clamp]{Convert,StochasticRound}<From>To<To><Vendor>`.
  Value *callConversion(Site &At, const Step &S, const NumberFormat &From,
                        const NumberFormat &To) const {
    bool Stochastic = hasTrait(S.Code, Trait::RoundsStochastically);
    bool Clamps = hasTrait(S.Code, Trait::Clamps);
    if (context().annotations().find(
            S.Result,
            Decoration::SaturatedToLargestFloat8NormalConversionEXT)) {
      if (Clamps)
        context().diagnostics().error(
            ErrorKind::InvalidInstruction,
            "Op" + spell(S.Code) +
                " clamps already, so it cannot be decorated with "
                "SaturatedToLargestFloat8NormalConversionEXT");
      Clamps = true;
    }
    auto IsIntels = [](const NumberFormat &F) {
      return !F.IsFloat || F.Encoding == FPEncoding::Float4E2M1INTEL;
    };
    bool Intel = Stochastic || Clamps || IsIntels(From) || IsIntels(To);

    OperandList Args;
    append_range(Args, readArguments(At, S.Ops));
    if (!At.check(S.Ty->isSized()) || At.failed())
      return nullptr;
    SmallVector<ParamType, 3> Params;
    for (Id Operand : S.Ops)
      Params.push_back({ids().typeWithPointee(ids().typeIdOf(Operand))});
    SmallString<64> Symbol;
    mangle(Symbol,
           (ConversionPrefix + (Clamps ? "Clamp" : "") +
            (Stochastic ? "StochasticRound" : "Convert") + From.Name + "To" +
            To.Name + (Intel ? "INTEL" : "EXT"))
               .str(),
           Params, Dialect::Friendly);
    return At.builtins().call(S.Code, Symbol, S.Ty, Args);
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createSmallFloatsReader(IdTable &Ids) {
  return std::make_unique<SmallFloatsReader>(Ids);
}

} // namespace spirv
