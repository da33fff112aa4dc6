// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Fixed-point and floating-point arithmetic of any width, as the calls that the
// FPGA compilers know:
// `intel_arbitrary_{fixed,float}_<name>.<result>.<operands>`.

#include "Builtins/BuiltinBuilder.h"
#include "Reader/Operations/Site.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv {
namespace {

/// The function's name, without its types.
std::string nameFunction(const Entry &E) {
  bool IsFixed = E.has(Trait::FixedPoint);
  StringRef Name = E.name();
  Name.consume_front(IsFixed ? "Fixed" : "ArbitraryFloat");
  Name.consume_back("INTEL");
  return (IsFixed ? "intel_arbitrary_fixed_" : "intel_arbitrary_float_") +
         (Name.starts_with("Cast") ? convertToSnakeFromCamelCase(Name)
                                   : Name.lower());
}

/// Whether the literal at \p Index says that an integer is signed, and so is
/// passed as a bool.
bool isSignOperand(Op Code, size_t Index) {
  if (hasTrait(Code, Trait::FixedPoint))
    return Index == 1;
  if (Code == Op::ArbitraryFloatCastFromIntINTEL ||
      Code == Op::ArbitraryFloatCastToIntINTEL)
    return Index == 2;
  return Code == Op::ArbitraryFloatPowNINTEL && Index == 3;
}

/// A result of more than 64 bits comes back through a pointer.
Value *callFunction(Site &At, const Step &S, StringRef Symbol,
                    OperandList Args) {
  IRBuilderBase &IR = At.builder();
  BuiltinBuilder &Builtins = At.builtins();
  bool ByPointer = S.Ty->getIntegerBitWidth() > 64;
  if (ByPointer)
    Args.insert(Args.begin(), Builtins.generic(Builtins.temporary(S.Ty)));
  CallInst *Call =
      Builtins.call(S.Code, Symbol, ByPointer ? IR.getVoidTy() : S.Ty, Args);
  Call->setCallingConv(CallingConv::C);
  Call->getCalledFunction()->setCallingConv(CallingConv::C);
  if (!ByPointer)
    return Call;
  Attribute StructRet = Attribute::getWithStructRetType(IR.getContext(), S.Ty);
  Call->addParamAttr(0, StructRet);
  Call->getCalledFunction()->addParamAttr(0, StructRet);
  return IR.CreateLoad(S.Ty, Args[0].V);
}

class ArbitraryPrecisionReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.opcodesIf([](const Entry &E) {
      return E.has(Trait::FixedPoint) || E.has(Trait::ArbitraryFloat);
    });
  }

  std::optional<Value *> readInstruction(Site &At, const Step &S) override {
    const Entry &E = *findEntry(S.Code);
    IRBuilderBase &IR = At.builder();
    std::string Symbol = nameFunction(E);
    auto AddWidth = [&](Type *Ty) {
      Symbol += ".i" + utostr(Ty->getIntegerBitWidth());
    };
    if (!At.checkResult(S.Ty->isIntegerTy(), S.Ty, "an integer"))
      return nullptr;
    AddWidth(S.Ty);
    OperandList Args;
    for (auto [I, Spec] : enumerate(E.operands())) {
      if (categoryOf(Spec.K) == Category::Id)
        AddWidth(Args.emplace_back(At.integer(S[I])).type());
      else
        Args.push_back(isSignOperand(S.Code, I) ? IR.getInt1(S[I])
                                                : IR.getInt32(S[I]));
    }
    return At.failed() ? nullptr : callFunction(At, S, Symbol, Args);
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createArbitraryPrecisionReader(IdTable &Ids) {
  return std::make_unique<ArbitraryPrecisionReader>(Ids);
}

} // namespace spirv
