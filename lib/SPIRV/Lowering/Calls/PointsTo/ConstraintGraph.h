// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The solver of an Andersen-style (inclusion-based) points-to analysis, with
// byte offsets. It knows nothing of LLVM IR.
//
// A node stands for a value, and has a points-to set: the objects, each with
// its offsets, whose address the value may be. An edge is a constraint:
//
//   copy    %b = %a + 8       b's set includes a's, shifted by 8
//   load    %b = *%a          b's set includes that of the bytes at a's set
//   store   *%a = %b          the reverse
//
// The order of instructions plays no part. Constraints may be added while the
// graph is being solved, which is how calls are bound to their targets.

#ifndef LLVM_SPIRV_LOWERING_CALLS_POINTSTO_CONSTRAINTGRAPH_H
#define LLVM_SPIRV_LOWERING_CALLS_POINTSTO_CONSTRAINTGRAPH_H

#include "Lowering/Calls/PointsTo/Offsets.h"
#include "Support/Basics.h"

#include "llvm/ADT/DenseMap.h"

#include <deque>
#include <map>

namespace spirv {

class ConstraintGraph {
public:
  using Node = unsigned;
  using Object = unsigned;

  /// The objects that stand for addresses which the analysis has not seen made.
  enum : Object {
    /// A pointer that was made outside. It may be to a function.
    Foreign,
    /// A pointer to another module's data.
    ForeignData,
    /// A word that memcpy took from another module's memory, and so may be a
    /// pointer or an integer.
    ForeignBytes,
    /// An integer from another module that is wide enough to be an address.
    ForeignInteger,
    /// A pointer to the host's data.
    Buffer,
    /// A number that is computed, or comes from the host. As a pointer, it may
    /// be any address that is Exposed.
    Number,
    NumUnknownObjects
  };
  /// The nodes that are there from the start.
  enum : Node {
    /// Its set stays empty, whatever flows to it.
    Nothing,
    /// The addresses whose bits have gone where they cannot be followed: into
    /// a branch, an index or a buffer. The program may build them again.
    Exposed,
    /// What the module stores in buffers, and in other modules' memory.
    StoredInBuffers,
    StoredOutside,
    /// Its set is Number alone.
    AnyNumber,
    NumFixedNodes
  };

  enum class Shape : uint8_t {
    /// One of the unknown objects above.
    Unknown,
    Function,
    /// Stores to it are ignored.
    Constant,
    Array,
    Other,
  };
  /// What a copy or a load takes a value for.
  enum class As : uint8_t {
    /// What it was made or stored as.
    Unchanged,
    /// A pointer, though it may have been an integer.
    Pointer,
    Integer,
    /// An integer that is a piece of something wider.
    Piece,
    /// What a store with an inexact offset may have put in a struct's member.
    Stray,
  };

  /// The set of a watched node has a new object, or new offsets into one.
  struct Notice {
    unsigned Watcher;
    Object What;
    Offsets At;
  };

  explicit ConstraintGraph(unsigned PointerBytes);

  /// Gives the first of \p Count consecutive nodes.
  Node addNodes(unsigned Count = 1);
  Object addObject(Shape Kind, int64_t Size = 0);
  int64_t sizeOf(Object O) const { return Objects[O].Size; }

  void addAddress(Node To, Object What, Offsets At = {});
  void addCopy(Node From, Node To, As Taken = As::Unchanged,
               Offsets Shift = {});
  /// \p To is the difference of two pointers, whose sets \p From joins. Within
  /// one object that is a length, and carries no address.
  void addDifference(Node From, Node To);
  void addLoad(Node Pointer, Offsets Shift, int64_t Size, Node To, As Taken);
  void addStore(Node Pointer, Offsets Shift, int64_t Size, Node From);
  /// As a store, but one that a constant takes too.
  void initialize(Object O, Offsets At, int64_t Size, Node From);
  void watch(Node N, unsigned Watcher);

  /// Propagates until a watched node's set grows. Gives nothing at the fixed
  /// point, or once steps() is above \p Budget.
  std::optional<Notice> solveUntilNotice(uint64_t Budget);
  /// A count of the work done so far, which bounds both time and memory.
  uint64_t steps() const { return Steps; }

private:
  static constexpr unsigned None = ~0U;

  /// One member of one node's points-to set.
  struct Fact {
    Node Holder;
    Object What;
    Offsets At;
    /// The holder's previous fact.
    unsigned Next;
    uint8_t TimesGrown = 0;
    bool IsQueued = true;
  };
  struct Edge {
    enum : uint8_t { Copy, Difference, Load, Store, Watch } Kind;
    As Taken;
    /// The node at the far end, or the watcher.
    unsigned Other;
    Offsets Shift;
    int64_t Size = 0;
    /// The previous edge from the same node.
    unsigned Next = None;
  };
  /// The heads of a node's two linked lists.
  struct Lists {
    unsigned LastFact = None, LastEdge = None;
  };
  /// The bytes of an object that some accesses touch, with a node for what they
  /// write or read there.
  struct Region {
    Offsets At;
    int64_t Size;
    Node Contents;
  };
  struct Regions {
    /// Those of at most a pointer's size at one offset, by offset and size.
    std::map<std::pair<int64_t, int64_t>, Node> Small;
    SmallVector<Region, 0> Large;
  };
  struct Memory {
    Shape Kind;
    int64_t Size;
    Regions Read = {}, Written = {};
  };

  void addEdge(Node From, Edge E);
  void propagate(unsigned EdgeIndex, unsigned FactIndex);
  void propagateCopy(const Edge &E, Object What, Offsets At);
  void loadUnknown(const Edge &E, Object What);
  void storeUnknown(const Edge &E, Object What);
  Node findRegion(Object O, Offsets At, int64_t Size, bool IsWritten);

  const int64_t PointerBytes;
  uint64_t Steps = 0;
  std::vector<Lists> Nodes;
  std::vector<Fact> Facts;
  std::vector<Edge> Edges;
  std::deque<Memory> Objects;
  DenseMap<std::pair<Node, Object>, unsigned> IndexOfFact;
  /// The work list: the facts that are new or have grown.
  std::deque<unsigned> Queue;
  std::deque<Notice> Notices;
  /// Whether anything is loaded, or stored, through a Number.
  bool LoadsExposed = false, StoresExposed = false;
};

} // namespace spirv

#endif
