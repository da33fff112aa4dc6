// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls to builtins, which are instructions, constants or loads of variables.

#include "Builtins/BuiltinBuilder.h"
#include "Mapping/Metadata.h"
#include "Writer/Extensions/Extensions.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv {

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
      if (!W.Out.declaration(Members.emplace_back(W.id(Arg))))
        W.Diags.error(ErrorKind::InvalidInstruction,
                      "the members of a constant composite must be constants");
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

/// Whether a function among the operands is meant as itself, and not as its
/// address. Any instruction of an extension may take one.
static bool invokes(Op Code) {
  return Code > Op::PtrDiff || Code == Op::EnqueueKernel ||
         findEntry(Code)->name().starts_with("GetKernel");
}

Typed Writer::builtin(const CallInst &Call, Callee &Info, FriendlyName Name) {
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
    } else if (const auto *F = dyn_cast<Function>(Arg); F && invokes(Code)) {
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
  bool Fixed = !First && !Call.getFunctionType()->isVarArg();
  if (std::string Fault = Info.Checker.fault(Ty, Args, M, Fixed);
      !Fault.empty()) {
    Diags.error(ErrorKind::InvalidInstruction, Fault,
                "declare the builtin as its specification has it, or give the "
                "function another name");
    return {};
  }
  if (Name.Code.Set == Kind::Op && !E.is(Entry::HasResult) &&
      (First || !Call.use_empty())) {
    Diags.error(ErrorKind::InvalidInstruction, E.name() + " has no result",
                "declare the builtin as returning void");
    return {};
  }
  requireForBuiltin(*this, Name.Code, Call, Ops);
  // SPIR-V has no conversion to the same type.
  if (Code >= Op::UConvert && Code <= Op::FConvert &&
      Args[0]->getType() == Ty && !Ty->isTargetExtTy())
    return Finish(value(Args[0]));
  if (Code >= Op::PtrEqual && Code <= Op::PtrDiff && !Untyped)
    Ops = {id(Args[0]), idAs(Args[1], value(Args[0]).Type)};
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
  if (Code >= Op::PtrCastToGeneric && Code <= Op::GenericCastToPtrExplicit &&
      pointeeOf(Result.Type))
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

bool Writer::isAbort(const CallInst &Call) const {
  const Function *F = Call.getCalledFunction();
  return F && Call.arg_size() == 1 &&
         isa<UnreachableInst>(Call.getNextNode()) &&
         Pointers.callee(*F).Builtin &&
         Pointers.callee(*F).Builtin->Code == Op::AbortKHR;
}

} // namespace spirv
