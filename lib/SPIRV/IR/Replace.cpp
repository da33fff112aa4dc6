// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/Replace.h"
#include "IR/Values.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"

namespace spirv {
namespace {

class SymbolReplacer {
public:
  explicit SymbolReplacer(ArrayRef<Replacement> Replacements)
      : Targets(Replacements.begin(), Replacements.end()) {
    for (Constant *Old : make_first_range(Replacements))
      Affected.insert(Old);
    for (size_t I = 0; I < Affected.size(); ++I)
      for (User *Holder : Affected[I]->users())
        if (isa<ConstantExpr, ConstantAggregate>(Holder))
          Affected.insert(cast<Constant>(Holder));
  }

  void run() {
    for (Constant *C : Affected)
      rebuildAfterItsParts(C);
    // From the outside in, so that no constant is left to be rewritten.
    for (Constant *C : reverse(Order))
      if (!Targets.contains(C)) {
        C->replaceAllUsesWith(Results.lookup(C));
        C->destroyConstant();
      }
    for (Constant *Old : Affected.getArrayRef().take_front(Targets.size()))
      Old->replaceAllUsesWith(Results.lookup(Old));
  }

private:
  /// What the result for \p C is made of.
  SmallVector<Constant *> getParts(Constant *C) const {
    if (Constant *Target = Targets.lookup(C))
      return {Target};
    SmallVector<Constant *> Parts;
    for (Value *Part : C->operand_values())
      Parts.push_back(cast<Constant>(Part));
    return Parts;
  }

  Constant *rebuild(Constant *C) const {
    SmallVector<Constant *> Parts = getParts(C);
    for (Constant *&Part : Parts)
      if (Value *New = Results.lookup(Part))
        Part = cast<Constant>(New);
    if (Targets.contains(C))
      return Parts.front();
    auto *Expression = dyn_cast<ConstantExpr>(C);
    return Expression ? Expression->getWithOperands(Parts)
                      : constantComposite(C->getType(), Parts);
  }

  /// Constants may nest to any depth here, so this keeps a stack of its own.
  void rebuildAfterItsParts(Constant *Root) {
    for (SmallVector<std::pair<Constant *, bool>> Stack{{Root, false}};
         !Stack.empty();) {
      auto [C, HasParts] = Stack.pop_back_val();
      if (HasParts) {
        Constant *New = rebuild(C);
        Results[C] = New;
        Order.push_back(C);
      } else if (Affected.contains(C) && Results.try_emplace(C).second) {
        Stack.push_back({C, true});
        for (Constant *Part : getParts(C))
          Stack.push_back({Part, false});
      }
    }
  }

  DenseMap<Constant *, Constant *> Targets;
  /// The old symbols, and then the constants that hold one at any depth.
  SetVector<Constant *> Affected;
  /// The same, each after its parts.
  std::vector<Constant *> Order;
  DenseMap<Constant *, WeakTrackingVH> Results;
};

} // namespace

void replaceSymbols(ArrayRef<Replacement> Replacements) {
  SymbolReplacer(Replacements).run();
}

void inlineAliases(Module &M,
                   function_ref<bool(const GlobalAlias &)> IsWanted) {
  SmallVector<Replacement> Replacements;
  for (GlobalAlias &Alias : M.aliases())
    if (IsWanted(Alias))
      Replacements.push_back({&Alias, Alias.getAliasee()});
  replaceSymbols(Replacements);
  for (Constant *Alias : make_first_range(Replacements))
    cast<GlobalAlias>(Alias)->eraseFromParent();
}

void detachFromTables(Function &F) {
  // A shorter one costs less to rewrite for each member than to detach. And a
  // struct or a cast between the table and the function is changed in place.
  constexpr unsigned LongTable = 64;
  // Replacing one table replaces those that hold it.
  SmallVector<WeakTrackingVH, 2> Tables;
  SmallPtrSet<User *, 2> Seen;
  for (User *U : F.users())
    if (isa<ConstantAggregate>(U) && U->getNumOperands() >= LongTable &&
        Seen.insert(U).second)
      Tables.emplace_back(U);
  for (Value *Found : Tables) {
    auto *Table = cast<Constant>(Found);
    SmallVector<Constant *> Members;
    for (Value *Member : Table->operand_values()) {
      auto *Held = dyn_cast<Function>(Member);
      Members.push_back(
          Held ? GlobalAlias::create(GlobalValue::PrivateLinkage, "", Held)
               : cast<Constant>(Member));
    }
    Table->replaceAllUsesWith(constantComposite(Table->getType(), Members));
    Table->destroyConstant();
  }
}

void reattachTables(Module &M) {
  if (!M.alias_empty())
    inlineAliases(M, [](const GlobalAlias &Alias) {
      return Alias.hasPrivateLinkage() && !Alias.hasName();
    });
}

} // namespace spirv
