// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The OpenCL builtins that IR read from SPIR-V calls, in terms of LLVM's
// intrinsics. Signs come from the mangled names, as they do in a driver.

#include "IR/LLVMVersion.h"
#include "Property.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/Error.h"

using namespace llvm;

namespace property {

static Value *atomic(IRBuilder<> &IR, StringRef Name, bool Signed,
                     ArrayRef<Value *> Args) {
  AtomicOrdering Order = AtomicOrdering::Monotonic;
  // OpenCL C 2.0's names. One work-item runs, so order and scope do not matter.
  Name.consume_back("_explicit");
  Name.consume_front("fetch_");
  if (Name == "load")
    return IR.CreateLoad(IR.getCurrentFunctionReturnType(), Args[0]);
  if (Name == "exchange")
    Name = "xchg";
  if (Name == "compare_exchange_strong") {
    Value *Expected = IR.CreateLoad(Args[2]->getType(), Args[1]);
    Value *Both =
        IR.CreateAtomicCmpXchg(Args[0], Expected, Args[2], {}, Order, Order);
    IR.CreateStore(IR.CreateExtractValue(Both, 0), Args[1]);
    return IR.CreateExtractValue(Both, 1);
  }
  if (Name == "cmpxchg")
    return IR.CreateExtractValue(
        IR.CreateAtomicCmpXchg(Args[0], Args[1], Args[2], {}, Order, Order), 0);
  std::string Wanted =
      (!Signed && Name.starts_with("m") ? "u" : "") + Name.str();
  for (unsigned I = 0; I <= AtomicRMWInst::LAST_BINOP; ++I)
    if (auto Update = AtomicRMWInst::BinOp(I);
        AtomicRMWInst::getOperationName(Update) == Wanted)
      return IR.CreateAtomicRMW(Update, Args[0], Args[1], {}, Order);
  return nullptr;
}

static Value *conversion(IRBuilder<> &IR, StringRef To, Type *Ty, bool Signed,
                         Value *V) {
  bool ToSigned = !To.starts_with("u");
  if (!To.contains("_"))
    return IR.CreateCast(CastInst::getCastOpcode(V, Signed, Ty, ToSigned), V,
                         Ty);
  if (!To.ends_with("_sat") || !V->getType()->isFPOrFPVectorTy())
    return nullptr;
  return IR.CreateIntrinsic(
      Ty, ToSigned ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, V);
}

static Value *builtin(IRBuilder<> &IR, StringRef Name, bool Signed, Type *Ty,
                      ArrayRef<Value *> Args) {
  if (Name.consume_front("atomic_") || Name.consume_front("atom_"))
    return atomic(IR, Name, Signed, Args);
  if (Name.consume_front("convert_"))
    return conversion(IR, Name, Ty, Signed, Args[0]);
  if (Name == "rotate")
    return IR.CreateIntrinsic(Ty, Intrinsic::fshl, {Args[0], Args[0], Args[1]});
  if (Name == "mul_hi") {
    unsigned Width = Ty->getScalarSizeInBits();
    Type *Wide = Ty->getWithNewBitWidth(2 * Width);
    Value *Product = IR.CreateMul(IR.CreateIntCast(Args[0], Wide, Signed),
                                  IR.CreateIntCast(Args[1], Wide, Signed));
    return IR.CreateTrunc(IR.CreateLShr(Product, Width), Ty);
  }
  if (Name == "modf" || Name == "frexp") {
    Type *Second = Name == "modf" ? Ty : Ty->getWithNewType(IR.getInt32Ty());
    Value *Both =
        IR.CreateIntrinsic(StructType::get(Ty, Second),
                           Name == "modf" ? Intrinsic::ID(Intrinsic::modf)
                                          : Intrinsic::ID(Intrinsic::frexp),
                           Args[0]);
    IR.CreateStore(IR.CreateExtractValue(Both, 1), Args[1]);
    return IR.CreateExtractValue(Both, 0);
  }
  if (FPClassTest Class = StringSwitch<FPClassTest>(Name)
                              .Case("isnan", fcNan)
                              .Case("isinf", fcInf)
                              .Case("isfinite", fcFinite)
                              .Case("isnormal", fcNormal)
                              .Default(fcNone))
    return IR.CreateIntCast(IR.createIsFPClass(Args[0], Class), Ty,
                            Ty->isVectorTy());
  if (Name == "abs" && !Signed)
    return Args[0];
  StringRef Intrinsic = StringSwitch<StringRef>(Name)
                            .Case("clz", "ctlz")
                            .Case("ctz", "cttz")
                            .Case("popcount", "ctpop")
                            .Case("add_sat", Signed ? "sadd.sat" : "uadd.sat")
                            .Case("sub_sat", Signed ? "ssub.sat" : "usub.sat")
                            .Case("fmin", "minnum")
                            .Case("fmax", "maxnum")
                            .Default(Name);
  SmallVector<Value *, 3> All(Args);
  if (is_contained({"clz", "ctz", "abs"}, Name))
    All.push_back(IR.getFalse());
  Intrinsic::ID ID = Intrinsic::lookupIntrinsicID(("llvm." + Intrinsic).str());
  return ID ? IR.CreateIntrinsic(Ty, ID, All) : nullptr;
}

Error defineBuiltins(Module &M) {
  for (Function &F : M) {
    if (!F.isDeclaration() || F.isIntrinsic())
      continue;
    StringRef Rest = F.getName();
    unsigned Length = 0;
    Value *Result = nullptr;
    IRBuilder<> IR(BasicBlock::Create(M.getContext(), "", &F));
    if (Rest.consume_front("_Z") && !Rest.consumeInteger(10, Length)) {
      // The first parameter's letter follows its vector length or qualifiers.
      StringRef Letters = Rest.drop_front(Length).ltrim("PUASVDv_0123456789");
      Letters.consume_front("tomic"); // The rest of "_Atomic".
      SmallVector<Value *, 3> Args(make_pointer_range(F.args()));
      Result =
          builtin(IR, Rest.take_front(Length),
                  Letters.find_first_of("hjmt") != 0, F.getReturnType(), Args);
    }
    if (!Result)
      return createStringError("no driver has " + F.getName());
    IR.CreateRet(Result);
    F.setLinkage(GlobalValue::InternalLinkage);
  }
  return Error::success();
}

} // namespace property
