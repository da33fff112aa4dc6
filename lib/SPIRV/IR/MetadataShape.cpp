// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/MetadataShape.h"
#include "IR/LLVMVersion.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace spirv {

bool hasValidStrings(const MDNode &N) {
  // LLVM's accessors cast these operands, so they are taken by number.
  auto AreStrings = [&](auto... Indices) {
    return (... &&
            (unsigned(Indices) >= N.getNumOperands() ||
             !N.getOperand(Indices) || isa<MDString>(N.getOperand(Indices))));
  };
  switch (N.getMetadataID()) {
  case Metadata::DIEnumeratorKind:
  case Metadata::DITemplateTypeParameterKind:
  case Metadata::DITemplateValueParameterKind:
  case Metadata::GenericDINodeKind:
    return AreStrings(0);
  case Metadata::DILabelKind:
  case Metadata::DILocalVariableKind:
    return AreStrings(1);
  case Metadata::DICommonBlockKind:
  case Metadata::DIImportedEntityKind:
  case Metadata::DINamespaceKind:
    return AreStrings(2);
  case Metadata::DICompileUnitKind:
    return AreStrings(1, 2, 3, 9, 10);
  case Metadata::DICompositeTypeKind:
    return AreStrings(2, CompositeIdentifierOperand);
  case Metadata::DIFileKind:
    return AreStrings(0, 1, 2, 3);
  case Metadata::DIGlobalVariableKind:
    return AreStrings(1, 5);
  case Metadata::DIMacroKind:
    return AreStrings(0, 1);
  case Metadata::DIModuleKind:
    return AreStrings(2, 3, 4, 5);
  case Metadata::DIObjCPropertyKind:
    return AreStrings(0, 2, 3);
  case Metadata::DISubprogramKind:
    return AreStrings(2, 3, 12);
  default:
    return !isa<DIType>(N) || AreStrings(2);
  }
}

namespace {

/// The verifier follows three kinds of link in a loop, to the end of their
/// chain: a location's inlining, a block's scope and a derived type's base. It
/// hangs on a cycle, and its time is quadratic in the length of a chain.
const MDNode *nextInChain(const MDNode &N) {
  const Metadata *Next = nullptr;
  if (const auto *Location = dyn_cast<DILocation>(&N))
    Next = Location->getRawInlinedAt();
  else if (const auto *Block = dyn_cast<DILexicalBlockBase>(&N))
    Next = Block->getRawScope();
  else if (const auto *Derived = dyn_cast<DIDerivedType>(&N))
    Next = Derived->getRawBaseType();
  return dyn_cast_or_null<MDNode>(Next);
}

/// Clang nests blocks 256 deep at most, and inlining stays far below this.
constexpr unsigned MaxChainLength = 4096;

/// Whether the operands that the verifier casts without a check are of the
/// kinds that it assumes.
bool hasValidLinks(const MDNode &N) {
  if (const auto *At = dyn_cast<DILocation>(&N))
    return isa_and_nonnull<DILocalScope>(At->getRawScope()) &&
           (!At->getRawInlinedAt() || isa<DILocation>(At->getRawInlinedAt()));
  if (const auto *Block = dyn_cast<DILexicalBlockBase>(&N))
    return isa_and_nonnull<DILocalScope>(Block->getRawScope());
  if (const auto *Variable = dyn_cast<DILocalVariable>(&N))
    return isa_and_nonnull<DILocalScope>(Variable->getRawScope());
  if (const auto *Label = dyn_cast<DILabel>(&N))
    return isa_and_nonnull<DILocalScope>(Label->getRawScope());
  if (const auto *Global = dyn_cast<DIGlobalVariableExpression>(&N))
    return isa_and_nonnull<DIGlobalVariable>(Global->getRawVariable()) &&
           (!Global->getRawExpression() ||
            isa<DIExpression>(Global->getRawExpression()));
  return true;
}

/// A depth-first search of the metadata graph, with an explicit stack.
class MetadataWalker {
public:
  /// Visits all but the functions.
  explicit MetadataWalker(const Module &M) {
    Shape.HasDebugInfo = M.getNamedMetadata("llvm.dbg.cu") != nullptr;
    for (const NamedMDNode &List : M.named_metadata())
      for (const MDNode *Node : List.operands())
        search(Node);
    for (const GlobalVariable &G : M.globals())
      visitAttachments(G);
    for (const GlobalIFunc &G : M.ifuncs())
      visitAttachments(G);
  }

  void visit(const Function &F) {
    visitAttachments(F);
    for (const Instruction &I : instructions(F))
      visit(I);
  }

  MetadataShape takeShape() {
    Shape.NumNodes = Depths.size();
    return std::move(Shape);
  }

private:
  template <typename Owner> void visitAttachments(const Owner &O) {
    SmallVector<std::pair<unsigned, MDNode *>, 4> Attachments;
    O.getAllMetadata(Attachments);
    for (auto [Kind, Node] : Attachments)
      visitAttachment(Node);
  }

  void visit(const Instruction &I) {
    if (I.hasMetadataOtherThanDebugLoc())
      visitAttachments(I);
    else
      visitAttachment(I.getDebugLoc().getAsMDNode());
    for (const DbgRecord &Record : I.getDbgRecordRange()) {
      visitAttachment(Record.getDebugLoc().getAsMDNode());
      const auto *Variable = dyn_cast<DbgVariableRecord>(&Record);
      search(Variable ? Variable->getRawVariable()
                      : cast<DbgLabelRecord>(Record).getRawLabel());
    }
    // Only an intrinsic may take metadata as an argument.
    if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
      for (const Value *Argument : Call->args())
        if (const auto *Wrapper = dyn_cast<MetadataAsValue>(Argument))
          search(Wrapper->getMetadata());
  }

  /// Nearly every instruction has a location of its own, so to record those as
  /// visited would be most of the work. The search starts at their operands.
  void visitAttachment(const MDNode *Node) {
    const auto *Location = dyn_cast_or_null<DILocation>(Node);
    if (!Location)
      return search(Node);
    check(*Location);
    if (std::exchange(LastScope, Location->getRawScope()) != LastScope)
      search(LastScope);
    search(Location->getRawInlinedAt());
  }

  void search(const Metadata *Root) {
    assert(Path.empty() && "one search at a time");
    enter(Root);
    while (!Path.empty()) {
      OpenNode &Top = Path.back();
      if (Top.NextOperand < Top.Node->getNumOperands()) {
        enter(Top.Node->getOperand(Top.NextOperand++));
        continue;
      }
      OpenNode Done = Path.pop_back_val();
      Depths[Done.Node] = Done.Depth;
      Shape.Depth = std::max<size_t>(Shape.Depth, Done.Depth);
      addToParent(Done.Depth);
    }
  }

  void enter(const Metadata *Operand) {
    const auto *Node = dyn_cast_or_null<MDNode>(Operand);
    if (!Node)
      return;
    if (auto [Known, IsNew] = Depths.try_emplace(Node); !IsNew)
      return addToParent(Known->second);
    Path.push_back({Node});
    check(*Node);
  }

  void addToParent(unsigned OperandDepth) {
    if (!Path.empty())
      Path.back().Depth = std::max(Path.back().Depth, OperandDepth + 1);
  }

  void check(const MDNode &N) {
    Shape.HasDebugInfo |= !isa<MDTuple>(N);
    if (!Shape.DebugFault.empty())
      return;
    if (!hasValidStrings(N))
      Shape.DebugFault = "a name in the debug information is not a string";
    else if (!hasValidLinks(N))
      Shape.DebugFault = "a location, a block or a variable of the debug "
                         "information names a node of the wrong kind";
    else if (const MDNode *Next = nextInChain(N))
      checkChain(*Next);
  }

  /// \p Second is the second node of the chain.
  void checkChain(const MDNode &Second) {
    SmallVector<const MDNode *, 8> Unmeasured;
    unsigned Length = 0;
    for (const MDNode *N = &Second; N && !Length; N = nextInChain(*N)) {
      auto [Known, IsNew] = ChainLengths.try_emplace(N);
      Length = Known->second;
      if (IsNew) {
        Unmeasured.push_back(N);
      } else if (!Length) {
        Shape.DebugFault = "a scope, an inlined call or a type of the debug "
                           "information contains itself";
        return;
      }
    }
    for (const MDNode *N : reverse(Unmeasured))
      ChainLengths[N] = ++Length;
    if (Length >= MaxChainLength)
      Shape.DebugFault = "scopes, inlined calls or derived types of the debug "
                         "information nest more than " +
                         std::to_string(MaxChainLength) + " deep";
  }

  struct OpenNode {
    const MDNode *Node;
    unsigned NextOperand = 0, Depth = 1;
  };
  SmallVector<OpenNode, 16> Path;
  /// The longest path from each visited node. Zero while the node is on Path.
  DenseMap<const MDNode *, unsigned> Depths;
  /// The number of nodes from each to the end of its chain. Zero while it is
  /// being measured.
  DenseMap<const MDNode *, unsigned> ChainLengths;
  const Metadata *LastScope = nullptr;
  MetadataShape Shape;
};

} // namespace

MetadataShape measureMetadata(const Module &M) {
  MetadataWalker Walker(M);
  for (const Function &F : M)
    Walker.visit(F);
  return Walker.takeShape();
}

Expected<MetadataShape>
loadAndMeasureMetadata(Module &M, function_ref<Error(Function &)> LoadBody) {
  MetadataWalker Walker(M);
  for (Function &F : M) {
    if (Error E = LoadBody(F))
      return std::move(E);
    Walker.visit(F);
  }
  return Walker.takeShape();
}

/// Whether \p LoopId holds only locations, and properties that lead no further.
static bool isFlat(const MDNode &LoopId) {
  auto IsLeaf = [](const Metadata *Part) {
    const auto *N = dyn_cast_or_null<MDNode>(Part);
    return !N || !N->getNumOperands();
  };
  if (!LoopId.getNumOperands() || LoopId.getOperand(0) != &LoopId)
    return false;
  return all_of(drop_begin(LoopId.operands()), [&](const Metadata *Part) {
    const auto *Property = dyn_cast_or_null<MDTuple>(Part);
    return Property ? all_of(Property->operands(), IsLeaf)
                    : isa_and_nonnull<DILocation>(Part);
  });
}

bool dropDebugInfo(Module &M) {
  // LLVM recurses through a loop's hints to find locations, and never returns
  // from a cycle. Hints that it could not follow go too.
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (const MDNode *LoopId = I.getMetadata(LLVMContext::MD_loop);
          LoopId && F.getSubprogram() && !isFlat(*LoopId))
        I.setMetadata(LLVMContext::MD_loop, nullptr);
  return StripDebugInfo(M);
}

} // namespace spirv
