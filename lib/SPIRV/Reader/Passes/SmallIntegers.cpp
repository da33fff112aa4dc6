// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Says how a builtin's integers of under 32 bits are extended. On most targets
// the caller extends an argument, and the callee its result, so a library that
// clang compiled counts on that.
//
//   declare i8 @_Z7add_satcc(i8, i8)
//     =>
//   declare signext i8 @_Z7add_satcc(i8 signext, i8 signext)

#include "Builtins/BuiltinBuilder.h"
#include "Reader/Passes/Passes.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv {

static Attribute::AttrKind chooseExtension(const Type *Ty, bool IsUnsigned) {
  if (!Ty->isIntegerTy() || Ty->getIntegerBitWidth() >= 32)
    return Attribute::None;
  return IsUnsigned || Ty->isIntegerTy(1) ? Attribute::ZExt : Attribute::SExt;
}

/// A result has the sign of the first parameter, unless the name says another.
static bool hasUnsignedResult(StringRef Symbol, ArrayRef<ParamType> Params) {
  StringRef Name = baseName(Symbol);
  if (Name.consume_front("convert_"))
    return Name.starts_with("u");
  if (StringRef Result = Name.split("_R").second; !Result.empty())
    return Result.starts_with("u");
  // These give an unsigned type whatever they take, in either spelling.
  if (Name.ends_with("abs") || Name.ends_with("abs_diff") ||
      Name.ends_with("_as_ushort") || mentions(Name, "block_read"))
    return true;
  // A group's instruction has its scope first.
  const ParamType *Value = find_if(Params, [](const ParamType &P) {
    return P.pointee() || (P.Ty && P.Ty->getScalarSizeInBits() < 32);
  });
  return Value != Params.end() && Value->isUnsigned();
}

void extendSmallIntegers(Module &M) {
  for (Function &F : M) {
    if (!F.isDeclaration() || !F.getName().starts_with("_Z") || !isBuiltin(F))
      continue;
    SmallVector<ParamType, 8> Params =
        demangleParams(M.getContext(), F.getName());
    SmallVector<CallInst *, 8> Calls = callsTo(F);
    auto Extend = [&](unsigned Index, Type *Ty, bool IsUnsigned) {
      Attribute::AttrKind How = chooseExtension(Ty, IsUnsigned);
      if (How == Attribute::None)
        return;
      F.addAttributeAtIndex(Index, Attribute::get(M.getContext(), How));
      for (CallInst *Call : Calls)
        Call->addAttributeAtIndex(Index, How);
    };
    Extend(AttributeList::ReturnIndex, F.getReturnType(),
           hasUnsignedResult(F.getName(), Params));
    for (auto [Arg, Param] :
         zip(drop_begin(F.args(), F.hasStructRetAttr()), Params))
      Extend(AttributeList::FirstArgIndex + Arg.getArgNo(), Arg.getType(),
             Param.isUnsigned());
  }
}

} // namespace spirv
