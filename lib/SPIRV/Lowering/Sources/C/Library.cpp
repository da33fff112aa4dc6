// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The functions of C's library that a device has. Those of libm are in the
// table in Math.cpp.

#include "Lowering/Sources/C/Format.h"
#include "Lowering/Sources/Expansions.h"

#include "llvm/Analysis/ValueTracking.h"

namespace spirv::sources {

/// (format, ...). The call stays unless its format has what only C knows.
static Value *printFormatted(SourceCall &S) {
  StringRef Format;
  if (!getConstantStringInfo(S.Args[0], Format) || !Format.contains('%'))
    return nullptr;
  ArrayRef<Value *> Rest = ArrayRef(S.Args).drop_front();
  return emitPrintf(S, S.Args[0], [&](Type *) {
    Value *Next = Rest.empty() ? nullptr : Rest.front();
    Rest = Rest.drop_front(Next != nullptr);
    return Next;
  });
}

static Value *printOne(SourceCall &S, StringRef Format) {
  Value *Text = &addVariable(
      S.C.M, ConstantDataArray::getString(S.IR.getContext(), Format),
      /*IsConstant=*/true, ConstantSpace, "format");
  return S.callBuiltin(CL::printf, S.Ty, {Text, S.Args[0]});
}

/// The optimiser makes these two of a simple printf, whose result is unused.
static Value *printLine(SourceCall &S) {
  StringRef Text;
  return getConstantStringInfo(S.Args[0], Text) ? printOne(S, "%s\n") : nullptr;
}
static Value *printCharacter(SourceCall &S) {
  printOne(S, "%c");
  return S.IR.CreateAnd(S.Args[0], UINT8_MAX);
}

// clang-format off
constexpr CallRow Functions[] = {
  {"abs labs llabs",  "n(n)", absolute},
  {"ffs ffsl ffsll",  "i(n)", findFirstSet},
  {"puts",            "i(p)", printLine},
  {"putchar",         "i(i)", printCharacter},
};
// clang-format on

static Expansion findFunction(StringRef Name, FunctionType *Ty) {
  if (Name == "printf" && Ty->getNumParams() &&
      Ty->getReturnType()->isIntegerTy(32))
    return printFormatted;
  if (Expansion Found = findExpansion(Functions, Name, Ty))
    return Found;
  return findMathByCName(MathLibrary::Libm, Name, Ty);
}

constexpr Source CLibrary{"", findFunction};

} // namespace spirv::sources
