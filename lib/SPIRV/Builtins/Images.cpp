// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The shapes of image builtins.

#include "Builtins/Table.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

using namespace param;
using namespace shape;
using Builder = BuiltinBuilder;

// From the lowest bit: normalized coordinates, the addressing mode, and the
// filter mode counted from one.

Word packSampler(ArrayRef<Word> Operands) {
  return Operands[1] | Operands[0] << 1 | (Operands[2] + 1) << 4;
}

std::array<Word, 3> unpackSampler(Word Bits) {
  Word Filter = Bits >> 4 & 3;
  return {Bits >> 1 & 7, Bits & 1, Filter ? Filter - 1 : 0};
}

static std::optional<ImageType> findImage(ArrayRef<Operand> Args) {
  return Args.empty() ? std::nullopt : ImageType::of(Args[0].type());
}

/// Appends the image operands. Only from SPIR-V 1.4 can they give a texel's
/// sign; before it, the image's format does.
static void addImageOperands(Builder &B, Operation &O, Type *Texel, Word Mask,
                             ArrayRef<Operand> Extra) {
  if (Texel->isIntOrIntVectorTy() && B.maxVersion() >= Version::SPIRV_1_4)
    Mask |= O.Mods.UnsignedResult ? ImageOperands::ZeroExtend
                                  : ImageOperands::SignExtend;
  if (Mask)
    O.Args.push_back(B.ir().getInt32(Mask));
  append_range(O.Args, Extra);
}

/// The image operands of \p O, whose mask is argument \p At.
static std::pair<Word, ArrayRef<Operand>> splitImageOperands(const Operation &O,
                                                             size_t At) {
  if (O.Args.size() <= At)
    return {};
  return {constantOf(O.Args[At].V).value_or(0),
          ArrayRef(O.Args).drop_front(At + 1)};
}

/// Whether OpenCL C can say all of \p Mask. It has no offsets, and would take
/// one for a level of detail.
static bool isOpenCLMask(Word Mask) {
  constexpr Word Known = ImageOperands::Lod | ImageOperands::Grad |
                         ImageOperands::Sample | ImageOperands::SignExtend |
                         ImageOperands::ZeroExtend | ImageOperands::Nontemporal;
  return !(Mask & ~Known);
}

/// Whether OpenCL C reads and writes \p Image with texels of type \p Ty.
static bool isOpenCLTexel(const ImageType &Image, Type *Ty) {
  if (Image.Depth)
    return Ty->isFloatTy();
  Type *Lane = Ty->getScalarType();
  return vectorLength(Ty) == 4 &&
         (Lane->isIntegerTy(32) || Lane->isFloatTy() || Lane->isHalfTy());
}

/// SPIR-V takes a coordinate of any width, with lanes to spare. OpenCL C's has
/// one, two or four lanes of 32 bits. Null if it cannot be made so.
static Value *fitCoordinate(Builder &B, const ImageType &Image, Value *V) {
  IRBuilderBase &IR = B.ir();
  Type *Ty = V->getType();
  unsigned Needed = Image.rank() + Image.Arrayed,
           Given = std::max(vectorLength(Ty), 1U);
  if (Given < Needed ||
      !(Ty->isIntOrIntVectorTy() || Ty->getScalarType()->isFloatTy()))
    return nullptr;
  if (Ty->isIntOrIntVectorTy())
    V = IR.CreateSExtOrTrunc(V, Ty->getWithNewBitWidth(32));
  if (Given == PowerOf2Ceil(Needed))
    return V;
  if (Needed == 1)
    return IR.CreateExtractElement(V, IR.getInt32(0));
  return IR.CreateShuffleVector(
      V, ArrayRef({0, 1, 2, 0}).take_front(PowerOf2Ceil(Needed)));
}

static StringRef texelSuffix(Type *Texel, Word Mask) {
  if (Texel->isIntOrIntVectorTy())
    return Mask & ImageOperands::ZeroExtend ? "ui" : "i";
  return Texel->getScalarType()->isHalfTy() ? "h" : "f";
}

// read_image(image, [sampler,] coordinate, [lod | gradients | sample])

static Value *fromRead(Builder &B, OpenCLCall &C) {
  std::optional<ImageType> Image = findImage(C.Args);
  if (!Image || C.Args.size() < 2)
    return nullptr;
  ArrayRef<Operand> Args = C.Args;
  if (Args.size() == 2 || Image->Multisampled ||
      opaqueOpcode(Args[1].type()) != Op::TypeSampler) {
    Operation O{Op::ImageRead, C.Result, {Args[0], Args[1]}, C.Mods};
    Word Mask =
        Image->Multisampled ? ImageOperands::Sample : ImageOperands::Lod;
    addImageOperands(B, O, C.Result, Args.size() > 2 ? Mask : 0,
                     Args.drop_front(2));
    return B.friendly(O);
  }

  auto *Ty = cast<TargetExtType>(Args[0].type());
  Value *Sampled =
      B.friendly({Op::SampledImage,
                  opaqueType(Ty->getContext(), Op::TypeSampledImage,
                             Ty->type_params(), Ty->int_params()),
                  {Args[0], Args[1]}});
  // Sampling always gives four lanes, even from a depth image.
  Type *Texel = FixedVectorType::get(C.Result->getScalarType(), 4);
  Operation O{Op::ImageSampleExplicitLod, Texel, {Sampled, Args[2]}, C.Mods};
  OperandList Extra(Args.drop_front(3));
  if (Extra.empty())
    Extra.push_back(B.floatZero());
  // A gradient has a lane for each dimension; OpenCL C rounds three up to four.
  for (Operand &Gradient : Extra)
    if (vectorLength(Gradient.type()) == 4)
      Gradient = B.ir().CreateShuffleVector(Gradient.V, {0, 1, 2});
  addImageOperands(B, O, Texel,
                   Extra.size() == 2 ? ImageOperands::Grad : ImageOperands::Lod,
                   Extra);
  Value *V = B.friendly(O);
  return Texel == C.Result ? V
                           : B.ir().CreateExtractElement(V, B.ir().getInt32(0));
}

bool joinsImage(const Function &F) {
  if (F.arg_size() != 2)
    return false;
  std::optional<FriendlyName> Name = decodeFriendlyName(F.getName());
  return Name && Name->Code.has(Trait::JoinsImage);
}

CallInst *findJoiningCall(Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  return Call && Call->getCalledFunction() &&
                 joinsImage(*Call->getCalledFunction())
             ? Call
             : nullptr;
}

static Value *toRead(Builder &B, const BuiltinRow &Row, const Operation &O) {
  std::optional<ImageType> Image = findImage(O.Args);
  CallInst *Joined = findJoiningCall(O.Args[0].V);
  if (!Image || (O.Code != Op::ImageRead && !Joined))
    return nullptr;
  if (O.Code == Op::Image)
    return Joined->getArgOperand(0);

  auto [Mask, Extra] = splitImageOperands(O, 2);
  Type *Texel = Image->Depth ? O.Result->getScalarType() : O.Result;
  Value *Coordinate = fitCoordinate(B, *Image, O.Args[1].V);
  if (!Coordinate || !isOpenCLMask(Mask) || !isOpenCLTexel(*Image, Texel))
    return nullptr;
  OperandList Args{O.Args[0], Coordinate};
  if (Joined)
    Args = {Joined->getArgOperand(0), Joined->getArgOperand(1), Coordinate};
  // Level zero needs no extension for mipmaps.
  auto *Lod = Mask & ImageOperands::Lod && Extra.size() == 1
                  ? dyn_cast<Constant>(Extra[0].V)
                  : nullptr;
  if (Lod && (Lod == B.floatZero() || Lod->isNullValue()))
    Extra = {};
  // Any other level is read only through a sampler, at float coordinates.
  if (!Extra.empty() && Mask & (ImageOperands::Lod | ImageOperands::Grad) &&
      !(Joined && Coordinate->getType()->isFPOrFPVectorTy()))
    return nullptr;
  for (const Operand &A : Extra)
    Args.push_back(
        vectorLength(A.type()) == 3
            ? B.ir().CreateShuffleVector(A.V, {0, 1, 2, PoisonMaskElem})
            : A);
  Value *V = B.callOpenCL(O, Row.Name + texelSuffix(Texel, Mask), Texel, Args);
  return Texel == O.Result
             ? V
             : B.ir().CreateInsertElement(PoisonValue::get(O.Result), V,
                                          B.ir().getInt32(0));
}

const BuiltinShape shape::ImageRead{fromRead, toRead};

// write_image(image, coordinate, [lod,] texel)

static Value *fromWrite(Builder &B, OpenCLCall &C) {
  if (!findImage(C.Args) || C.Args.size() < 3)
    return nullptr;
  Operand Texel = C.Args.pop_back_val();
  Operation O{Op::ImageWrite, C.Result, {C.Args[0], C.Args[1], Texel}, C.Mods};
  addImageOperands(B, O, Texel.type(),
                   C.Args.size() > 2 ? Word(ImageOperands::Lod) : 0,
                   ArrayRef(C.Args).drop_front(2));
  return B.friendly(O);
}

static Value *toWrite(Builder &B, const BuiltinRow &Row, const Operation &O) {
  auto [Mask, Extra] = splitImageOperands(O, 3);
  std::optional<ImageType> Image = findImage(O.Args);
  Value *Coordinate = Image ? fitCoordinate(B, *Image, O.Args[1].V) : nullptr;
  if (!Coordinate || !isOpenCLMask(Mask) ||
      !isOpenCLTexel(*Image, O.Args[2].type()))
    return nullptr;
  OperandList Args{O.Args[0], Coordinate};
  append_range(Args, Extra);
  Signature Params = Signature().with(
      Args.size(), Mask & ImageOperands::ZeroExtend ? Unsigned : Plain);
  Args.push_back(O.Args[2]);
  return B.callOpenCL(O, Row.Name + texelSuffix(O.Args[2].type(), Mask),
                      O.Result, Args, Params);
}

const BuiltinShape shape::ImageWrite{fromWrite, toWrite, /*GoesByTypes=*/true};

// SPIR-V gives every size at once, the array's last. Detail is the one wanted.

static Value *fromSize(Builder &B, OpenCLCall &C) {
  std::optional<ImageType> Image = findImage(C.Args);
  if (!Image || !C.Result->isIntOrIntVectorTy())
    return nullptr;
  unsigned Lanes = Image->rank() + Image->Arrayed;
  Type *Ty = C.Result->getScalarType();
  Operation O{Op::ImageQuerySize,
              Lanes > 1 ? FixedVectorType::get(Ty, Lanes) : Ty,
              {C.Args[0]}};
  if (Image->Dimension != Dim::Buffer && !Image->Multisampled) {
    O.Code = Op::ImageQuerySizeLod;
    O.Args.push_back(B.ir().getInt32(0));
  }
  Value *Sizes = B.friendly(O);
  if (O.Result == C.Result)
    return Sizes;
  if (C.Row.Detail != AllDimensions)
    return B.ir().CreateExtractElement(
        Sizes, B.ir().getInt32(std::min(C.Row.Detail, Lanes - 1)));
  return B.ir().CreateShuffleVector(
      Sizes, Constant::getNullValue(O.Result),
      ArrayRef({0, 1, 2, 3}).take_front(vectorLength(C.Result)));
}

static Value *toSize(Builder &B, const BuiltinRow &, const Operation &O) {
  std::optional<ImageType> Image = findImage(O.Args);
  if (!Image || !O.Result->isIntOrIntVectorTy() ||
      std::max(vectorLength(O.Result), 1U) != Image->rank() + Image->Arrayed)
    return nullptr;
  IRBuilderBase &IR = B.ir();
  Type *Int = IR.getInt32Ty(), *Lane = O.Result->getScalarType();
  unsigned Rank = Image->rank();
  Value *Sizes =
      Rank == 1 ? B.callOpenCL(O, "get_image_width", Int, O.Args[0])
                : B.callOpenCL(O, "get_image_dim",
                               FixedVectorType::get(Int, Rank == 2 ? 2 : 4),
                               O.Args[0]);
  // OpenCL C can only ask about level 0; each further level is half the size.
  Value *Level = O.Args.size() > 1 ? O.Args[1].V : nullptr;
  if (Level && (!Level->getType()->isIntegerTy() || constantOf(Level) == 0))
    Level = nullptr;
  if (!Level && Sizes->getType() == O.Result)
    return Sizes;

  SmallVector<Value *, 4> Lanes;
  for (unsigned I = 0; I < Rank; ++I) {
    Value *Size = Rank == 1 ? Sizes : IR.CreateExtractElement(Sizes, I);
    if (Level)
      Size = IR.CreateBinaryIntrinsic(
          Intrinsic::umax,
          IR.CreateLShr(Size, IR.CreateZExtOrTrunc(Level, Int)),
          IR.getInt32(1));
    Lanes.push_back(IR.CreateZExtOrTrunc(Size, Lane));
  }
  if (Image->Arrayed)
    Lanes.push_back(IR.CreateZExtOrTrunc(
        B.callOpenCL(O, "get_image_array_size", B.sizeType(), O.Args[0]),
        Lane));
  return Lanes.size() == 1 ? Lanes[0] : buildVector(IR, Lanes);
}

const BuiltinShape shape::ImageSize{fromSize, toSize};

// Both number the channel orders and types alike; OpenCL C starts from Detail.

static Value *fromChannel(Builder &B, OpenCLCall &C) {
  Value *V = C.Result->isIntegerTy(32) ? Direct.FromOpenCL(B, C) : nullptr;
  return V ? B.ir().CreateAdd(V, B.ir().getInt32(C.Row.Detail)) : nullptr;
}

static Value *toChannel(Builder &B, const BuiltinRow &Row, const Operation &O) {
  if (!O.Result->isIntegerTy(32))
    return nullptr;
  return B.ir().CreateSub(Direct.ToOpenCL(B, Row, O),
                          B.ir().getInt32(Row.Detail));
}

const BuiltinShape shape::ImageChannel{fromChannel, toChannel};

} // namespace spirv
