// Calls: to functions, to intrinsics, and to builtins, which are instructions.

#include "Builtins/BuiltinBuilder.h"
#include "Mapping/Intrinsics.h"
#include "Mapping/LLVMVersion.h"
#include "Mapping/Metadata.h"
#include "Writer/Extensions/Extensions.h"

namespace spirv {

Id Writer::extended(OpenCLStd Code, Id Type, ArrayRef<Word> Ops) {
  Operands All{OpenCLStdSet, Word(Code)};
  append_range(All, Ops);
  return emit(Op::ExtInst, Type, All);
}

Typed Writer::functionCall(const CallInst &Call, const Function &F) {
  const Global &Target = use(F);
  if (Diags.failed())
    return {};
  Operands Ops{Target.As.Value};
  for (auto [I, Arg] : enumerate(Call.args()))
    Ops.push_back(idAs(Arg, Out.declaration(Target.Signature)[2 + I]));
  return typed(Op::FunctionCall, Target.As.Type, Ops);
}

/// memcpy, and a memset of constants, which copies from a filled variable.
void Writer::copyMemory(const CallInst &Call) {
  const auto &Memory = cast<MemIntrinsic>(Call);
  std::optional<uint64_t> Size = constantOf(Memory.getLength());
  if (Size == 0)
    return;
  uint64_t To = Memory.getDestAlign() ? Memory.getDestAlign()->value() : 0;
  uint64_t From = To;
  Operands Ops{id(Memory.getRawDest())};
  if (const auto *Copy = dyn_cast<MemTransferInst>(&Call)) {
    From = Copy->getSourceAlign() ? Copy->getSourceAlign()->value() : 0;
    Ops.push_back(id(Copy->getRawSource()));
  } else {
    SmallVector<uint8_t, 64> Bytes(
        Size.value_or(0), constantOf(Call.getArgOperand(1)).value_or(0));
    Id Byte = pointee(0);
    Ops[0] = pointerTo(Memory.getRawDest(), Byte);
    Typed Filled = constant(ConstantDataArray::get(Call.getContext(), Bytes));
    Id Source = localVariable(Filled.Type, Filled.Value).Value;
    if (To)
      Out.decorate(Source, Decoration::Alignment, {Word(To)});
    Ops.push_back(emit(Op::Bitcast, pointerType(PrivateSpace, Byte), {Source}));
  }
  Ops.push_back(id(Memory.getLength()));
  // Before SPIR-V 1.4, one alignment serves both sides.
  bool Separate =
      To && From && To != From && Features.prefer(Version::SPIRV_1_4);
  appendMemoryAccess(Ops, Call, Separate ? To : std::min(To, From));
  if (Separate)
    appendMemoryAccess(Ops, Call, From);
  emit(Op::CopyMemorySized, 0, Ops);
}

Typed Writer::intrinsic(const CallInst &Call) {
  const Function &F = *Call.getCalledFunction();
  Intrinsic::ID ID = F.getIntrinsicID();
  auto Args = [&](const Entry &E) {
    Operands Ops;
    for (size_t I = 0; I < E.operands().size(); ++I)
      Ops.push_back(id(Call.getArgOperand(I)));
    return Ops;
  };
  switch (ID) {
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
    if (const Value *Object = lifetimeObject(Call); isa<AllocaInst>(Object)) {
      // The instructions take no untyped pointer.
      Typed Slot = value(Object);
      if (!pointeeOf(Slot.Type))
        Slot.Value = idAs(
            Object, typedPointerType(
                        PrivateSpace,
                        type(cast<AllocaInst>(Object)->getAllocatedType())));
      emit(ID == Intrinsic::lifetime_start ? Op::LifetimeStart
                                           : Op::LifetimeStop,
           0, {Slot.Value, 0});
    }
    return {};
  case Intrinsic::memcpy:
  case Intrinsic::memcpy_inline:
  case Intrinsic::memset:
    copyMemory(Call);
    return {};
  default:
    break;
  }
  if (const auto *Row = findRow(CoreIntrinsics, &CoreIntrinsic::ID, ID);
      Row && Features.allows(Row->Code)) {
    Operands Ops = Args(*findEntry(Row->Code));
    return typed(Row->Code, type(Call.getType()), Ops);
  }
  if (const auto *Row = findRow(MathIntrinsics, &MathIntrinsic::ID, ID)) {
    bool Approximate = Row->Approximate && Call.hasApproxFunc() &&
                       Call.getType()->getScalarType()->isFloatTy();
    Operands Ops = Args(*findEntry(Row->Code));
    Id Type = type(Call.getType());
    return {extended(Approximate ? *Row->Approximate : Row->Code, Type, Ops),
            Type};
  }
  if (std::optional<Typed> Result = extensionIntrinsic(*this, Call))
    return *Result;
  if (Opts.isUnknownIntrinsicAllowed(F.getName()))
    return functionCall(Call, F);
  Diags.error(ErrorKind::InvalidFunctionCall, F.getName(),
              "to write it as a call to an imported function, give "
              "--spirv-allow-unknown-intrinsics=" +
                  F.getName());
  return {};
}

Typed Writer::builtinVariable(const CallInst &Call, BuiltIn Which) {
  const GlobalValue &G = *BuiltinVariables.lookup(Word(Which));
  const Global &Variable = use(G);
  Id Loaded = isa<Function>(G) ? Variable.Signature : type(G.getValueType());
  Id Type = type(Call.getType());
  bool Indexed =
      Out.declaration(Loaded).op() == Op::TypeVector && Loaded != Type;
  if (Call.arg_size() != Indexed ||
      Type != (Indexed ? memberType(Loaded, 0) : Loaded)) {
    Diags.error(ErrorKind::InvalidInstruction,
                "the builtin " + spell(Which) + " is declared with two types");
    return {};
  }
  Type = Indexed ? Type : Loaded;
  llvm::Type *Whole =
      Indexed ? FixedVectorType::get(Call.getType(), 3) : Call.getType();
  Id V = emit(Op::Load, Loaded,
              {Variable.As.Value, MemoryAccess::Aligned,
               Word(M.getDataLayout().getABITypeAlign(Whole).value())});
  if (!Indexed)
    return {V, Type};
  const Value *Index = Call.getArgOperand(0);
  if (std::optional<uint64_t> Lane = constantOf(Index); Lane && *Lane < 3)
    return typed(Op::CompositeExtract, Type, {V, Word(*Lane)});
  return typed(Op::VectorExtractDynamic, Type, {V, id(Index)});
}

/// `__spirv_SpecConstant(id, default)` and `__spirv_SpecConstantComposite`.
static Typed specConstant(Writer &W, const CallInst &Call, Op Code, Type *Ty,
                          ArrayRef<Use> Args) {
  Id Type = W.type(Ty);
  if (Code != Op::SpecConstant) {
    Operands Members;
    for (const Use &Arg : Args)
      Members.push_back(W.id(Arg));
    return {W.declareLong(Code, Type, Members, /*Shared=*/false), Type};
  }
  std::optional<uint64_t> SpecId =
      Args.size() == 2 ? constantOf(Args[0]) : std::nullopt;
  if (!SpecId || !isa<ConstantInt, ConstantFP>(Args[1])) {
    W.Diags.error(ErrorKind::InvalidInstruction,
                  "a specialization constant takes a constant id and default");
    return {};
  }
  const auto *Float = dyn_cast<ConstantFP>(Args[1]);
  APInt Default = Float ? Float->getValue().bitcastToAPInt()
                        : cast<ConstantInt>(Args[1])->getValue();
  Operands Ops;
  if (Call.getType()->isIntegerTy(1))
    Code = Default.isZero() ? Op::SpecConstantFalse : Op::SpecConstantTrue;
  else
    appendLiteral(Ops, Default);
  Id Result = W.Out.declare(Code, Type, Ops);
  W.Out.decorate(Result, Decoration::SpecId, {Word(*SpecId)});
  return {Result, Type};
}

/// Whether the instruction means something else on an untyped pointer, or
/// spirv-val refuses one.
static bool needsPointee(Opcode Code) {
  return Code == OpenCLStd::prefetch || Code == OpenCLStd::vloadn ||
         Code == OpenCLStd::vstoren ||
         (Code.Set == Kind::OpenCLStd &&
          Code.entry().name().contains("_half")) ||
         is_contained({Op::GroupAsyncCopy, Op::PtrDiff, Op::SizeOf,
                       Op::CreatePipeFromPipeStorage,
                       Op::SubgroupBlockReadINTEL, Op::SubgroupBlockWriteINTEL},
                      Code.op());
}

Typed Writer::builtin(const CallInst &Call, const Callee &Info,
                      FriendlyName Name) {
  // A struct result may come back through a pointer.
  unsigned First = Call.hasStructRetAttr();
  Type *Ty = First ? Call.getParamStructRetType(0) : Call.getType();
  ArrayRef<Use> Args(Call.arg_begin() + First, Call.arg_end());
  Op Code = Name.Code.op();
  auto Finish = [&](Typed Result) {
    if (!First)
      return Result;
    emit(Op::Store, 0,
         {pointerTo(Call.getArgOperand(0), Result.Type), Result.Value});
    return Typed();
  };
  if (Code == Op::AbortKHR && isAbort(Call))
    return {};
  if (Code == Op::SpecConstant || Code == Op::SpecConstantComposite ||
      Code == Op::ConstantComposite)
    return Finish(specConstant(*this, Call, Code, Ty, Args));
  if (Code == Op::LessOrGreater)
    Code = Op::FOrdNotEqual;
  // Its base type is that of its pointer.
  if (Code == Op::UntypedAccessChainKHR)
    Code = Op::AccessChain;
  if (Code == Op::AtomicCompareExchangeWeak)
    Code = Op::AtomicCompareExchange;

  const Entry &E =
      Code == Op::AccessChain ? *findEntry(Code) : Name.Code.entry();
  if (!E.is(Entry::ForKernels) || Code == Op::AbortKHR) {
    Diags.error(ErrorKind::InvalidInstruction,
                E.name() + " is not available to OpenCL kernels");
    return {};
  }
  OperandCursor Cursor(E.operands());
  Operands Ops;
  bool Fits = true;
  for (unsigned I = First; I < Call.arg_size() && Fits; ++I) {
    const Value *Arg = Call.getArgOperand(I);
    Type *ArgTy = Arg->getType();
    if (Cursor.atEnd()) {
      Fits = false;
      break;
    }
    if (categoryOf(Cursor.kind()) != Category::Id) {
      std::optional<uint64_t> Literal = constantOf(Arg);
      Fits = Literal.has_value();
      Ops.push_back(Literal.value_or(0));
    } else if (!ArgTy->isPointerTy()) {
      Ops.push_back(id(Arg));
    } else if (Type *Wide = Call.getParamByValType(I);
               Wide && Wide->isIntegerTy()) {
      // An integer of more than 64 bits is passed in memory.
      Ops.push_back(emit(Op::Load, type(Wide), {pointerTo(Arg, type(Wide))}));
    } else if (const auto *F = dyn_cast<Function>(Arg)) {
      Ops.push_back(use(*F).As.Value);
    } else if (Type *Pointee = Info.pointeeAt(Call, I)) {
      Ops.push_back(
          Untyped && needsPointee(Name.Code)
              ? idAs(Arg, typedPointerType(ArgTy->getPointerAddressSpace(),
                                           type(Pointee)))
              : pointerTo(Arg, type(Pointee)));
    } else {
      Ops.push_back(id(Arg));
    }
    // C has no vectors of bool, so these take and give vectors of integers.
    if ((Code == Op::Any || Code == Op::All) && !ArgTy->isIntOrIntVectorTy(1))
      Ops.back() = emit(Op::INotEqual, type(CmpInst::makeCmpResultType(ArgTy)),
                        {Ops.back(), id(Constant::getNullValue(ArgTy))});
    Fits &= Cursor.advance(Ops.back());
  }
  if (!Fits || !Cursor.complete()) {
    Diags.error(ErrorKind::InvalidInstruction,
                E.name() + " takes " + describeOperands(E) +
                    ", with a constant for each literal");
    return {};
  }
  if (std::string Fault = typeFault(Name.Code, Ty, Args, M); !Fault.empty()) {
    Diags.error(ErrorKind::InvalidInstruction, Fault,
                "declare the builtin as its specification has it, or give the "
                "function another name");
    return {};
  }
  requireForBuiltin(*this, Name.Code, Call, Ops);
  if (Code == Op::CooperativeMatrixLengthKHR)
    Ops[0] = type(Args[0]->getType());
  if (Name.Code == OpenCLStd::fma && Features.allows(Op::FmaKHR))
    return typed(Op::FmaKHR, type(Ty), Ops);
  // Such an access chain is into a cooperative matrix.
  if (Code == Op::AccessChain && Untyped && pointeeOf(value(Args[0]).Type)) {
    Ops.insert(Ops.begin(), pointeeOf(value(Args[0]).Type));
    return typed(Op::UntypedAccessChainKHR,
                 untypedPointerType(Ty->getPointerAddressSpace()), Ops);
  }

  bool GivesBool = Code >= Op::Any && Code <= Op::FUnordGreaterThanEqual &&
                   Code != Op::Select;
  if (GivesBool && Ty->isIntOrIntVectorTy() && !Ty->isIntOrIntVectorTy(1)) {
    Id Holds = emit(Code, type(Ty->getWithNewBitWidth(1)), Ops);
    return typed(Op::Select, type(Ty),
                 {Holds,
                  id(ConstantInt::getSigned(Ty, Ty->isVectorTy() ? -1 : 1)),
                  id(Constant::getNullValue(Ty))});
  }

  Typed Result;
  if (Name.Code.Set == Kind::OpenCLStd || E.is(Entry::HasType))
    Result.Type = First ? type(Ty) : inferredType(&Call);
  if (Code == Op::GenericCastToPtrExplicit && pointeeOf(Result.Type))
    Ops[0] = pointerTo(Args[0], pointeeOf(Result.Type));
  if (Code == Op::ConstantPipeStorage)
    return {Out.declare(Code, Result.Type, Ops), Result.Type};
  Result.Value = Name.Code.Set == Kind::OpenCLStd
                     ? extended(OpenCLStd(Name.Code.Code), Result.Type, Ops)
                     : emit(Code, Result.Type, Ops);
  if (Name.Mods.Saturated && Result.Value)
    Out.decorate(Result.Value, Decoration::SaturatedConversion);
  if (Name.Mods.Rounding && (Code == Op::FDiv || Name.Code == OpenCLStd::sqrt))
    Features.require(Capability::RoundedDivideSqrtINTEL);
  if (Name.Mods.Rounding && Result.Value)
    Out.decorate(Result.Value, Decoration::FPRoundingMode,
                 {Word(*Name.Mods.Rounding)});
  return Finish(Result);
}

static Typed constantSampler(Writer &W, const CallInst &Call) {
  const Value *Bits = Call.arg_size() ? Call.getArgOperand(0) : &Call;
  if (const auto *Load = dyn_cast<LoadInst>(Bits))
    if (const auto *G = dyn_cast<GlobalVariable>(Load->getPointerOperand());
        G && G->hasInitializer())
      Bits = G->getInitializer();
  std::optional<uint64_t> Known = constantOf(Bits);
  if (!Known) {
    W.Diags.error(ErrorKind::InvalidInstruction,
                  "a sampler must be a constant or a kernel's argument");
    return {};
  }
  Id Type = W.Out.type(Op::TypeSampler);
  return {W.Out.declare(Op::ConstantSampler, Type, unpackSampler(*Known)),
          Type};
}

bool Writer::isAbort(const CallInst &Call) const {
  const Function *F = Call.getCalledFunction();
  return F && Call.arg_size() == 1 &&
         isa<UnreachableInst>(Call.getNextNode()) &&
         Pointers.callee(*F).Builtin &&
         Pointers.callee(*F).Builtin->Code == Op::AbortKHR;
}

Typed Writer::call(const CallInst &Call) {
  const Function *F = Call.getCalledFunction();
  if (!F)
    return indirectCall(*this, Call);
  if (F->isIntrinsic())
    return intrinsic(Call);
  const Callee &Info = Pointers.callee(*F);
  if (Info.Builtin && Info.Builtin->Code.Set == Kind::BuiltIn)
    return builtinVariable(Call, BuiltIn(Info.Builtin->Code.Code));
  if (Info.Builtin)
    return builtin(Call, Info, *Info.Builtin);
  if (Info.Converts)
    return smallFloatConversion(*this, Call);
  if (F->isDeclaration() && F->getName() == SamplerInitializer)
    return constantSampler(*this, Call);
  return functionCall(Call, *F);
}

} // namespace spirv
