// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Builds the `!kernel_arg_*` metadata that clang would have emitted, as far as
// it can be recovered from SPIR-V, which has no typedefs and no signs.

#include "Reader/KernelArguments.h"
#include "Mapping/Metadata.h"
#include "Reader/Decorations.h"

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

/// The entry for `!kernel_arg_addr_space`, which has SPIR's numbers for any
/// target.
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

/// A producer may keep the source's argument types in strings of the form
/// "kernel_arg_type.kernel.first,second,". A type may hold dots, too.
ArgumentLists::ArgumentLists(const IdTable &Ids) : Ids(Ids) {
  const ReadContext &C = Ids.context();
  if (!C.options().shouldPreserveOCLKernelArgTypeMetadataThroughString())
    return;
  for (Inst I : C.index().strings()) {
    StringRef Text = I.string(1);
    size_t Dot = Text.find('.', Text.find('.') + 1);
    if (Text.starts_with("kernel_arg_type") && Dot != StringRef::npos)
      Stated[Text.take_front(Dot)] = Text.drop_front(Dot + 1);
  }
}

/// The result is cached by type and attributes, since most arguments repeat
/// those of an earlier one.
ArgumentLists::Entries ArgumentLists::describe(const Argument &A,
                                               Inst Parameter) {
  ReadContext &C = Ids.context();
  LLVMContext &Ctx = C.llvm();
  Id TypeId = Parameter[0];
  bool IsVolatile =
      C.annotations().find(Parameter[1], Decoration::Volatile).has_value();
  AttributeSet Attributes =
      A.getParent()->getAttributes().getParamAttrs(A.getArgNo());
  Entries &Known = Described[{uint64_t(TypeId) << 1 | IsVolatile, Attributes}];
  if (Known.Space)
    return Known;
  Type *Source =
      A.hasByValAttr() ? A.getParamByValType() : Ids.typeWithPointee(TypeId);
  return Known = {
             integerMD(Ctx, spaceOfArgument(A, C.input().definition(TypeId))),
             MDString::get(Ctx, nameAccess(A.getType())),
             MDString::get(Ctx, nameType(Source, A.hasZExtAttr())),
             MDString::get(Ctx, listQualifiers(A, IsVolatile))};
}

/// Sets the metadata \p Name. A list that the producer stored in an OpString is
/// preferred to \p Derived, if it has as many entries.
void ArgumentLists::setList(Function &Kernel, StringRef Name,
                            ArrayRef<Metadata *> Derived) const {
  LLVMContext &Ctx = Kernel.getContext();
  SmallVector<Metadata *> Given;
  if (!Stated.empty())
    Given =
        splitList(Ctx, Stated.lookup((Name + "." + Kernel.getName()).str()));
  Kernel.setMetadata(
      Name, MDNode::get(Ctx, Given.size() == Derived.size() ? Given : Derived));
}

void ArgumentLists::addTo(Function &Kernel, Inst Definition) {
  assert(Ids.context().input().parametersOf(Definition).size() ==
             Kernel.arg_size() &&
         "decorateFunction() has counted the parameters");
  ReadContext &C = Ids.context();
  LLVMContext &Ctx = C.llvm();
  bool WantsNames = C.options().isGenArgNameMDEnabled();
  SmallVector<Metadata *, 16> Spaces, Access, Types, Qualifiers, Names,
      Decorations;
  for (auto [A, Parameter] :
       zip(Kernel.args(), C.input().parametersOf(Definition))) {
    Entries Description = describe(A, Parameter);
    Spaces.push_back(Description.Space);
    Access.push_back(Description.Access);
    Types.push_back(Description.Type);
    Qualifiers.push_back(Description.Qualifiers);
    if (WantsNames)
      Names.push_back(MDString::get(Ctx, C.annotations().name(Parameter[1])));
    Decorations.push_back(
        listDecorations(Ids, Parameter[1], A, [](Decoration) { return true; }));
  }

  setList(Kernel, "kernel_arg_addr_space", Spaces);
  setList(Kernel, "kernel_arg_access_qual", Access);
  setList(Kernel, "kernel_arg_type", Types);
  setList(Kernel, "kernel_arg_type_qual", Qualifiers);
  setList(Kernel, "kernel_arg_base_type", Types);
  if (WantsNames)
    setList(Kernel, "kernel_arg_name", Names);
  if (size_t(count(Decorations, nullptr)) == Decorations.size())
    return;
  Metadata *Absent = nullptr, *Empty = MDNode::get(Ctx, {});
  std::replace(Decorations.begin(), Decorations.end(), Absent, Empty);
  Kernel.setMetadata(ParameterDecorationsMD, MDNode::get(Ctx, Decorations));
}

} // namespace spirv
