// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// LLVM's annotations, as decorations and as FPGA registers. One that is not
// understood, or whose extension is not allowed, is kept whole as UserSemantic.

#include "Extensions/FpgaMemory/Tables.h"
#include "Writer/FunctionValues.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace spirv::writer {
namespace {

class FpgaMemoryWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    Wants.at(Moment::Intrinsic, Intrinsic::annotation,
             Intrinsic::ptr_annotation, Intrinsic::var_annotation);
    Wants.at(Moment::EndOfModule);
  }

  /// An annotation gives back what it is on.
  std::optional<Typed> writeCall(FunctionValues &Values,
                                 const CallInst &Call) override {
    std::string Text =
        textOf(Call.getArgOperand(TextAt), Call.arg_size() > ArgumentsAt
                                               ? Call.getArgOperand(ArgumentsAt)
                                               : nullptr);
    const Value *Object = Call.getArgOperand(0);
    Typed Result = Values.value(Object);
    if (Call.getType()->isPointerTy()) {
      Result.Type = Values.inferredType(&Call);
      Result.Value = Values.idAs(Object, Result.Type);
    }
    if (Text == FPGARegister)
      return Features.allows(Op::FPGARegINTEL)
                 ? Values.emitTyped(Op::FPGARegINTEL, Result.Type,
                                    {Result.Value})
                 : Result;
    Object = skipAnnotations(Object);
    if (Object->getType()->isPointerTy() && !isa<ConstantData>(Object))
      annotate(Values.id(Object), Text);
    return Result;
  }

  /// The annotations of globals are in one list.
  void finishModule(Declarations &Decls) override {
    const GlobalVariable *List = M.getNamedGlobal("llvm.global.annotations");
    if (!List || !List->hasInitializer())
      return;
    for (const Value *Item : List->getInitializer()->operand_values()) {
      const auto *Fields = dyn_cast<ConstantStruct>(Item);
      if (!Fields || Fields->getNumOperands() <= TextAt)
        continue;
      const auto *G =
          dyn_cast<GlobalObject>(Fields->getOperand(0)->stripPointerCasts());
      if (Id Target = G ? Decls.idIfWritten(*G) : 0)
        annotate(Target, textOf(Fields->getOperand(TextAt),
                                Fields->getAggregateElement(ArgumentsAt)));
    }
  }

private:
  /// A call and an entry of the list are both an object, a text, a file, a line
  /// and a struct of arguments.
  static constexpr unsigned TextAt = 1, ArgumentsAt = 4;

  /// "name: 30, 60", if the annotation has integers for arguments.
  static std::string textOf(const Value *Name, const Value *Arguments) {
    StringRef Text;
    getConstantStringInfo(Name->stripPointerCasts(), Text);
    const auto *G =
        Arguments ? dyn_cast<GlobalVariable>(Arguments->stripPointerCasts())
                  : nullptr;
    SmallVector<std::string> Numbers;
    if (G && G->hasInitializer() && G->getValueType()->isStructTy())
      for (unsigned I = 0; I < G->getValueType()->getStructNumElements(); ++I)
        if (const auto *Number = dyn_cast_or_null<ConstantInt>(
                G->getInitializer()->getAggregateElement(I)))
          Numbers.push_back(
              toString(Number->getValue(), 10, Number->getBitWidth() > 1));
    return Numbers.empty() ? Text.str()
                           : (Text + ": " + join(Numbers, ", ")).str();
  }

  /// A chain of annotations is all on the pointer that it starts from.
  static const Value *skipAnnotations(const Value *V) {
    auto IsLink = [](const Value *Link) {
      const auto *Call = dyn_cast<IntrinsicInst>(Link);
      return Call ? Call->getIntrinsicID() == Intrinsic::ptr_annotation
                  : isa<BitCastInst>(Link);
    };
    while (IsLink(V))
      V = cast<Instruction>(V)->getOperand(0);
    return V;
  }

  void annotate(Id Target, StringRef Text) {
    SmallVector<DecorationWords, 2> Found = parseAnnotation(Text);
    bool Understood = !Found.empty();
    for (const auto &[Kind, Words] : Found) {
      if (Features.prefer(Kind))
        Out.decorate(Target, Kind, Words);
      else
        Understood = false;
    }
    if (!Understood && !Text.empty())
      Out.hint(Target, Decoration::UserSemantic, encodeString(Text));
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createFpgaMemoryWriter(const Context &C) {
  return std::make_unique<FpgaMemoryWriter>(C);
}

} // namespace spirv::writer
