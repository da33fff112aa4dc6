// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Calls/FlowGraph.h"

namespace spirv {

/// A pointer that a loop advances would gain one offset at a time for ever, so
/// a bound that has moved this often is given up.
constexpr unsigned MaxChanges = 3;

FlowGraph::FlowGraph(unsigned PointerBytes) : PointerBytes(PointerBytes) {
  addNodes(Escaped + 1);
  for (Object O = 0; O <= OutsideData; ++O)
    addObject(Shape::Opaque);
}

FlowGraph::Node FlowGraph::addNodes(unsigned Count) {
  Nodes.resize(Nodes.size() + Count);
  return Nodes.size() - Count;
}

FlowGraph::Object FlowGraph::addObject(Shape K, int64_t Size) {
  Objects.push_back({K, Size});
  return Objects.size() - 1;
}

void FlowGraph::addAddress(Node To, Object What, Offsets At) {
  ++Work;
  if (To == Nothing)
    return;
  if (Objects[What].K == Shape::Opaque)
    At = {};
  auto [Found, IsNew] = FactIndex.try_emplace({To, What}, Facts.size());
  unsigned Index = Found->second;
  if (IsNew) {
    Facts.push_back({To, What, At, std::exchange(Nodes[To].LastFact, Index)});
    return Queue.push_back(Index);
  }
  Fact &Known = Facts[Index];
  Offsets Both = Known.At | At;
  if (Both.key() == Known.At.key())
    return;
  if (++Known.Changes > MaxChanges) {
    Both.Low = Both.Low < Known.At.Low ? -Offsets::Far : Both.Low;
    Both.High = Both.High > Known.At.High ? Offsets::Far : Both.High;
  }
  Known.At = Both;
  if (!std::exchange(Known.IsQueued, true))
    Queue.push_back(Index);
}

void FlowGraph::addCopy(Node From, Node To, As Taken, Offsets Shift) {
  if (To != Nothing)
    addEdge(From, {Edge::Copy, Taken, To, Shift});
}

void FlowGraph::addLoad(Node Pointer, Offsets Shift, int64_t Size, Node To,
                        As Taken) {
  if (To != Nothing)
    addEdge(Pointer, {Edge::Load, Taken, To, Shift, Size});
}

void FlowGraph::addStore(Node Pointer, Offsets Shift, int64_t Size, Node From) {
  if (From != Nothing)
    addEdge(Pointer, {Edge::Store, As::Pointer, From, Shift, Size});
}

void FlowGraph::initialize(Object O, Offsets At, int64_t Size, Node From) {
  if (From != Nothing)
    addCopy(From, findRegion(O, At, Size, /*IsWritten=*/true));
}

void FlowGraph::watch(Node N, unsigned Watcher) {
  addEdge(N, {Edge::Watch, As::Pointer, Watcher, {}});
}

void FlowGraph::addEdge(Node From, Edge E) {
  ++Work;
  if (From == Nothing)
    return;
  E.Next = std::exchange(Nodes[From].LastEdge, Edges.size());
  Edges.push_back(E);
  for (unsigned I = Nodes[From].LastFact; I != None; I = Facts[I].Next, ++Work)
    if (!Facts[I].IsQueued)
      follow(E, Facts[I].What, Facts[I].At);
}

void FlowGraph::followOutside(const Edge &E, Object What) {
  bool FitsAddress = E.Size >= PointerBytes;
  if (E.Does == Edge::Load)
    addAddress(E.Other, E.Taken == As::Pointer && What != OutsideData
                            ? Outside
                            : OutsideData);
  if (FitsAddress && E.Does == Edge::Load)
    addCopy(Escaped, E.Other, E.Taken);
  else if (FitsAddress)
    addCopy(E.Other, Escaped, As::Data);
}

void FlowGraph::follow(Edge E, Object What, Offsets At) {
  ++Work;
  At = At + E.Shift;
  if (E.Does == Edge::Watch)
    return Sightings.push_back({E.Other, What, At});
  if (E.Does == Edge::Copy)
    return addAddress(
        E.Other, What < OutsideData && E.Taken == As::Data ? OutsideData : What,
        At);
  if (What <= OutsideData)
    return followOutside(E, What);
  Shape K = Objects[What].K;
  if (E.Does == Edge::Load)
    return addCopy(findRegion(What, At, E.Size, /*IsWritten=*/false), E.Other,
                   E.Taken);
  // A store to an array within a struct seems to reach the other members too.
  // That is no reason to say that they come from outside.
  if (K != Shape::Constant)
    addCopy(E.Other, findRegion(What, At, E.Size, /*IsWritten=*/true),
            At.isExact() || K == Shape::Array ? As::Pointer : As::Data);
}

/// A new region is joined to those of the other direction that it overlaps.
FlowGraph::Node FlowGraph::findRegion(Object O, Offsets At, int64_t Size,
                                      bool IsWritten) {
  Memory &Bytes = Objects[O];
  if (Bytes.K == Shape::Opaque || !At.overlaps(Size, {}, Bytes.Size))
    return Nothing;
  Regions &Own = IsWritten ? Bytes.Written : Bytes.Read;
  const Regions &Opposite = IsWritten ? Bytes.Read : Bytes.Written;
  Node New = Nodes.size();
  if (At.isExact() && Size <= PointerBytes) {
    auto [Found, IsNew] = Own.Small.try_emplace({At.Low, Size}, New);
    if (!IsNew)
      return Found->second;
  } else {
    Work += Own.Large.size();
    for (const Region &R : Own.Large)
      if (R.At.key() == At.key() && R.Size == Size)
        return R.Contents;
    Own.Large.push_back({At, Size, New});
  }
  addNodes();

  auto Join = [&](const Region &R) {
    ++Work;
    if (At.overlaps(Size, R.At, R.Size))
      addCopy(IsWritten ? New : R.Contents, IsWritten ? R.Contents : New);
  };
  for_each(Opposite.Large, Join);
  for (auto It = Opposite.Small.lower_bound({At.Low - PointerBytes, 0});
       It != Opposite.Small.end() && It->first.first < At.High + Size; ++It)
    Join({Offsets::exactly(It->first.first), It->first.second, It->second});
  return New;
}

std::optional<FlowGraph::Sighting>
FlowGraph::findNextSighting(uint64_t Budget) {
  while (Sightings.empty() && !Queue.empty() && Work <= Budget) {
    Facts[Queue.front()].IsQueued = false;
    Fact Next = Facts[Queue.front()];
    Queue.pop_front();
    for (unsigned I = Nodes[Next.Holder].LastEdge; I != None && Work <= Budget;
         I = Edges[I].Next)
      follow(Edges[I], Next.What, Next.At);
  }
  if (Sightings.empty() || Work > Budget)
    return std::nullopt;
  Sighting First = Sightings.front();
  Sightings.pop_front();
  return First;
}

} // namespace spirv
