// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Works out where addresses flow. A node holds the addresses that some value
// may be; an edge says that one node holds whatever another does, directly or
// by way of memory. The order of instructions plays no part. This is Andersen's
// analysis, with offsets, and knows nothing of LLVM IR.

#ifndef LLVM_SPIRV_LOWERING_CALLS_FLOWGRAPH_H
#define LLVM_SPIRV_LOWERING_CALLS_FLOWGRAPH_H

#include "Lowering/Calls/Offsets.h"
#include "Support/Basics.h"

#include "llvm/ADT/DenseMap.h"

#include <deque>
#include <map>

namespace spirv {

class FlowGraph {
public:
  using Node = unsigned;
  using Object = unsigned;

  /// Whatever a pointer that was made outside the module points to.
  static constexpr Object Outside = 0;
  /// The same for a pointer that is known to be to data, such as a buffer. It
  /// is no function, but what is loaded through it may be.
  static constexpr Object OutsideBuffer = 1;
  /// Stands for bytes from outside that came as something other than a pointer.
  /// Nearly all are plain data, which meets addresses only because it shares a
  /// union, or an array, with them.
  static constexpr Object OutsideData = 2;
  /// Holds nothing, whatever flows to it.
  static constexpr Node Nothing = 0;
  /// Holds what the module has stored outside, and so may load again.
  static constexpr Node Escaped = 1;

  enum class Shape : uint8_t {
    /// It has no bytes to load or store: a function, or what is outside.
    Opaque,
    /// Stores to it are ignored.
    Constant,
    Array,
    Other,
  };
  /// How a value is taken, which decides between Outside and OutsideData.
  enum class As : uint8_t {
    Pointer,
    Data,
    /// As what it was stored as; and as data, if it is loaded from outside.
    Bytes,
  };

  /// A watched node has come to hold an address.
  struct Sighting {
    unsigned Watcher;
    Object What;
    Offsets At;
  };

  explicit FlowGraph(unsigned PointerBytes);

  /// Gives the first of \p Count consecutive nodes.
  Node addNodes(unsigned Count = 1);
  Object addObject(Shape K, int64_t Size = 0);
  int64_t sizeOf(Object O) const { return Objects[O].Size; }

  void addAddress(Node To, Object What, Offsets At = {});
  void addCopy(Node From, Node To, As Taken = As::Pointer, Offsets Shift = {});
  void addLoad(Node Pointer, Offsets Shift, int64_t Size, Node To, As Taken);
  void addStore(Node Pointer, Offsets Shift, int64_t Size, Node From);
  /// As a store, but one that a constant takes too.
  void initialize(Object O, Offsets At, int64_t Size, Node From);
  void watch(Node N, unsigned Watcher);

  /// Lets addresses flow until a watched node gets one. Gives nothing once all
  /// have arrived, or when work() passes \p Budget.
  std::optional<Sighting> findNextSighting(uint64_t Budget);
  /// A count of steps, which bounds both time and memory.
  uint64_t work() const { return Work; }

private:
  static constexpr unsigned None = ~0U;

  struct Fact {
    Node Holder;
    Object What;
    Offsets At;
    /// The holder's fact before this one.
    unsigned Next;
    uint8_t Changes = 0;
    bool IsQueued = true;
  };
  struct Edge {
    enum : uint8_t { Copy, Load, Store, Watch } Does;
    As Taken;
    /// The node at the far end, or the watcher.
    unsigned Other;
    Offsets Shift;
    int64_t Size = 0;
    unsigned Next = None;
  };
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
    Shape K;
    int64_t Size;
    Regions Read = {}, Written = {};
  };

  void addEdge(Node From, Edge E);
  void follow(Edge E, Object What, Offsets At);
  void followOutside(const Edge &E, Object What);
  Node findRegion(Object O, Offsets At, int64_t Size, bool IsWritten);

  const int64_t PointerBytes;
  uint64_t Work = 0;
  std::vector<Lists> Nodes;
  std::vector<Fact> Facts;
  std::vector<Edge> Edges;
  std::deque<Memory> Objects;
  DenseMap<std::pair<Node, Object>, unsigned> FactIndex;
  /// The facts that are new, or have grown, since their edges were followed.
  std::deque<unsigned> Queue;
  std::deque<Sighting> Sightings;
};

} // namespace spirv

#endif
