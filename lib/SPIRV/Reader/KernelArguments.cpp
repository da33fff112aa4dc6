// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The lists from which a driver answers clGetKernelArgInfo, and learns how to
// pass each argument.

#include "Reader/Decorations.h"
#include "Reader/Kernels.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

/// OpenCL C's name for a type that is no pointer or array.
static std::string nameBaseType(Type *Ty, bool Unsigned) {
  // An untyped pointer points to bytes.
  if (Ty->isPointerTy())
    return "char*";
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    auto [Keyword, Name] = Struct->getName().split('.');
    return Keyword == "struct" || Keyword == "union"
               ? (Keyword + " " + Name).str()
               : Struct->getName().str();
  }
  if (std::optional<ImageType> Image = ImageType::of(Ty))
    return Image->name() + "_t";
  if (const OpaqueType *Opaque = findOpaqueType(opaqueOpcode(Ty)))
    return Opaque->SourceName.str();
  return scalarOrVectorName(Ty, Unsigned);
}

/// OpenCL C's name for a type, as far as SPIR-V tells it.
static std::string nameType(Type *Ty, bool Unsigned) {
  std::string Stars;
  for (; isa<TypedPointerType, ArrayType>(Ty); Stars += '*')
    Ty = Ty->isArrayTy() ? Ty->getArrayElementType()
                         : cast<TypedPointerType>(Ty)->getElementType();
  return nameBaseType(Ty, Unsigned) + Stars;
}

static bool isImageOrPipe(Type *Ty) {
  Op Code = opaqueOpcode(Ty);
  return Code == Op::TypeImage || Code == Op::TypePipe;
}

static StringRef nameAccess(Type *Ty) {
  constexpr StringLiteral Names[] = {"read_only", "write_only", "read_write"};
  if (!isImageOrPipe(Ty))
    return "none";
  ArrayRef<unsigned> Params = cast<TargetExtType>(Ty)->int_params();
  return Names[Params.empty() ? 0 : std::min(Params.back(), 2U)];
}

/// The list has SPIR's numbers, whatever the target.
static unsigned spaceOfArgument(const Argument &A, Inst Type) {
  if (isImageOrPipe(A.getType()))
    return GlobalSpace;
  bool IsPointer =
      Type.op() == Op::TypePointer || Type.op() == Op::TypeUntypedPointerKHR;
  if (!IsPointer || A.hasByValAttr())
    return PrivateSpace;
  unsigned Space = addressSpaceOf(StorageClass(Type[1])).value_or(PrivateSpace);
  return Space == CodeSpace ? A.getType()->getPointerAddressSpace() : Space;
}

static std::string listQualifiers(const Argument &A, bool IsVolatile) {
  SmallVector<StringRef, 3> Words;
  if (IsVolatile)
    Words.push_back("volatile");
  if (A.hasNoAliasAttr())
    Words.push_back("restrict");
  if (opaqueOpcode(A.getType()) == Op::TypePipe)
    Words.push_back("pipe");
  return join(Words, " ");
}

/// Splits "a,b<c, d>," at its outer commas.
static SmallVector<Metadata *> splitList(LLVMContext &Ctx, StringRef List) {
  SmallVector<Metadata *> Items;
  size_t Start = 0;
  int Depth = 0;
  for (auto [At, C] : enumerate(List)) {
    Depth += (C == '<') - (C == '>');
    if (C == ',' && !Depth)
      Items.push_back(
          MDString::get(Ctx, List.slice(std::exchange(Start, At + 1), At)));
  }
  return Items;
}

void describeArguments(const IdTable &Ids, Function &Kernel, Inst Definition,
                       const StringMap<StringRef> &Stated) {
  ReadContext &C = Ids.context();
  LLVMContext &Ctx = C.llvm();
  bool WantsNames = C.options().isGenArgNameMDEnabled();
  SmallVector<Metadata *> Spaces, Access, Types, Qualifiers, Names, Decorations;
  bool AnyDecorated = false;
  for (auto [A, Parameter] :
       zip(Kernel.args(), C.input().parametersOf(Definition))) {
    Id TypeId = Parameter[0], Result = Parameter[1];
    Type *Source =
        A.hasByValAttr() ? A.getParamByValType() : Ids.typeWithPointee(TypeId);
    bool IsVolatile =
        C.annotations().find(Result, Decoration::Volatile).has_value();
    MDNode *List =
        listDecorations(Ids, Result, [](Decoration) { return true; });
    AnyDecorated |= List->getNumOperands() != 0;

    Spaces.push_back(
        integerMD(Ctx, spaceOfArgument(A, C.input().definition(TypeId))));
    Access.push_back(MDString::get(Ctx, nameAccess(A.getType())));
    Types.push_back(MDString::get(Ctx, nameType(Source, A.hasZExtAttr())));
    Qualifiers.push_back(MDString::get(Ctx, listQualifiers(A, IsVolatile)));
    if (WantsNames)
      Names.push_back(MDString::get(Ctx, C.annotations().name(Result)));
    Decorations.push_back(List);
  }

  // What the producer stated is better than what is derived, if it fits.
  auto Set = [&](StringRef Name, ArrayRef<Metadata *> Derived) {
    SmallVector<Metadata *> Given;
    if (!Stated.empty())
      Given =
          splitList(Ctx, Stated.lookup((Name + "." + Kernel.getName()).str()));
    Kernel.setMetadata(
        Name,
        MDNode::get(Ctx, Given.size() == Derived.size() ? Given : Derived));
  };
  Set("kernel_arg_addr_space", Spaces);
  Set("kernel_arg_access_qual", Access);
  Set("kernel_arg_type", Types);
  Set("kernel_arg_type_qual", Qualifiers);
  Set("kernel_arg_base_type", Types);
  if (WantsNames)
    Set("kernel_arg_name", Names);
  if (AnyDecorated)
    Kernel.setMetadata(ParameterDecorationsMD, MDNode::get(Ctx, Decorations));
}

} // namespace spirv
