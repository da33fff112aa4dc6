// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Address spaces, opaque types and the names of numbers' types.

#include "Mapping/Types.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/DerivedTypes.h"

namespace spirv {

static_assert(std::size(StorageClassOfSpace) > CodeSpace,
              "the overlay's address_spaces has a class for each AddressSpace");

std::optional<StorageClass> storageClassOf(unsigned Space) {
  if (Space < std::size(StorageClassOfSpace))
    return StorageClassOfSpace[Space];
  return std::nullopt;
}

std::optional<unsigned> addressSpaceOf(StorageClass Class) {
  if (Class == StorageClass::Private)
    return PrivateSpace;
  const StorageClass *It = find(StorageClassOfSpace, Class);
  if (It == std::end(StorageClassOfSpace))
    return std::nullopt;
  return It - StorageClassOfSpace;
}

constexpr OpaqueType OpaqueTypes[] = {
    {Op::TypeSampler, "sampler", "sampler_t", ConstantSpace},
    {Op::TypeEvent, "event", "event_t", PrivateSpace},
    {Op::TypeDeviceEvent, "clkevent", "clk_event_t", PrivateSpace},
    {Op::TypeQueue, "queue", "queue_t", PrivateSpace},
    {Op::TypeReserveId, "reserveid", "reserve_id_t", PrivateSpace},
    {Op::TypePipe, "pipe", "pipe", GlobalSpace},
};

const OpaqueType *findOpaqueType(Op Code) {
  return findRow(OpaqueTypes, &OpaqueType::Code, Code);
}

Type *coreOpenCLHandle(LLVMContext &Ctx, StringRef Name) {
  if (const OpaqueType *Row =
          findRow(OpaqueTypes, &OpaqueType::OpenCLName, Name))
    return Row->Code == Op::TypePipe ? nullptr : opaqueType(Ctx, Row->Code);
  if (!Name.consume_front("image") || Name.size() < 2 || Name[0] < '1' ||
      Name[0] > '3')
    return nullptr;
  unsigned Dimension =
      Name.contains("buffer") ? unsigned(Dim::Buffer) : Name[0] - '1';
  unsigned Access = Name.ends_with("_wo") ? 1 : Name.ends_with("_rw") ? 2 : 0;
  return opaqueType(Ctx, Op::TypeImage, {Type::getVoidTy(Ctx)},
                    {Dimension, Name.contains("depth"), Name.contains("array"),
                     Name.contains("msaa"), 0, 0, Access});
}

Op opaqueOpcode(const Type *Ty) {
  const auto *Target = dyn_cast<TargetExtType>(Ty);
  StringRef Name = Target ? Target->getName() : "";
  if (!Name.consume_front("spirv."))
    return Op::Nop;
  // Every access to an image asks about these, several times.
  if (Name == "Image")
    return Op::TypeImage;
  if (Name == "Sampler")
    return Op::TypeSampler;
  SmallString<32> Opcode{"Type", Name};
  const Entry *E = findEntry(Kind::Op, Opcode);
  return E ? Op(E->Value) : Op::Nop;
}

bool isMatrix(const Type *Ty) {
  return Ty->isTargetExtTy() &&
         Ty->getTargetExtName() == "spirv.CooperativeMatrixKHR";
}

TargetExtType *opaqueType(LLVMContext &Ctx, Op Code, ArrayRef<Type *> Types,
                          ArrayRef<unsigned> Literals) {
  SmallString<32> Name{"spirv.", findEntry(Code)->name().substr(4)};
  return TargetExtType::get(Ctx, Name, Types, Literals);
}

std::optional<ImageType> ImageType::of(const Type *Ty) {
  const auto *Target = dyn_cast<TargetExtType>(Ty);
  if (!Target || Target->getNumIntParameters() < 6 ||
      !hasTrait(opaqueOpcode(Ty), Trait::ImageType))
    return std::nullopt;
  ArrayRef<unsigned> P = Target->int_params();
  return ImageType{Dim(P[0]), P[1] == 1, P[2] != 0, P[3] != 0,
                   AccessQualifier(P.size() > 6 ? P[6] : 0)};
}

unsigned ImageType::rank() const {
  if (Dimension == Dim::Dim1D || Dimension == Dim::Buffer)
    return 1;
  return Dimension == Dim::Dim3D ? 3 : 2;
}

std::string ImageType::name() const {
  return "image" + std::to_string(rank()) + "d" +
         (Dimension == Dim::Buffer ? "_buffer" : "") +
         (Arrayed ? "_array" : "") + (Multisampled ? "_msaa" : "") +
         (Depth ? "_depth" : "");
}

StringRef accessSuffix(AccessQualifier Access) {
  if (Access == AccessQualifier::ReadOnly)
    return "ro";
  return Access == AccessQualifier::WriteOnly ? "wo" : "rw";
}

std::string scalarOrVectorName(const Type *Ty, bool Unsigned) {
  if (const auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return scalarOrVectorName(Vector->getElementType(), Unsigned) +
           std::to_string(Vector->getNumElements());
  if (Ty->isFloatTy())
    return "float";
  if (Ty->isDoubleTy())
    return "double";
  if (Ty->isHalfTy())
    return "half";
  if (Ty->isBFloatTy())
    return "DF16b";
  if (!Ty->isIntegerTy())
    return "void";
  std::string Sign = Unsigned ? "u" : "";
  switch (unsigned Width = Ty->getIntegerBitWidth()) {
  case 1:
    return "bool";
  case 8:
    return Sign + "char";
  case 16:
    return Sign + "short";
  case 32:
    return Sign + "int";
  case 64:
    return Sign + "long";
  default:
    return Sign + "int" + std::to_string(Width) + "_t";
  }
}

} // namespace spirv
