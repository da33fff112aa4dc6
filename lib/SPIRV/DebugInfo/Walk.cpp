// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A depth-first walk over debug metadata, on a stack of its own.

#include "DebugInfo/Walk.h"

namespace spirv::debug {

Walk::Task &Walk::findTask(const MDNode &N, Form As) {
  Task *&Known = Tasks[keyOf(N, As)];
  if (!Known)
    Known = new (Arena) Task{&N, 0, As, State::New};
  return *Known;
}

/// What a function declares names it as a parent, so it must wait while the
/// function's signature is written.
bool Walk::isInOpenFunction(const MDNode &N) {
  const DISubprogram *Owner = Scopes.findFunction(scopeFieldOf(N));
  return Owner && findTask(*Owner, Form::Whole).Progress == State::Open;
}

Id Walk::needTask(Task &Wanted) {
  if (Wanted.Progress == State::New)
    Missing.push_back(&Wanted);
  // An open one is in a cycle that no stand-in ends, which no compiler makes.
  return Wanted.Progress == State::Done ? Wanted.Result : 0;
}

Id Walk::need(const Metadata *Operand) {
  assert(!Stack.empty() && "only a description needs a node");
  const auto *N = dyn_cast_or_null<MDNode>(Operand);
  if (!N)
    return 0;
  Task &Whole = findTask(*N, Form::Whole);
  // These name no type, so they are in no cycle with one.
  if (Whole.Progress == State::Done ||
      isa<DICompileUnit, DINamespace, DIModule>(N))
    return needTask(Whole);
  // A stand-in starts nothing whole, which could lead back to the stand-in.
  if (Whole.Progress == State::New && Stack.back()->As != Form::StandIn &&
      !isInOpenFunction(*N))
    return needTask(Whole);
  Later.push_back(&Whole);
  // A function, a block or a variable is one of a kind, and has no copy.
  return isa<DIType, DISubrange>(N) ? needTask(findTask(*N, Form::StandIn)) : 0;
}

Id Walk::promise(const MDNode &N, function_ref<Id()> NewId) {
  Task &Whole = findTask(N, Form::Whole);
  if (Whole.Progress != State::Done && !Whole.Result) {
    Whole.Result = NewId();
    Later.push_back(&Whole);
  }
  return Whole.Result;
}

void Walk::finish(Task &Root, Describer Describe) {
  for (Stack.push_back(&Root); !Stack.empty();) {
    Task &Next = *Stack.back();
    if (Next.Progress == State::Done) {
      Stack.pop_back();
      continue;
    }
    Next.Progress = State::Open;
    Id Result = Describe(*Next.Node, Next.As);
    if (isWaiting()) {
      append_range(Stack, reverse(Missing));
      Missing.clear();
      continue;
    }
    assert((!Next.Result || Next.Result == Result) && "a promise is broken");
    Next.Result = Result;
    Next.Progress = State::Done;
  }
}

Id Walk::write(const MDNode &Root, Describer Describe) {
  assert(Stack.empty() && "a description asks for a node with need()");
  Task &Whole = findTask(Root, Form::Whole);
  Later.push_back(&Whole);
  // The list grows as it is worked through.
  for (size_t I = 0; I < Later.size(); ++I)
    finish(*Later[I], Describe);
  Later.clear();
  return Whole.Result;
}

} // namespace spirv::debug
