// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Makes the symbol of a builtin from its name and its parameters.

#include "Builtins/Mangling.h"
#include "Builtins/Family.h"
#include "Builtins/TypeCodes.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

Type *ParamType::pointee() const {
  auto *Pointer = dyn_cast_or_null<TypedPointerType>(Ty);
  return Pointer ? Pointer->getElementType() : nullptr;
}

std::string SpaceNames::nameOf(unsigned Space) const {
  if (InWords && Space < std::size(SpaceWords))
    return SpaceWords[Space].str();
  Space = SPIRV::lookUpAddrSpace(Numbers, Space);
  return Space ? "AS" + utostr(Space) : "";
}

namespace {

const HandleRow *findFamilyHandle(Op Code) {
  for (const BuiltinFamily *Family : builtinFamilies())
    for (const HandleRow &Row : Family->Handles)
      if (Row.Code == Code)
        return &Row;
  return nullptr;
}

/// Writes each type out in full, and then shortens it if it was seen before.
/// The full text of every candidate is kept beside the output for that.
class Mangler {
public:
  Mangler(SmallVectorImpl<char> &Out, Dialect D, SpaceNames Spaces)
      : Out(Out), D(D), Spaces(Spaces) {}

  void putName(StringRef Name, bool HasParams) {
    put("_Z");
    putSized(Name);
    put(HasParams ? "" : "v");
  }

  void putParam(ParamType P) {
    if (P.Flags & param::OrderEnum)
      return putNamed("memory_order");
    if (P.Flags & param::ScopeEnum)
      return putNamed("memory_scope");
    if (P.Flags & param::RangeStruct)
      return putNamed("ndrange_t");
    if (P.Flags & param::BlockPointer)
      return putCandidate([&] {
        put("U13block_pointer");
        putCandidate([&] { put("FvvE"); });
      });
    putType(P.Ty, P.Flags);
  }

private:
  void put(StringRef S) {
    // Most are a letter or two, and a call to memcpy would cost more.
    for (char C : S) {
      Out.push_back(C);
      Full.push_back(C);
    }
  }
  void putNumber(uint64_t Number) {
    if (Number >= 10)
      putNumber(Number / 10);
    const char Digit = '0' + Number % 10;
    put({&Digit, 1});
  }
  void putSized(StringRef Name) {
    putNumber(Name.size());
    Out.append(Name.begin(), Name.end());
    Full += Name;
  }

  /// Writes a type that a later one may refer to, or a reference to an earlier.
  template <typename Fn> void putCandidate(Fn Write) {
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

  void putNamed(StringRef Name) {
    putCandidate([&] { putSized(Name); });
  }

  template <typename Fn>
  void putPointer(unsigned Space, uint16_t Flags, Fn Pointee) {
    std::string SpaceName = Spaces.nameOf(Space);
    auto Qualified = [&] {
      if (!SpaceName.empty()) {
        put("U");
        putSized(SpaceName);
      } else if (Space != PrivateSpace) {
        // To clang, a space that has no qualifier still makes another type.
        Full += "U" + utostr(Space);
      }
      put(Flags & param::Volatile ? "V" : "");
      put(Flags & param::Const ? "K" : "");
      if (!(Flags & param::IsAtomic))
        return Pointee();
      putCandidate([&] {
        put("U7_Atomic");
        Pointee();
      });
    };
    putCandidate([&] {
      put("P");
      if (!SpaceName.empty() || Space != PrivateSpace ||
          Flags & (param::Volatile | param::Const))
        putCandidate(Qualified);
      else
        Qualified();
    });
  }

  void putOpaque(TargetExtType *Ty) {
    Op Code = opaqueOpcode(Ty);
    const OpaqueType *Known = findOpaqueType(Code);
    if (D == Dialect::OpenCL && Known)
      return putNamed(("ocl_" + Known->OpenCLName).str());
    if (auto Image = ImageType::of(Ty);
        D == Dialect::OpenCL && Image && Code == Op::TypeImage)
      return putNamed(
          ("ocl_" + Image->name() + "_" + accessSuffix(Image->Access)).str());

    if (const HandleRow *Row =
            D == Dialect::OpenCL ? findFamilyHandle(Code) : nullptr)
      return putNamed(("ocl_" + Row->Name).str());

    // A pointer to a struct whose name holds the type's parameters.
    StringRef Bare = Ty->getName().split('.').second;
    SmallString<64> Name{"__spirv_", Bare};
    if (Ty->getNumTypeParameters() || Ty->getNumIntParameters())
      Name += '_';
    for (Type *Param : Ty->type_params())
      Name.append({"_", scalarOrVectorName(Param, Param->isIntegerTy(32))});
    for (unsigned Param : Ty->int_params()) {
      Name += '_';
      if (Param < 10)
        Name += hexdigit(Param);
      else
        Name += utostr(Param);
    }
    putPointer(Known                                    ? Known->Space
               : hasTrait(Code, Trait::PointerInOpenCL) ? PrivateSpace
                                                        : GlobalSpace,
               0, [&] { putNamed(Name); });
  }

  void putType(Type *Ty, uint16_t Flags) {
    uint16_t Sign = Flags & param::Unsigned;
    if (auto *Integer = dyn_cast<IntegerType>(Ty)) {
      const IntegerCode *C =
          findRow(IntegerCodes, &IntegerCode::Width, Integer->getBitWidth());
      return put(C ? StringRef(Sign ? &C->Unsigned : &C->Signed, 1) : "i");
    }
    if (const auto *C = findRow(FloatCodes, &FloatCode::ID, Ty->getTypeID()))
      return put(C->Code);
    if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
      return putCandidate([&] {
        put("Dv");
        putNumber(Vector->getNumElements());
        put("_");
        putType(Vector->getElementType(), Sign);
      });
    // Pipe storage is spelled as a pointer already.
    if (auto *Pointer = dyn_cast<TypedPointerType>(Ty);
        Pointer &&
        opaqueOpcode(Pointer->getElementType()) == Op::TypePipeStorage)
      return putType(Pointer->getElementType(), Flags);
    if (auto *Pointer = dyn_cast<TypedPointerType>(Ty))
      return putPointer(Pointer->getAddressSpace(), Flags, [&] {
        if (Flags & param::VoidPointee)
          return put("v");
        putType(Pointer->getElementType(), Sign);
      });
    if (auto *Signature = dyn_cast<FunctionType>(Ty))
      return putType(Signature->getReturnType(), 0);
    if (Ty->isPointerTy())
      return putPointer(Ty->getPointerAddressSpace(), Flags,
                        [&] { put(Flags & param::VoidPointee ? "v" : "c"); });
    if (Ty->isArrayTy())
      return putPointer(PrivateSpace, Flags,
                        [&] { putType(Ty->getArrayElementType(), Sign); });
    if (auto *Target = dyn_cast<TargetExtType>(Ty))
      return putOpaque(Target);
    auto *Struct = dyn_cast<StructType>(Ty);
    StringRef Name = Struct && Struct->hasName() ? Struct->getName() : "anon";
    Name.consume_front("struct.");
    putNamed(Name);
  }

  SmallVectorImpl<char> &Out;
  Dialect D;
  SpaceNames Spaces;
  SmallString<128> Full;
  /// The start and size of each, in Full.
  SmallVector<std::pair<size_t, size_t>, 8> Candidates;
};

} // namespace

void mangle(SmallVectorImpl<char> &Out, StringRef Name,
            ArrayRef<ParamType> Params, Dialect D, SpaceNames Spaces) {
  Mangler M(Out, D, Spaces);
  M.putName(Name, !Params.empty());
  for (ParamType P : Params)
    M.putParam(P);
}

} // namespace spirv
