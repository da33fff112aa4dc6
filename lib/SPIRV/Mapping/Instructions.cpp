// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Fast-math flags, function controls and parameter attributes, in both
// directions.

#include "Mapping/Instructions.h"

#include "IR/LLVMVersion.h"

namespace spirv {
namespace {

struct FastMathRow {
  Word Bit;
  bool (FastMathFlags::*Get)() const;
  void (FastMathFlags::*Set)(bool);
};

using Flags = FastMathFlags;
constexpr FastMathRow FastMathRows[] = {
    {FPFastMathMode::NotNaN, &Flags::noNaNs, &Flags::setNoNaNs},
    {FPFastMathMode::NotInf, &Flags::noInfs, &Flags::setNoInfs},
    {FPFastMathMode::NSZ, &Flags::noSignedZeros, &Flags::setNoSignedZeros},
    {FPFastMathMode::AllowRecip, &Flags::allowReciprocal,
     &Flags::setAllowReciprocal},
    {FPFastMathMode::AllowContract, &Flags::allowContract,
     &Flags::setAllowContract},
    {FPFastMathMode::AllowReassoc, &Flags::allowReassoc,
     &Flags::setAllowReassoc},
};

struct FunctionHint {
  Attribute::AttrKind Attr;
  Word Bit;
};

constexpr FunctionHint FunctionHints[] = {
    {Attribute::AlwaysInline, FunctionControl::Inline},
    {Attribute::NoInline, FunctionControl::DontInline},
    {Attribute::OptimizeNone, FunctionControl::OptNoneEXT},
};

using Param = FunctionParameterAttribute;
struct ParameterRow {
  Attribute::AttrKind Attr;
  Param Spirv;
};

/// NoCapture, which LLVM versions spell differently, has no attribute here.
constexpr ParameterRow ParameterRows[] = {
    {Attribute::ZExt, Param::Zext},
    {Attribute::SExt, Param::Sext},
    {Attribute::ByVal, Param::ByVal},
    {Attribute::StructRet, Param::Sret},
    {Attribute::NoAlias, Param::NoAlias},
    {Attribute::None, Param::NoCapture},
    {Attribute::ReadOnly, Param::NoWrite},
    {Attribute::ReadNone, Param::NoReadWrite},
};

} // namespace

Word fastMathMode(FastMathFlags Flags) {
  if (Flags.isFast())
    return FPFastMathMode::Fast;
  if (Flags.none())
    return 0;
  Word Mode = 0;
  for (const FastMathRow &Row : FastMathRows)
    Mode |= (Flags.*Row.Get)() ? Row.Bit : 0;
  return Mode;
}

FastMathFlags fastMathFlags(Word Mode) {
  if (Mode & FPFastMathMode::Fast)
    return FastMathFlags::getFast();
  FastMathFlags Flags;
  for (const FastMathRow &Row : FastMathRows)
    (Flags.*Row.Set)(Mode & Row.Bit);
  return Flags;
}

Word functionControl(const Function &F) {
  Word Control = 0;
  for (const FunctionHint &Hint : FunctionHints)
    Control |= F.hasFnAttribute(Hint.Attr) ? Hint.Bit : 0;
  // Of a definition, a driver can see this for itself. Pure is not written,
  // because Khronos's older readers take it to mean what Const does.
  if (F.isDeclaration() && F.doesNotAccessMemory() && F.willReturn() &&
      F.doesNotThrow() && !F.isConvergent())
    Control |= FunctionControl::Const;
  return Control;
}

void addFunctionControl(AttrBuilder &Attrs, Word Control) {
  // LLVM needs noinline with optnone, and refuses it with alwaysinline.
  if (Control & FunctionControl::OptNoneEXT)
    Control |= FunctionControl::DontInline;
  if (Control & FunctionControl::DontInline)
    Control &= ~FunctionControl::Inline;
  for (const FunctionHint &Hint : FunctionHints)
    if (Control & Hint.Bit)
      Attrs.addAttribute(Hint.Attr);
  // Producers disagree on which of the two may read memory.
  if (Control & (FunctionControl::Pure | FunctionControl::Const))
    Attrs.addMemoryAttr(MemoryEffects::readOnly());
}

SmallVector<Param, 4> parameterAttributes(AttributeSet Set,
                                          bool HasNoReadWrite) {
  SmallVector<Param, 4> Found;
  // Most of clang's have only this.
  if (Set.getNumAttributes() == Set.hasAttribute(Attribute::NoUndef))
    return Found;
  for (const ParameterRow &Row : ParameterRows)
    if (Row.Spirv == Param::NoCapture ? isNoCapture(Set)
                                      : Set.hasAttribute(Row.Attr))
      // NoWrite cannot stand in for NoReadWrite: Mesa reports it as `const`.
      if (Row.Spirv != Param::NoReadWrite || HasNoReadWrite)
        Found.push_back(Row.Spirv);
  return Found;
}

void addParameterAttribute(AttrBuilder &Attrs, Param A, Type *Ty,
                           Type *Pointee) {
  const ParameterRow *Row = findRow(ParameterRows, &ParameterRow::Spirv, A);
  bool Extends = A == Param::Zext || A == Param::Sext;
  if (!Row || !(Extends ? Ty->isIntegerTy() : Ty->isPointerTy()))
    return;
  auto Either = [&](Attribute::AttrKind X, Attribute::AttrKind Y) {
    return (Row->Attr == X || Row->Attr == Y) &&
           (Attrs.contains(X) || Attrs.contains(Y));
  };
  if (Either(Attribute::ZExt, Attribute::SExt) ||
      Either(Attribute::ByVal, Attribute::StructRet) ||
      Either(Attribute::ReadOnly, Attribute::ReadNone))
    return;
  if (A == Param::NoCapture)
    addNoCapture(Attrs);
  else if (!Attribute::isTypeAttrKind(Row->Attr))
    Attrs.addAttribute(Row->Attr);
  else if (Pointee && Pointee->isSized())
    Attrs.addTypeAttr(Row->Attr, Pointee);
}

} // namespace spirv
