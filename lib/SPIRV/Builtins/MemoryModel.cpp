// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Builtins/MemoryModel.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {
namespace {

namespace Sem = MemorySemantics;

struct Pair {
  Word OpenCL, Spirv;
};

constexpr Pair Scopes[] = {
    {0, Word(Scope::Invocation)}, {1, Word(Scope::Workgroup)},
    {2, Word(Scope::Device)},     {3, Word(Scope::CrossDevice)},
    {4, Word(Scope::Subgroup)},
};
constexpr Pair Orders[] = {
    {0, Sem::Relaxed},
    {2, Sem::Acquire},
    {3, Sem::Release},
    {4, Sem::AcquireRelease},
    {5, Sem::SequentiallyConsistent},
};
constexpr Word Local = Sem::WorkgroupMemory, Global = Sem::CrossWorkgroupMemory,
               Image = Sem::ImageMemory;
constexpr Pair Fences[] = {
    {1, Local},
    {2, Global},
    {3, Local | Global},
    {4, Image},
    {5, Local | Image},
    {6, Global | Image},
    {7, Local | Global | Image},
    {0, 0},
};

/// One enumeration in both languages.
struct Enumeration {
  StringLiteral Name;
  ArrayRef<Pair> Pairs;
  /// The bits of the SPIR-V operand that it takes up.
  Word Mask;
  /// The pair that stands in for a value that is not listed.
  size_t Default;
};

constexpr Enumeration ScopeEnum{"scope", Scopes, ~0U, 2};
constexpr Enumeration OrderEnum{"order", Orders,
                                Sem::Acquire | Sem::Release |
                                    Sem::AcquireRelease |
                                    Sem::SequentiallyConsistent,
                                4};
constexpr Enumeration FenceEnum{"fence", Fences, Local | Global | Image, 6};

std::string helperName(const Enumeration &E, bool ToSpirv) {
  return (Twine("__translate_") + (ToSpirv ? "ocl" : "spirv") + "_memory_" +
          E.Name)
      .str();
}

/// Defines the function that converts a value known only at run time.
Function *defineHelper(Module &M, const Enumeration &E, bool ToSpirv) {
  LLVMContext &Ctx = M.getContext();
  Type *Int = Type::getInt32Ty(Ctx);
  Function *F =
      Function::Create(FunctionType::get(Int, {Int}, false),
                       GlobalValue::PrivateLinkage, helperName(E, ToSpirv), M);
  F->setCallingConv(CallingConv::SPIR_FUNC);
  Value *Key = F->getArg(0);
  Key->setName("key");
  IRBuilder<> IR(BasicBlock::Create(Ctx, "entry", F));
  Value *Result = IR.CreateAlloca(Int, nullptr, "result");
  if (!ToSpirv && E.Mask != ~0U)
    Key = IR.CreateAnd(IR.getInt32(E.Mask), Key, "key.masked");
  SwitchInst *Switch = IR.CreateSwitch(Key, IR.GetInsertBlock());
  if (!ToSpirv) {
    IR.SetInsertPoint(BasicBlock::Create(Ctx, "default", F));
    Switch->setDefaultDest(IR.CreateUnreachable()->getParent());
  }
  BasicBlock *Exit = BasicBlock::Create(Ctx, "exit");
  for (auto [I, P] : enumerate(E.Pairs)) {
    Word From = ToSpirv ? P.OpenCL : P.Spirv;
    BasicBlock *Case = BasicBlock::Create(Ctx, "case." + Twine(From), F);
    Switch->addCase(IR.getInt32(From), Case);
    if (ToSpirv && I == E.Default)
      Switch->setDefaultDest(Case);
    IR.SetInsertPoint(Case);
    IR.CreateStore(IR.getInt32(ToSpirv ? P.Spirv : P.OpenCL), Result);
    IR.CreateBr(Exit);
  }
  Exit->insertInto(F);
  IR.SetInsertPoint(Exit);
  IR.CreateRet(IR.CreateLoad(Int, Result, "retVal"));
  return F;
}

Value *convert(BuiltinBuilder &B, Value *V, const Enumeration &E,
               bool ToSpirv) {
  if (std::optional<uint64_t> Known = constantOf(V)) {
    const Pair *P = find_if(E.Pairs, [&](Pair P) {
      return ToSpirv ? P.OpenCL == *Known : P.Spirv == (*Known & E.Mask);
    });
    P = P == E.Pairs.end() ? &E.Pairs[E.Default] : P;
    return B.IR.getInt32(ToSpirv ? P->Spirv : P->OpenCL);
  }
  if (!V->getType()->isIntegerTy(32)) {
    B.Diags.error(ErrorKind::InvalidModule,
                  "a memory " + E.Name + " must be a 32-bit integer");
    return B.IR.getInt32(0);
  }
  // A round trip undoes its own conversion.
  if (auto *Call = dyn_cast<CallInst>(V);
      Call && Call->arg_size() == 1 &&
      Call->getCalledOperand()->getName() == helperName(E, !ToSpirv))
    return Call->getArgOperand(0);
  Function *F = B.M.getFunction(helperName(E, ToSpirv));
  if (!F || F->getFunctionType() !=
                FunctionType::get(V->getType(), {V->getType()}, false))
    F = defineHelper(B.M, E, ToSpirv);
  CallInst *Call = B.IR.CreateCall(F, {V}, "call");
  Call->setCallingConv(F->getCallingConv());
  return Call;
}

} // namespace

Value *scopeFromOpenCL(BuiltinBuilder &B, Value *MemoryScope) {
  return convert(B, MemoryScope, ScopeEnum, /*ToSpirv=*/true);
}
Value *scopeToOpenCL(BuiltinBuilder &B, Value *SpirvScope) {
  return convert(B, SpirvScope, ScopeEnum, /*ToSpirv=*/false);
}
Value *orderFromOpenCL(BuiltinBuilder &B, Value *MemoryOrder) {
  return convert(B, MemoryOrder, OrderEnum, /*ToSpirv=*/true);
}
Value *orderToOpenCL(BuiltinBuilder &B, Value *Semantics) {
  return convert(B, Semantics, OrderEnum, /*ToSpirv=*/false);
}
Value *fenceFromOpenCL(BuiltinBuilder &B, Value *Flags) {
  return convert(B, Flags, FenceEnum, /*ToSpirv=*/true);
}
Value *fenceToOpenCL(BuiltinBuilder &B, Value *Semantics) {
  return convert(B, Semantics, FenceEnum, /*ToSpirv=*/false);
}

} // namespace spirv
