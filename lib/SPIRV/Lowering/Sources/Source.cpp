// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Matches a declaration against the rows of a source.

#include "Lowering/Sources/Source.h"

#include "llvm/ADT/StringExtras.h"

namespace spirv::sources {

unsigned SourceCall::countOnWarpWidth() {
  assert(From.FindWarpWidth && "this source has no warps of a fixed width");
  return WarpWidth = From.FindWarpWidth(*Call.getFunction());
}

Value *SourceCall::refuse(const Twine &Because, const Twine &WayOut) const {
  C.Diags.error(ErrorKind::InvalidFunctionCall,
                Call.getCalledFunction()->getName() +
                    " cannot be translated, because " + Because,
                WayOut);
  return nullptr;
}

bool hasType(FunctionType *Ty, StringRef Letters, Type *Float) {
  Type *Integer = nullptr;
  auto Fits = [&](char Letter, Type *Part) {
    switch (Letter) {
    case 'v':
      return Part->isVoidTy();
    case 'b':
      return Part->isIntegerTy(1);
    case 'i':
      return Part->isIntegerTy(32);
    case 'l':
      return Part->isIntegerTy(64);
    case 'p':
      return Part->isPointerTy();
    case 'f':
      return Part->isFloatTy();
    case 'd':
      return Part->isDoubleTy();
    case 'x':
      Float = Float ? Float : Part;
      return Part == Float && Part->isFPOrFPVectorTy() && !isLongFloat(Part);
    case 'e':
      return Float &&
             Part == Float->getWithNewType(Type::getInt32Ty(Ty->getContext()));
    case 'n':
    case 'N':
      Integer = Integer ? Integer : Part;
      return Part == Integer && Part->isIntOrIntVectorTy() &&
             (Letter == 'N' || !Part->isVectorTy());
    default:
      assert(Letter == '?' && "CallRow lists the letters");
      return true;
    }
  };
  StringRef Params = Letters.drop_front(2).drop_back();
  return !Ty->isVarArg() && Params.size() == Ty->getNumParams() &&
         Fits(Letters.front(), Ty->getReturnType()) &&
         std::equal(Params.begin(), Params.end(), Ty->param_begin(), Fits);
}

bool isAmong(StringRef Name, StringRef Names) {
  return !Name.empty() && any_of(split(Names, ' '), [&](StringRef Listed) {
    return Listed.consume_back("*") ? Name.starts_with(Listed) : Name == Listed;
  });
}

/// \p Name without its last part if that spells a type, as ".i32", ".p0" and
/// ".v2f16" do. Otherwise nothing.
static StringRef dropOverloadedType(StringRef Name) {
  auto [Before, Last] = Name.rsplit('.');
  Last.consume_front("b");
  return Last.size() > 1 && StringRef("ifpv").contains(Last[0]) &&
                 isDigit(Last[1])
             ? Before
             : "";
}

Expansion findExpansion(ArrayRef<CallRow> Rows, StringRef Name,
                        FunctionType *Ty) {
  for (; !Name.empty(); Name = dropOverloadedType(Name))
    for (const CallRow &Row : Rows)
      if (hasType(Ty, Row.Type) && isAmong(Name, Row.Names))
        return Row.Expand;
  return nullptr;
}

} // namespace spirv::sources
