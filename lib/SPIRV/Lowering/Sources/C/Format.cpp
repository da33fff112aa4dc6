// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Rewrites a format for OpenCL's printf, which has no `*` for a width or a
// precision, and only `l` for an integer of 64 bits.
//
//   printf("%*d %zu", 4, x, size)     =>     printf("%4d %lu", x, size)

#include "Lowering/Sources/C/Format.h"
#include "IR/ValueFollower.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"

namespace spirv::sources {

/// Unoptimised code keeps even a constant in a variable.
static Value *lookThroughVariable(Value *V) {
  auto *Load = dyn_cast<LoadInst>(V);
  StoreInst *Only = Load ? findOnlyStore(*Load) : nullptr;
  return Only && isa<Constant>(Only->getValueOperand())
             ? Only->getValueOperand()
             : V;
}

namespace {

class FormatRewriter {
public:
  FormatRewriter(SourceCall &S, NextArgument Next)
      : S(S), IR(S.IR), Next(Next) {}

  /// Gives OpenCL's format, and adds the arguments that it takes to Args.
  std::string rewrite(StringRef Format) {
    Rest = Format;
    while (!Rest.empty() && !S.C.Diags.failed()) {
      Text += take([](char Ch) { return Ch != '%'; });
      if (Rest.consume_front("%%"))
        Text += "%%";
      else if (Rest.consume_front("%"))
        rewriteConversion();
    }
    return Text;
  }

  OperandList Args;

private:
  StringRef take(function_ref<bool(char)> IsWanted) {
    StringRef Taken = Rest.take_while(IsWanted);
    Rest = Rest.drop_front(Taken.size());
    return Taken;
  }
  StringRef takeAnyOf(StringRef Letters) {
    return take([&](char Ch) { return Letters.contains(Ch); });
  }

  /// A width or a precision, in digits. It has a sign if a `*` gives one.
  std::string takeNumber() {
    if (!Rest.consume_front("*"))
      return take(isDigit).str();
    Value *Given = Next(IR.getInt32Ty());
    if (auto *Number =
            Given ? dyn_cast<ConstantInt>(lookThroughVariable(Given)) : nullptr)
      return toString(Number->getValue(), 10, /*Signed=*/true);
    S.refuse("OpenCL's printf has no '*', and this width or precision is not a "
             "constant",
             "write the number in the format");
    return "";
  }

  void rewriteConversion() {
    Text += '%';
    Text += takeAnyOf("-+ #0");
    // A negative width is the flag `-`, and a negative precision is none.
    Text += takeNumber();
    if (Rest.consume_front("."))
      if (std::string Precision = takeNumber();
          !StringRef(Precision).starts_with("-"))
        Text += "." + Precision;
    // OpenCL's own conversions of vectors stay as they are.
    StringRef Vector = takeAnyOf("v0123456789");
    StringRef Length = takeAnyOf("hljzt");
    StringRef Letter = Rest.take_front();
    Rest = Rest.substr(1);
    Type *Promoted = findPromotedType(Length, Letter);
    if (!Promoted) {
      S.refuse("OpenCL's printf has no conversion '%" + Length + Letter + "'",
               "print a number, a character, a pointer or a literal string");
      return;
    }
    Value *Arg = Next(Promoted);
    if (Arg)
      Args.push_back(Arg);
    if (Arg && Vector.empty() && !Length.starts_with("h"))
      Length = Arg->getType()->isIntegerTy(64) ? "l" : "";
    Text += (Vector + Length + Letter).str();
  }

  Type *findPromotedType(StringRef Length, StringRef Letter) const {
    if (Letter.empty())
      return nullptr;
    bool IsLong = !Length.empty() && !Length.starts_with("h");
    if (StringRef("diouxX").contains(Letter))
      return IR.getIntNTy(IsLong ? 64 : 32);
    if (StringRef("fFeEgGaA").contains(Letter))
      return IR.getDoubleTy();
    if (IsLong)
      return nullptr;
    if (Letter == "c")
      return IR.getInt32Ty();
    return Letter == "s" || Letter == "p" ? IR.getPtrTy() : nullptr;
  }

  SourceCall &S;
  IRBuilderBase &IR;
  NextArgument Next;
  StringRef Rest;
  std::string Text;
};

} // namespace

/// Whether \p Format is a choice among strings that have no conversion, as the
/// optimiser makes of two calls in the arms of a branch.
static bool isChoiceOfPlainText(Value *Format) {
  SmallVector<const Value *> Choices;
  getUnderlyingObjects(Format, Choices);
  return all_of(Choices, [](const Value *Choice) {
    StringRef Text;
    return getConstantStringInfo(Choice, Text) && !Text.contains('%');
  });
}

Value *emitPrintf(SourceCall &S, Value *Format, NextArgument Next) {
  FormatRewriter Rewriter(S, Next);
  StringRef Old;
  if (getConstantStringInfo(lookThroughVariable(Format), Old)) {
    if (std::string New = Rewriter.rewrite(Old); New != Old)
      Format = &addVariable(
          S.C.M, ConstantDataArray::getString(S.IR.getContext(), New),
          /*IsConstant=*/true, ConstantSpace, "format");
  } else if (!isChoiceOfPlainText(Format)) {
    S.refuse("OpenCL's printf takes only a literal format",
             "call it once for each format");
  }
  if (S.C.Diags.failed())
    return nullptr;
  Rewriter.Args.insert(Rewriter.Args.begin(), Format);
  return S.callBuiltin(CL::printf, S.IR.getInt32Ty(), Rewriter.Args);
}

} // namespace spirv::sources
