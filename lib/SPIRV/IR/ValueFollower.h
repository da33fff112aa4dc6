// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Follows a value through the instructions that pass it on unchanged: phis,
// selects and freezes, loads and stores of a variable, calls and returns.
//
//   define ptr @pick(ptr %p) {        Forwards from %a, it finds %p, %q and
//     %slot = alloca ptr              %b. Backwards from %b, it finds %q, %p
//     store ptr %p, ptr %slot         and %a. If @pick is exported it also
//     %q = load ptr, ptr %slot        says that it has lost the value, since
//     ret ptr %q                      other modules pass and get values too.
//   }
//   %b = call ptr @pick(ptr %a)
//
// It ignores the order of instructions, and does not tell calls apart. What
// else passes a value on, such as a getelementptr, is for its user to say.

#ifndef LLVM_SPIRV_IR_VALUEFOLLOWER_H
#define LLVM_SPIRV_IR_VALUEFOLLOWER_H

#include "Support/Basics.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace llvm {
class Function;
class LoadInst;
class StoreInst;
class Use;
class Value;
} // namespace llvm

namespace spirv {

/// What an instruction, or a parameter, does with a value.
enum class Passage {
  /// It does not pass the value on: it computes it, or consumes it.
  None,
  /// It passes the value on, and all of the other side was found.
  Followed,
  /// It passes the value on, and some of the other side is out of sight: in
  /// another module, or in memory that has other names.
  Lost,
};

/// A *holder* passes on what several instructions put in to several that take
/// it out. It is a variable that is stored and loaded by its name, or a defined
/// function that returns a value. These two give null if there is none.
Value *findHolderFilledBy(Use &U);
Value *findHolderReadBy(Value &V);
/// The operands that put a value in \p Holder, and the instructions that take
/// one out.
SmallVector<Use *, 8> findFillers(Value &Holder);
SmallVector<Value *, 8> findReaders(Value &Holder);
/// The phi, select, freeze or parameter that takes the value of \p U, or null.
Value *findReceiver(Use &U);

/// The one store that \p Load can read from, if it loads a local variable that
/// is set once, as unoptimised code keeps its parameters. Otherwise null.
StoreInst *findOnlyStore(LoadInst &Load);

/// A work list of values, and the steps that add to it. A value is given once,
/// and a holder is opened once each way, so a whole walk takes linear time.
class ValueFollower {
public:
  void add(Value &V) { Values.insert(&V); }
  /// The next value that was added, or null.
  Value *next() { return Next < Values.size() ? Values[Next++] : nullptr; }

  /// Gives \p Visit the values that \p U may become in one step. By default
  /// they are added.
  Passage followForwards(Use &U, function_ref<void(Value &)> Visit = nullptr);
  /// Gives \p Visit the operands that \p V may come from in one step. By
  /// default their values are added.
  Passage followBackwards(Value &V, function_ref<void(Use &)> Visit = nullptr);

  /// Whether all that goes into and comes out of \p Holder can be found. For a
  /// function, that covers its parameters too.
  bool isInSight(Value &Holder);

private:
  Passage through(Value &Holder) {
    return isInSight(Holder) ? Passage::Followed : Passage::Lost;
  }

  SmallSetVector<Value *, 16> Values;
  size_t Next = 0;
  SmallDenseSet<Value *, 8> OpenedForwards, OpenedBackwards;
  SmallDenseMap<Value *, bool, 8> InSight;
};

/// Whether \p Pointer is seen to be null, or to point into an alloca or a
/// `byval` argument. The parameters of \p GivenStack are taken to do so. The
/// search is bounded, so false proves nothing.
bool pointsIntoStack(Value &Pointer, const Function *GivenStack = nullptr);

} // namespace spirv

#endif
