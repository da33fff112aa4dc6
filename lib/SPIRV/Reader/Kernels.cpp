// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The metadata that OpenCL drivers expect of a kernel.

#include "Mapping/Metadata.h"
#include "Mapping/Vendors.h"
#include "Reader/Extensions/Extensions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

/// OpenCL C's name for a type, as far as SPIR-V tells it.
static std::string sourceName(Type *Ty, bool Unsigned) {
  std::string Suffix;
  for (;;) {
    if (auto *Pointer = dyn_cast<TypedPointerType>(Ty))
      Ty = Pointer->getElementType();
    else if (Ty->isArrayTy())
      Ty = Ty->getArrayElementType();
    else
      break;
    Suffix += '*';
  }
  if (Ty->isPointerTy())
    return "char*" + Suffix;
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    auto [Keyword, Name] = Struct->getName().split('.');
    return (Keyword == "struct" || Keyword == "union"
                ? (Keyword + " " + Name).str()
                : Struct->getName().str()) +
           Suffix;
  }
  if (std::optional<ImageType> Image = ImageType::of(Ty))
    return Image->name() + "_t" + Suffix;
  if (const OpaqueType *Opaque = findOpaqueType(opaqueOpcode(Ty)))
    return (Opaque->SourceName + Suffix).str();
  return scalarOrVectorName(Ty, Unsigned) + Suffix;
}

static StringRef accessName(Type *Ty) {
  constexpr StringLiteral Names[] = {"read_only", "write_only", "read_write"};
  Op Code = opaqueOpcode(Ty);
  if (Code != Op::TypeImage && Code != Op::TypePipe)
    return "none";
  ArrayRef<unsigned> Params = cast<TargetExtType>(Ty)->int_params();
  return Names[Params.empty() ? 0 : std::min(Params.back(), 2U)];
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

void Reader::describeArguments(Function &Kernel, Inst Definition) {
  SmallVector<Metadata *> Spaces, Access, TypeNames, Qualifiers, Names, Lists;
  bool AnyDecorated = false;
  for (auto [A, Param] : zip(Kernel.args(), In.parametersOf(Definition))) {
    Type *Ty = A.getType();
    Op Opaque = opaqueOpcode(Ty);
    unsigned Space = PrivateSpace;
    if (Ty->isPointerTy() && !A.hasByValAttr())
      Space = Ty->getPointerAddressSpace();
    else if (Opaque == Op::TypeImage || Opaque == Op::TypePipe)
      Space = GlobalSpace;
    SmallVector<StringRef, 3> Words;
    if (Notes.find(Param[1], Decoration::Volatile))
      Words.push_back("volatile");
    if (Ty->isPointerTy() && A.hasNoAliasAttr())
      Words.push_back("restrict");
    if (Opaque == Op::TypePipe)
      Words.push_back("pipe");
    Type *Source =
        A.hasByValAttr() ? A.getParamByValType() : typeWithPointee(Param[0]);
    MDNode *List = decorationList(Param[1], [](Decoration) { return true; });
    AnyDecorated |= List->getNumOperands() != 0;

    Spaces.push_back(integerMD(Ctx, Space));
    Access.push_back(MDString::get(Ctx, accessName(Ty)));
    TypeNames.push_back(
        MDString::get(Ctx, sourceName(Source, A.hasZExtAttr())));
    Qualifiers.push_back(MDString::get(Ctx, join(Words, " ")));
    if (Opts.isGenArgNameMDEnabled())
      Names.push_back(MDString::get(Ctx, Notes.name(Param[1])));
    Lists.push_back(List);
  }
  auto Set = [&](StringRef Name, ArrayRef<Metadata *> Derived) {
    SmallVector<Metadata *> Stated;
    if (Opts.shouldPreserveOCLKernelArgTypeMetadataThroughString())
      Stated = splitList(
          Ctx, ArgumentStrings.lookup((Name + "." + Kernel.getName()).str()));
    Kernel.setMetadata(
        Name,
        MDNode::get(Ctx, Stated.size() == Derived.size() ? Stated : Derived));
  };
  Set("kernel_arg_addr_space", Spaces);
  Set("kernel_arg_access_qual", Access);
  Set("kernel_arg_type", TypeNames);
  Set("kernel_arg_type_qual", Qualifiers);
  Set("kernel_arg_base_type", TypeNames);
  if (Opts.isGenArgNameMDEnabled())
    Set("kernel_arg_name", Names);
  if (AnyDecorated)
    Kernel.setMetadata(ParameterDecorationsMD, MDNode::get(Ctx, Lists));
}

/// Makes `llvm.global_ctors` or `llvm.global_dtors`.
static void addStructors(Module &M, StringRef Name,
                         ArrayRef<Function *> Functions) {
  if (Functions.empty())
    return;
  IRBuilder<> IR(M.getContext());
  SmallVector<Constant *> Items;
  for (Function *F : Functions)
    Items.push_back(ConstantStruct::getAnon(
        {IR.getInt32(UINT16_MAX), F, ConstantPointerNull::get(IR.getPtrTy())}));
  auto *Ty = ArrayType::get(Items[0]->getType(), Items.size());
  M.insertGlobalVariable(new GlobalVariable(
      Ty, /*isConstant=*/false, GlobalValue::AppendingLinkage,
      ConstantArray::get(Ty, Items), Name));
}

void Reader::readExecutionMode(Function &Kernel, Inst I) {
  auto Mode = ExecutionMode(I[1]);
  const Entry *E = findEntry(Mode);
  SmallVector<Metadata *, 6> Nodes{ConstantAsMetadata::get(&Kernel),
                                   integerMD(Ctx, I[1])};
  if (!check(E && operandsToMetadata(Ctx, *E, I.from(2), Nodes,
                                     [&](Id C) -> Constant * {
                                       return C < Types.size() && Types[C] &&
                                                      Types[C]->isSized()
                                                  ? PoisonValue::get(Types[C])
                                                  : constant(C);
                                     }),
             "the execution mode is unknown, or its operands do not fit it"))
    return;
  if (readVendorMode(*this, Kernel, I))
    return;
  if (Mode == ExecutionMode::VecTypeHint) {
    if (Type *Ty = decodeVecTypeHint(Ctx, I[2]))
      Kernel.setMetadata(
          "vec_type_hint",
          MDNode::get(Ctx, {ConstantAsMetadata::get(PoisonValue::get(Ty)),
                            integerMD(Ctx, 1)}));
    return;
  }
  // LLVM prints metadata in the order in which its kinds were first asked for.
  for (const KernelModeRow &Row : kernelModes())
    if (unsigned Kind = Ctx.getMDKindID(Row.Name);
        Row.Mode == Mode || Row.ByIds == Mode)
      return Kernel.setMetadata(
          Kind, MDNode::get(Ctx, ArrayRef(Nodes).drop_front(2)));
  if (Mode == ExecutionMode::NamedMaximumRegistersINTEL)
    Nodes[2] = MDString::get(Ctx, spell(NamedMaximumNumberOfRegisters(I[2])));
  if (Mode == ExecutionMode::MaximumRegistersIdINTEL)
    Nodes[2] = MDNode::get(Ctx, Nodes[2]);
  M.getOrInsertNamedMetadata(ExecutionModeMD)
      ->addOperand(MDNode::get(Ctx, Nodes));
}

void Reader::describeKernels() {
  // "kernel_arg_type.kernel.first,second,": a type may hold dots, too.
  if (Opts.shouldPreserveOCLKernelArgTypeMetadataThroughString())
    for (Inst I : Strings) {
      StringRef Text = I.string(1);
      size_t Dot = Text.find('.', Text.find('.') + 1);
      if (Text.starts_with("kernel_arg_type") && Dot != StringRef::npos)
        ArgumentStrings[Text.take_front(Dot)] = Text.drop_front(Dot + 1);
    }
  for (Inst I : EntryPoints)
    if (!Diags.failed())
      describeArguments(*cast<Function>(constant(I[1])), In.definition(I[1]));

  bool Contracts = true;
  SmallVector<Function *> Initializers, Finalizers;
  for (Inst I : ExecutionModes) {
    auto *F = dyn_cast_or_null<Function>(constant(I[0]));
    if (!check(F, "an execution mode names no function"))
      return In.locate(I, Diags);
    if (ExecutionMode(I[1]) == ExecutionMode::ContractionOff)
      Contracts = false;
    else if (ExecutionMode(I[1]) == ExecutionMode::Initializer)
      Initializers.push_back(F);
    else if (ExecutionMode(I[1]) == ExecutionMode::Finalizer)
      Finalizers.push_back(F);
    else
      readExecutionMode(*F, I);
  }
  addStructors(M, "llvm.global_ctors", Initializers);
  addStructors(M, "llvm.global_dtors", Finalizers);
  if (Contracts)
    M.getOrInsertNamedMetadata("opencl.enable.FP_CONTRACT");
  // A function may be the entry point of several names; the others call it.
  for (Inst I : EntryPoints)
    if (!Diags.failed() && EntryPointOf.lookup(I[1]).data() != I.data())
      addWrapper(*cast<Function>(constant(I[1]))).setName(I.string(2));
}

} // namespace spirv
