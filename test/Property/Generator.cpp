// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Random kernels over the types and intrinsics that lowering rewrites. No two
// random choices are made in the arguments of one call, whose order of
// evaluation differs between compilers.

#include "IR/LLVMVersion.h"
#include "Property.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/CommandLine.h"

#include <cmath>

using namespace llvm;

namespace property {
namespace {

cl::opt<bool> MinimumNum("minimumnum", cl::init(true),
                         cl::desc("Use llvm.minimumnum and llvm.maximumnum"));

class Generator {
public:
  Generator(Module &M, const Twine &Name, uint64_t Seed)
      : M(M), Ctx(M.getContext()), Layout(M.getDataLayout()), IR(Ctx), R(Seed) {
    Type *Buffer = IR.getPtrTy(1);
    F = Function::Create(
        FunctionType::get(IR.getVoidTy(), {Buffer, Buffer}, false),
        GlobalValue::ExternalLinkage, Name, M);
    F->setCallingConv(CallingConv::SPIR_KERNEL);
    IR.SetInsertPoint(block());
    // Few types, so that one step's result is often another's operand.
    for (unsigned &Width : Widths)
      Width = R.oneIn(4) ? 1 + R.below(140)
                         : R.among({1, 1, 2, 4, 8, 16, 24, 32, 32, 48, 64, 65,
                                    96, 128, 128, 192});
    Length = R.among({1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 32});
    Float = R.oneIn(2) ? IR.getFloatTy() : IR.getDoubleTy();
  }

  void run() {
    for (unsigned Steps = 2 + R.below(4); Steps--;)
      step(0);
    IR.CreateRetVoid();
  }

private:
  BasicBlock *block() { return BasicBlock::Create(Ctx, "", F); }
  static unsigned lanes(Type *Ty) {
    return cast<FixedVectorType>(Ty)->getNumElements();
  }
  uint64_t bits(Type *Ty) { return Layout.getTypeSizeInBits(Ty); }

  Type *vectorOf(Type *Element) {
    return FixedVectorType::get(
        Element, bits(Element) * Length > 512 ? 1 + Length % 3 : Length);
  }
  Type *shaped(Type *Ty) { return R.oneIn(3) ? vectorOf(Ty) : Ty; }
  Type *integer() { return IR.getIntNTy(Widths[R.below(2)]); }
  Type *number() { return R.oneIn(4) ? Float : integer(); }
  Type *anyType(unsigned Depth = 0) {
    if (Depth > 1 || R.below(2 + 2 * Depth))
      return shaped(number());
    if (R.oneIn(3)) {
      Type *Element = anyType(Depth + 1);
      return ArrayType::get(Element, R.below(3));
    }
    SmallVector<Type *> Members(R.below(4));
    for (Type *&Member : Members)
      Member = anyType(Depth + 1);
    return StructType::get(Ctx, Members, R.oneIn(3));
  }
  static unsigned members(Type *Ty) {
    return Ty->isArrayTy() ? Ty->getArrayNumElements()
                           : Ty->getStructNumElements();
  }

  Constant *constant(Type *Ty) {
    if (Ty->isIntegerTy()) {
      unsigned Width = Ty->getIntegerBitWidth();
      APInt Any(Width, {R.next(), R.next(), R.next(), R.next()});
      APInt Edge =
          APInt::getOneBitSet(Width, R.oneIn(2) ? Width - 1 : R.below(Width));
      return IR.getInt(
          R.among({Any, Edge, Edge - 1, -Edge, APInt::getZero(Width),
                   APInt::getAllOnes(Width)}));
    }
    if (Ty->isFloatingPointTy()) {
      double Sign = R.among({1.0, -1.0});
      double Power = std::ldexp(1.0, R.below(130));
      double V = R.among<double>(
          {0, 0.5, 2.5, Power, Power - 1, Power * 1.25, 1e-40, INFINITY, NAN});
      return std::isnan(V) ? ConstantFP::getQNaN(Ty)
                           : ConstantFP::get(Ty, Sign * V);
    }
    SmallVector<Constant *> All(Ty->isVectorTy() ? lanes(Ty) : members(Ty));
    for (auto [I, Member] : enumerate(All))
      Member = constant(Ty->getContainedType(Ty->isStructTy() ? I : 0));
    if (auto *Struct = dyn_cast<StructType>(Ty))
      return ConstantStruct::get(Struct, All);
    return Ty->isVectorTy() ? ConstantVector::get(All)
                            : ConstantArray::get(cast<ArrayType>(Ty), All);
  }

  /// LLVM leaves open which NaN an operation gives.
  Value *settled(Value *V) {
    if (!V->getType()->isFPOrFPVectorTy())
      return V;
    return IR.CreateSelect(IR.CreateFCmpUNO(V, V),
                           ConstantFP::getQNaN(V->getType()), V);
  }

  Value *inputAt(unsigned Offset) {
    return IR.CreateConstGEP1_32(IR.getInt8Ty(), F->getArg(0), Offset);
  }

  /// A value that is not known before the kernel runs.
  Value *input(Type *Ty) {
    if (Ty->isAggregateType()) {
      Value *V = constant(Ty);
      for (unsigned I = 0; I < members(Ty); ++I)
        V = IR.CreateInsertValue(
            V, value(ExtractValueInst::getIndexedType(Ty, I)), I);
      return V;
    }
    Type *Whole =
        Ty->isIntOrIntVectorTy()
            ? Ty->getWithNewBitWidth(alignTo(Ty->getScalarSizeInBits(), 8))
            : Ty;
    Value *V = IR.CreateAlignedLoad(Whole, inputAt(8 * R.below(16)), Align(8));
    return Whole == Ty ? settled(V) : IR.CreateTrunc(V, Ty);
  }

  Value *value(Type *Ty) {
    for (Value *V : reverse(Pool))
      if (V->getType() == Ty && R.oneIn(2))
        return V;
    if (R.oneIn(4))
      return constant(Ty);
    // This gives the edge cases without letting them be folded.
    if (R.oneIn(3)) {
      Value *Edge = constant(Ty), *Other = constant(Ty);
      return IR.CreateSelect(input(IR.getInt1Ty()), Edge, Other);
    }
    return input(Ty);
  }
  SmallVector<Value *, 3> values(Type *Ty, unsigned Count) {
    SmallVector<Value *, 3> All(Count);
    for (Value *&V : All)
      V = value(Ty);
    return All;
  }
  Value *below(Type *Ty, uint64_t Limit) {
    Value *V = value(Ty);
    return isUIntN(Ty->getScalarSizeInBits(), Limit)
               ? IR.CreateURem(V, ConstantInt::get(Ty, Limit))
               : V;
  }
  Value *shiftAmount(Type *Ty) {
    unsigned Width = Ty->getScalarSizeInBits();
    if (Width == 1 || R.oneIn(3))
      return ConstantInt::get(Ty, R.below(Width));
    return IR.CreateZExtOrTrunc(below(Ty->getWithNewBitWidth(16), Width), Ty);
  }

  Value *reserve(uint64_t Bytes) {
    Value *At = IR.CreateConstGEP1_32(IR.getInt8Ty(), F->getArg(1), Written);
    Written = (Written + alignTo(Bytes, 8)) % (OutputBytes / 2);
    return At;
  }

  void output(Value *V) {
    Type *Ty = V->getType();
    if (Ty->isAggregateType()) {
      for (unsigned I = 0; I < members(Ty); ++I)
        output(IR.CreateExtractValue(V, I));
      return;
    }
    V = settled(V);
    Pool.push_back(V);
    if (unsigned Width = Ty->getScalarSizeInBits(); Width % 8) {
      Ty = Ty->getWithNewBitWidth(alignTo(Width, 8));
      V = IR.CreateIntCast(V, Ty, R.oneIn(2));
    }
    IR.CreateAlignedStore(V, reserve(bits(Ty) / 8), Align(8));
  }

  Value *arithmetic(Type *Ty) {
    using I = Instruction;
    Value *A = value(Ty);
    if (Ty->isFPOrFPVectorTy()) {
      I::BinaryOps Opcode = R.among({I::FAdd, I::FSub, I::FMul, I::FDiv});
      return settled(IR.CreateBinOp(Opcode, A, value(Ty)));
    }
    I::BinaryOps Opcode =
        R.among({I::Add, I::Sub, I::Mul, I::And, I::Or, I::Xor, I::Shl, I::LShr,
                 I::AShr, I::UDiv, I::SDiv, I::URem, I::SRem});
    Value *B = I::isShift(Opcode) ? shiftAmount(Ty) : value(Ty);
    if (I::isIntDivRem(Opcode)) {
      unsigned Width = Ty->getScalarSizeInBits();
      if (Width == 1)
        return IR.CreateUDiv(A, ConstantInt::get(Ty, 1));
      B = IR.CreateLShr(B, shiftAmount(Ty));
      Value *Least = IR.CreateICmpEQ(
          A, ConstantInt::get(Ty, APInt::getSignedMinValue(Width)));
      Value *Overflows = IR.CreateAnd(
          Least, IR.CreateICmpEQ(B, Constant::getAllOnesValue(Ty)));
      B = IR.CreateSelect(IR.CreateOr(Overflows, IR.CreateIsNull(B)),
                          ConstantInt::get(Ty, 1), B);
    }
    return IR.CreateBinOp(Opcode, A, B);
  }

  Value *comparison(Type *Ty) {
    auto Both = values(Ty, 2);
    unsigned P =
        Ty->isFPOrFPVectorTy() ? R.below(16) : CmpInst::ICMP_EQ + R.below(10);
    Value *Holds = IR.CreateCmp(CmpInst::Predicate(P), Both[0], Both[1]);
    output(Holds);
    return IR.CreateSelect(Holds, Both[0], value(Ty));
  }

  Value *conversion(Type *Ty) {
    Type *To =
        Ty->getWithNewType(Ty->isIntOrIntVectorTy() ? number() : integer());
    Value *V = value(Ty);
    bool Signed = R.oneIn(2);
    if (Ty->isFPOrFPVectorTy()) {
      // The host's code generator saturates no more than 128 bits.
      if (R.oneIn(2) && To->getScalarSizeInBits() <= 128)
        return IR.CreateIntrinsic(
            To, Signed ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, V);
      Value *Size = IR.CreateUnaryIntrinsic(Intrinsic::fabs, V);
      Value *Fits = IR.CreateFCmpOLT(
          Size, ConstantFP::get(
                    Ty, std::ldexp(1.0, To->getScalarSizeInBits() - Signed)));
      V = IR.CreateSelect(Fits, Signed ? V : Size, Constant::getNullValue(Ty));
    }
    // The host's expansion is wrong for numbers beyond a float's range.
    if (To->getScalarType()->isFloatTy() && Ty->getScalarSizeInBits() > 128)
      V = IR.CreateLShr(V, Ty->getScalarSizeInBits() - 127);
    return IR.CreateCast(CastInst::getCastOpcode(V, Signed, To, Signed), V, To);
  }

  Value *bitcast(Type *Ty) {
    unsigned Total = bits(Ty), Count = 1 + R.below(std::min(Total, 40U));
    while (Total % Count)
      --Count;
    Type *To = IR.getIntNTy(Total / Count);
    if (bits(To) == bits(Float) && R.oneIn(2))
      To = Float;
    // LLVM folds some casts of constant vectors wrongly.
    Value *Whole = input(Ty);
    return IR.CreateBitCast(
        Whole, Count == 1 && R.below(3) ? To : FixedVectorType::get(To, Count));
  }

  Value *integerIntrinsic(Type *Ty) {
    using namespace Intrinsic;
    unsigned Width = Ty->getScalarSizeInBits();
    auto Args = values(Ty, 2);
    auto Call = [&](std::initializer_list<ID> IDs, ArrayRef<Value *> With) {
      return IR.CreateIntrinsic(R.among(IDs), {Ty}, With);
    };
    switch (R.below(9)) {
    case 0:
      return Call({ctpop, bitreverse, Width % 16 ? bitreverse : bswap},
                  Args[0]);
    case 1:
      return Call({Intrinsic::abs, ctlz, cttz},
                  {IR.CreateLShr(Args[0], shiftAmount(Ty)), IR.getFalse()});
    case 2:
      return Call({smin, smax, umin, umax}, Args);
    case 3:
      return Call({sadd_sat, uadd_sat, ssub_sat, usub_sat}, Args);
    case 4:
      return Call({sadd_with_overflow, uadd_with_overflow, ssub_with_overflow,
                   usub_with_overflow, smul_with_overflow, umul_with_overflow},
                  Args);
    case 5:
      // The host's code generator has no wider remainder for the amount.
      if (Width > 128)
        return Args[0];
      return Call({fshl, fshr}, {Args[0], Args[1], value(Ty)});
    case 6:
      return Call({sshl_sat, ushl_sat}, {Args[0], shiftAmount(Ty)});
    case 7:
      // Only without a scale is the rounding fixed.
      return Call({smul_fix_sat, umul_fix_sat},
                  {Args[0], Args[1], IR.getInt32(0)});
    default:
      Type *To = Ty->getWithNewBitWidth(R.among({2, 8, 32}));
      return IR.CreateIntrinsic(To, R.among<ID>({scmp, ucmp}), Args);
    }
  }

  /// For the results whose zero may have either sign.
  Value *unsignedZero(Value *V) {
    return IR.CreateFAdd(V, Constant::getNullValue(V->getType()));
  }

  Value *floatIntrinsic(Type *Ty) {
    using namespace Intrinsic;
    auto Args = values(Ty, 2);
    auto Call = [&](std::initializer_list<ID> IDs, ArrayRef<Value *> With) {
      ID Chosen = R.among(IDs);
      if (!MinimumNum &&
          (Chosen == Intrinsic::minimumnum || Chosen == Intrinsic::maximumnum))
        Chosen = *IDs.begin();
      return IR.CreateIntrinsic(spirv::llvmHas(Chosen) ? Chosen : *IDs.begin(),
                                {Ty}, With);
    };
    switch (R.below(6)) {
    case 0:
      return Call({Intrinsic::minimum, Intrinsic::maximum,
                   Intrinsic::minimumnum, Intrinsic::maximumnum,
                   Intrinsic::copysign},
                  Args);
    case 1:
      return unsignedZero(Call({Intrinsic::minnum, Intrinsic::maxnum}, Args));
    case 2:
      // The host drops the test for a negative number that follows a root.
      if (R.oneIn(8))
        return Call({Intrinsic::sqrt}, Call({Intrinsic::fabs}, Args[0]));
      return Call({Intrinsic::fabs, Intrinsic::floor, Intrinsic::ceil,
                   Intrinsic::trunc, Intrinsic::round, Intrinsic::rint,
                   Intrinsic::modf},
                  Args[0]);
    case 3:
      return IR.CreateIntrinsic(
          Ty, Intrinsic::ldexp,
          {Args[0], IR.CreateSExt(value(Ty->getWithNewType(IR.getInt8Ty())),
                                  Ty->getWithNewType(IR.getInt32Ty()))});
    default:
      Type *Bits = Ty->getWithNewType(IR.getIntNTy(Ty->getScalarSizeInBits()));
      Value *V = R.oneIn(2) ? Args[0] : IR.CreateBitCast(value(Bits), Ty);
      return IR.createIsFPClass(V, R.below(1024));
    }
  }

  Value *vectorOperation(Type *Ty) {
    using namespace Intrinsic;
    auto Both = values(Ty, 2);
    auto Index = [&] {
      return R.oneIn(2) ? IR.getInt32(R.below(lanes(Ty)))
                        : below(IR.getIntNTy(R.among({1, 6, 32})), lanes(Ty));
    };
    switch (R.below(5)) {
    case 0:
      return IR.CreateExtractElement(Both[0], Index());
    case 1: {
      Value *Element = value(Ty->getScalarType());
      return IR.CreateInsertElement(Both[0], Element, Index());
    }
    case 2: {
      SmallVector<int> Mask(1 + R.below(9));
      for (int &Lane : Mask)
        Lane = R.below(2 * lanes(Ty));
      return IR.CreateShuffleVector(Both[0], Both[1], Mask);
    }
    default:
      if (Ty->isIntOrIntVectorTy())
        return IR.CreateUnaryIntrinsic(
            R.among<ID>({vector_reduce_add, vector_reduce_mul,
                         vector_reduce_and, vector_reduce_or, vector_reduce_xor,
                         vector_reduce_smin, vector_reduce_smax,
                         vector_reduce_umin, vector_reduce_umax,
                         vector_reverse}),
            Both[0]);
      if (R.oneIn(3))
        return IR.CreateFAddReduce(value(Float), Both[0]);
      return unsignedZero(IR.CreateUnaryIntrinsic(
          R.among<ID>({vector_reduce_fmin, vector_reduce_fmax,
                       vector_reduce_fminimum, vector_reduce_fmaximum}),
          Both[0]));
    }
  }

  /// Reads one member of what was stored whole, on the stack or in a constant.
  Value *throughMemory(Type *Ty) {
    Type *Pair = ArrayType::get(Ty, 2);
    Value *Base;
    if (R.oneIn(2)) {
      Constant *Initial = constant(Pair);
      Base = new GlobalVariable(M, Pair, true, GlobalValue::InternalLinkage,
                                Initial, "", nullptr,
                                GlobalValue::NotThreadLocal, R.below(3));
    } else {
      Base = IR.CreateAlloca(Pair);
      IR.CreateStore(value(Pair), Base);
    }
    SmallVector<Value *> Path{IR.getInt32(0), below(IR.getIntNTy(24), 2)};
    while (Ty->isAggregateType() && members(Ty) && R.below(3)) {
      unsigned I = R.below(members(Ty));
      Path.push_back(IR.getInt32(I));
      Ty = ExtractValueInst::getIndexedType(Ty, I);
    }
    return IR.CreateAlignedLoad(Ty, IR.CreateGEP(Pair, Base, Path), Align(1));
  }

  void masked() {
    Type *Element =
        R.among<Type *>({IR.getInt8Ty(), IR.getInt32Ty(), IR.getInt64Ty()});
    Type *Ty = vectorOf(Element);
    Value *Mask = value(Ty->getWithNewBitWidth(1)), *V = value(Ty);
    Value *To = reserve(8 * 32);
    switch (R.below(3)) {
    case 0:
      output(IR.CreateMaskedLoad(Ty, inputAt(0), Align(8), Mask, V));
      IR.CreateMaskedStore(V, To, Align(8), Mask);
      return;
    case 1:
      // These take only address space 0.
      To = IR.CreateAlloca(IR.getInt64Ty(), IR.getInt32(32));
      IR.CreateMemCpy(To, Align(8), inputAt(0), Align(8), 8 * 32);
      output(
          IR.CreateIntrinsic(Ty, Intrinsic::masked_expandload, {To, Mask, V}));
      IR.CreateIntrinsic(IR.getVoidTy(), Intrinsic::masked_compressstore,
                         {V, To, Mask});
      output(IR.CreateAlignedLoad(Ty, To, Align(8)));
      return;
    default:
      Value *Places = below(Ty->getWithNewBitWidth(32), 32);
      output(IR.CreateMaskedGather(
          Ty, IR.CreateGEP(Element, inputAt(0), Places), Align(1), Mask, V));
      IR.CreateMaskedScatter(V, IR.CreateGEP(Element, To, Places), Align(1),
                             Mask);
    }
  }

  void bytes() {
    Value *Area = reserve(64);
    IR.CreateMemCpy(Area, Align(8), inputAt(0), Align(8), 64);
    Value *To = IR.CreatePtrAdd(Area, below(IR.getInt32Ty(), 32));
    Value *Size = below(IR.getIntNTy(R.among({32, 64})), 32);
    if (R.oneIn(2))
      IR.CreateMemSet(To, value(IR.getInt8Ty()), Size, Align(1));
    else
      IR.CreateMemMove(To, Align(1),
                       IR.CreatePtrAdd(Area, below(IR.getInt32Ty(), 32)),
                       Align(1), Size);
  }

  Value *atomic() {
    using A = AtomicRMWInst;
    auto Update = A::BinOp(R.below(A::LAST_BINOP + 1));
    Type *Ty = A::isFPOperation(Update) ? Float : IR.getIntNTy(8 << R.below(4));
    Value *Area = reserve(8);
    IR.CreateAlignedStore(input(IR.getInt64Ty()), Area, Align(8));
    Value *At = IR.CreateConstGEP1_32(Ty, Area, R.below(64 / bits(Ty)));
    auto Args = values(Ty, 2);
    AtomicOrdering Order = AtomicOrdering::Monotonic;
    if (Ty->isIntegerTy() && R.oneIn(4)) {
      Value *Expected = R.oneIn(2) ? Args[0] : IR.CreateLoad(Ty, At);
      return IR.CreateAtomicCmpXchg(At, Expected, Args[1], {}, Order, Order);
    }
    if (Ty == Float)
      IR.CreateStore(Args[0], At);
    Value *Old = IR.CreateAtomicRMW(Update, At, Args[1], {}, Order);
    if (Ty == Float)
      IR.CreateStore(settled(unsignedZero(IR.CreateLoad(Ty, At))), At);
    return Old;
  }

  /// A switch, some of whose cases share an edge, and a phi after it.
  Value *branches(Type *Ty, unsigned Depth) {
    Value *Default = value(Ty);
    Type *Selector = integer();
    SmallVector<Constant *> Labels{constant(Selector), constant(Selector),
                                   constant(Selector)};
    Value *Other = value(Selector);
    Value *Chosen = IR.CreateSelect(input(IR.getInt1Ty()), Labels[0], Other);
    BasicBlock *From = IR.GetInsertBlock(), *Arm = block(), *Join = block();
    SwitchInst *Switch = IR.CreateSwitch(Chosen, Join);
    PHINode *Phi = PHINode::Create(Ty, 4, "", Join);
    Phi->addIncoming(Default, From);
    for (auto [I, Label] : enumerate(Labels)) {
      if (is_contained(ArrayRef(Labels).take_front(I), Label))
        continue;
      Switch->addCase(cast<ConstantInt>(Label), I == 1 ? Join : Arm);
      if (I == 1)
        Phi->addIncoming(Default, From);
    }
    size_t Visible = Pool.size();
    IR.SetInsertPoint(Arm);
    step(Depth + 1);
    Value *V = value(Ty);
    Phi->addIncoming(V, IR.GetInsertBlock());
    IR.CreateBr(Join);
    Pool.truncate(Visible);
    IR.SetInsertPoint(Join);
    return Phi;
  }

  Value *loop(Type *Ty) {
    Value *Start = value(Ty), *Last = below(IR.getIntNTy(5), 4);
    BasicBlock *From = IR.GetInsertBlock(), *Body = block(), *Exit = block();
    IR.CreateBr(Body);
    IR.SetInsertPoint(Body);
    PHINode *Turn = IR.CreatePHI(Last->getType(), 2),
            *State = IR.CreatePHI(Ty, 2);
    Pool.append(3, State);
    Value *Next = arithmetic(Ty);
    Turn->addIncoming(IR.getIntN(5, 0), From);
    Turn->addIncoming(IR.CreateAdd(Turn, IR.getIntN(5, 1)), Body);
    State->addIncoming(Start, From);
    State->addIncoming(Next, Body);
    IR.CreateCondBr(IR.CreateICmpEQ(Turn, Last), Exit, Body);
    IR.SetInsertPoint(Exit);
    return Next;
  }

  Value *call(Type *Ty) {
    Function *Callee =
        Function::Create(FunctionType::get(Ty, {IR.getInt1Ty(), Ty, Ty}, false),
                         GlobalValue::InternalLinkage, "choose", M);
    Callee->addFnAttr(Attribute::NoInline);
    IRBuilder<> Inner(BasicBlock::Create(Ctx, "", Callee));
    Inner.CreateRet(Inner.CreateFreeze(Inner.CreateSelect(
        Callee->getArg(0), Callee->getArg(1), Callee->getArg(2))));
    auto Both = values(Ty, 2);
    return IR.CreateCall(Callee, {value(IR.getInt1Ty()), Both[0], Both[1]});
  }

  void step(unsigned Depth) {
    switch (R.below(Depth < 2 ? 20 : 18)) {
    case 0:
    case 1:
    case 2:
      return output(arithmetic(shaped(number())));
    case 3:
      return output(comparison(shaped(number())));
    case 4:
    case 5:
      return output(conversion(shaped(R.oneIn(3) ? Float : integer())));
    case 6:
      return output(bitcast(shaped(number())));
    case 7:
    case 8:
    case 9:
      return output(integerIntrinsic(shaped(integer())));
    case 10:
      return output(floatIntrinsic(shaped(Float)));
    case 11:
    case 12:
      return output(vectorOperation(vectorOf(number())));
    case 13:
      return output(throughMemory(anyType()));
    case 14:
      return R.oneIn(2) ? masked() : bytes();
    case 15:
      return output(atomic());
    case 16:
      return output(call(anyType()));
    case 17:
      return output(loop(shaped(number())));
    default:
      return output(branches(anyType(), Depth));
    }
  }

  Module &M;
  LLVMContext &Ctx;
  const DataLayout &Layout;
  IRBuilder<> IR;
  Random R;
  Function *F;
  unsigned Widths[2], Length, Written = 0;
  Type *Float;
  /// Results that dominate the builder's place.
  SmallVector<Value *> Pool;
};

} // namespace

void generateKernel(Module &M, const Twine &Name, uint64_t Seed) {
  Generator(M, Name, Seed).run();
}

} // namespace property
