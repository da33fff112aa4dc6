// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls to builtins, which are instructions, constants or loads of variables.

#include "Writer/Builtins.h"
#include "Mapping/Metadata.h"
#include "Writer/DeviceChecks.h"
#include "Writer/Requirements.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv::writer {

bool isAbort(const CallInst &Call, Callees &Functions) {
  const Function *F = Call.getCalledFunction();
  if (!F || Call.arg_size() != 1 || !isa<UnreachableInst>(Call.getNextNode()))
    return false;
  const std::optional<FriendlyName> &Builtin = Functions.of(*F).builtin();
  return Builtin && Builtin->Code == Op::AbortKHR;
}

/// The call gives the whole variable, or the lane that its argument names.
Typed BuiltinWriter::loadVariable(const CallInst &Call, BuiltIn Which) {
  checkBuiltinVariable(Features, Diags, Which);
  const Declarations::Global &Variable =
      Values.use(Decls.builtinVariable(Which));
  Id Whole = Variable.ValueType, Type = Types.of(Call.getType());
  bool IsLane = Out.declaration(Whole).op() == Op::TypeVector && Whole != Type;
  if (Call.arg_size() != IsLane ||
      Type != (IsLane ? Types.memberOf(Whole, 0) : Whole)) {
    Diags.error(ErrorKind::InvalidInstruction,
                "the builtin " + spell(Which) + " is declared with two types");
    return {};
  }
  Align Alignment = M.getDataLayout().getABITypeAlign(
      IsLane ? FixedVectorType::get(Call.getType(), 3) : Call.getType());
  Id Loaded = Values.emit(
      Op::Load, Whole,
      {Variable.As.Value, MemoryAccess::Aligned, Word(Alignment.value())});
  if (!IsLane)
    return {Loaded, Type};
  const Value *Index = Call.getArgOperand(0);
  if (std::optional<uint64_t> Lane = constantOf(Index); Lane && *Lane < 3)
    return Values.emitTyped(Op::CompositeExtract, Type, {Loaded, Word(*Lane)});
  return Values.emitTyped(Op::VectorExtractDynamic, Type,
                          {Loaded, Values.id(Index)});
}

/// `__spirv_SpecConstant(id, default)`.
Typed BuiltinWriter::writeSpecConstant(const BuiltinCall &Builtin) {
  Id Type = Types.of(Builtin.Result);
  ArrayRef<Use> Args = Builtin.Args;
  std::optional<uint64_t> SpecId =
      Args.size() == 2 ? constantOf(Args[0]) : std::nullopt;
  if (!SpecId || !isa<ConstantInt, ConstantFP>(Args[1]) ||
      Args[1]->getType()->isVectorTy()) {
    Diags.error(ErrorKind::InvalidInstruction,
                "a specialization constant takes a constant id and default");
    return {};
  }
  const auto *Float = dyn_cast<ConstantFP>(Args[1]);
  APInt Default = Float ? Float->getValue().bitcastToAPInt()
                        : cast<ConstantInt>(Args[1])->getValue();
  Op Code = Op::SpecConstant;
  Operands Ops;
  if (Builtin.Result->isIntegerTy(1))
    Code = Default.isZero() ? Op::SpecConstantFalse : Op::SpecConstantTrue;
  else
    appendLiteral(Ops, Default);
  Id Result = Out.declare(Code, Type, Ops);
  Out.decorate(Result, Decoration::SpecId, {Word(*SpecId)});
  return {Result, Type};
}

/// `__spirv_SpecConstantComposite` and `__spirv_ConstantComposite`.
Typed BuiltinWriter::writeComposite(const BuiltinCall &Builtin) {
  Id Type = Types.of(Builtin.Result);
  Operands Members;
  for (const Use &Arg : Builtin.Args)
    if (!Out.declaration(Members.emplace_back(Values.id(Arg))))
      Diags.error(ErrorKind::InvalidInstruction,
                  "the members of a constant composite must be constants");
  return {Out.declareComposite(Builtin.Name.Code.op(), Type, Members), Type};
}

/// The instruction to write for a builtin that has a better or an only form.
static Opcode preferredOpcode(Opcode Code) {
  switch (Code.op()) {
  // These two are deprecated, and mean the same as their replacements.
  case Op::LessOrGreater:
    return Op::FOrdNotEqual;
  case Op::AtomicCompareExchangeWeak:
    return Op::AtomicCompareExchange;
  // A call cannot pass the base type, so it comes from the pointer.
  case Op::UntypedAccessChainKHR:
    return Op::AccessChain;
  default:
    return Code;
  }
}

/// The type of the elements of the matrix that a call gives or takes, or null.
static Type *findMatrixElement(const BuiltinCall &Builtin) {
  for (Type *Ty : Builtin.Call.getFunctionType()->subtypes())
    if (auto *Matrix = dyn_cast<TargetExtType>(Ty);
        isMatrix(Ty) && Matrix->getNumTypeParameters())
      return Matrix->getTypeParameter(0);
  return nullptr;
}

/// \p Arg, where the instruction takes an id.
Id BuiltinWriter::writeArgument(const BuiltinCall &Builtin,
                                const Callee &Target, const Use &Arg) {
  Opcode Code = Builtin.Name.Code;
  Type *Ty = Arg->getType();
  // C has no vectors of bool, so these two take vectors of integers.
  if ((Code == Op::Any || Code == Op::All) && !Ty->isIntOrIntVectorTy(1)) {
    Id Lanes = Values.id(Arg);
    Id Bools = Types.of(CmpInst::makeCmpResultType(Ty));
    return Values.emit(Op::INotEqual, Bools,
                       {Lanes, Values.id(Constant::getNullValue(Ty))});
  }
  if (!Ty->isPointerTy())
    return Values.id(Arg);

  // An integer of more than 64 bits is passed in memory.
  if (Type *Wide = Builtin.Call.getParamByValType(Arg.getOperandNo());
      Wide && Wide->isIntegerTy()) {
    Id Type = Types.of(Wide);
    return Values.emit(Op::Load, Type, {Values.pointerTo(Arg, Type)});
  }
  if (Code.has(Trait::TakesFunction))
    if (const auto *F = dyn_cast<Function>(withoutCasts(Arg)))
      return Values.use(*F).As.Value;
  Type *Pointee = Target.pointeeAt(Builtin.Call, Arg.getOperandNo());
  // A stride counts pointees on a typed pointer, and bytes on an untyped one.
  bool HasStride = Code.has(Trait::StrideInPointees);
  // Bytes are also what is inferred when nothing is known, and then the stride
  // can only mean the matrix's elements.
  if (Type *Inferred = HasStride && !Pointee ? Values.inferredPointee(Arg) : Ty;
      !Inferred || Inferred->isIntegerTy(8))
    Pointee = findMatrixElement(Builtin);
  if (Types.prefersUntyped() &&
      (HasStride || (Pointee && Code.has(Trait::NeedsTypedPointer)))) {
    Id Element =
        Pointee ? Types.of(Pointee) : Types.ofPointee(Values.pointeeNode(Arg));
    return Values.idAs(
        Arg, Types.typedPointer(Ty->getPointerAddressSpace(), Element));
  }
  if (!Pointee)
    return Values.id(Arg);
  return Values.pointerTo(Arg, Types.of(Pointee));
}

/// Fills in the operands, as the grammar says: each is an id or a literal.
bool BuiltinWriter::writeOperands(BuiltinCall &Builtin, const Callee &Target) {
  const Entry &E = Builtin.Name.Code.entry();
  OperandCursor Cursor(E.operands());
  auto Take = [&](const Use &Arg) {
    if (Cursor.atEnd())
      return false;
    std::optional<uint64_t> Operand = categoryOf(Cursor.kind()) == Category::Id
                                          ? writeArgument(Builtin, Target, Arg)
                                          : constantOf(Arg);
    return Operand && Cursor.advance(Builtin.Ops.emplace_back(*Operand));
  };
  // The usual builtin takes only ids, and needs no cursor.
  ArrayRef<OperandSpec> Specs = E.operands();
  if (Specs.size() == Builtin.Args.size() && all_of(Specs, [](OperandSpec S) {
        return categoryOf(S.K) == Category::Id;
      })) {
    for (const Use &Arg : Builtin.Args)
      Builtin.Ops.push_back(writeArgument(Builtin, Target, Arg));
    return true;
  }
  if (all_of(Builtin.Args, Take) && Cursor.complete())
    return true;
  Diags.error(ErrorKind::InvalidInstruction,
              E.name() + " takes " + describeOperands(E) +
                  ", with a constant for each literal");
  return false;
}

bool BuiltinWriter::checkTypes(const BuiltinCall &Builtin, Callee &Target) {
  if (std::string Fault = Target.findFault(Builtin); !Fault.empty())
    Diags.error(ErrorKind::InvalidInstruction, Fault,
                "declare the builtin as its specification has it, or give the "
                "function another name");
  const Entry &E = Builtin.Name.Code.entry();
  if (Builtin.Name.Code.Set == Kind::Op && !E.is(Entry::HasResult) &&
      (Builtin.ReturnsInMemory || !Builtin.Call.use_empty()))
    Diags.error(ErrorKind::InvalidInstruction, E.name() + " has no result",
                "declare the builtin as returning void");
  return !Diags.failed();
}

/// A test that is declared as OpenCL C has it: true is 1 in a scalar, and all
/// ones in a lane.
Typed BuiltinWriter::writeTestAsInteger(const BuiltinCall &Builtin) {
  Type *Ty = Builtin.Result;
  Id Holds = Values.emit(Builtin.Name.Code.op(),
                         Types.of(Ty->getWithNewBitWidth(1)), Builtin.Ops);
  Id Type = Types.of(Ty);
  Id True = Values.id(ConstantInt::getSigned(Ty, Ty->isVectorTy() ? -1 : 1));
  Id False = Values.id(Constant::getNullValue(Ty));
  return Values.emitTyped(Op::Select, Type, {Holds, True, False});
}

/// The instruction that the name says, with the decorations that it says.
Typed BuiltinWriter::writePlain(BuiltinCall &Builtin) {
  auto [Code, Mods] = Builtin.Name;
  bool IsExtended = Code.Set == Kind::OpenCLStd;
  Id Type = 0;
  if (IsExtended || Code.entry().is(Entry::HasType))
    Type = Builtin.ReturnsInMemory ? Types.of(Builtin.Result)
                                   : Values.inferredType(&Builtin.Call);
  if (Code == Op::ConstantPipeStorage)
    return {Out.declare(Code.op(), Type, Builtin.Ops), Type};
  // A cast between storage classes may not change the pointee.
  if (Code.has(Trait::GenericCast) && Types.pointeeOf(Type))
    Builtin.Ops[0] = Values.pointerTo(Builtin.Args[0], Types.pointeeOf(Type));

  Typed Result =
      IsExtended ? Values.emitExtended(OpenCLStd(Code.Code), Type, Builtin.Ops)
                 : Values.emitTyped(Code.op(), Type, Builtin.Ops);
  if (Result.Value && Mods.Saturated)
    Out.decorate(Result.Value, Decoration::SaturatedConversion);
  if (Result.Value && Mods.Rounding)
    Out.decorate(Result.Value, Decoration::FPRoundingMode,
                 {Word(*Mods.Rounding)});
  return Result;
}

/// A reader takes an integer texel for signed unless the operands say
/// otherwise.
void BuiltinWriter::markUnsignedTexel(BuiltinCall &Builtin) {
  size_t MaskAt = Builtin.Name.Code == Op::ImageWrite ? 3 : 2;
  if (!Features.allows(Version::SPIRV_1_4))
    return;
  if (Builtin.Ops.size() == MaskAt)
    Builtin.Ops.push_back(0);
  if (!(Builtin.Ops[MaskAt] & ImageOperands::SignExtend))
    Builtin.Ops[MaskAt] |= ImageOperands::ZeroExtend;
}

Typed BuiltinWriter::writeInstruction(BuiltinCall &Builtin) {
  Opcode Code = Builtin.Name.Code;
  Type *Ty = Builtin.Result;
  ArrayRef<Use> Args = Builtin.Args;
  requireForOperands(Features, Hooks, Builtin);
  checkBuiltinCall(Features, Diags, Builtin);
  // SPIR-V has no conversion to the same type.
  if (Code.has(Trait::ChangesWidth) && Args[0]->getType() == Ty &&
      !Ty->isTargetExtTy())
    return Values.value(Args[0]);
  for (FamilyWriter *Family : Hooks.at(Moment::Builtin, keyOf(Code)))
    if (std::optional<Typed> Result = Family->writeBuiltin(Values, Builtin))
      return *Result;

  // Two typed pointers that are compared must have one type.
  if (Code.has(Trait::ComparesPointers) && !Types.prefersUntyped())
    Builtin.Ops = {Values.id(Args[0]),
                   Values.idAs(Args[1], Values.value(Args[0]).Type)};
  if (Code == OpenCLStd::fma && Features.allows(Op::FmaKHR))
    return Values.emitTyped(Op::FmaKHR, Types.of(Ty), Builtin.Ops);
  if (Code.has(Trait::Relational) && Ty->isIntOrIntVectorTy() &&
      !Ty->isIntOrIntVectorTy(1))
    return writeTestAsInteger(Builtin);
  return writePlain(Builtin);
}

Typed BuiltinWriter::write(const CallInst &Call, Callee &Target) {
  assert(Target.builtin() && "the callee is a builtin");
  FriendlyName Name = *Target.builtin();
  if (Name.Code.Set == Kind::BuiltIn)
    return loadVariable(Call, BuiltIn(Name.Code.Code));
  if (Name.Code == Op::AbortKHR && isAbort(Call, Decls.callees()))
    return {};
  Name.Code = preferredOpcode(Name.Code);

  // A struct result may come back through the first argument.
  bool ReturnsInMemory = Call.getType()->isVoidTy() && Call.hasStructRetAttr();
  BuiltinCall Builtin{Call,
                      Name,
                      ReturnsInMemory ? Call.getParamStructRetType(0)
                                      : Call.getType(),
                      {Call.arg_begin() + ReturnsInMemory, Call.arg_end()},
                      {},
                      ReturnsInMemory};
  Typed Result;
  if (Name.Code == Op::SpecConstant)
    Result = writeSpecConstant(Builtin);
  else if (Name.Code == Op::SpecConstantComposite ||
           Name.Code == Op::ConstantComposite)
    Result = writeComposite(Builtin);
  else if (Name.Code == Op::AbortKHR)
    Diags.error(ErrorKind::InvalidInstruction,
                "AbortKHR takes one argument, which is its message");
  else if (!Name.Code.entry().is(Entry::ForKernels))
    Diags.error(ErrorKind::InvalidInstruction,
                Name.Code.entry().name() +
                    " is not available to OpenCL kernels");
  else if (writeOperands(Builtin, Target) && checkTypes(Builtin, Target)) {
    if (Target.hasUnsignedTexel())
      markUnsignedTexel(Builtin);
    Result = writeInstruction(Builtin);
  }

  if (!ReturnsInMemory || Diags.failed())
    return Result;
  Id Place = Values.pointerTo(Call.getArgOperand(0), Result.Type);
  return Values.emitTyped(Op::Store, 0, {Place, Result.Value});
}

} // namespace spirv::writer
