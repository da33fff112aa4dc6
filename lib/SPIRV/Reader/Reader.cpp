// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The order in which a module is read, and what it says of itself.

#include "IR/LLVMVersion.h"
#include "IR/Verify.h"
#include "Mapping/Metadata.h"
#include "Module/Queries.h"
#include "Module/Variants.h"
#include "Reader/Extensions/Extensions.h"
#include "Reader/HandlePointers.h"
#include "Reader/Selection.h"

#include "llvm/IR/NoFolder.h"

namespace spirv {

/// Before anything else of a shader is found to be unknown.
static Error refuseShader(const ParsedModule &In) {
  for (Inst I : In.instructions()) {
    if (I.op() == Op::EntryPoint &&
        ExecutionModel(I[0]) != ExecutionModel::Kernel &&
        findEntry(ExecutionModel(I[0]))) {
      Diagnostics Diags;
      Diags.error(
          ErrorKind::InvalidModule,
          "'" + I.string(2) + "' is a " + spell(ExecutionModel(I[0])) +
              " shader; only OpenCL kernels can be translated",
          "a module for Vulkan or OpenGL needs a tool such as SPIRV-Cross");
      In.locate(I, Diags);
      return Diags.takeError();
    }
    if (I.op() == Op::EntryPoint || I.op() == Op::Function)
      break;
  }
  return Error::success();
}

static Expected<std::unique_ptr<Module>>
readVariant(LLVMContext &Ctx, const ParsedModule &In, const Options &Opts) {
  if (Error E = checkVersion(In, Opts))
    return std::move(E);
  if (Error E = refuseShader(In))
    return std::move(E);
  if (Error E = checkModule(In, Opts))
    return std::move(E);
  auto M = std::make_unique<Module>("", Ctx);
  Diagnostics Diags;
  IRBuilder<NoFolder> Emitter(Ctx);
  IRBuilder<> Folder(Ctx);
  Reader R(In, *M, Opts, Diags, Emitter, Folder);
  R.run();
  if (Diags.failed())
    return Diags.takeError();
  makeHandlesPointers(*M, In, Opts);
  if (R.NeedsVerifier)
    if (Error E = verifyIR(*M, ErrorKind::InvalidModule,
                           In.words().size() * sizeof(Word)))
      return std::move(E);
  return std::move(M);
}

static Expected<std::unique_ptr<Module>>
readKernels(LLVMContext &Ctx, const ParsedModule &In, const Options &Opts) {
  if (Opts.getEntryPoints().empty())
    return readVariant(Ctx, In, Opts);
  Expected<ParsedModule> Reached = selectEntryPoints(In, Opts.getEntryPoints());
  if (!Reached)
    return Reached.takeError();
  return readVariant(Ctx, *Reached, Opts);
}

Expected<std::unique_ptr<Module>>
readModule(LLVMContext &Ctx, const ParsedModule &In, const Options &Opts) {
  if (!Opts.getFnVarSpecEnable())
    return readKernels(Ctx, In, Opts);
  Expected<ParsedModule> Variant = selectVariant(In, Opts);
  if (!Variant)
    return Variant.takeError();
  return readKernels(Ctx, *Variant, Opts);
}

Reader::Reader(const ParsedModule &In, Module &M, const Options &Opts,
               Diagnostics &Diags, IRBuilderBase &Emitter,
               IRBuilderBase &Folder)
    : In(In), M(M), Ctx(M.getContext()), Opts(Opts), Diags(Diags), IR(&Emitter),
      Builtins(M, Emitter, Diags, Opts.getDesiredBIsRepresentation()),
      Notes(In), Emitter(Emitter), Folder(Folder), Types(In.idLimit()),
      Values(In.idLimit()), Extents(In.idLimit()) {}

std::nullptr_t Reader::fail(const Twine &Why) {
  Diags.error(ErrorKind::InvalidModule, Why);
  return nullptr;
}

Step Reader::decode(Inst I) {
  const Entry &E = *findEntry(I.op());
  bool HasType = E.is(Entry::HasType), HasResult = E.is(Entry::HasResult);
  return {I.op(), HasType ? I[0] : 0, HasResult ? I[HasType] : 0,
          HasType ? type(I[0]) : IR->getVoidTy(), I.from(HasType + HasResult)};
}

void Reader::define(Id Result, Value *V) {
  Values[Result] = V;
  if (Current)
    Locals.push_back(Result);
  if (Notes.isVolatile(Result) &&
      isa_and_nonnull<Argument, AllocaInst, GlobalVariable>(V))
    VolatileObjects.push_back(V);
}

void Reader::readMemoryModel(Inst I) {
  if (std::exchange(HasMemoryModel, true))
    return Diags.error(ErrorKind::RepeatedMemoryModel, "");
  if (I[0] > Word(AddressingModel::Physical64))
    return Diags.error(ErrorKind::InvalidAddressingModel,
                       "Actual addressing model is " + Twine(I[0]));
  if (!findEntry(Kind::MemoryModel, I[1]))
    return Diags.error(ErrorKind::InvalidMemoryModel,
                       "Actual memory model is " + Twine(I[1]));
  bool Is32Bit = AddressingModel(I[0]) == AddressingModel::Physical32;
  setTriple(M, Is32Bit ? "spir-unknown-unknown" : "spir64-unknown-unknown");
  M.setDataLayout(std::string(Is32Bit ? "e-p:32:32:32" : "e-p:64:64:64") +
                  "-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-"
                  "f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-"
                  "v96:128:128-v128:128:128-v192:256:256-v256:256:256-"
                  "v512:512:512-v1024:1024:1024-G1");
  M.getOrInsertNamedMetadata("spirv.MemoryModel")
      ->addOperand(integersMD(Ctx, I.from(0).take_front(2)));
}

void Reader::readModuleInstruction(Inst I) {
  switch (I.op()) {
  case Op::Capability:
    UsesImages |= Capability(I[0]) == Capability::ImageBasic;
    UsesHalves |= Capability(I[0]) == Capability::Float16;
    UsesDoubles |= Capability(I[0]) == Capability::Float64;
    return;
  case Op::ExtInstImport:
    if (!findInstructionSet(I.string(1)) &&
        !I.string(1).starts_with("NonSemantic."))
      Diags.error(ErrorKind::InvalidBuiltinSetName, "Actual is " + I.string(1));
    return;
  case Op::ConditionalCapabilityINTEL:
  case Op::ConditionalExtensionINTEL:
  case Op::ConditionalEntryPointINTEL:
  case Op::SpecConstantTargetINTEL:
  case Op::SpecConstantArchitectureINTEL:
  case Op::SpecConstantCapabilitiesINTEL:
    return Diags.error(ErrorKind::InvalidModule,
                       "it has variants for several devices",
                       "choose one with --fnvar-spec-enable");
  case Op::MemoryModel:
    return readMemoryModel(I);
  case Op::EntryPoint:
    check(ExecutionModel(I[0]) == ExecutionModel::Kernel,
          "an entry point is no kernel");
    EntryPointOf.try_emplace(std::min(I[1], In.idLimit()), I);
    return EntryPoints.push_back(I);
  case Op::ExecutionMode:
  case Op::ExecutionModeId:
    return ExecutionModes.push_back(I);
  case Op::String:
    Strings.push_back(I);
    return Debug.take(I);
  case Op::SourceExtension:
    return SourceExtensions.push_back(I.string(0));
  case Op::Source:
    if (!Source)
      Source = I;
    [[fallthrough]];
  case Op::Line:
  case Op::NoLine:
  case Op::SourceContinued:
  case Op::ModuleProcessed:
    return Debug.take(I);
  case Op::ExtInst:
  case Op::ExtInstWithForwardRefsKHR:
    if (Inst Set = In.definition(I[2]); Set && Set.string(1) == AuxDataSet)
      return AuxData.push_back(I);
    return Debug.take(I);
  // These are read where they are used.
  case Op::AsmTargetINTEL:
  case Op::AsmINTEL:
  case Op::AliasDomainDeclINTEL:
  case Op::AliasScopeDeclINTEL:
  case Op::AliasScopeListDeclINTEL:
  case Op::Nop:
  case Op::Extension:
  case Op::TypeStructContinuedINTEL:
  case Op::ConstantCompositeContinuedINTEL:
  case Op::SpecConstantCompositeContinuedINTEL:
    return;
  default:
    break;
  }
  if (Notes.add(I, Diags))
    return;
  if (!HasMemoryModel)
    return Diags.error(ErrorKind::UnspecifiedMemoryModel, "");
  Step S = decode(I);
  if (Diags.failed() || !measure(S))
    return;
  if (S.Code == Op::TypeForwardPointer) {
    // Pointers are opaque in LLVM, so the type is complete already.
    if (check(In.definition(S[0]).op() == Op::TypePointer))
      Types[S[0]] = newType(decode(In.definition(S[0])));
  } else if (!S.TypeId) {
    if (Type *Ty = newType(S))
      Types[S.Result] = Ty;
  } else if (S.Code == Op::Variable || S.Code == Op::UntypedVariableKHR) {
    define(S.Result, globalVariable(S));
  } else {
    if (Inst Target = In.definition(S[0]);
        S.Code == Op::ConstantFunctionPointerINTEL &&
        Target.op() == Op::Function && !Values[S[0]])
      declareFunction(Target, /*AddressTaken=*/true);
    define(S.Result, newConstant(S));
    // A number does not keep what it was worked out from.
    if (isa_and_nonnull<ConstantData>(Values[S.Result]) &&
        !S.Ty->isAggregateType())
      Extents[S.Result] = {};
  }
}

void Reader::finish() {
  Debug.endModule();
  IR->SetCurrentDebugLocation({});
  markVolatileAccesses();
  mergeKernelWrappers();
  describeKernels();
  splitCalledKernels(M);
  annotateGlobals(*this, DecoratedGlobals);
  if (Opts.preserveAuxData())
    for (Inst I : AuxData)
      readAuxData(*this, I);
  restoreIntrinsics();
  if (!isFriendly() ||
      Opts.getBuiltinFormat() == SPIRV::BuiltinFormat::Function)
    for (auto [Variable, Which] : BuiltinVariables)
      if (Builtins.replaceLoadsWithCalls(*Variable, Which))
        Variable->eraseFromParent();
  Builtins.eraseScaffolding();

  setSource(M, Source ? SourceInfo{SourceLanguage(Source[0]), Source[1]}
                      : SourceInfo());
  auto SetStrings = [&](StringRef Name, ArrayRef<StringRef> Strings) {
    SmallVector<Metadata *> Nodes;
    for (StringRef S : Strings)
      Nodes.push_back(MDString::get(Ctx, S));
    M.getOrInsertNamedMetadata(Name)->addOperand(MDNode::get(Ctx, Nodes));
  };
  SmallVector<StringRef> Features;
  if (UsesDoubles)
    Features.push_back("cl_doubles");
  if (UsesImages)
    Features.push_back("cl_images");
  if (UsesHalves)
    SourceExtensions.push_back("cl_khr_fp16");
  sort(SourceExtensions);
  SourceExtensions.erase(llvm::unique(SourceExtensions),
                         SourceExtensions.end());
  SetStrings("opencl.used.extensions", SourceExtensions);
  SetStrings("opencl.used.optional.core.features", Features);
  auto Half = [&](Word W) {
    return ConstantAsMetadata::get(IR->getInt16(uint16_t(W)));
  };
  M.getOrInsertNamedMetadata("spirv.Generator")
      ->addOperand(
          MDNode::get(Ctx, {Half(In.generator() >> 16), Half(In.generator())}));
}

void Reader::run() {
  InstRange All = In.instructions();
  for (InstIterator At = All.begin(); At != All.end() && !Diags.failed();
       ++At) {
    if ((*At).op() != Op::Function) {
      readModuleInstruction(*At);
    } else {
      declareFunctions(At);
      if (!Diags.failed())
        At = readFunction(At);
    }
    if (Diags.failed())
      In.locate(*At, Diags);
  }
  if (!HasMemoryModel)
    Diags.error(ErrorKind::UnspecifiedMemoryModel, "");
  if (Scratch)
    Scratch->eraseFromParent();
  if (!Diags.failed())
    finish();
}

} // namespace spirv
