// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls to functions and to intrinsics.

#include "Writer/Calls.h"
#include "Builtins/BuiltinBuilder.h"
#include "IR/LLVMVersion.h"
#include "Mapping/Intrinsics.h"
#include "Writer/Operations.h"

namespace spirv::writer {

Typed CallWriter::writeFunctionCall(const CallInst &Call, const Function &F) {
  const Declarations::Global &Target = Values.use(F);
  if (Diags.failed())
    return {};
  Operands Ops{Target.As.Value};
  for (auto [I, Arg] : enumerate(Call.args()))
    Ops.push_back(Values.idAs(Arg, Decls.parameter(Target, I).Type));
  return Values.emitTyped(Op::FunctionCall, Target.As.Type, Ops);
}

Typed CallWriter::writeIndirectCall(const CallInst &Call) {
  if (std::optional<Typed> Result =
          Operations(*this, Values).offerToFamilies(Call, Instruction::Call))
    return *Result;
  Diags.error(ErrorKind::FunctionPointers,
              "core SPIR-V can call only a function that the call names");
  return {};
}

/// clang makes a sampler from an integer, or from a variable that holds one.
Typed CallWriter::writeSampler(const CallInst &Call) {
  const Value *Bits = Call.arg_size() ? Call.getArgOperand(0) : &Call;
  if (const auto *Load = dyn_cast<LoadInst>(Bits))
    if (const auto *G = dyn_cast<GlobalVariable>(Load->getPointerOperand());
        G && G->hasInitializer())
      Bits = G->getInitializer();
  std::optional<uint64_t> Known = constantOf(Bits);
  if (!Known) {
    Diags.error(ErrorKind::InvalidInstruction,
                "a sampler must be a constant or a kernel's argument");
    return {};
  }
  Id Type = Out.type(Op::TypeSampler);
  return {Out.intern(Op::ConstantSampler, Type, unpackSampler(*Known)), Type};
}

/// A marker is a hint, so one that is not on a whole variable is dropped.
void CallWriter::writeLifetime(const CallInst &Call, Op Code) {
  const auto *Alloca = dyn_cast<AllocaInst>(lifetimeObject(Call));
  if (!Alloca)
    return;
  // The instructions take no untyped pointer.
  Typed Slot = Values.value(Alloca);
  if (!Types.pointeeOf(Slot.Type))
    Slot.Value = Values.idAs(
        Alloca,
        Types.typedPointer(PrivateSpace, Types.of(Alloca->getAllocatedType())));
  Values.emit(Code, 0, {Slot.Value, 0});
}

/// A pointer to the bytes of a variable that holds \p Bytes. The Khronos reader
/// makes a copy from such a cast a memset again.
Id CallWriter::writeFill(const Constant *Bytes, uint64_t Alignment) {
  Typed &Source = Fills[{Bytes, Alignment}];
  if (!Source.Value) {
    Typed Filled = Values.value(Bytes);
    Source = Values.addVariable(Filled.Type, Filled.Value);
    if (Alignment)
      Out.decorate(Source.Value, Decoration::Alignment,
                   {alignmentLiteral(Alignment)});
  }
  return Values.castTo(
      Source, Types.pointer(PrivateSpace, Types.ofPointee(BytePointee)));
}

/// A cooperative matrix has no size, so memory that holds one is copied or
/// zeroed as a value of its type \p Ty, or of the part that \p Ty starts with.
void CallWriter::writeMatrixCopy(const CallInst &Call, Type *Ty) {
  std::optional<uint64_t> Size =
      constantOf(cast<MemIntrinsic>(Call).getLength());
  const DataLayout &Layout = M.getDataLayout();
  while (Ty->isAggregateType() && numMembers(Ty) &&
         Size < allocSize(Layout, Ty))
    Ty = memberType(Ty, 0);
  const Value *From = Call.getArgOperand(1);
  if (Size != allocSize(Layout, Ty) ||
      (isa<MemSetInst>(Call) && constantOf(From) != 0))
    return Diags.error(ErrorKind::InvalidInstruction,
                       "a cooperative matrix has no size, so memory that holds "
                       "one can only be copied or zeroed whole",
                       "load and store each matrix");
  Id Type = Types.of(Ty);
  Id Whole = isa<MemSetInst>(Call)
                 ? Out.intern(Op::ConstantNull, Type, {})
                 : Values.emit(Op::Load, Type, {Values.pointerTo(From, Type)});
  Values.emit(Op::Store, 0,
              {Values.pointerTo(Call.getArgOperand(0), Type), Whole});
}

/// memcpy, and a memset of constants, which copies from a filled variable.
void CallWriter::writeCopy(const CallInst &Call) {
  const auto &Memory = cast<MemIntrinsic>(Call);
  std::optional<uint64_t> Size = constantOf(Memory.getLength());
  if (Size == 0)
    return;
  Type *Matrices = Values.findMatrixMemory(Memory.getRawDest());
  if (!Matrices && isa<MemTransferInst>(Call))
    Matrices = Values.findMatrixMemory(Call.getArgOperand(1));
  if (Matrices)
    return writeMatrixCopy(Call, Matrices);
  auto Bytes = [](MaybeAlign A) { return A ? A->value() : 0; };
  uint64_t ToAlign = Bytes(Memory.getDestAlign()), FromAlign = ToAlign;
  Operands Ops{Values.id(Memory.getRawDest())};
  if (const auto *Copy = dyn_cast<MemTransferInst>(&Call)) {
    FromAlign = Bytes(Copy->getSourceAlign());
    Ops.push_back(Values.id(Copy->getRawSource()));
  } else {
    SmallVector<uint8_t, 64> Fill(
        Size.value_or(0), constantOf(Call.getArgOperand(1)).value_or(0));
    Ops[0] =
        Values.pointerTo(Memory.getRawDest(), Types.ofPointee(BytePointee));
    Ops.push_back(
        writeFill(ConstantDataArray::get(M.getContext(), Fill), FromAlign));
  }
  Ops.push_back(Values.id(Memory.getLength()));
  // Before SPIR-V 1.4, one alignment serves both sides.
  if (ToAlign && FromAlign && ToAlign != FromAlign &&
      Features.prefer(Version::SPIRV_1_4)) {
    Values.appendMemoryAccess(Ops, Call, ToAlign, Call.isVolatile());
    Values.appendMemoryAccess(Ops, Call, FromAlign, Call.isVolatile());
  } else {
    Values.appendMemoryAccess(Ops, Call, std::min(ToAlign, FromAlign),
                              Call.isVolatile());
  }
  Values.emit(Op::CopyMemorySized, 0, Ops);
}

/// As many arguments as \p E has operands. Any others are flags for LLVM.
Operands CallWriter::takeArguments(const CallInst &Call, const Entry &E) {
  Operands Ops;
  for (size_t I = 0; I < E.operands().size(); ++I)
    Ops.push_back(Values.id(Call.getArgOperand(I)));
  return Ops;
}

Typed CallWriter::writeIntrinsic(const CallInst &Call, const Function &F) {
  Intrinsic::ID ID = F.getIntrinsicID();
  switch (ID) {
  case Intrinsic::lifetime_start:
    writeLifetime(Call, Op::LifetimeStart);
    return {};
  case Intrinsic::lifetime_end:
    writeLifetime(Call, Op::LifetimeStop);
    return {};
  case Intrinsic::memcpy:
  case Intrinsic::memcpy_inline:
  case Intrinsic::memset:
    writeCopy(Call);
    return {};
  case Intrinsic::experimental_noalias_scope_decl:
    return {};
  default:
    break;
  }
  if (const auto *Row = findRow(CoreIntrinsics, &CoreIntrinsic::ID, ID);
      Row && Features.allows(Row->Code)) {
    Operands Ops = takeArguments(Call, *findEntry(Row->Code));
    return Values.emitTyped(Row->Code, Types.of(Call.getType()), Ops);
  }
  if (const auto *Row = findRow(MathIntrinsics, &MathIntrinsic::ID, ID)) {
    bool MayApproximate = Row->Approximate && Call.hasApproxFunc() &&
                          Call.getType()->getScalarType()->isFloatTy();
    Operands Ops = takeArguments(Call, *findEntry(Row->Code));
    return Values.emitExtended(MayApproximate ? *Row->Approximate : Row->Code,
                               Types.of(Call.getType()), Ops);
  }
  for (FamilyWriter *Family : Hooks.at(Moment::Intrinsic, ID))
    if (std::optional<Typed> Result = Family->writeCall(Values, Call))
      return *Result;
  if (Opts.isUnknownIntrinsicAllowed(F.getName()))
    return writeFunctionCall(Call, F);
  Diags.error(ErrorKind::InvalidFunctionCall,
              "SPIR-V has nothing for the intrinsic " + F.getName(),
              "to write it as a call to an imported function, give "
              "--spirv-allow-unknown-intrinsics=" +
                  F.getName());
  return {};
}

Typed CallWriter::write(const CallInst &Call) {
  const Function *F = Call.getCalledFunction();
  if (!F)
    return writeIndirectCall(Call);
  if (F->isIntrinsic())
    return writeIntrinsic(Call, *F);
  Callee &Target = Decls.callees().of(*F);
  if (Target.builtin())
    return Builtins.write(Call, Target);
  if (FamilyWriter *Family = Target.claimant())
    if (std::optional<Typed> Result = Family->writeCall(Values, Call))
      return *Result;
  if (Target.makesSampler())
    return writeSampler(Call);
  return writeFunctionCall(Call, *F);
}

} // namespace spirv::writer
