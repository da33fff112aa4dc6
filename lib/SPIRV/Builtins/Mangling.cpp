// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Builtins/Mangling.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

Type *ParamType::pointee() const {
  auto *Pointer = dyn_cast_or_null<TypedPointerType>(Ty);
  return Pointer ? Pointer->getElementType() : nullptr;
}

uint16_t flagsInSignature(StringRef Signature, size_t Index) {
  if (Signature.consume_back("*"))
    Index = std::min(Index, Signature.size() - 1);
  char Letter = Index < Signature.size() ? Signature[Index] : '.';
  uint16_t Sign = isUpper(Letter) ? ParamType::Unsigned : 0;
  switch (toLower(Letter)) {
  case 'u':
    return ParamType::Unsigned;
  case 'k':
    return Sign | ParamType::Const;
  case 'v':
    return Sign | ParamType::Volatile;
  case 'a':
    return Sign | ParamType::Volatile | ParamType::Atomic;
  case 'p':
    return ParamType::Void;
  case 'o':
    return ParamType::MemoryOrder;
  case 's':
    return ParamType::MemoryScope;
  case 'b':
    return ParamType::Block;
  case 'n':
    return ParamType::NDRange;
  default:
    return 0;
  }
}

namespace {

struct IntegerCode {
  unsigned Width;
  char Signed, Unsigned;
};
constexpr IntegerCode IntegerCodes[] = {
    {1, 'b', 'b'},  {8, 'c', 'h'},  {8, 'a', 'h'},  {16, 's', 't'},
    {32, 'i', 'j'}, {64, 'l', 'm'}, {64, 'x', 'y'}, {128, 'n', 'o'},
};

struct FloatCode {
  Type::TypeID ID;
  StringLiteral Code;
};
constexpr FloatCode FloatCodes[] = {
    {Type::FloatTyID, "f"},      {Type::DoubleTyID, "d"},
    {Type::HalfTyID, "Dh"},      {Type::HalfTyID, "DF16_"},
    {Type::BFloatTyID, "DF16b"}, {Type::VoidTyID, "v"},
};

/// Writes each type out in full, and then shortens it if it was seen before.
/// The full text of every candidate is kept beside the output for that.
class Mangler {
public:
  Mangler(SmallVectorImpl<char> &Out, Dialect D) : Out(Out), D(D) {}

  void param(ParamType P) {
    if (P.Flags & ParamType::MemoryOrder)
      return named("memory_order");
    if (P.Flags & ParamType::MemoryScope)
      return named("memory_scope");
    if (P.Flags & ParamType::NDRange)
      return named("ndrange_t");
    if (P.Flags & ParamType::Block)
      return candidate([&] {
        put("U13block_pointer");
        candidate([&] { put("FvvE"); });
      });
    type(P.Ty, P.Flags);
  }

private:
  void put(StringRef S) {
    Out.append(S.begin(), S.end());
    Full += S;
  }
  void putSized(StringRef Name) {
    put(utostr(Name.size()));
    put(Name);
  }

  template <typename Fn> void candidate(Fn Write) {
    size_t OutStart = Out.size(), Start = Full.size();
    Write();
    StringRef Text = Full.substr(Start);
    const auto *Seen = find_if(Candidates, [&](auto C) {
      return Full.substr(C.first, C.second) == Text;
    });
    if (Seen == Candidates.end())
      return Candidates.push_back({Start, Text.size()});
    Out.truncate(OutStart);
    Out.push_back('S');
    if (size_t Index = Seen - Candidates.begin())
      APInt(32, Index - 1).toString(Out, 36, /*Signed=*/false);
    Out.push_back('_');
  }

  void named(StringRef Name) {
    candidate([&] { putSized(Name); });
  }

  template <typename Fn>
  void pointer(unsigned Space, uint16_t Flags, Fn Pointee) {
    auto Qualified = [&] {
      if (Space) {
        put("U");
        putSized("AS" + utostr(Space));
      }
      put(Flags & ParamType::Volatile ? "V" : "");
      put(Flags & ParamType::Const ? "K" : "");
      if (!(Flags & ParamType::Atomic))
        return Pointee();
      candidate([&] {
        put("U7_Atomic");
        Pointee();
      });
    };
    candidate([&] {
      put("P");
      if (Space || Flags & (ParamType::Volatile | ParamType::Const))
        candidate(Qualified);
      else
        Qualified();
    });
  }

  void opaque(TargetExtType *Ty) {
    Op Code = opaqueOpcode(Ty);
    const OpaqueType *Known = findOpaqueType(Code);
    if (D == Dialect::OpenCL && Known)
      return named(("ocl_" + Known->OpenCLName).str());
    if (auto Image = ImageType::of(Ty);
        D == Dialect::OpenCL && Image && Code == Op::TypeImage)
      return named(
          ("ocl_" + Image->name() + "_" + accessSuffix(Image->Access)).str());

    StringRef Bare = Ty->getName().split('.').second;
    bool IsAvc = Bare.starts_with("Avc");
    if (D == Dialect::OpenCL && IsAvc)
      return named("ocl_intel_sub_group_" +
                   convertToSnakeFromCamelCase(Bare.split("INTEL").first) +
                   "_t");

    std::string Name = "__spirv_" + Bare.str();
    if (Ty->getNumTypeParameters() || Ty->getNumIntParameters())
      Name += '_';
    for (Type *Param : Ty->type_params())
      Name += '_' + scalarOrVectorName(Param, Param->isIntegerTy(32));
    for (unsigned Param : Ty->int_params())
      Name += '_' + utostr(Param);
    pointer(Known   ? Known->Space
            : IsAvc ? PrivateSpace
                    : GlobalSpace,
            0, [&] { named(Name); });
  }

  void type(Type *Ty, uint16_t Flags) {
    uint16_t Sign = Flags & ParamType::Unsigned;
    if (auto *Integer = dyn_cast<IntegerType>(Ty)) {
      const IntegerCode *C =
          findRow(IntegerCodes, &IntegerCode::Width, Integer->getBitWidth());
      return put(C ? StringRef(Sign ? &C->Unsigned : &C->Signed, 1) : "i");
    }
    if (const auto *C = findRow(FloatCodes, &FloatCode::ID, Ty->getTypeID()))
      return put(C->Code);
    if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
      return candidate([&] {
        put("Dv" + utostr(Vector->getNumElements()) + "_");
        type(Vector->getElementType(), Sign);
      });
    // Pipe storage is spelled as a pointer already.
    if (auto *Pointer = dyn_cast<TypedPointerType>(Ty);
        Pointer &&
        opaqueOpcode(Pointer->getElementType()) == Op::TypePipeStorage)
      return type(Pointer->getElementType(), Flags);
    if (auto *Pointer = dyn_cast<TypedPointerType>(Ty))
      return pointer(Pointer->getAddressSpace(), Flags, [&] {
        if (Flags & ParamType::Void)
          return put("v");
        type(Pointer->getElementType(), Sign);
      });
    if (auto *Signature = dyn_cast<FunctionType>(Ty))
      return type(Signature->getReturnType(), 0);
    if (Ty->isPointerTy())
      return pointer(Ty->getPointerAddressSpace(), Flags,
                     [&] { put(Flags & ParamType::Void ? "v" : "c"); });
    if (Ty->isArrayTy())
      return pointer(PrivateSpace, Flags,
                     [&] { type(Ty->getArrayElementType(), Sign); });
    if (auto *Target = dyn_cast<TargetExtType>(Ty))
      return opaque(Target);
    auto *Struct = dyn_cast<StructType>(Ty);
    StringRef Name = Struct && Struct->hasName() ? Struct->getName() : "anon";
    Name.consume_front("struct.");
    named(Name);
  }

  SmallVectorImpl<char> &Out;
  Dialect D;
  SmallString<128> Full;
  /// The start and size of each, in Full.
  SmallVector<std::pair<size_t, size_t>, 8> Candidates;
};

StringRef takeSourceName(StringRef &Text) {
  size_t Size;
  if (Text.empty() || !isDigit(Text.front()) || Text.consumeInteger(10, Size) ||
      Size > Text.size())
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

class Demangler {
public:
  Demangler(LLVMContext &Ctx, StringRef Symbol) : Ctx(Ctx), Text(Symbol) {}

  SmallVector<ParamType, 8> params() {
    SmallVector<ParamType, 8> Params;
    if (takeFunctionName(Text).empty())
      return Params;
    if (Text.consume_front("I")) {
      Candidates.emplace_back();
      while (!Failed && !Text.consume_front("E"))
        TemplateArgs.push_back(type(0).Param);
      type(0); // A template's return type is mangled too.
    }
    while (!Text.empty() && Text != "v") {
      ParamType Param = type(0).Param;
      if (Failed)
        break;
      Params.push_back(Param);
    }
    return Params;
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

  Parsed named(StringRef Name) {
    if (Name.empty())
      return fail();
    if (Name.consume_front("ocl_"))
      return {{openCLHandle(Ctx, Name)}};
    if (Name.consume_front("__spirv_")) {
      const Entry *E = findEntry(Kind::Op, ("Type" + Name).str());
      bool Simple = E && E->operands().empty();
      return {{Simple ? opaqueType(Ctx, Op(E->Value)) : nullptr}, 0, true};
    }
    for (StringRef Prefix : {"struct.", "class."})
      if (Type *Struct = StructType::getTypeByName(Ctx, (Prefix + Name).str()))
        return {{Struct}};
    return {};
  }

  /// S_, S0_, T_ and so on. Front ends disagree on how candidates are counted,
  /// so one that is out of range is only unknown.
  template <typename T> T reference(ArrayRef<T> Seen) {
    size_t Index = 0;
    if (!Text.consume_front("_")) {
      auto [Number, Rest] = Text.split('_');
      Failed |= Number.getAsInteger(36, Index) || isLower(Number.front());
      Text = Rest;
      ++Index;
    }
    return Index < Seen.size() ? Seen[Index] : T();
  }

  Parsed qualified(unsigned Depth) {
    unsigned Space = 0;
    uint16_t Flags = 0;
    if (Text.consume_front("U")) {
      StringRef Name = takeSourceName(Text);
      if (Name == "_Atomic")
        return remember(type(Depth));
      if (!Name.consume_front("AS") || Name.getAsInteger(10, Space) ||
          Space > CodeSpace)
        return fail();
    }
    Text.consume_front("r");
    Flags |= Text.consume_front("V") ? ParamType::Volatile : 0;
    Flags |= Text.consume_front("K") ? ParamType::Const : 0;
    Parsed P = type(Depth);
    P.Space = Space;
    P.Param.Flags |= Flags;
    return remember(P);
  }

  Parsed pointer(unsigned Depth) {
    Parsed P = type(Depth);
    Type *&Ty = P.Param.Ty;
    if (Ty && Ty->isVoidTy()) {
      Ty = Type::getInt8Ty(Ctx);
      P.Param.Flags |= ParamType::Void;
    }
    if (!P.IsHandle)
      Ty = Ty ? cast<Type>(TypedPointerType::get(Ty, P.Space))
              : PointerType::get(Ctx, P.Space);
    return remember({P.Param});
  }

  Parsed vector(unsigned Depth) {
    uint16_t Length;
    if (Text.consumeInteger(10, Length) || !Length || !Text.consume_front("_"))
      return fail();
    Parsed P = type(Depth);
    if (!P.Param.Ty || !VectorType::isValidElementType(P.Param.Ty))
      return fail();
    P.Param.Ty = FixedVectorType::get(P.Param.Ty, Length);
    return remember(P);
  }

  /// A name in a namespace: in builtins, an enumeration.
  Parsed nested() {
    if (Text.consume_front("S"))
      reference<Parsed>(Candidates);
    while (!takeSourceName(Text).empty())
      Candidates.emplace_back();
    return Text.consume_front("E") ? Parsed() : fail();
  }

  Parsed type(unsigned Depth) {
    constexpr unsigned MaxDepth = 16;
    if (Failed || Text.empty() || ++Depth > MaxDepth)
      return fail();
    char First = Text.front();
    if (isDigit(First))
      return remember(named(takeSourceName(Text)));
    if (StringRef("UrVK").contains(First))
      return qualified(Depth);
    if (Text.consume_front("P") || Text.consume_front("R"))
      return pointer(Depth);
    if (Text.consume_front("Dv"))
      return vector(Depth);
    if (Text.consume_front("S"))
      return reference<Parsed>(Candidates);
    if (Text.consume_front("T"))
      return remember({reference<ParamType>(TemplateArgs)});
    if (Text.consume_front("N"))
      return nested();
    for (const FloatCode &C : FloatCodes)
      if (Text.consume_front(C.Code))
        return {{Type::getPrimitiveType(Ctx, C.ID)}};
    Text = Text.drop_front();
    for (const IntegerCode &C : IntegerCodes)
      if (First == C.Signed || First == C.Unsigned)
        return {{IntegerType::get(Ctx, C.Width), First != C.Signed}};
    return fail();
  }

  LLVMContext &Ctx;
  StringRef Text;
  bool Failed = false;
  SmallVector<Parsed, 8> Candidates;
  SmallVector<ParamType, 2> TemplateArgs;
};

} // namespace

void mangle(SmallVectorImpl<char> &Out, StringRef Name,
            ArrayRef<ParamType> Params, Dialect D) {
  ("_Z" + Twine(Name.size()) + Name + (Params.empty() ? "v" : ""))
      .toVector(Out);
  Mangler M(Out, D);
  for (ParamType P : Params)
    M.param(P);
}

StringRef baseName(StringRef Symbol) {
  return Symbol.starts_with("_Z") ? takeFunctionName(Symbol)
                                  : Symbol.split('.').first;
}

SmallVector<ParamType, 8> demangleParams(LLVMContext &Ctx, StringRef Symbol) {
  return Demangler(Ctx, Symbol).params();
}

} // namespace spirv
