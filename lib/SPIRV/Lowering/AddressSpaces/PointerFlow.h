// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Infers where the pointers of one address space really point, as LLVM's
// InferAddressSpaces does, but through the whole module.
//
//   define internal i32 @get(ptr addrspace(4) %p)
//   %any = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
//   call i32 @get(ptr addrspace(4) %any)
//     =>
//   define internal i32 @get(ptr addrspace(1) %p)
//   call i32 @get(ptr addrspace(1) %buffer)
//
// It is a forward data-flow analysis on a graph with a node for each pointer.
// A pointer is followed through offsets, phis and selects, into and out of the
// functions that only this module calls, and through a local variable that is
// only loaded and stored. Anywhere else, in memory above all, it has to keep
// its address space, because other code may read it.

#ifndef LLVM_SPIRV_LOWERING_ADDRESSSPACES_POINTERFLOW_H
#define LLVM_SPIRV_LOWERING_ADDRESSSPACES_POINTERFLOW_H

#include "IR/ValueFollower.h"
#include "Lowering/AddressSpaces/SpaceSet.h"
#include "Lowering/Context.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/PointerIntPair.h"

namespace spirv {

/// Whether \p Declaration is a builtin that only reads or writes through its
/// pointers, and so has a form for each address space.
bool takesAnySpace(const Function &Declaration);

/// Whether \p Declaration is a builtin that only reads through its pointer, and
/// so has a form for constant memory too.
bool takesConstantSpace(const Function &Declaration);

/// Whether the constant \p By is only part of LLVM's lists of what is annotated
/// or used, which no code loads from. It looks \p Depth constants up.
bool isOnlyListed(const User *By, unsigned Depth = 3);

class PointerFlow {
public:
  PointerFlow(LoweringContext &C, unsigned Space);

  /// Variables whose addresses meet, and so can only move together.
  struct Group {
    SmallVector<GlobalVariable *, 1> Variables;
    /// Whether their addresses meet no other pointer, and are never lost.
    bool IsClosed = true;
    bool IsWritten = false, IsCast = false;
  };
  std::vector<Group> findGroups() const;

  /// Where each generic pointer may point.
  struct PossibleSpaces {
    /// A use of a pointer as the address of an access, or in a cast.
    struct Operand {
      Use *U;
      SpaceSet Spaces;
      bool IsWritten;
    };
    /// In the order of the instructions.
    std::vector<Operand> Accesses, Casts;
    /// The spaces of the pointers that go out of sight, as into memory. Any
    /// pointer that comes from out of sight may have each of them.
    SpaceSet Escaped;
  };
  /// \p Escaped has the spaces of the pointers that are out of sight from the
  /// start.
  PossibleSpaces findPossibleSpaces(SpaceSet Escaped) const;

  /// Gives each pointer that was cast from another space that space again, or
  /// the generic one where two spaces meet. Where the old space is still
  /// needed, casts to it, and gives the first instruction that took such a
  /// cast. Nothing may be asked of the graph after this.
  Instruction *narrow();

private:
  /// A pointer. With the flag set, the value is a holder, and the key stands
  /// for the pointer in it: what a variable holds, or a function returns.
  using Key = PointerIntPair<Value *, 1, bool>;
  static constexpr unsigned Unknown = ~0U;
  struct Node {
    Key Is;
    /// Where it points, as far as has been found.
    unsigned Space = Unknown;
    /// The nodes that get its value.
    SmallVector<unsigned, 2> Next = {};
  };

  /// What an instruction does with a pointer. One that NeedsSpace takes only
  /// the space that it has now.
  enum class Role { PassesOn, Reads, Writes, Casts, NeedsSpace };
  struct PointerUse {
    Use *U;
    Role Does;
    /// The nodes of the pointer and of what it is passed on to. From is Unknown
    /// for null, and To for any other role.
    unsigned From, To;
  };

  // PointerFlow.cpp
  bool isFollowed(Value *Holder);
  unsigned getNode(Value *V, bool IsHeld = false);
  void addDefinition(Instruction &I);
  std::pair<Role, unsigned> classify(Use &U);
  void addFunction(Function &F);
  /// The connected components of the graph, whatever the edges' directions.
  IntEqClasses findClasses() const;

  // Narrowing.cpp
  void spreadFrom(unsigned Start);
  void placeNullPointers();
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
  ValueFollower Holders;
};

} // namespace spirv

#endif
