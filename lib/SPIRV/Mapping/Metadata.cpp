// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Operands as metadata, vector type hints and the source language, in both
// directions.

#include "Mapping/Metadata.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace spirv {

StringRef findWantedTarget(const Entry &E, const Value &Target) {
  auto D = Decoration(E.Value);
  if (E.has(Trait::NotOnValues))
    return "a type, a member or a specialization constant";
  if (E.has(Trait::OnVariables) && !isa<GlobalVariable, AllocaInst>(Target))
    return "a variable";
  if (E.has(Trait::OnMemoryObjects) &&
      !isa<GlobalVariable, AllocaInst, Argument>(Target))
    return "a variable or a parameter";
  if ((D == Decoration::NoSignedWrap || D == Decoration::NoUnsignedWrap) &&
      !isa<OverflowingBinaryOperator, CallInst>(Target))
    return "integer arithmetic";
  if (D == Decoration::FPRoundingMode && !isa<CastInst, CallInst>(Target) &&
      !Target.getType()->isFPOrFPVectorTy())
    return "a conversion or a floating-point value";
  return "";
}

std::optional<uint64_t> integerAt(const MDNode *Node, unsigned I) {
  if (!Node || I >= Node->getNumOperands())
    return std::nullopt;
  if (auto *C = mdconst::dyn_extract_or_null<ConstantInt>(Node->getOperand(I)))
    return C->getLimitedValue();
  return std::nullopt;
}

StringRef stringAt(const MDNode *Node, unsigned I) {
  if (!Node || I >= Node->getNumOperands())
    return "";
  auto *S = dyn_cast_or_null<MDString>(Node->getOperand(I));
  return S ? S->getString() : "";
}

const MDNode *firstNode(const Module &M, StringRef Name) {
  const NamedMDNode *Named = M.getNamedMetadata(Name);
  return Named && Named->getNumOperands() ? Named->getOperand(0) : nullptr;
}

Metadata *integerMD(LLVMContext &Ctx, Word Value) {
  return ConstantAsMetadata::get(
      ConstantInt::get(Type::getInt32Ty(Ctx), Value));
}

MDNode *integersMD(LLVMContext &Ctx, ArrayRef<Word> Values) {
  SmallVector<Metadata *, 8> Nodes;
  for (Word V : Values)
    Nodes.push_back(integerMD(Ctx, V));
  return MDNode::get(Ctx, Nodes);
}

bool operandsFromMetadata(const Entry &E, ArrayRef<MDOperand> Nodes,
                          SmallVectorImpl<Word> &Out,
                          function_ref<Id(const Constant *)> IdOf) {
  OperandCursor Cursor(E.operands());
  // SYCL gives the value "true" to a property that takes none.
  if (Cursor.atEnd() && Nodes.size() == 1)
    if (auto *Flag = mdconst::dyn_extract_or_null<ConstantInt>(Nodes[0]))
      return Flag->isOne();
  for (const MDOperand &Node : Nodes) {
    if (Cursor.atEnd())
      return false;
    Kind K = Cursor.kind();
    auto *String = dyn_cast_or_null<MDString>(Node);
    auto *C = mdconst::dyn_extract_or_null<Constant>(Node);
    auto *Float = dyn_cast_or_null<ConstantFP>(C);
    auto *Integer = dyn_cast_or_null<ConstantInt>(C);
    if (auto *Holder = dyn_cast_or_null<MDNode>(Node);
        Holder && Holder->getNumOperands() == 1)
      C = mdconst::dyn_extract_or_null<Constant>(Holder->getOperand(0));
    if (K == Kind::LiteralString && String)
      appendString(Out, String->getString());
    else if (String && categoryOf(K) == Category::ValueEnum &&
             findEntry(K, String->getString()))
      Out.push_back(findEntry(K, String->getString())->Value);
    else if (categoryOf(K) == Category::Id && C)
      Out.push_back(IdOf(C));
    else if (K == Kind::LiteralFloat && Float && C->getType()->isFloatTy())
      Out.push_back(Float->getValue().bitcastToAPInt().getZExtValue());
    else if (K != Kind::LiteralString && Integer &&
             Integer->getValue().isIntN(32))
      Out.push_back(Integer->getZExtValue());
    else
      return false;
    if (!Cursor.advance(Out.back()))
      return false;
  }
  return Cursor.complete();
}

bool operandsToMetadata(LLVMContext &Ctx, const Entry &E, ArrayRef<Word> Words,
                        SmallVectorImpl<Metadata *> &Out,
                        function_ref<Constant *(Id)> ConstantOf) {
  bool Known = true;
  bool Fits = walkOperands(E.operands(), Words, [&](Kind K, ArrayRef<Word> W) {
    if (K == Kind::LiteralString)
      Out.push_back(MDString::get(Ctx, decodeString(W)));
    else if (categoryOf(K) != Category::Id)
      Out.push_back(integerMD(Ctx, W[0]));
    else if (Constant *C = ConstantOf(W[0]))
      Out.push_back(ConstantAsMetadata::get(C));
    else
      Known = false;
  });
  return Fits && Known;
}

std::string describeOperands(const Entry &E) {
  if (E.operands().empty())
    return "no operands";
  auto Names = map_range(E.operands(), [](OperandSpec S) {
    return nameOf(S.K).str() + (S.N == Count::One        ? ""
                                : S.N == Count::Optional ? "?"
                                                         : "...");
  });
  return "(" + join(Names, ", ") + ")";
}

/// A hint is the number of lanes above an index into these.
static std::array<Type *, 7> hintTypes(LLVMContext &Ctx) {
  return {Type::getInt8Ty(Ctx),  Type::getInt16Ty(Ctx), Type::getInt32Ty(Ctx),
          Type::getInt64Ty(Ctx), Type::getHalfTy(Ctx),  Type::getFloatTy(Ctx),
          Type::getDoubleTy(Ctx)};
}

std::optional<Word> encodeVecTypeHint(const Type *Ty) {
  auto Types = hintTypes(Ty->getContext());
  auto *It = find(Types, Ty->getScalarType());
  if (It == Types.end())
    return std::nullopt;
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return (Vector ? Vector->getNumElements() << 16 : 0) | (It - Types.begin());
}

Type *decodeVecTypeHint(LLVMContext &Ctx, Word Hint) {
  auto Types = hintTypes(Ctx);
  Word Index = Hint & 0xFFFF, Lanes = Hint >> 16;
  if (Index >= Types.size())
    return nullptr;
  return Lanes > 1 ? FixedVectorType::get(Types[Index], Lanes) : Types[Index];
}

// OpenCL C++ is OpenCL 2.1 to clang; C++ for OpenCL has metadata of its own.

constexpr Word Major = 100000, Minor = 1000;
constexpr Word CxxForOpenCL2021 = 2021 * 100;

bool SourceInfo::isOpenCL() const {
  return IsSPIR || Language == SourceLanguage::OpenCL_C ||
         Language == SourceLanguage::OpenCL_CPP ||
         Language == SourceLanguage::CPP_for_OpenCL;
}

SourceInfo sourceOf(const Module &M) {
  auto VersionIn = [&](StringRef Name) {
    const MDNode *Node = firstNode(M, Name);
    return Word(integerAt(Node, 0).value_or(0) * Major +
                integerAt(Node, 1).value_or(0) * Minor);
  };
  const MDNode *Stated = firstNode(M, "spirv.Source");
  bool IsSPIR = M.getNamedMetadata("opencl.spir.version");
  if (std::optional<uint64_t> Language = integerAt(Stated, 0))
    return {SourceLanguage(*Language), Word(integerAt(Stated, 1).value_or(0)),
            IsSPIR};
  if (Word Cxx = VersionIn("opencl.cxx.version"))
    return {SourceLanguage::CPP_for_OpenCL,
            Cxx == 2021 * Major ? CxxForOpenCL2021 : Cxx};
  if (Word C = VersionIn("opencl.ocl.version"))
    return {C == 2 * Major + Minor ? SourceLanguage::OpenCL_CPP
                                   : SourceLanguage::OpenCL_C,
            C};
  return {SourceLanguage::Unknown, 0, IsSPIR};
}

void setSource(Module &M, SourceInfo Source) {
  auto Set = [&](StringRef Name, Word First, Word Second) {
    M.getOrInsertNamedMetadata(Name)->addOperand(
        integersMD(M.getContext(), {First, Second}));
  };
  Word Number = Source.Number;
  Set("spirv.Source", Word(Source.Language), Number);
  if (Source.Language == SourceLanguage::CPP_for_OpenCL) {
    bool Is2021 = Number == CxxForOpenCL2021;
    Set("opencl.cxx.version", Is2021 ? 2021 : 1, 0);
    Set("opencl.spir.version", 2, 0);
    return Set("opencl.ocl.version", Is2021 ? 3 : 2, 0);
  }
  bool Old = Number <= Major + 2 * Minor;
  Set("opencl.spir.version", Old ? 1 : 2, Old ? 2 : 0);
  if (Source.Language == SourceLanguage::OpenCL_C)
    Set("opencl.ocl.version", Number / Major, Number % Major / Minor);
}

} // namespace spirv
