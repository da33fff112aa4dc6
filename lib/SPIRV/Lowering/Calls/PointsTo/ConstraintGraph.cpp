// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Calls/PointsTo/ConstraintGraph.h"

namespace spirv {

/// A pointer that a loop advances would gain one offset in each iteration, for
/// ever. So a bound that has moved this often is widened to infinity.
constexpr unsigned MaxTimesGrown = 3;

ConstraintGraph::ConstraintGraph(unsigned PointerBytes)
    : PointerBytes(PointerBytes) {
  addNodes(NumFixedNodes);
  for (Object O = 0; O < NumUnknownObjects; ++O)
    addObject(Shape::Unknown);
  addAddress(AnyNumber, Number);
}

ConstraintGraph::Node ConstraintGraph::addNodes(unsigned Count) {
  Nodes.resize(Nodes.size() + Count);
  return Nodes.size() - Count;
}

ConstraintGraph::Object ConstraintGraph::addObject(Shape Kind, int64_t Size) {
  Objects.push_back({Kind, Size});
  return Objects.size() - 1;
}

void ConstraintGraph::addAddress(Node To, Object What, Offsets At) {
  assert(To < Nodes.size() && What < Objects.size() && "not of this graph");
  ++Steps;
  if (To == Nothing || (To == Exposed && What < NumUnknownObjects))
    return;
  if (Objects[What].Kind <= Shape::Function)
    At = {};
  else if (To == Exposed)
    At = Offsets::any();
  auto [Found, IsNew] = IndexOfFact.try_emplace({To, What}, Facts.size());
  unsigned Index = Found->second;
  if (IsNew) {
    Facts.push_back({To, What, At, std::exchange(Nodes[To].LastFact, Index)});
    return Queue.push_back(Index);
  }
  Fact &Known = Facts[Index];
  Offsets Both = Known.At | At;
  assert(Both.Low <= Known.At.Low && Both.High >= Known.At.High &&
         "a fact only grows, so the solver ends");
  if (Both.key() == Known.At.key())
    return;
  if (++Known.TimesGrown > MaxTimesGrown) {
    Both.Low = Both.Low < Known.At.Low ? -Offsets::Far : Both.Low;
    Both.High = Both.High > Known.At.High ? Offsets::Far : Both.High;
  }
  Known.At = Both;
  if (!std::exchange(Known.IsQueued, true))
    Queue.push_back(Index);
}

void ConstraintGraph::addCopy(Node From, Node To, As Taken, Offsets Shift) {
  if (To != Nothing)
    addEdge(From, {Edge::Copy, Taken, To, Shift});
}

void ConstraintGraph::addDifference(Node From, Node To) {
  addEdge(From, {Edge::Difference, As::Integer, To, Offsets::any()});
}

void ConstraintGraph::addLoad(Node Pointer, Offsets Shift, int64_t Size,
                              Node To, As Taken) {
  if (To != Nothing)
    addEdge(Pointer, {Edge::Load, Taken, To, Shift, Size});
}

void ConstraintGraph::addStore(Node Pointer, Offsets Shift, int64_t Size,
                               Node From) {
  if (From != Nothing)
    addEdge(Pointer, {Edge::Store, As::Unchanged, From, Shift, Size});
}

void ConstraintGraph::initialize(Object O, Offsets At, int64_t Size,
                                 Node From) {
  if (From != Nothing)
    addCopy(From, findRegion(O, At, Size, /*IsWritten=*/true));
}

void ConstraintGraph::watch(Node N, unsigned Watcher) {
  addEdge(N, {Edge::Watch, As::Unchanged, Watcher, {}});
}

void ConstraintGraph::addEdge(Node From, Edge E) {
  assert(From < Nodes.size() && "not a node of this graph");
  ++Steps;
  if (From == Nothing)
    return;
  unsigned Index = Edges.size();
  E.Next = std::exchange(Nodes[From].LastEdge, Index);
  Edges.push_back(E);
  // A queued fact will take this edge in its turn.
  for (unsigned I = Nodes[From].LastFact; I != None; I = Facts[I].Next, ++Steps)
    if (!Facts[I].IsQueued)
      propagate(Index, I);
}

void ConstraintGraph::propagateCopy(const Edge &E, Object What, Offsets At) {
  // At a distance from one function there may be another.
  if (Objects[What].Kind == Shape::Function && E.Shift.key() != Offsets().key())
    addAddress(E.Other, Number);
  switch (E.Taken) {
  case As::Unchanged:
    break;
  case As::Pointer:
    What = What == ForeignInteger ? Foreign : What;
    break;
  case As::Integer:
    What = What < Buffer ? ForeignInteger : What == Buffer ? Number : What;
    break;
  case As::Piece:
    // The pieces of an address are seldom put together again, but they seem to
    // be in each character that is loaded from the same struct. To follow them
    // would have each such character hand the address to whoever gets it.
    addAddress(Exposed, What);
    What = Number;
    break;
  case As::Stray:
    What = What > Foreign && What <= Buffer ? Number : What;
  }
  addAddress(E.Other, What, At);
}

void ConstraintGraph::loadUnknown(const Edge &E, Object What) {
  assert(E.Kind == Edge::Load && What < NumUnknownObjects &&
         "it loads from memory that is not modelled");
  if (What == Number || What == ForeignInteger) {
    // What an exposed object holds can be reached in the same way.
    if (!std::exchange(LoadsExposed, true))
      addLoad(Exposed, {}, PointerBytes, Exposed, As::Unchanged);
    return addAddress(E.Other, Number);
  }
  if (E.Taken == As::Pointer)
    return addAddress(E.Other, Foreign);
  if (What == Buffer || E.Size != PointerBytes)
    return addAddress(E.Other, Number);
  addAddress(E.Other, E.Taken == As::Integer ? ForeignInteger : ForeignBytes);
}

void ConstraintGraph::storeUnknown(const Edge &E, Object What) {
  assert(E.Kind == Edge::Store && What < NumUnknownObjects &&
         "it stores to memory that is not modelled");
  addCopy(E.Other, Exposed);
  if (What == Buffer)
    addCopy(E.Other, StoredInBuffers);
  else if (What < ForeignInteger)
    addCopy(E.Other, StoredOutside);
  else if (!std::exchange(StoresExposed, true))
    addStore(Exposed, {}, 1, AnyNumber);
}

void ConstraintGraph::propagate(unsigned EdgeIndex, unsigned FactIndex) {
  ++Steps;
  // These are copies, since the vectors may grow.
  const Edge E = Edges[EdgeIndex];
  const Fact F = Facts[FactIndex];
  const Offsets At = F.At + E.Shift;
  const Shape Kind = Objects[F.What].Kind;
  switch (E.Kind) {
  case Edge::Watch:
    return Notices.push_back({E.Other, F.What, At});
  case Edge::Copy:
    return propagateCopy(E, F.What, At);
  case Edge::Difference: {
    unsigned First = Nodes[F.Holder].LastFact;
    assert(First != None && "the holder of a fact has one");
    if (Kind != Shape::Function && Facts[First].Next == None)
      return;
    Edges[EdgeIndex].Kind = Edge::Copy;
    for (unsigned I = First; I != None; I = Facts[I].Next)
      propagate(EdgeIndex, I);
    return;
  }
  case Edge::Load:
    if (Kind == Shape::Unknown)
      return loadUnknown(E, F.What);
    // A pointer that only shares a union with another module's integer has not
    // come from there.
    return addCopy(findRegion(F.What, At, E.Size, /*IsWritten=*/false), E.Other,
                   E.Taken == As::Pointer ? As::Unchanged : E.Taken);
  case Edge::Store:
    if (Kind == Shape::Unknown)
      return storeUnknown(E, F.What);
    // A store to an array within a struct seems to reach the other members too.
    // That is no reason to refuse what is loaded through those.
    if (Kind != Shape::Constant)
      addCopy(E.Other, findRegion(F.What, At, E.Size, /*IsWritten=*/true),
              At.isExact() || Kind == Shape::Array ? As::Unchanged : As::Stray);
  }
}

/// The node for the bytes of \p O that an access touches. A new region is
/// joined to each one of the opposite direction that it overlaps.
ConstraintGraph::Node ConstraintGraph::findRegion(Object O, Offsets At,
                                                  int64_t Size,
                                                  bool IsWritten) {
  Memory &Bytes = Objects[O];
  if (Bytes.Kind <= Shape::Function || !At.overlaps(Size, {}, Bytes.Size))
    return Nothing;
  Regions &Alike = IsWritten ? Bytes.Written : Bytes.Read;
  const Regions &Opposite = IsWritten ? Bytes.Read : Bytes.Written;
  const Region New{At, Size, Node(Nodes.size())};
  if (At.isExact() && Size <= PointerBytes) {
    auto [Found, IsNew] = Alike.Small.try_emplace({At.Low, Size}, New.Contents);
    if (!IsNew)
      return Found->second;
  } else {
    Steps += Alike.Large.size();
    for (const Region &Known : Alike.Large)
      if (Known.At.key() == At.key() && Known.Size == Size)
        return Known.Contents;
    Alike.Large.push_back(New);
  }
  addNodes();

  auto Join = [&](const Region &Other) {
    ++Steps;
    const Region &Written = IsWritten ? New : Other;
    const Region &Read = IsWritten ? Other : New;
    bool IsPiece = Read.Size < std::min(Written.Size, PointerBytes);
    if (At.overlaps(Size, Other.At, Other.Size))
      addCopy(Written.Contents, Read.Contents,
              IsPiece ? As::Piece : As::Unchanged);
  };
  for_each(Opposite.Large, Join);
  for (auto It = Opposite.Small.lower_bound({At.Low - PointerBytes, 0});
       It != Opposite.Small.end() && It->first.first < At.High + Size; ++It)
    Join({Offsets::exactly(It->first.first), It->first.second, It->second});
  return New.Contents;
}

std::optional<ConstraintGraph::Notice>
ConstraintGraph::solveUntilNotice(uint64_t Budget) {
  while (Notices.empty() && !Queue.empty() && Steps <= Budget) {
    unsigned Next = Queue.front();
    Queue.pop_front();
    assert(Facts[Next].IsQueued && "a fact is in the queue once");
    Facts[Next].IsQueued = false;
    for (unsigned I = Nodes[Facts[Next].Holder].LastEdge;
         I != None && Steps <= Budget; I = Edges[I].Next)
      propagate(I, Next);
  }
  if (Notices.empty() || Steps > Budget)
    return std::nullopt;
  Notice First = Notices.front();
  Notices.pop_front();
  return First;
}

} // namespace spirv
