// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Tarjan's algorithm finds the strongly connected components, and each gets a
// summary of its marks after those that it leads to. A short summary is copied
// into those of its predecessors, so code that reaches few marks is never
// visited again. A long one is referred to instead, so that a chain in which
// each function adds a mark takes linear space.

#include "IR/Reach.h"
#include "Support/AddressMap.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace spirv {

/// More than a kernel has builtin variables.
constexpr size_t MaxCopiedSummary = 64;

static void sortAndUnique(SmallVectorImpl<unsigned> &Numbers) {
  if (Numbers.size() < 2)
    return;
  // LLVM's sort would call qsort, which is slow for the few that are usual.
  std::sort(Numbers.begin(), Numbers.end());
  Numbers.erase(llvm::unique(Numbers), Numbers.end());
}

namespace {

/// Stands for the marks in Listed, and all those of the summaries in Linked.
struct Summary {
  Marks Listed;
  SmallVector<unsigned, 2> Linked;
};

class Summarizer {
public:
  explicit Summarizer(function_ref<void(const Value &, ReachStep &)> Describe)
      : Describe(Describe) {}

  /// The index of the summary of all that \p Root reaches.
  unsigned summarize(const Value *Root) {
    for (follow(Root); !Path.empty();)
      if (Work.Next.size() > Path.back().NumNext)
        follow(Work.Next.pop_back_val());
      else
        leave();
    Work.Direct.clear();
    Links.clear();
    return SummaryOf[Numbers.lookup(Root)];
  }

  SmallVector<Summary, 32> Summaries;

private:
  /// A value on the path of the depth-first search.
  struct Frame {
    /// Its number, and the lowest that it leads back to.
    unsigned Number, Lowest;
    /// The sizes that the stacks had when it was entered.
    size_t NumNext, NumMarks, NumLinks;
  };
  static constexpr unsigned NoSummary = ~0U;

  void follow(const Value *V) {
    auto [Number, IsNew] = Numbers.insert(V, SummaryOf.size());
    if (IsNew) {
      Path.push_back(
          {Number, Number, Work.Next.size(), Work.Direct.size(), Links.size()});
      Open.push_back(Number);
      SummaryOf.push_back(NoSummary);
      Describe(*V, Work);
    } else if (SummaryOf[Number] == NoSummary) {
      Path.back().Lowest = std::min(Path.back().Lowest, Number);
    } else {
      include(SummaryOf[Number]);
    }
  }

  void include(unsigned Index) {
    const Summary &Part = Summaries[Index];
    if (Part.Listed.size() + Part.Linked.size() > MaxCopiedSummary)
      return Links.push_back(Index);
    append_range(Work.Direct, Part.Listed);
    append_range(Links, Part.Linked);
  }

  void leave() {
    Frame Left = Path.pop_back_val();
    // Within a cycle, the marks stay on the stacks for its first value.
    if (Left.Lowest < Left.Number) {
      Path.back().Lowest = std::min(Path.back().Lowest, Left.Lowest);
      return;
    }
    while (!Open.empty() && Open.back() >= Left.Number)
      SummaryOf[Open.pop_back_val()] = Summaries.size();
    Summary &Whole = Summaries.emplace_back();
    Whole.Listed.assign(Work.Direct.begin() + Left.NumMarks, Work.Direct.end());
    Whole.Linked.assign(Links.begin() + Left.NumLinks, Links.end());
    sortAndUnique(Whole.Listed);
    sortAndUnique(Whole.Linked);
    Work.Direct.truncate(Left.NumMarks);
    Links.truncate(Left.NumLinks);
    include(Summaries.size() - 1);
  }

  function_ref<void(const Value &, ReachStep &)> Describe;
  /// In the order in which the search came to the values.
  AddressMap<Value, unsigned> Numbers{32};
  SmallVector<unsigned, 32> SummaryOf;
  SmallVector<Frame, 16> Path;
  /// The values whose component has no summary yet.
  SmallVector<unsigned, 16> Open;
  /// Stacks: the values that are still to be followed, and the marks and the
  /// long summaries that those on the path have gathered.
  ReachStep Work;
  SmallVector<unsigned> Links;
};

} // namespace

/// All the marks that the summary \p Start stands for.
static Marks expand(unsigned Start, ArrayRef<Summary> Summaries) {
  Marks All;
  SmallSetVector<unsigned, 8> Reached;
  Reached.insert(Start);
  for (size_t I = 0; I < Reached.size(); ++I) {
    const Summary &Part = Summaries[Reached[I]];
    append_range(All, Part.Listed);
    Reached.insert(Part.Linked.begin(), Part.Linked.end());
  }
  sortAndUnique(All);
  return All;
}

std::vector<Marks>
findReachedMarks(ArrayRef<const Value *> Roots,
                 function_ref<void(const Value &, ReachStep &)> Describe) {
  Summarizer Search(Describe);
  SmallVectorImpl<Summary> &Summaries = Search.Summaries;
  std::vector<Marks> Found;
  for (unsigned Index : map_to_vector(
           Roots, [&](const Value *Root) { return Search.summarize(Root); })) {
    // Other roots are likely to enter the shared code where this one does, and
    // then find its marks in one list. Doing so for every link could walk the
    // same code for each.
    for (unsigned Shared : ArrayRef(Summaries[Index].Linked).take_front())
      Summaries[Shared] = {expand(Shared, Summaries), {}};
    Found.push_back(expand(Index, Summaries));
  }
  return Found;
}

} // namespace spirv
