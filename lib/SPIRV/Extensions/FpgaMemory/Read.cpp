// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// UserSemantic, the decorations of FPGA memories, and FPGA registers, as LLVM's
// annotations.

#include "Extensions/FpgaMemory/Tables.h"
#include "Reader/Operations/Operations.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {
namespace {

/// What is in this section is not emitted.
constexpr StringLiteral MetadataSection = "llvm.metadata";

class FpgaMemoryReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.opcodes(Op::FPGARegINTEL);
    W.decorationsIf(isAnnotated);
  }

  /// To list a builtin variable would keep it, and no driver defines one.
  void describeVariable(GlobalVariable &, Id Result) override {
    if (context().keepsBuiltinVariables() ||
        !context().annotations().find(Result, Decoration::BuiltIn))
      Globals.push_back(Result);
  }
  void describeFunction(Function &, Id Result) override {
    Globals.push_back(Result);
  }

  /// An annotation takes an integer or a pointer, so a float goes as its bits.
  std::optional<Value *> readInstruction(Site &At, const Step &S) override {
    IRBuilderBase &IR = At.builder();
    Value *V = At.value(S[0], S.Ty);
    if (S.Ty->isPointerTy())
      return annotate(IR, Intrinsic::ptr_annotation, V, FPGARegister);
    if (!S.Ty->isIntegerTy() && !S.Ty->isFloatingPointTy())
      return std::nullopt;
    V = IR.CreateBitCast(V, IR.getIntNTy(S.Ty->getScalarSizeInBits()));
    return IR.CreateBitCast(
        annotate(IR, Intrinsic::annotation, V, FPGARegister), S.Ty);
  }

  Value *finishPointer(Site &At, Value *Pointer, Id Result) override {
    IRBuilderBase &IR = At.builder();
    auto *Variable = dyn_cast<AllocaInst>(Pointer);
    bool IsVariable = Variable || (isa<AddrSpaceCastInst>(Pointer) &&
                                   isa<AllocaInst>(withoutCasts(Pointer)));
    for (const std::string &Text : printAnnotationsOf(Result)) {
      if (IsVariable)
        annotate(IR, Intrinsic::var_annotation, Pointer, Text);
      else
        Pointer = annotate(IR, Intrinsic::ptr_annotation, Pointer, Text);
    }
    if (Variable && Variable->getAllocatedType()->isStructTy())
      annotateMembers(IR, *Variable, Result);
    return Pointer;
  }

  /// Makes `llvm.global.annotations`.
  void finishModule() override {
    PointerType *Pointer = context().pointerType(PrivateSpace);
    Constant *NoString = PoisonValue::get(Pointer);
    Constant *NoLine = PoisonValue::get(Type::getInt32Ty(context().llvm()));
    SmallVector<Constant *> Items;
    for (Id Global : Globals)
      for (const std::string &Text : printAnnotationsOf(Global)) {
        GlobalVariable *String = makeString(Text);
        String->setSection(MetadataSection);
        String->setAlignment(MaybeAlign());
        Constant *Target = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
            ids().findConstant(Global), Pointer);
        Items.push_back(ConstantStruct::getAnon(
            {Target, String, NoString, NoLine, NoString}));
      }
    if (Items.empty())
      return;
    auto *Ty = ArrayType::get(Items[0]->getType(), Items.size());
    auto *List = new GlobalVariable(
        Ty, /*isConstant=*/false, GlobalValue::AppendingLinkage,
        ConstantArray::get(Ty, Items), "llvm.global.annotations");
    List->setSection(MetadataSection);
    context().module().insertGlobalVariable(List);
  }

private:
  SmallVector<std::string, 1> printAnnotationsOf(Id Target) const {
    SmallVector<DecorationWords, 2> Found;
    for (const Decorated &D : context().annotations().decorations(Target))
      if (!D.isOnMember() && isAnnotated(D.Kind))
        Found.push_back({D.Kind, SmallVector<Word, 4>(D.Args)});
    return printAnnotations(Found);
  }

  GlobalVariable *makeString(StringRef Text) {
    GlobalVariable *&Known = Strings[Text];
    if (!Known)
      Known = IRBuilder<>(context().llvm())
                  .CreateGlobalString(Text, "",
                                      context().addressSpace(PrivateSpace),
                                      &context().module());
    return Known;
  }

  /// SPIR-V keeps no file, line or arguments for an annotation.
  Value *annotate(IRBuilderBase &IR, Intrinsic::ID ID, Value *V,
                  StringRef Text) {
    Type *Pointer = context().pointerType(PrivateSpace);
    SmallVector<Value *, 5> Args{V, makeString(Text), PoisonValue::get(Pointer),
                                 PoisonValue::get(IR.getInt32Ty())};
    if (ID != Intrinsic::annotation)
      Args.push_back(PoisonValue::get(Pointer));
    return IR.CreateIntrinsic(ID, {V->getType(), Pointer}, Args);
  }

  /// The decorations of a struct's members apply to each variable of it.
  void annotateMembers(IRBuilderBase &IR, AllocaInst &Variable, Id Result) {
    const ParsedModule &In = context().input();
    Inst Pointer = In.definition(ids().typeIdOf(Result));
    Id StructId =
        Pointer.op() == Op::TypePointer ? Pointer[2] : In.definition(Result)[3];
    Type *Struct = Variable.getAllocatedType();
    SmallMapVector<Word, SmallVector<DecorationWords, 2>, 4> Members;
    for (const Decorated &D : context().annotations().decorations(StructId))
      if (context().spend(1 + D.Args.size(), "annotations of members") &&
          D.Member < numMembers(Struct) && isAnnotated(D.Kind))
        Members[D.Member].push_back({D.Kind, SmallVector<Word, 4>(D.Args)});
    for (const auto &[Member, OfMember] : Members)
      for (const std::string &Text : printAnnotations(OfMember))
        annotate(IR, Intrinsic::ptr_annotation,
                 IR.CreateConstInBoundsGEP2_32(Struct, &Variable, 0, Member),
                 Text);
  }

  /// By id, since a kernel may yet be replaced by the function that it wraps.
  SmallVector<Id> Globals;
  StringMap<GlobalVariable *> Strings;
};

} // namespace

std::unique_ptr<ReaderFamily> createFpgaMemoryReader(IdTable &Ids) {
  return std::make_unique<FpgaMemoryReader>(Ids);
}

} // namespace spirv
