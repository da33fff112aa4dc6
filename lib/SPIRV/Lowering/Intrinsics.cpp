// Expands the intrinsics that are not one SPIR-V instruction. Those that are,
// Mapping/Intrinsics.h lists, and the writer takes as they stand.

#include "Mapping/Intrinsics.h"
#include "Lowering/Passes.h"
#include "Mapping/Instructions.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace spirv {
namespace {

using CL = OpenCLStd;

/// Gives the result of one call, emitting code before it.
class Expander {
public:
  Expander(LoweringContext &C, CallInst &Call)
      : C(C), IR(C.IR), Call(Call), ID(Call.getIntrinsicID()),
        Ty(Call.getType()) {}

  /// Null if the call stays. Anything else will do for a call with no result.
  Value *expand() {
    switch (ID) {
    case Intrinsic::debugtrap:
    case Intrinsic::donothing:
    case Intrinsic::experimental_noalias_scope_decl:
    case Intrinsic::instrprof_increment:
    case Intrinsic::instrprof_increment_step:
    case Intrinsic::instrprof_value_profile:
    case Intrinsic::invariant_end:
    case Intrinsic::invariant_start:
    case Intrinsic::prefetch:
    case Intrinsic::sideeffect:
    case Intrinsic::trap:
    case Intrinsic::ubsantrap:
      return Ty->isVoidTy() ? IR.getTrue() : Constant::getNullValue(Ty);
    case Intrinsic::assume:
      return C.Features.allows(Op::AssumeTrueKHR) ? nullptr : IR.getTrue();
    case Intrinsic::expect:
      return C.Features.allows(Op::ExpectKHR) ? nullptr : arg(0);
    case Intrinsic::arithmetic_fence:
      return C.Features.allows(Op::ArithmeticFenceEXT) ? nullptr : arg(0);
    case Intrinsic::expect_with_probability:
    case Intrinsic::launder_invariant_group:
    case Intrinsic::strip_invariant_group:
      return arg(0);
    case Intrinsic::is_constant:
      return IR.getInt1(isa<Constant>(arg(0)) && !isa<GlobalValue>(arg(0)));
    case Intrinsic::fmuladd:
      if (C.Opts.shouldReplaceLLVMFmulAddWithOpenCLMad() &&
          C.Opts.getExtInst() != SPIRV::ExtInst::None)
        return nullptr;
      [[fallthrough]];
    case Intrinsic::experimental_constrained_fmuladd:
      return IR.CreateFAdd(IR.CreateFMul(arg(0), arg(1)), arg(2));
    case Intrinsic::smax:
    case Intrinsic::smin:
    case Intrinsic::umax:
    case Intrinsic::umin:
      return pick(MinMaxIntrinsic::getPredicate(ID), arg(0), arg(1));
    case Intrinsic::scmp:
    case Intrinsic::ucmp:
      return threeWayCompare(ID == Intrinsic::scmp);
    case Intrinsic::fshl:
    case Intrinsic::fshr:
      return funnelShift(ID == Intrinsic::fshl);
    case Intrinsic::bswap:
      return reverse(8);
    case Intrinsic::bitreverse:
      return reverse(1);
    case Intrinsic::uadd_with_overflow:
      return carrying(Op::IAddCarry);
    case Intrinsic::usub_with_overflow:
      return carrying(Op::ISubBorrow);
    case Intrinsic::sadd_with_overflow:
    case Intrinsic::ssub_with_overflow:
      return signedOverflow(ID == Intrinsic::sadd_with_overflow);
    case Intrinsic::umul_with_overflow:
    case Intrinsic::smul_with_overflow:
      return multiplyOverflow(ID == Intrinsic::smul_with_overflow);
    case Intrinsic::fptosi_sat:
    case Intrinsic::fptoui_sat:
      return builtin(ID == Intrinsic::fptosi_sat ? Op::ConvertFToS
                                                 : Op::ConvertFToU,
                     Ty, {arg(0)}, {false, /*Saturated=*/true, std::nullopt});
    case Intrinsic::lround:
    case Intrinsic::llround:
      return IR.CreateFPToSI(builtin(CL::round, arg(0)->getType(), {arg(0)}),
                             Ty);
    case Intrinsic::lrint:
    case Intrinsic::llrint:
      return IR.CreateFPToSI(builtin(CL::rint, arg(0)->getType(), {arg(0)}),
                             Ty);
    case Intrinsic::powi:
    case Intrinsic::ldexp:
      return withExponent(ID == Intrinsic::powi ? CL::pown : CL::ldexp);
    case Intrinsic::frexp:
      return twoResults(CL::frexp);
    case Intrinsic::modf:
      return twoResults(CL::modf);
    case Intrinsic::sincos:
      return twoResults(CL::sincos);
    case Intrinsic::vector_reduce_fadd:
    case Intrinsic::vector_reduce_fmul:
      return reduceInOrder();
    case Intrinsic::vector_reduce_add:
    case Intrinsic::vector_reduce_mul:
    case Intrinsic::vector_reduce_and:
    case Intrinsic::vector_reduce_or:
    case Intrinsic::vector_reduce_xor:
    case Intrinsic::vector_reduce_smax:
    case Intrinsic::vector_reduce_smin:
    case Intrinsic::vector_reduce_umax:
    case Intrinsic::vector_reduce_umin:
    case Intrinsic::vector_reduce_fmax:
    case Intrinsic::vector_reduce_fmin:
      return reducePairwise();
    case Intrinsic::memset:
      return fill();
    case Intrinsic::memmove:
      return move();
    default:
      auto *Strict = dyn_cast<ConstrainedFPIntrinsic>(&Call);
      return Strict ? constrained(*Strict) : nullptr;
    }
  }

private:
  Value *arg(unsigned I) const { return Call.getArgOperand(I); }

  Value *builtin(Opcode Code, Type *Result, OperandList Args,
                 Modifiers Mods = {}) {
    return C.Builtins.friendly({Code, Result, std::move(Args), Mods});
  }

  Value *pair(Value *First, Value *Second) {
    return IR.CreateInsertValue(
        IR.CreateInsertValue(PoisonValue::get(Ty), First, 0), Second, 1);
  }

  Value *pick(CmpInst::Predicate P, Value *A, Value *B) {
    return IR.CreateSelect(IR.CreateCmp(P, A, B), A, B);
  }

  Value *threeWayCompare(bool Signed) {
    Value *AtMost = IR.CreateICmp(
        Signed ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE, arg(0), arg(1));
    Value *Less = IR.CreateICmp(Signed ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT,
                                arg(0), arg(1));
    return IR.CreateSelect(AtMost,
                           IR.CreateSelect(Less, Constant::getAllOnesValue(Ty),
                                           Constant::getNullValue(Ty)),
                           ConstantInt::get(Ty, 1));
  }

  Value *funnelShift(bool Left) {
    Value *Width = ConstantInt::get(Ty, Ty->getScalarSizeInBits());
    Value *By = IR.CreateURem(arg(2), Width);
    Value *Rest = IR.CreateSub(Width, By);
    Value *High = IR.CreateShl(arg(0), Left ? By : Rest);
    Value *Joined = IR.CreateOr(High, IR.CreateLShr(arg(1), Left ? Rest : By));
    // A shift by the whole width is undefined.
    return IR.CreateSelect(IR.CreateIsNull(By), arg(Left ? 0 : 1), Joined);
  }

  /// Reverses the groups of \p Unit bits.
  Value *reverse(unsigned Unit) {
    unsigned Width = Ty->getScalarSizeInBits();
    Value *V = arg(0);
    if (isPowerOf2_32(Width)) {
      for (unsigned Size = Width / 2; Size >= Unit; Size /= 2) {
        APInt Low =
            APInt::getSplat(Width, APInt::getLowBitsSet(Size * 2, Size));
        Value *Up = IR.CreateShl(IR.CreateAnd(V, Low), Size);
        V = IR.CreateOr(Up, IR.CreateAnd(IR.CreateLShr(V, Size), Low));
      }
      return V;
    }
    Value *Result = Constant::getNullValue(Ty);
    for (unsigned At = 0; At < Width; At += Unit)
      Result = IR.CreateOr(
          IR.CreateShl(IR.CreateAnd(IR.CreateLShr(V, At), (1U << Unit) - 1),
                       Width - Unit - At),
          Result);
    return Result;
  }

  Value *carrying(Op Code) {
    Type *Operand = arg(0)->getType();
    Value *Both =
        builtin(Code, StructType::get(Operand, Operand), {arg(0), arg(1)});
    Value *Result = IR.CreateExtractValue(Both, 0);
    return pair(Result, IR.CreateIsNotNull(IR.CreateExtractValue(Both, 1)));
  }

  Value *signedOverflow(bool Adds) {
    Value *Result = IR.CreateBinOp(Adds ? Instruction::Add : Instruction::Sub,
                                   arg(0), arg(1));
    Value *Fell = IR.CreateICmpSLT(Result, arg(0));
    Value *Zero = Constant::getNullValue(Result->getType());
    return pair(Result,
                IR.CreateXor(Fell, IR.CreateICmp(Adds ? CmpInst::ICMP_SLT
                                                      : CmpInst::ICMP_SGT,
                                                 arg(1), Zero)));
  }

  Value *multiplyOverflow(bool Signed) {
    Type *Operand = arg(0)->getType();
    Value *Low = IR.CreateMul(arg(0), arg(1));
    Value *High = builtin(Signed ? CL::s_mul_hi : CL::u_mul_hi, Operand,
                          {arg(0), arg(1)});
    return pair(
        Low, IR.CreateICmpNE(
                 High,
                 Signed ? IR.CreateAShr(Low, Operand->getScalarSizeInBits() - 1)
                        : Constant::getNullValue(Operand)));
  }

  /// OpenCL.std takes a 32-bit exponent for each lane.
  Value *withExponent(CL Code) {
    Value *Exponent = arg(1);
    Type *Given = Exponent->getType();
    if (Given->getScalarSizeInBits() > 32) {
      Exponent = pick(CmpInst::ICMP_SLT, Exponent,
                      ConstantInt::getSigned(Given, INT32_MAX));
      Exponent = pick(CmpInst::ICMP_SGT, Exponent,
                      ConstantInt::getSigned(Given, INT32_MIN));
    }
    Exponent = IR.CreateSExtOrTrunc(Exponent, Given->getWithNewBitWidth(32));
    if (auto *Vector = dyn_cast<VectorType>(Ty); Vector && !Given->isVectorTy())
      Exponent = IR.CreateVectorSplat(Vector->getElementCount(), Exponent);
    return builtin(Code, Ty, {arg(0), Exponent});
  }

  /// OpenCL.std gives the second result through a pointer.
  Value *twoResults(CL Code) {
    Type *Second = Ty->getStructElementType(1);
    Type *Stored = Code == CL::frexp ? Second->getWithNewBitWidth(32) : Second;
    Value *Slot = C.Builtins.temporary(Stored);
    Value *First = builtin(Code, arg(0)->getType(), {arg(0), Slot});
    Value *Loaded = IR.CreateLoad(Stored, Slot);
    return builtin(Op::CompositeConstruct, Ty,
                   {First, Stored == Second
                               ? Loaded
                               : IR.CreateSExtOrTrunc(Loaded, Second)});
  }

  SmallVector<Value *, 16> lanes(Value *Vector) {
    SmallVector<Value *, 16> Lanes;
    for (unsigned
             I = 0,
             N = cast<FixedVectorType>(Vector->getType())->getNumElements();
         I < N; ++I)
      Lanes.push_back(
          builtin(Op::VectorExtractDynamic, Ty, {Vector, IR.getInt32(I)}));
    return Lanes;
  }

  Value *reduceInOrder() {
    Value *Result = arg(0);
    for (Value *Lane : lanes(arg(1)))
      Result = IR.CreateBinOp(ID == Intrinsic::vector_reduce_fadd
                                  ? Instruction::FAdd
                                  : Instruction::FMul,
                              Result, Lane);
    return Result;
  }

  Value *combine(Value *A, Value *B) {
    switch (ID) {
    case Intrinsic::vector_reduce_add:
      return IR.CreateAdd(A, B);
    case Intrinsic::vector_reduce_mul:
      return IR.CreateMul(A, B);
    case Intrinsic::vector_reduce_and:
      return IR.CreateAnd(A, B);
    case Intrinsic::vector_reduce_or:
      return IR.CreateOr(A, B);
    case Intrinsic::vector_reduce_xor:
      return IR.CreateXor(A, B);
    case Intrinsic::vector_reduce_smax:
      return pick(CmpInst::ICMP_SGT, A, B);
    case Intrinsic::vector_reduce_smin:
      return pick(CmpInst::ICMP_SLT, A, B);
    case Intrinsic::vector_reduce_umax:
      return pick(CmpInst::ICMP_UGT, A, B);
    case Intrinsic::vector_reduce_umin:
      return pick(CmpInst::ICMP_ULT, A, B);
    default:
      return builtin(ID == Intrinsic::vector_reduce_fmax ? CL::fmax : CL::fmin,
                     Ty, {A, B});
    }
  }

  Value *reducePairwise() {
    SmallVector<Value *, 16> Lanes = lanes(arg(0));
    while (Lanes.size() > 1) {
      for (size_t I = 0; I < Lanes.size(); I += 2)
        Lanes[I / 2] =
            I + 1 < Lanes.size() ? combine(Lanes[I], Lanes[I + 1]) : Lanes[I];
      Lanes.truncate((Lanes.size() + 1) / 2);
    }
    return Lanes[0];
  }

  /// Exceptions are never observable, and only conversions can be rounded.
  Value *constrained(ConstrainedFPIntrinsic &Strict) {
    if (auto *Compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&Strict))
      return IR.CreateFCmp(Compare->getPredicate(), arg(0), arg(1));
    StringRef Name = Intrinsic::getBaseName(ID).rsplit('.').second;
    OperandList Args;
    for (unsigned I = 0; I < Strict.getNonMetadataArgCount(); ++I)
      Args.push_back(arg(I));
    Modifiers Mods;
    // In the order of FPRoundingMode.
    constexpr RoundingMode Modes[] = {
        RoundingMode::NearestTiesToEven, RoundingMode::TowardZero,
        RoundingMode::TowardPositive, RoundingMode::TowardNegative};
    for (auto [Index, Mode] : enumerate(Modes))
      if (Strict.getRoundingMode() == Mode)
        Mods.Rounding = FPRoundingMode(Index);

    for (const OperatorRow &Row : Casts)
      if (Name == Instruction::getOpcodeName(Row.Opcode))
        return builtin(Row.Code, Ty, Args, Mods);
    for (const OperatorRow &Row : BinaryOperators)
      if (Name == Instruction::getOpcodeName(Row.Opcode))
        return builtin(Row.Code, Ty, Args);
    for (const MathIntrinsic &Row : MathIntrinsics)
      if (Name == Intrinsic::getBaseName(Row.ID).rsplit('.').second)
        return builtin(Row.Code, Ty, Args);
    return nullptr;
  }

  /// Emits `for (I = 0; I < Length; ++I) Body(I)` before the call.
  void forEachByte(function_ref<void(Value *)> Body) {
    Value *Length = arg(2);
    BasicBlock *Before = Call.getParent();
    BasicBlock *After = Before->splitBasicBlock(&Call, "done");
    BasicBlock *Loop = BasicBlock::Create(Call.getContext(), "loop",
                                          Before->getParent(), After);
    Before->getTerminator()->eraseFromParent();
    IR.SetInsertPoint(Before);
    IR.CreateCondBr(IR.CreateIsNull(Length), After, Loop);
    IR.SetInsertPoint(Loop);
    PHINode *Index = IR.CreatePHI(Length->getType(), 2);
    Body(Index);
    Value *Next = IR.CreateAdd(Index, ConstantInt::get(Length->getType(), 1));
    IR.CreateCondBr(IR.CreateICmpULT(Next, Length), Loop, After);
    Index->addIncoming(Constant::getNullValue(Length->getType()), Before);
    Index->addIncoming(Next, Loop);
    IR.SetInsertPoint(&Call);
  }

  Value *byteAt(Value *Base, Value *Index) {
    return IR.CreateInBoundsGEP(
        IR.getInt8Ty(), Base,
        IR.CreateZExtOrTrunc(Index, C.Builtins.sizeType()));
  }

  Value *fill() {
    forEachByte([&](Value *I) {
      IR.CreateStore(arg(1), byteAt(arg(0), I), Call.isVolatile());
    });
    return IR.getTrue();
  }

  Value *move() {
    auto &Move = cast<MemMoveInst>(Call);
    if (std::optional<uint64_t> Size = constantOf(arg(2));
        Size && *Size && *Size <= MaxInlineBytes) {
      AllocaInst *Slot =
          C.Builtins.temporary(ArrayType::get(IR.getInt8Ty(), *Size));
      Slot->setAlignment(Move.getSourceAlign().valueOrOne());
      IR.CreateLifetimeStart(Slot);
      IR.CreateMemCpy(Slot, Move.getSourceAlign(), arg(1),
                      Move.getSourceAlign(), arg(2), Move.isVolatile());
      IR.CreateMemCpy(arg(0), Move.getDestAlign(), Slot, Move.getSourceAlign(),
                      arg(2), Move.isVolatile());
      return IR.CreateLifetimeEnd(Slot);
    }
    // Addresses in two spaces compare only as generic ones. Constant memory,
    // which has none, is never the destination.
    auto Address = [&](Value *Pointer) {
      bool Cast = Move.getSourceAddressSpace() != Move.getDestAddressSpace() &&
                  Move.getSourceAddressSpace() != ConstantSpace;
      return IR.CreatePtrToInt(Cast ? C.Builtins.generic(Pointer).V : Pointer,
                               C.Builtins.sizeType());
    };
    Value *Source = Address(arg(1));
    Value *Backwards = IR.CreateICmpULT(Source, Address(arg(0)));
    Value *Last = IR.CreateSub(arg(2), ConstantInt::get(arg(2)->getType(), 1));
    forEachByte([&](Value *I) {
      I = IR.CreateSelect(Backwards, IR.CreateSub(Last, I), I);
      Value *Byte =
          IR.CreateLoad(IR.getInt8Ty(), byteAt(arg(1), I), Move.isVolatile());
      IR.CreateStore(Byte, byteAt(arg(0), I), Move.isVolatile());
    });
    return IR.getTrue();
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  CallInst &Call;
  Intrinsic::ID ID;
  Type *Ty;
};

enum class Placement { Stays, Inline, Helper, NamedHelper };

Placement placementOf(LoweringContext &C, const CallInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::memset:
    if (isa<ConstantInt>(Call.getArgOperand(1)) &&
        constantOf(Call.getArgOperand(2)).value_or(UINT64_MAX) <=
            MaxInlineBytes)
      return Placement::Stays;
    return Placement::NamedHelper;
  case Intrinsic::bitreverse:
    return C.Features.allows(Op::BitReverse) ? Placement::Stays
                                             : Placement::Helper;
  case Intrinsic::sadd_with_overflow:
    return Placement::Helper;
  case Intrinsic::bswap:
  case Intrinsic::fshl:
  case Intrinsic::fshr:
  case Intrinsic::umul_with_overflow:
    return Placement::NamedHelper;
  default:
    return Placement::Inline;
  }
}

void expandInline(LoweringContext &C, CallInst &Call) {
  C.IR.SetInsertPoint(&Call);
  if (Value *V = Expander(C, Call).expand())
    replaceInstruction(Call, V);
}

/// Makes \p Call a call to a function that does the intrinsic's work.
void outline(LoweringContext &C, CallInst &Call, StringRef Prefix) {
  Function &Intrinsic = *Call.getCalledFunction();
  std::string Name = Intrinsic.getName().str();
  std::replace(Name.begin(), Name.end(), '.', '_');
  Name = (Prefix + Name + (Call.isVolatile() ? ".volatile" : "")).str();
  Function *Helper = C.M.getFunction(Name);
  if (!Helper || Helper->getFunctionType() != Call.getFunctionType()) {
    Helper = Function::Create(Call.getFunctionType(),
                              GlobalValue::InternalLinkage, Name, C.M);
    Helper->setCallingConv(CallingConv::SPIR_FUNC);
    IRBuilder<> IR(BasicBlock::Create(Call.getContext(), "entry", Helper));
    SmallVector<Value *, 4> Args;
    for (Argument &A : Helper->args())
      Args.push_back(Call.paramHasAttr(A.getArgNo(), Attribute::ImmArg)
                         ? Call.getArgOperand(A.getArgNo())
                         : &A);
    CallInst *Inner = IR.CreateCall(&Intrinsic, Args);
    IR.CreateRet(Inner->getType()->isVoidTy() ? nullptr : Inner);
    expandInline(C, *Inner);
  }
  Call.setCalledFunction(Helper);
  Call.setCallingConv(Helper->getCallingConv());
  Call.setAttributes({});
}

} // namespace

void lowerIntrinsics(LoweringContext &C, Function &Declaration) {
  for (User *U : to_vector(Declaration.users())) {
    auto *Call = dyn_cast<CallInst>(U);
    Placement P = Call ? placementOf(C, *Call) : Placement::Stays;
    if (P == Placement::Inline)
      expandInline(C, *Call);
    else if (P != Placement::Stays)
      outline(C, *Call,
              P == Placement::NamedHelper ? StringRef(IntrinsicHelperPrefix)
                                          : "");
  }
  if (Declaration.use_empty())
    Declaration.eraseFromParent();
}

} // namespace spirv
