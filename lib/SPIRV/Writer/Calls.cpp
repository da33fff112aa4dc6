// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls to functions and to intrinsics.

#include "Builtins/BuiltinBuilder.h"
#include "IR/LLVMVersion.h"
#include "Mapping/Intrinsics.h"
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

Typed Writer::call(const CallInst &Call) {
  const Function *F = Call.getCalledFunction();
  if (!F)
    return indirectCall(*this, Call);
  if (F->isIntrinsic())
    return intrinsic(Call);
  Callee &Info = Pointers.callee(*F);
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
