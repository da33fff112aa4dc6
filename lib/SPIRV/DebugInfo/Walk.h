// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The order in which debug metadata is written: each node after those that it
// names, with no recursion.
//
// A node is described once, to learn what it needs. If any of that is missing,
// the description is thrown away, and made again when the rest is written.
//
// The sets allow almost no forward reference, but metadata has cycles: a struct
// points to itself, or a function returns a type that it declares. A type that
// cannot be written yet gets a stand-in. That of a struct is a declaration with
// no members, like C's `struct node;`, which ends the cycle. That of any other
// type is a copy that names stand-ins. The real type is written afterwards.

#ifndef LLVM_SPIRV_DEBUGINFO_WALK_H
#define LLVM_SPIRV_DEBUGINFO_WALK_H

#include "DebugInfo/Nodes.h"

#include "llvm/Support/Allocator.h"

namespace spirv::debug {

/// The instructions that one node can give.
enum class Form : uint8_t {
  Whole,
  StandIn,
  /// The DebugTypeTemplate that gives a type or a function its parameters.
  Template,
};

class Walk {
public:
  /// Writes one form of a node and gives its id, or zero for nothing.
  using Describer = function_ref<Id(const MDNode &, Form)>;

  explicit Walk(Nesting &Scopes) : Scopes(Scopes), Tasks(FewNodes) {}

  /// Writes \p Root and all that it leads to, and gives its id.
  Id write(const MDNode &Root, Describer Describe);
  /// Nothing if \p N is still to be written.
  std::optional<Id> findWritten(const MDNode &N) const {
    const Task *Whole = Tasks.lookup(keyOf(N, Form::Whole));
    if (Whole && Whole->Progress == State::Done)
      return Whole->Result;
    return std::nullopt;
  }

  // The rest is for a Describer.

  /// The id of \p N or of its stand-in; zero if it has neither. If that has to
  /// be written first, isWaiting() becomes true.
  Id need(const Metadata *N);
  /// Whether the description will be thrown away, and so must write nothing.
  bool isWaiting() const { return !Missing.empty(); }
  /// Has \p N written once nothing else is under way.
  void writeLater(const MDNode &N, Form As = Form::Whole) {
    Later.push_back(&findTask(N, As));
  }
  /// As writeLater(), and gives the id that \p N will have: a forward
  /// reference, for the one place where a set allows it.
  Id promise(const MDNode &N, function_ref<Id()> NewId);
  /// The id that was promised for the node being described, or zero.
  Id promisedId() const { return Stack.back()->Result; }

private:
  /// About what the smallest program with debug information has.
  static constexpr unsigned FewNodes = 256;

  enum class State : uint8_t { New, Open, Done };
  struct Task {
    const MDNode *Node;
    Id Result;
    Form As;
    State Progress;
  };

  static const char *keyOf(const MDNode &N, Form As) {
    return reinterpret_cast<const char *>(&N) + unsigned(As);
  }
  Task &findTask(const MDNode &N, Form As);
  bool isInOpenFunction(const MDNode &N);
  Id needTask(Task &Wanted);
  void finish(Task &Root, Describer Describe);

  Nesting &Scopes;
  BumpPtrAllocator Arena;
  /// By the address of the node, plus the form.
  AddressMap<char, Task *> Tasks;
  /// The task being described is on top.
  SmallVector<Task *> Stack;
  /// What that task has asked for and not got.
  SmallVector<Task *> Missing;
  /// What is written once the stack is empty.
  SmallVector<Task *> Later;
};

} // namespace spirv::debug

#endif
