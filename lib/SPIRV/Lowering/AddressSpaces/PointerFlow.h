// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Follows the pointers of one address space through a whole module, to find
// where they really point.
//
// A pointer is followed through access chains, phis and selects, into and out
// of the functions that only this module calls, and through a local variable
// that is only loaded and stored. Anywhere else, in memory above all, it has to
// keep its address space, because other code may read it.

#ifndef LLVM_SPIRV_LOWERING_ADDRESSSPACES_POINTERFLOW_H
#define LLVM_SPIRV_LOWERING_ADDRESSSPACES_POINTERFLOW_H

#include "Lowering/Context.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/PointerIntPair.h"

namespace spirv {

/// Whether \p Declaration is a builtin that only reads or writes through its
/// pointers, and so has a form for each address space.
bool takesAnySpace(const Function &Declaration);

class PointerFlow {
public:
  PointerFlow(LoweringContext &C, unsigned Space);

  /// Variables whose addresses meet, and so can only move together.
  struct Group {
    SmallVector<GlobalVariable *, 1> Variables;
    /// Whether they meet no other pointer, and go nowhere that is not followed.
    bool IsClosed = true;
    bool IsWritten = false, IsCast = false;
  };
  std::vector<Group> findGroups() const;

  /// Gives each pointer that was cast from another space that space again, or
  /// the generic one where two spaces meet. Where the old space is still
  /// needed, casts to it, and gives the first instruction that took such a
  /// cast. This ends the object's use.
  Instruction *narrow();

private:
  /// A pointer. With the flag, the pointer that a variable holds or a function
  /// returns.
  using Key = PointerIntPair<Value *, 1, bool>;
  static constexpr unsigned Unknown = ~0U;
  struct Node {
    Key Is;
    /// Where it points, as far as has been found.
    unsigned Space = Unknown;
    /// The nodes that get its value.
    SmallVector<unsigned, 2> Next = {};
  };

  /// What an instruction does with a pointer.
  enum class Role { PassesOn, Reads, Writes, Casts, NeedsSpace };
  struct PointerUse {
    Use *U;
    Role Does;
    /// Unknown for null, and for what does not pass the pointer on.
    unsigned From, To;
  };

  // PointerFlow.cpp
  bool isFollowed(const Function &F);
  bool isFollowed(const AllocaInst &Slot);
  AllocaInst *findSlot(Value *Pointer);
  unsigned getNode(Value *V, bool IsInside = false);
  void addDefinition(Instruction &I);
  std::pair<Role, unsigned> classify(Use &U);
  void addFunction(Function &F);
  /// Numbers the sets of nodes between which a pointer passes, either way.
  IntEqClasses findClasses() const;

  // Narrowing.cpp
  void spreadFrom(unsigned Start);
  void propagate();
  void widenEscapedPrivateParameters();
  void retypeValues();
  void retypeSignature(Function &F);

  LoweringContext &C;
  /// The type of the pointers that are followed.
  PointerType *Followed;
  std::vector<Node> Nodes;
  DenseMap<Key, unsigned> NodeOf;
  std::vector<PointerUse> Uses;
  /// What isFollowed() has said of functions and allocas.
  DenseMap<const Value *, bool> Answers;
};

} // namespace spirv

#endif
