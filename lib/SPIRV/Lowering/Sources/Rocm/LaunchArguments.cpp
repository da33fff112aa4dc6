// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// An AMD kernel finds the sizes of its launch in memory: in the implicit
// arguments after its own, and in HSA's dispatch packet. Each load from either
// becomes the builtin variables that the loaded bytes stand for.
//
//   %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
//   %field = getelementptr i8, ptr addrspace(4) %hidden, i64 12
//   %size = load i16, ptr addrspace(4) %field
//     =>   %wide = call i64 @__spirv_BuiltInWorkgroupSize(i32 0)
//          %size = trunc i64 %wide to i16
//
// A load whose offset is not a constant reads a copy on the stack. The layouts
// are in LLVM's "User Guide for AMDGPU Backend".

#include "IR/ValueFollower.h"
#include "Lowering/Sources/Rocm/Rocm.h"

namespace spirv::sources {
namespace {

/// \p Count numbers of \p Size bytes each, one for each dimension.
struct Field {
  unsigned Offset, Size, Count;
  /// Without one, the numbers are zero.
  std::optional<BuiltIn> Which;
};

/// HIP launches only whole blocks, so no partial one has a size.
constexpr Field ImplicitArguments[] = {{0, 4, 3, BuiltIn::NumWorkgroups},
                                       {12, 2, 3, BuiltIn::WorkgroupSize},
                                       {18, 2, 3, std::nullopt},
                                       {40, 8, 3, BuiltIn::GlobalOffset},
                                       {64, 2, 1, BuiltIn::WorkDim}};
/// Before version 5 of the code object.
constexpr Field OldImplicitArguments[] = {{0, 8, 3, BuiltIn::GlobalOffset}};
constexpr Field DispatchPacket[] = {{2, 2, 1, BuiltIn::WorkDim},
                                    {4, 2, 3, BuiltIn::WorkgroupSize},
                                    {10, 2, 1, std::nullopt},
                                    {12, 4, 3, BuiltIn::GlobalSize}};

class FieldReader {
public:
  FieldReader(SourceCall &S, ArrayRef<Field> Fields)
      : S(S), IR(S.IR), Layout(S.C.M.getDataLayout()), Fields(Fields) {}

  /// Gives what replaces the pointer.
  Value *run() {
    Offsets.insert({&S.Call, 0});
    for (size_t I = 0; I < Offsets.size(); ++I) {
      auto [Pointer, Offset] = *(Offsets.begin() + I);
      for (Use &U : Pointer->uses())
        if (!follow(U, Offset))
          return S.refuse("its pointer goes where it cannot be followed",
                          "load the size in the function that takes the "
                          "pointer");
    }
    for (auto [Load, Offset] : FixedLoads) {
      IR.SetInsertPoint(Load);
      Value *Bytes = readBytes(Offset, storeSize(Layout, Load->getType()));
      if (!Bytes || Load->getType()->isPtrOrPtrVectorTy() ||
          !CastInst::isBitCastable(Bytes->getType(), Load->getType()))
        return S.refuse("OpenCL has nothing like the field at offset " +
                            Twine(Offset),
                        "read only the sizes of the launch from there");
      replaceInstruction(*Load, IR.CreateBitCast(Bytes, Load->getType()));
    }
    IR.SetInsertPoint(&S.Call);
    if (NeedsCopy)
      return makeCopy();
    for (auto [Pointer, Offset] : reverse(drop_begin(Offsets)))
      if (Pointer->use_empty())
        cast<Instruction>(Pointer)->eraseFromParent();
    return getZero(S.Ty);
  }

private:
  using MaybeOffset = std::optional<uint64_t>;

  /// \p U is of a pointer to \p Offset. False if it lets the pointer escape.
  bool follow(Use &U, MaybeOffset Offset) {
    User *By = U.getUser();
    if (auto *Load = dyn_cast<LoadInst>(By)) {
      if (Offset)
        FixedLoads.push_back({Load, *Offset});
      NeedsCopy |= !Offset;
    } else if (auto *GEP = dyn_cast<GetElementPtrInst>(By)) {
      APInt Step(Layout.getIndexTypeSizeInBits(GEP->getType()), 0);
      bool IsFixed = Offset && GEP->accumulateConstantOffset(Layout, Step);
      Offsets.insert({By, IsFixed ? MaybeOffset(*Offset + Step.getSExtValue())
                                  : std::nullopt});
    } else if (isa<AddrSpaceCastInst>(By)) {
      Offsets.insert({By, Offset});
    } else if (isa<SelectInst, PHINode>(By)) {
      Offsets.insert({By, std::nullopt});
    } else {
      // Unoptimised code keeps the pointer in a variable.
      auto *Variable = dyn_cast_or_null<AllocaInst>(findHolderFilledBy(U));
      if (!Variable || !ValueFollower().isInSight(*Variable))
        return false;
      for (Value *Reader : findReaders(*Variable))
        Offsets.insert({Reader, findOnlyStore(*cast<LoadInst>(Reader))
                                    ? Offset
                                    : std::nullopt});
    }
    return true;
  }

  Value *readNumber(const Field &F, unsigned Index) {
    Type *Ty = IR.getIntNTy(F.Size * 8);
    if (!F.Which)
      return getZero(Ty);
    return readId(S, *F.Which, Ty, F.Count > 1 ? IR.getInt32(Index) : nullptr);
  }

  /// The \p Size bytes from \p Start, as an integer. Null if some are in no
  /// field.
  Value *readBytes(uint64_t Start, uint64_t Size) {
    if (!Size || Size > getEnd())
      return nullptr;
    Type *Ty = IR.getIntNTy(Size * 8);
    Value *Bytes = nullptr;
    uint64_t At = Start;
    for (const Field &F : Fields)
      for (unsigned Index : seq(F.Count)) {
        uint64_t Begin = F.Offset + Index * F.Size;
        if (At < Begin || At >= Begin + F.Size || At >= Start + Size)
          continue;
        Value *Part = readNumber(F, Index);
        if (At > Begin)
          Part = IR.CreateLShr(Part, (At - Begin) * 8);
        Part = IR.CreateZExtOrTrunc(Part, Ty);
        Bytes = Bytes ? IR.CreateOr(Bytes, IR.CreateShl(Part, (At - Start) * 8))
                      : Part;
        At = Begin + F.Size;
      }
    return At >= Start + Size ? Bytes : nullptr;
  }

  uint64_t getEnd() const {
    return Fields.back().Offset + Fields.back().Size * Fields.back().Count;
  }

  Value *makeCopy() {
    AllocaInst *Copy = S.C.Builtins.temporary(
        ArrayType::get(IR.getInt64Ty(), divideCeil(getEnd(), 8)));
    for (const Field &F : Fields)
      for (unsigned Index : seq(F.Count)) {
        Value *Number = readNumber(F, Index);
        IR.CreateStore(
            Number, IR.CreateConstInBoundsGEP1_64(IR.getInt8Ty(), Copy,
                                                  F.Offset + Index * F.Size));
      }
    return IR.CreateAddrSpaceCast(Copy, S.Ty);
  }

  SourceCall &S;
  IRBuilderBase &IR;
  const DataLayout &Layout;
  /// In the order of their offsets.
  ArrayRef<Field> Fields;
  /// The pointers that come from the call, and how far in each points.
  MapVector<Value *, MaybeOffset> Offsets;
  SmallVector<std::pair<LoadInst *, uint64_t>> FixedLoads;
  bool NeedsCopy = false;
};

} // namespace

Value *readImplicitArguments(SourceCall &S) {
  auto *Version = mdconst::dyn_extract_or_null<ConstantInt>(
      S.C.M.getModuleFlag("amdhsa_code_object_version"));
  if (Version && Version->getValue().ult(500))
    return FieldReader(S, OldImplicitArguments).run();
  return FieldReader(S, ImplicitArguments).run();
}

Value *readDispatchPacket(SourceCall &S) {
  return FieldReader(S, DispatchPacket).run();
}

} // namespace spirv::sources
