// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Visits each node of a module's debug information once, and measures the chain
// that it starts.

#include "IR/DebugChains.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace spirv {
namespace {

/// Clang nests blocks 256 deep at most, and inlining stays far below this.
constexpr unsigned MaxChainLength = 4096;

const MDNode *nextInChain(const MDNode &N) {
  const Metadata *Next = nullptr;
  if (const auto *At = dyn_cast<DILocation>(&N))
    Next = At->getRawInlinedAt();
  else if (const auto *Block = dyn_cast<DILexicalBlockBase>(&N))
    Next = Block->getRawScope();
  else if (const auto *Derived = dyn_cast<DIDerivedType>(&N))
    Next = Derived->getRawBaseType();
  return dyn_cast_or_null<MDNode>(Next);
}

/// Whether the fields that the verifier follows hold what it assumes.
bool hasSoundLinks(const MDNode &N) {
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
           isa_and_nonnull<DIExpression>(Global->getRawExpression());
  return true;
}

class ChainChecker {
public:
  /// Checks \p Root and all that it leads to.
  void check(const Metadata *Root) {
    measure(Root);
    while (!Unvisited.empty() && !Fault)
      for (const Metadata *Operand : Unvisited.pop_back_val()->operands())
        measure(Operand);
  }
  std::optional<std::string> takeFault() { return std::move(Fault); }

private:
  void measure(const Metadata *Start) {
    size_t First = Unvisited.size();
    unsigned Length = 0;
    for (const auto *N = dyn_cast_or_null<MDNode>(Start); N && !Fault;
         N = nextInChain(*N)) {
      auto [Known, IsNew] = Lengths.try_emplace(N, 0);
      if (!IsNew) {
        Length = Known->second;
        if (!Length)
          Fault = "a scope, an inlined call or a type of the debug "
                  "information contains itself";
        break;
      }
      if (!hasSoundLinks(*N))
        Fault = "a location, a block or a variable of the debug information "
                "names a node of the wrong kind";
      Unvisited.push_back(N);
    }
    for (const MDNode *N : reverse(ArrayRef(Unvisited).drop_front(First)))
      Lengths[N] = ++Length;
    if (Length > MaxChainLength)
      Fault = "scopes, inlined calls or derived types of the debug "
              "information nest more than " +
              std::to_string(MaxChainLength) + " deep";
  }

  /// Zero while a node is on the chain being measured.
  DenseMap<const MDNode *, unsigned> Lengths;
  /// Nodes that are measured, but whose operands may not be.
  SmallVector<const MDNode *> Unvisited;
  std::optional<std::string> Fault;
};

} // namespace

std::optional<std::string> findUnsoundDebugChain(const Module &M) {
  ChainChecker Chains;
  if (const NamedMDNode *Units = M.getNamedMetadata("llvm.dbg.cu"))
    for (const MDNode *Unit : Units->operands())
      Chains.check(Unit);
  for (const GlobalObject &G : M.global_objects()) {
    SmallVector<MDNode *, 1> Attached;
    G.getMetadata(LLVMContext::MD_dbg, Attached);
    for (const MDNode *N : Attached)
      Chains.check(N);
  }
  for (const Function &F : M) {
    for (const Instruction &I : instructions(F)) {
      if (I.hasMetadata()) {
        Chains.check(I.getDebugLoc().getAsMDNode());
        Chains.check(I.getMetadata(LLVMContext::MD_loop));
      }
      for (const DbgRecord &R : I.getDbgRecordRange()) {
        Chains.check(R.getDebugLoc().getAsMDNode());
        const auto *Variable = dyn_cast<DbgVariableRecord>(&R);
        Chains.check(Variable ? Variable->getRawVariable()
                              : cast<DbgLabelRecord>(R).getRawLabel());
      }
    }
  }
  return Chains.takeFault();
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
