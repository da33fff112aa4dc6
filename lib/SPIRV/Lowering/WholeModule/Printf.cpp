// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Copies the strings that printf is given to constant memory. OpenCL wants its
// format there, and the strings for %s, while other languages keep their
// literals elsewhere.
//
//   @text = addrspace(1) constant c"%d\00"
//   call @printf(ptr addrspace(1) @text, i32 %n)
//     =>
//   @text.constant = addrspace(2) constant c"%d\00"
//   call @__spirv_ocl_printf(ptr addrspace(2) @text.constant, i32 %n)

#include "IR/ValueFollower.h"
#include "Lowering/WholeModule/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/Local.h"

namespace spirv {
namespace {

/// Gives a pointer into a constant a twin: a pointer that is computed by the
/// same offsets, selects and phis, but from a copy in constant memory.
class StringMover {
public:
  explicit StringMover(LoweringContext &C)
      : C(C), Pointer(C.IR.getPtrTy(ConstantSpace)) {}

  /// Null if \p String may point to anything but a constant.
  Value *findTwin(Value *String) {
    if (String->getType() == Pointer)
      return String;
    if (auto It = Twins.find(String); It != Twins.end())
      return It->second;
    SmallSetVector<Value *, 8> Needed;
    Needed.insert(String);
    for (size_t I = 0; I < Needed.size(); ++I)
      if (!addSources(Needed[I], Needed))
        return Twins[String] = nullptr;
    // A phi may be made from itself, so each exists before any is filled in.
    for (Value *V : Needed) {
      Value *Twin = createTwin(V);
      Twins[V] = Twin;
    }
    for (Value *V : Needed)
      connectTwin(V);
    return Twins[String];
  }

  /// Erases the casts that stood in for twins, and what only printf used.
  void tidy(SmallVectorImpl<WeakTrackingVH> &Replaced) {
    for (Instruction *Alias : Aliases)
      replaceInstruction(*Alias, Alias->getOperand(0));
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
    for (GlobalVariable *G : Copied)
      if (G->hasLocalLinkage())
        eraseIfUnused(*G);
  }

private:
  /// The pointers that \p V is computed from. None, for what cannot be
  /// followed.
  static SmallVector<Value *, 2> findSources(Value *V) {
    if (isa<GEPOperator, AddrSpaceCastOperator>(V))
      return {cast<User>(V)->getOperand(0)};
    if (auto *Select = dyn_cast<SelectInst>(V))
      return {Select->getTrueValue(), Select->getFalseValue()};
    if (auto *Phi = dyn_cast<PHINode>(V))
      return SmallVector<Value *, 2>(Phi->incoming_values());
    // Only the twin of a constant is sure to be there wherever the load is.
    if (auto *Load = dyn_cast<LoadInst>(V))
      if (StoreInst *Only = findOnlyStore(*Load);
          Only && isa<Constant>(Only->getValueOperand()))
        return {Only->getValueOperand()};
    return {};
  }

  bool addSources(Value *V, SmallSetVector<Value *, 8> &Needed) {
    if (V->getType() == Pointer)
      return true;
    if (auto *G = dyn_cast<GlobalVariable>(V))
      return G->isConstant() && G->hasDefinitiveInitializer();
    SmallVector<Value *, 2> Sources = findSources(V);
    for (Value *Source : Sources) {
      auto It = Twins.find(Source);
      if (It == Twins.end())
        Needed.insert(Source);
      else if (!It->second)
        return false;
    }
    return !Sources.empty();
  }

  /// \p V is a chain of offsets and casts, which ends at a variable.
  Constant *copyConstant(Constant *V) {
    SmallVector<Constant *> Chain;
    for (; V->getType() != Pointer && !Twins.lookup(V);
         V = cast<Constant>(V->getOperand(0))) {
      if (auto *G = dyn_cast<GlobalVariable>(V)) {
        Twins[G] = copyVariable(*G);
        break;
      }
      Chain.push_back(V);
    }
    Constant *Twin = V->getType() == Pointer ? V : cast<Constant>(Twins[V]);
    for (Constant *Link : reverse(Chain)) {
      if (auto *GEP = dyn_cast<GEPOperator>(Link))
        Twin = ConstantExpr::getGetElementPtr(
            GEP->getSourceElementType(), Twin,
            SmallVector<Value *>(GEP->indices()), GEP->getNoWrapFlags());
      Twins[Link] = Twin;
    }
    return Twin;
  }

  GlobalVariable *copyVariable(GlobalVariable &G) {
    assert(G.isConstant() && G.hasInitializer() &&
           "a copy has the same bytes for ever");
    auto *Copy = new GlobalVariable(
        C.M, G.getValueType(), /*isConstant=*/true, GlobalValue::PrivateLinkage,
        G.getInitializer(), G.getName() + ".constant", &G,
        GlobalValue::NotThreadLocal, ConstantSpace);
    Copy->setAlignment(G.getAlign());
    Copy->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    Copied.push_back(&G);
    return Copy;
  }

  Value *createTwin(Value *V) {
    if (V->getType() == Pointer)
      return V;
    if (auto *Known = dyn_cast<Constant>(V))
      return copyConstant(Known);
    auto *I = cast<Instruction>(V);
    if (isa<AddrSpaceCastInst, LoadInst>(I))
      return Aliases.emplace_back(new BitCastInst(
          PoisonValue::get(Pointer), Pointer, "", I->getIterator()));
    Instruction *Twin = I->clone();
    Twin->mutateType(Pointer);
    Twin->insertInto(I->getParent(), I->getIterator());
    return Twin;
  }

  void connectTwin(Value *V) {
    assert(Twins.lookup(V) && "each twin exists before any is connected");
    auto *Twin = dyn_cast<Instruction>(Twins[V]);
    if (!Twin || Twin == V)
      return;
    // A select has its condition first.
    unsigned At = isa<SelectInst>(V);
    for (Value *Source : findSources(V))
      Twin->setOperand(At++, Twins.lookup(Source));
  }

  LoweringContext &C;
  PointerType *Pointer;
  /// Null for a pointer that cannot have one.
  DenseMap<Value *, Value *> Twins;
  /// The twins that are only another twin.
  SmallVector<Instruction *> Aliases;
  SmallVector<GlobalVariable *> Copied;
};

/// The conversion, such as 'd', that takes each argument after the format.
std::string listConversions(StringRef Format) {
  std::string Conversions;
  while (!(Format = Format.split('%').second).empty()) {
    size_t End = Format.find_first_not_of("-+ #.*0123456789vhlLjzt");
    if (End == StringRef::npos)
      break;
    Conversions.append(Format.take_front(End).count('*'), '*');
    if (Format[End] != '%')
      Conversions += Format[End];
    Format = Format.drop_front(End + 1);
  }
  return Conversions;
}

/// Whether \p F is printf, under any of its names.
bool isPrintf(const Function &F) {
  if (!F.isDeclaration() || !mentions(F.getName(), "printf"))
    return false;
  std::optional<FriendlyName> Name = decodeFriendlyName(F.getName());
  return F.getName() == "printf" || (Name && Name->Code == OpenCLStd::printf);
}

/// Leaves the call alone if its format is not a constant.
void moveStrings(LoweringContext &C, StringMover &Mover, CallInst &Call,
                 SmallVectorImpl<WeakTrackingVH> &Replaced) {
  if (Call.arg_empty() || !Call.getArgOperand(0)->getType()->isPointerTy() ||
      !Mover.findTwin(Call.getArgOperand(0)))
    return;
  StringRef Format;
  bool IsKnown = getConstantStringInfo(Call.getArgOperand(0), Format);
  std::string Conversions = "s" + listConversions(Format);
  OperandList Args;
  bool Changed = false;
  for (auto [I, Arg] : enumerate(Call.args())) {
    // %p shows the address, which a copy would change.
    bool IsString =
        Arg->getType()->isPointerTy() &&
        (!IsKnown || (I < Conversions.size() && Conversions[I] == 's'));
    Value *Twin = IsString ? Mover.findTwin(Arg) : nullptr;
    Args.push_back(Twin ? Twin : Arg.get());
    if (Twin && Twin != Arg) {
      Replaced.emplace_back(Arg.get());
      Changed = true;
    }
  }
  if (!Changed)
    return;
  C.IR.SetInsertPoint(&Call);
  replaceInstruction(
      Call, C.Builtins.friendly({OpenCLStd::printf, Call.getType(), Args}));
}

} // namespace

void movePrintfStrings(LoweringContext &C) {
  if (C.Features.allows(Extension::SPV_EXT_relaxed_printf_string_address_space))
    return;
  SmallVector<CallInst *> Calls;
  for (Function &F : C.M)
    if (isPrintf(F))
      append_range(Calls, callsTo(F));
  StringMover Mover(C);
  SmallVector<WeakTrackingVH> Replaced;
  for (CallInst *Call : Calls)
    moveStrings(C, Mover, *Call, Replaced);
  Mover.tidy(Replaced);
}

} // namespace spirv
