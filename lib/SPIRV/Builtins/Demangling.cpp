// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Takes the symbol of a builtin apart. LLVM's demangler gives text or a tree,
// and refuses the symbols of front ends that count substitutions differently.

#include "Builtins/Family.h"
#include "Builtins/Mangling.h"
#include "Builtins/TypeCodes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {
namespace {

/// Takes a name that follows its length. Empty if there is none.
StringRef takeSourceName(StringRef &Text) {
  // Every declaration's name comes here many times, and consumeInteger() is
  // slow.
  size_t Size = 0;
  for (; !Text.empty() && isDigit(Text.front()) && Size <= Text.size();
       Text = Text.drop_front())
    Size = Size * 10 + (Text.front() - '0');
  if (Size > Text.size())
    return "";
  StringRef Name = Text.take_front(Size);
  Text = Text.drop_front(Size);
  return Name;
}

/// Takes "_Z", and the name that follows.
StringRef takeFunctionName(StringRef &Text) {
  if (!Text.consume_front("_Z"))
    return "";
  Text.consume_front("L");
  return takeSourceName(Text);
}

/// The types with a name that OpenCL C's builtins take, apart from `ocl_*`.
bool isOpenCLTypeName(StringRef Name) {
  return is_contained({"memory_order", "memory_scope", "ndrange_t"}, Name);
}

class Demangler {
public:
  Demangler(LLVMContext &Ctx, StringRef Symbol) : Ctx(Ctx), Text(Symbol) {}

  SmallVector<ParamType, 8> parseParams() {
    SmallVector<ParamType, 8> Params;
    if (takeFunctionName(Text).empty())
      return Params;
    if (Text.consume_front("I")) {
      Candidates.emplace_back();
      while (!Failed && !Text.consume_front("E"))
        TemplateArgs.push_back(parseType(0).Param);
      Result = parseType(0).Param;
    }
    while (!Text.empty() && Text != "v") {
      ParamType Param = parseType(0).Param;
      if (Failed)
        break;
      Params.push_back(Param);
    }
    return Params;
  }

  ParamType parseResult() {
    parseParams();
    return Result;
  }

private:
  struct Parsed {
    ParamType Param;
    unsigned Space = 0;
    /// A pointer to this is the opaque type itself.
    bool IsHandle = false;
  };

  Parsed fail() {
    Failed = true;
    return {};
  }
  Parsed remember(Parsed P) {
    Candidates.push_back(P);
    return P;
  }

  Parsed parseNamed(StringRef Name) {
    if (Name.empty())
      return fail();
    if (Name.consume_front("ocl_"))
      return {{openCLHandle(Ctx, Name)}};
    if (Name.consume_front("__spirv_")) {
      const Entry *E = findEntry(Kind::Op, ("Type" + Name).str());
      bool Simple = E && E->operands().empty();
      return {{Simple ? opaqueType(Ctx, Op(E->Value)) : nullptr}, 0, true};
    }
    uint16_t Flags = isOpenCLTypeName(Name) ? param::Plain : param::UserDefined;
    for (StringRef Prefix : {"struct.", "class."})
      if (Type *Struct = StructType::getTypeByName(Ctx, (Prefix + Name).str()))
        return {{Struct, Flags}};
    return {{nullptr, Flags}};
  }

  /// S_, S0_, T_ and so on. Front ends disagree on how candidates are counted,
  /// so one that is out of range is only unknown.
  template <typename T> T parseReference(ArrayRef<T> Seen) {
    size_t Index = 0;
    if (!Text.consume_front("_")) {
      auto [Number, Rest] = Text.split('_');
      Failed |= Number.getAsInteger(36, Index) || isLower(Number.front());
      Text = Rest;
      ++Index;
    }
    return Index < Seen.size() ? Seen[Index] : T();
  }

  Parsed parseQualified(unsigned Depth) {
    unsigned Space = 0;
    uint16_t Flags = 0;
    if (Text.consume_front("U")) {
      StringRef Name = takeSourceName(Text);
      if (Name == "_Atomic")
        return remember(parseType(Depth));
      if (const auto *Word = find(SpaceWords, Name);
          Word != std::end(SpaceWords))
        Space = Word - SpaceWords;
      else if (!Name.consume_front("AS") || Name.getAsInteger(10, Space) ||
               Space > CodeSpace)
        return fail();
    }
    Text.consume_front("r");
    Flags |= Text.consume_front("V") ? param::Volatile : 0;
    Flags |= Text.consume_front("K") ? param::Const : 0;
    Parsed P = parseType(Depth);
    P.Space = Space;
    P.Param.Flags |= Flags;
    return remember(P);
  }

  Parsed parsePointer(unsigned Depth) {
    Parsed P = parseType(Depth);
    Type *&Ty = P.Param.Ty;
    if (Ty && Ty->isVoidTy()) {
      Ty = Type::getInt8Ty(Ctx);
      P.Param.Flags |= param::VoidPointee;
    }
    if (!P.IsHandle)
      Ty = Ty ? cast<Type>(TypedPointerType::get(Ty, P.Space))
              : PointerType::get(Ctx, P.Space);
    return remember({P.Param});
  }

  Parsed parseVector(unsigned Depth) {
    uint16_t Length;
    if (Text.consumeInteger(10, Length) || !Length || !Text.consume_front("_"))
      return fail();
    Parsed P = parseType(Depth);
    if (!P.Param.Ty || !VectorType::isValidElementType(P.Param.Ty))
      return fail();
    P.Param.Ty = FixedVectorType::get(P.Param.Ty, Length);
    return remember(P);
  }

  /// A name in a namespace: in builtins, an enumeration.
  Parsed parseNested() {
    if (Text.consume_front("S"))
      parseReference<Parsed>(Candidates);
    const Parsed Unknown{{nullptr, param::UserDefined}};
    while (!takeSourceName(Text).empty())
      Candidates.push_back(Unknown);
    return Text.consume_front("E") ? Unknown : fail();
  }

  Parsed parseType(unsigned Depth) {
    constexpr unsigned MaxDepth = 16;
    if (Failed || Text.empty() || ++Depth > MaxDepth)
      return fail();
    char First = Text.front();
    if (isDigit(First))
      return remember(parseNamed(takeSourceName(Text)));
    if (is_contained({'U', 'r', 'V', 'K'}, First))
      return parseQualified(Depth);
    if (Text.consume_front("P") || Text.consume_front("R"))
      return parsePointer(Depth);
    if (Text.consume_front("Dv"))
      return parseVector(Depth);
    if (Text.consume_front("S"))
      return parseReference<Parsed>(Candidates);
    if (Text.consume_front("T"))
      return remember({parseReference<ParamType>(TemplateArgs)});
    if (Text.consume_front("N"))
      return parseNested();
    for (const FloatCode &C : FloatCodes)
      if (C.Code.front() == First && Text.consume_front(C.Code))
        return {{Type::getPrimitiveType(Ctx, C.ID)}};
    Text = Text.drop_front();
    for (const IntegerCode &C : IntegerCodes)
      if (First == C.Signed || First == C.Unsigned)
        return {{IntegerType::get(Ctx, C.Width),
                 First == C.Signed ? param::Plain : param::Unsigned}};
    return fail();
  }

  LLVMContext &Ctx;
  StringRef Text;
  bool Failed = false;
  SmallVector<Parsed, 8> Candidates;
  SmallVector<ParamType, 2> TemplateArgs;
  ParamType Result;
};

} // namespace

Type *openCLHandle(LLVMContext &Ctx, StringRef Name) {
  if (Type *Handle = coreOpenCLHandle(Ctx, Name))
    return Handle;
  for (const BuiltinFamily *Family : builtinFamilies())
    for (const HandleRow &Row : Family->Handles)
      if (Row.Name == Name)
        return opaqueType(Ctx, Row.Code);
  return nullptr;
}

StringRef baseName(StringRef Symbol) {
  return Symbol.starts_with("_Z") ? takeFunctionName(Symbol)
                                  : Symbol.split('.').first;
}

SmallVector<ParamType, 8> demangleParams(LLVMContext &Ctx, StringRef Symbol) {
  return Demangler(Ctx, Symbol).parseParams();
}

ParamType demangleResult(LLVMContext &Ctx, StringRef Symbol) {
  return Demangler(Ctx, Symbol).parseResult();
}

} // namespace spirv
