// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Marks what the chosen kernels reach, and sweeps the rest away. LLVM's
// internalize and globaldce do much the same, but need every body to be parsed.
//
// This runs before the verifier, so it assumes no operand's kind, and it does
// not recurse.

#include "API/KernelSelection.h"
#include "IR/Functions.h"
#include "IR/Symbols.h"
#include "Lowering/Sources/Passes.h"
#include "Mapping/Metadata.h"
#include "Module/Kernels.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace spirv {
namespace {

constexpr StringLiteral AnnotationList = "llvm.global.annotations";
/// LLVM's arrays in which each entry is about one symbol.
constexpr StringLiteral SymbolLists[] = {"llvm.used", "llvm.compiler.used",
                                         AnnotationList};

/// Whether \p G is written as an entry point: a kernel, or an exported alias of
/// one.
bool namesKernel(const GlobalValue &G) {
  const auto *F = dyn_cast<Function>(G.stripPointerCastsAndAliases());
  return F && isEntryPoint(*F) && (F == &G || !G.hasLocalLinkage());
}

Error refuseName(const Module &M, StringRef Name) {
  constexpr size_t MaxListed = 16;
  SmallVector<StringRef> Known;
  for (const GlobalValue &G : M.global_values())
    if (namesKernel(G))
      Known.push_back(G.getName());
  if (Known.empty())
    return makeError(ErrorKind::InvalidModule,
                     "the module has no entry point at all",
                     "give a function the spir_kernel calling convention, or "
                     "leave out --entry-point to write a library");
  std::string List = join(ArrayRef(Known).take_front(MaxListed), ", ");
  if (Known.size() > MaxListed)
    List += ", and " + utostr(Known.size() - MaxListed) + " more";
  return makeError(ErrorKind::InvalidModule,
                   "the module has no entry point '" + Name + "'",
                   "it has " + List);
}

/// The entries of \p G, if it is one of the SymbolLists.
ConstantArray *entriesOf(GlobalVariable &G) {
  return G.hasInitializer() && is_contained(SymbolLists, G.getName())
             ? dyn_cast<ConstantArray>(G.getInitializer())
             : nullptr;
}

/// The symbol that an entry of a list is about: `@f`, or `{ @f, ... }`.
GlobalValue *subjectOf(Value &Entry) {
  auto *Fields = dyn_cast<ConstantStruct>(&Entry);
  Value *First = Fields ? Fields->getOperand(0) : &Entry;
  return dyn_cast<GlobalValue>(First->stripPointerCasts());
}

/// The same for an entry of named metadata, such as `!{ptr @k, i32 31}`.
GlobalValue *subjectOf(const MDNode *Entry) {
  if (!isa_and_nonnull<MDTuple>(Entry) || !Entry->getNumOperands())
    return nullptr;
  auto *First = mdconst::dyn_extract_or_null<Constant>(Entry->getOperand(0));
  return First ? subjectOf(*First) : nullptr;
}

/// Whether the host may name \p G, so that it must be exported if it is kept.
bool isSeenByHost(const GlobalValue &G) {
  const auto *Variable = dyn_cast<GlobalVariable>(&G);
  return Variable ? Variable->isExternallyInitialized() ||
                        Variable->hasMetadata(DecorationsMD)
                  : namesKernel(G);
}

class KernelSelector {
public:
  explicit KernelSelector(Module &M) : M(M) {}

  Error markKernels(ArrayRef<std::string> Names);
  void markOtherRoots();
  Error markReached(function_ref<Error(Function &)> LoadBody);
  void sweep();

private:
  /// What can lead to a symbol.
  using Node = PointerUnion<Constant *, MDTuple *>;

  void mark(Node N) {
    if (Marked.insert(N).second)
      Work.push_back(N);
  }
  /// Keeps \p G, with its linkage.
  void pin(GlobalValue &G) {
    Pinned.insert(&G);
    mark(&G);
  }
  /// Keeps \p Entry if its subject is kept, or if it has none.
  void markWith(GlobalValue *Subject, Node Entry) {
    if (Subject)
      EntriesAbout[Subject].push_back(Entry);
    else
      mark(Entry);
  }
  void markOperands(User &U);
  void markMetadata(Metadata *MD);
  template <typename Owner> void markAttachments(const Owner &O);
  void visit(Constant &C);

  bool isDropped(GlobalValue *G) const { return G && !Marked.contains(G); }
  void shortenList(GlobalVariable &List, ConstantArray &Entries);
  void shortenNamedMetadata();
  void shortenDebugUnits();

  Module &M;
  DenseSet<Node> Marked;
  SmallVector<Node> Work;
  SmallPtrSet<const GlobalValue *, 8> Pinned;
  /// What lists and named metadata say of each symbol. That keeps no symbol
  /// alive, but may name others that a live one needs.
  DenseMap<const Constant *, SmallVector<Node, 1>> EntriesAbout;
};

Error KernelSelector::markKernels(ArrayRef<std::string> Names) {
  for (const std::string &Name : Names) {
    if (Name == EveryKernel) {
      for (GlobalValue &G : M.global_values())
        if (namesKernel(G))
          mark(&G);
      if (Marked.empty())
        return refuseName(M, Name);
    } else if (GlobalValue *G = M.getNamedValue(Name); G && namesKernel(*G)) {
      mark(G);
    } else {
      return refuseName(M, Name);
    }
  }
  return Error::success();
}

void KernelSelector::markOtherRoots() {
  // The host asks for the address of the first kind by name. To define an
  // intrinsic is an error, and the bitcode reader may hold on to it.
  for (Function &F : M)
    if (!F.isDeclaration() &&
        (F.hasFnAttribute("referenced-indirectly") || F.isIntrinsic()))
      pin(F);
  for (GlobalVariable &G : M.globals()) {
    ConstantArray *Entries = entriesOf(G);
    if (!Entries) {
      // These include the lists of constructors and destructors.
      if (G.getName().starts_with("llvm."))
        pin(G);
      continue;
    }
    for (Value *Entry : Entries->operand_values()) {
      GlobalValue *Subject = subjectOf(*Entry);
      markWith(Subject, cast<Constant>(Entry));
      // Which kernels are written is the user's choice alone.
      if (Subject && G.getName() != AnnotationList && !namesKernel(*Subject))
        pin(*Subject);
    }
  }
  for (NamedMDNode &List : M.named_metadata())
    for (MDNode *Entry : List.operands())
      if (GlobalValue *Subject = subjectOf(Entry))
        markWith(Subject, cast<MDTuple>(Entry));
}

void KernelSelector::markOperands(User &U) {
  for (Value *Operand : U.operand_values())
    if (auto *C = dyn_cast_or_null<Constant>(Operand);
        C && !isa<ConstantData>(C))
      mark(C);
}

/// Debug information keeps nothing alive, and none of its nodes is a tuple.
void KernelSelector::markMetadata(Metadata *MD) {
  if (auto *Tuple = dyn_cast_or_null<MDTuple>(MD))
    mark(Tuple);
  else if (auto *Wrapper = dyn_cast_or_null<ConstantAsMetadata>(MD))
    mark(Wrapper->getValue());
}

template <typename Owner> void KernelSelector::markAttachments(const Owner &O) {
  SmallVector<std::pair<unsigned, MDNode *>, 4> Attachments;
  O.getAllMetadata(Attachments);
  for (auto [Kind, Attached] : Attachments)
    markMetadata(Attached);
}

void KernelSelector::visit(Constant &C) {
  markOperands(C);
  if (auto *Label = dyn_cast<BlockAddress>(&C))
    mark(Label->getFunction());
  if (auto It = EntriesAbout.find(&C); It != EntriesAbout.end())
    for (Node Entry : It->second)
      mark(Entry);
  if (auto *G = dyn_cast<GlobalObject>(&C))
    markAttachments(*G);
  if (auto *F = dyn_cast<Function>(&C))
    for (Instruction &I : instructions(*F)) {
      markOperands(I);
      if (I.hasMetadataOtherThanDebugLoc())
        markAttachments(I);
    }
}

Error KernelSelector::markReached(function_ref<Error(Function &)> LoadBody) {
  while (!Work.empty()) {
    Node Next = Work.pop_back_val();
    if (auto *Tuple = dyn_cast<MDTuple *>(Next)) {
      for (Metadata *Operand : Tuple->operands())
        markMetadata(Operand);
      continue;
    }
    auto *C = cast<Constant *>(Next);
    if (auto *F = dyn_cast<Function>(C); F && F->isMaterializable())
      if (Error E = LoadBody(*F))
        return E;
    visit(*C);
  }
  return Error::success();
}

/// An array's length is in its type, so a shorter list is a new variable.
void KernelSelector::shortenList(GlobalVariable &List, ConstantArray &Entries) {
  SmallVector<Constant *> Kept;
  for (Value *Entry : Entries.operand_values())
    if (!isDropped(subjectOf(*Entry)))
      Kept.push_back(cast<Constant>(Entry));
  if (Kept.empty())
    return;
  auto *Ty = ArrayType::get(Entries.getType()->getElementType(), Kept.size());
  auto *Shorter = new GlobalVariable(
      M, Ty, List.isConstant(), List.getLinkage(), ConstantArray::get(Ty, Kept),
      "", &List, List.getThreadLocalMode(), List.getAddressSpace());
  Shorter->copyAttributesFrom(&List);
  Shorter->takeName(&List);
  pin(*Shorter);
}

void KernelSelector::shortenNamedMetadata() {
  for (NamedMDNode &List : M.named_metadata()) {
    SmallVector<MDNode *> Entries(List.operands());
    List.clearOperands();
    for (MDNode *Entry : Entries)
      if (!isDropped(subjectOf(Entry)))
        List.addOperand(Entry);
  }
}

/// A compile unit lists its variables, and so would bring in the types and the
/// scopes of those that are dropped.
void KernelSelector::shortenDebugUnits() {
  NamedMDNode *Units = M.getNamedMetadata("llvm.dbg.cu");
  if (!Units)
    return;
  SmallVector<MDNode *> Descriptions;
  for (GlobalVariable &G : M.globals())
    if (isDropped(&G))
      G.getMetadata(LLVMContext::MD_dbg, Descriptions);
  DenseSet<const Metadata *> Dropped(Descriptions.begin(), Descriptions.end());
  for (MDNode *N : Units->operands()) {
    auto *Unit = dyn_cast_or_null<DICompileUnit>(N);
    auto *List = Unit ? dyn_cast_or_null<MDTuple>(Unit->getRawGlobalVariables())
                      : nullptr;
    if (!List)
      continue;
    SmallVector<Metadata *> Kept(List->operands());
    erase_if(Kept, [&](Metadata *Entry) { return Dropped.contains(Entry); });
    Unit->replaceGlobalVariables(MDTuple::get(M.getContext(), Kept));
  }
}

void KernelSelector::sweep() {
  for (GlobalVariable &G : M.globals())
    if (ConstantArray *Entries = entriesOf(G); Entries && isDropped(&G))
      shortenList(G, *Entries);
  shortenNamedMetadata();
  shortenDebugUnits();

  SmallVector<GlobalValue *> Dropped;
  for (GlobalValue &G : M.global_values()) {
    if (isDropped(&G)) {
      if (!isa<Function>(G) || !G.isDeclaration())
        Dropped.push_back(&G);
    } else if (!G.isDeclarationForLinker() && !G.hasLocalLinkage() &&
               !Pinned.contains(&G) && !isSeenByHost(G)) {
      if (auto *Object = dyn_cast<GlobalObject>(&G))
        makeInternal(*Object);
      else
        G.setLinkage(GlobalValue::InternalLinkage);
    }
  }
  // They may name each other, so none can go until all have let go.
  for (GlobalValue *G : Dropped) {
    if (auto *F = dyn_cast<Function>(G))
      F->dropAllReferences();
    else
      G->dropAllReferences();
  }
  for (GlobalValue *G : Dropped)
    G->eraseFromParent();
}

} // namespace

Error selectKernels(Module &M, ArrayRef<std::string> Names,
                    function_ref<Error(Function &)> LoadBody) {
  assert(!Names.empty() && "no name means the whole module");
  adoptGpuKernels(M);
  KernelSelector Steps(M);
  if (Error E = Steps.markKernels(Names))
    return E;
  Steps.markOtherRoots();
  if (Error E = Steps.markReached(LoadBody))
    return E;
  Steps.sweep();
  return Error::success();
}

void eraseLeftovers(Module &M) {
  // A constant that nothing uses would still seem to take an address.
  for (GlobalValue &G : M.global_values())
    G.removeDeadConstantUsers();
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && !F.isUsedByMetadata())
      eraseIfUnused(F);
}

} // namespace spirv
