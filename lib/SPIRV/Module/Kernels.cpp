// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lists the kernels from what comes before the first function, and their
// parameters.

#include "Module/Kernels.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/MathExtras.h"

namespace spirv {
namespace {

using SPIRV::ArgumentKind;

/// A size of zero is unknown.
struct Layout {
  uint64_t Size = 0, Alignment = 1;
};

class KernelLister {
public:
  explicit KernelLister(const ParsedModule &M) : M(M), Names(M.idLimit()) {}

  std::vector<SPIRV::KernelInfo> run() {
    for (Inst I : M.instructions()) {
      if (I.op() == Op::Function)
        break;
      note(I);
    }
    std::vector<SPIRV::KernelInfo> Kernels;
    for (Inst I : EntryPoints) {
      SPIRV::KernelInfo &K = Kernels.emplace_back();
      K.Name = I.string(2);
      Inst Function = M.definition(I[1]);
      if (Function.op() != Op::Function)
        continue;
      if (Inst Mode = SizeModes.lookup(I[1]))
        K.WorkGroupSize = workGroupSize(Mode);
      for (Inst Parameter : M.parametersOf(Function))
        K.Arguments.push_back(argument(Parameter));
    }
    return Kernels;
  }

private:
  void note(Inst I) {
    if (I.op() == Op::EntryPoint) {
      if (ExecutionModel(I[0]) == ExecutionModel::Kernel)
        EntryPoints.push_back(I);
    } else if (I.op() == Op::MemoryModel) {
      PointerSize =
          AddressingModel(I[0]) == AddressingModel::Physical32 ? 4 : 8;
    } else if (!I.size() || !M.definition(I[0])) {
      return;
    } else if (I.op() == Op::Name) {
      Names[I[0]] = I;
    } else if (I.op() == Op::ExecutionMode || I.op() == Op::ExecutionModeId) {
      if (ExecutionMode(I[1]) == ExecutionMode::LocalSize ||
          ExecutionMode(I[1]) == ExecutionMode::LocalSizeId)
        SizeModes[I[0]] = I;
    } else if (I.op() == Op::Decorate) {
      if (Decoration(I[1]) == Decoration::CPacked)
        Packed.insert(I[0]);
      if (Decoration(I[1]) == Decoration::FuncParamAttr &&
          FunctionParameterAttribute(I[2]) == FunctionParameterAttribute::ByVal)
        ByValue.insert(I[0]);
    } else if (I.op() == Op::GroupDecorate) {
      for (DenseSet<Id> *Set : {&Packed, &ByValue})
        for (Id Target : I.from(1))
          if (Set->contains(I[0]) && M.definition(Target))
            Set->insert(Target);
    } else if (M.definition(I[0]).data() == I.data()) {
      // A type comes after its parts, so this needs no recursion.
      if (Layout L = newLayout(I); L.Size)
        Layouts[I[0]] = L;
    }
  }

  /// Zero unless \p I is a plain constant.
  uint64_t constant(Id I) const {
    Inst C = M.definition(I);
    return C.op() == Op::Constant ? Make_64(C[3], C[2]) : 0;
  }

  std::array<Word, 3> workGroupSize(Inst Mode) const {
    std::array<Word, 3> Size = {Mode[2], Mode[3], Mode[4]};
    if (ExecutionMode(Mode[1]) == ExecutionMode::LocalSizeId)
      for (Word &W : Size)
        W = constant(W);
    return is_contained(Size, 0U) ? std::array<Word, 3>() : Size;
  }

  Layout layoutOf(Id Type) const {
    Inst I = M.definition(Type);
    // It may have been declared forward.
    if (I.op() == Op::TypePointer || I.op() == Op::TypeUntypedPointerKHR)
      return {PointerSize, PointerSize};
    return I ? Layouts.lookup(Type) : Layout();
  }

  Layout newLayout(Inst I) const {
    auto Natural = [](uint64_t Bytes) {
      return Layout{PowerOf2Ceil(Bytes), PowerOf2Ceil(Bytes)};
    };
    // Far beyond any device's memory, and low enough that no sum overflows.
    auto Times = [](uint64_t A, uint64_t B) {
      uint64_t Product = SaturatingMultiply(A, B);
      return isUInt<40>(Product) ? Product : 0;
    };
    switch (I.op()) {
    case Op::TypeBool:
      return Natural(1);
    case Op::TypeInt:
    case Op::TypeFloat:
      return Natural(divideCeil(I[1], 8));
    case Op::TypeVector:
      return Natural(Times(layoutOf(I[1]).Size, I[2]));
    case Op::TypeVectorIdEXT:
      return Natural(Times(layoutOf(I[1]).Size, constant(I[2])));
    case Op::TypeArray:
      return {Times(layoutOf(I[1]).Size, constant(I[2])),
              layoutOf(I[1]).Alignment};
    case Op::TypeStruct: {
      Layout Whole;
      SmallVector<Id> Members(I.from(1));
      for (Inst Next : M.after(I)) {
        if (!hasTrait(Next.op(), Trait::Continuation))
          break;
        append_range(Members, Next.from(0));
      }
      for (Id Member : Members) {
        Layout Part = layoutOf(Member);
        if (!Times(Part.Size, 1) || !isUInt<40>(Whole.Size))
          return {};
        uint64_t Alignment = Packed.contains(I[0]) ? 1 : Part.Alignment;
        Whole = {alignTo(Whole.Size, Alignment) + Part.Size,
                 std::max(Whole.Alignment, Alignment)};
      }
      return {alignTo(Whole.Size, Whole.Alignment), Whole.Alignment};
    }
    default:
      return {};
    }
  }

  std::string nameOf(Id I) const {
    return Names[I] ? Names[I].string(1).str() : "";
  }

  /// It is repeated for each argument, so a very long one is cut.
  static std::string typeName(Inst Holder) {
    constexpr size_t MaxLength = 4096;
    return Holder.string(1).take_front(MaxLength).str();
  }

  std::string spellType(Id Type, unsigned Depth = 0) const {
    Inst I = Depth < MaxNesting ? M.definition(Type) : Inst();
    switch (I.op()) {
    case Op::Nop:
      return "?";
    case Op::TypeBool:
      return "i1";
    case Op::TypeInt:
      return "i" + std::to_string(I[1]);
    case Op::TypeFloat:
      return (I.size() > 2 && FPEncoding(I[2]) == FPEncoding::BFloat16KHR
                  ? "bf"
                  : "f") +
             std::to_string(I[1]);
    case Op::TypeVector:
      return spellType(I[1], Depth + 1) + "x" + std::to_string(I[2]);
    case Op::TypeVectorIdEXT:
      return spellType(I[1], Depth + 1) + "x" +
             (constant(I[2]) ? std::to_string(constant(I[2])) : "?");
    case Op::TypeArray:
      return spellType(I[1], Depth + 1) + "[" +
             (constant(I[2]) ? std::to_string(constant(I[2])) : "") + "]";
    case Op::TypePointer:
      return spellType(I[2], Depth + 1) + "*";
    case Op::TypeUntypedPointerKHR:
      return "void*";
    case Op::TypeVoid:
      return "void";
    case Op::TypeStruct:
      return Names[Type] ? typeName(Names[Type]) : "struct";
    case Op::TypeOpaque:
      return typeName(I);
    default:
      StringRef Name = findEntry(I.op())->name();
      return Name.consume_front("Type") ? Name.str() : "?";
    }
  }

  static ArgumentKind kindOfPointer(StorageClass Class) {
    if (hasTrait(Class, Trait::GlobalMemory))
      return ArgumentKind::GlobalPointer;
    switch (Class) {
    case StorageClass::UniformConstant:
      return ArgumentKind::ConstantPointer;
    case StorageClass::Workgroup:
      return ArgumentKind::LocalPointer;
    default:
      return ArgumentKind::Other;
    }
  }

  static ArgumentKind kindOfArgument(Inst Type) {
    switch (Type.op()) {
    case Op::TypeBool:
    case Op::TypeInt:
    case Op::TypeFloat:
    case Op::TypeVector:
    case Op::TypeVectorIdEXT:
    case Op::TypeArray:
    case Op::TypeStruct:
      return ArgumentKind::Value;
    case Op::TypePointer:
    case Op::TypeUntypedPointerKHR:
      return kindOfPointer(StorageClass(Type[1]));
    case Op::TypeImage:
      return ArgumentKind::Image;
    case Op::TypeSampler:
      return ArgumentKind::Sampler;
    case Op::TypePipe:
      return ArgumentKind::Pipe;
    case Op::TypeQueue:
      return ArgumentKind::Queue;
    default:
      return ArgumentKind::Other;
    }
  }

  SPIRV::KernelArgument argument(Inst Parameter) const {
    Id Type = Parameter[0];
    if (ByValue.contains(Parameter[1]) &&
        M.definition(Type).op() == Op::TypePointer)
      Type = M.definition(Type)[2];
    return {nameOf(Parameter[1]), spellType(Type),
            kindOfArgument(M.definition(Type)), layoutOf(Type).Size};
  }

  const ParsedModule &M;
  uint64_t PointerSize = 8;
  SmallVector<Inst> EntryPoints;
  /// By id.
  std::vector<Inst> Names;
  DenseMap<Id, Inst> SizeModes;
  DenseMap<Id, Layout> Layouts;
  DenseSet<Id> Packed, ByValue;
};

} // namespace

std::vector<SPIRV::KernelInfo> kernelsOf(const ParsedModule &M) {
  return KernelLister(M).run();
}

} // namespace spirv
