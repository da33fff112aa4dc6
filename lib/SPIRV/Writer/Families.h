// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// How an extension family joins in writing a module.
//
// A family derives from FamilyWriter, subscribes to the moments that it wants,
// and overrides the hook of each. At such a moment the core calls the
// subscribers in the order of Extensions/WriterFamilies.cpp, so code that uses
// no extension calls no hook.

#ifndef LLVM_SPIRV_WRITER_FAMILIES_H
#define LLVM_SPIRV_WRITER_FAMILIES_H

#include "Builtins/Operation.h"
#include "Writer/Context.h"

#include <map>
#include <memory>

namespace spirv {
struct LoweringFamily;
} // namespace spirv

namespace spirv::writer {

class Declarations;
class Emitter;
class FunctionValues;
class TypeTable;

/// When a hook is called. Some moments have a key, which narrows them to the
/// cases that a family asks for.
enum class Moment : uint8_t {
  Type,            ///< writeType(), by llvm::Type::TypeID.
  DeclaredType,    ///< noteType(), by Op.
  Operation,       ///< writeOperation(), by LLVM's opcode.
  FunctionAddress, ///< writeFunctionAddress().
  Intrinsic,       ///< writeCall(), by Intrinsic::ID.
  Callee,          ///< claimsCallee(), and then writeCall().
  Builtin,         ///< writeBuiltin(), by the Opcode.
  Atomic,          ///< noteAtomic().
  Metadata,        ///< decorateInstruction() and addMemoryOperand(), by kind.
  FloatUse,        ///< noteFloatUse(), by llvm::Type::TypeID.
  Decoration,      ///< noteDecoration(), by Decoration.
  Loop,            ///< addLoopHints() and loopControlWithoutMerge().
  UnusualVariable, ///< keepsList() and acceptsPrivateVariable().
  Linkage,         ///< chooseLinkage(), by llvm::GlobalValue::LinkageTypes.
  Variable,        ///< describeVariable().
  Function,        ///< describeFunction().
  Kernel,          ///< describeKernel().
  KernelMode,      ///< writeKernelMode(), by ExecutionMode.
  EndOfModule,     ///< finishModule().
};

/// A call to a builtin whose arguments have been checked and written.
struct BuiltinCall {
  const CallInst &Call;
  FriendlyName Name;
  /// The result's type and the arguments, without any `sret` pointer.
  Type *Result;
  ArrayRef<Use> Args;
  /// One word for each argument.
  Operands Ops;
  /// Whether there is an `sret` pointer.
  bool ReturnsInMemory = false;
};

/// The bits of a loop control, each with its operands.
using LoopParameters = std::map<Word, SmallVector<LateOperand, 2>>;
void addLiteralHints(LoopParameters &To,
                     const std::map<Word, SmallVector<Word, 2>> &Hints);

class Subscriber;

/// One family's part in writing one module. It may keep state for that module.
/// A hook that returns nothing, zero or false leaves the matter to the next
/// family, and at last to the core.
class FamilyWriter : protected Context {
public:
  explicit FamilyWriter(const Context &C) : Context(C) {}
  virtual ~FamilyWriter() = default;

  /// Says which hooks to call. That may depend on the options.
  virtual void subscribe(Subscriber &Wants) = 0;

  /// The id of a type, on its first use.
  virtual Id writeType(TypeTable &, Type *) { return 0; }
  /// Requires what a type instruction needs because of its operands.
  virtual void noteType(Inst) {}

  /// An instruction or a constant expression that the core has no form for.
  virtual std::optional<Typed> writeOperation(Emitter &, const User &) {
    return std::nullopt;
  }
  virtual Typed writeFunctionAddress(Emitter &, const Function &) { return {}; }
  /// Whether calls to a declaration are this family's, and not an import's.
  virtual bool claimsCallee(const Function &) const { return false; }
  virtual std::optional<Typed> writeCall(FunctionValues &, const CallInst &) {
    return std::nullopt;
  }
  /// May also only require capabilities, or change the operands.
  virtual std::optional<Typed> writeBuiltin(FunctionValues &, BuiltinCall &) {
    return std::nullopt;
  }
  /// Requires what an atomic instruction needs for the type that it works on.
  virtual void noteAtomic(Op, Type *) {}
  /// Requires what an instruction needs to take or give a kind of float. It
  /// gets each instruction that some arithmetic or a call was written as.
  virtual void noteFloatUse(Inst) {}

  /// Writes the instruction's metadata of one kind, on its result or as a
  /// memory operand. The latter appends words, and returns bits of the mask.
  virtual void decorateInstruction(const Instruction &, unsigned, Id) {}
  virtual Word addMemoryOperand(const Instruction &, unsigned, Operands &) {
    return 0;
  }
  /// Requires what an entry of `!spirv.Decorations` needs on an instruction.
  virtual void noteDecoration(Decoration, Op) {}

  /// Adds the hints of the `!llvm.loop` node that the core does not know.
  virtual void addLoopHints(const Function &, const MDNode &,
                            LoopParameters &) {}
  /// An instruction that carries hints and names no block after the loop.
  virtual std::optional<Op> loopControlWithoutMerge() { return std::nullopt; }

  /// Whether to write one of LLVM's own lists, such as `llvm.used`.
  virtual bool keepsList(const GlobalVariable &) const { return false; }
  /// Whether a global may be in address space 0.
  virtual bool acceptsPrivateVariable(const GlobalVariable &) { return false; }
  virtual std::optional<LinkageType> chooseLinkage(const GlobalValue &) {
    return std::nullopt;
  }
  /// Each adds decorations or execution modes to the id that it is given.
  virtual void describeVariable(Declarations &, const GlobalVariable &, Id) {}
  virtual void describeFunction(Declarations &, const Function &, Id) {}
  virtual void describeKernel(Declarations &, const Function &, Id) {}
  /// Writes something else in place of one of a kernel's modes.
  virtual bool writeKernelMode(Id, ExecutionMode, ArrayRef<Word>) {
    return false;
  }
  /// After the last function, before debug information and entry points.
  virtual void finishModule(Declarations &) {}
};

/// A family that wants a moment, for one key.
struct Subscription {
  Word Key;
  FamilyWriter *Family;
};
using SubscriptionTable =
    std::array<SmallVector<Subscription, 12>, size_t(Moment::EndOfModule) + 1>;

/// Takes the subscriptions of one family.
class Subscriber {
public:
  Subscriber(SubscriptionTable &Table, FamilyWriter &Family)
      : Table(Table), Family(Family) {}

  void at(Moment When) { at(When, 0); }
  template <typename... Keys> void at(Moment When, Keys... Wanted) {
    (Table[size_t(When)].push_back({Word(Wanted), &Family}), ...);
  }
  void atBuiltins(ArrayRef<Opcode> Codes);

private:
  SubscriptionTable &Table;
  FamilyWriter &Family;
};

/// The key of Moment::Builtin.
constexpr Word keyOf(Opcode Code) { return Word(Code.Set) << 24 | Code.Code; }

/// The families of one module, by what they want.
class Families {
public:
  explicit Families(const Context &C);

  /// Every subscription to a moment, whatever its key.
  ArrayRef<Subscription> all(Moment When) const { return Table[size_t(When)]; }
  /// The families that want a moment, for one key.
  template <typename Key = Word> auto at(Moment When, Key Case = 0) const {
    auto Matches = [Case](Subscription S) { return S.Key == Word(Case); };
    bool MayMatch = Wanted[hashOf(When, Word(Case))];
    return map_range(
        make_filter_range(all(When).take_front(MayMatch ? SIZE_MAX : 0),
                          Matches),
        [](Subscription S) { return S.Family; });
  }

private:
  static constexpr size_t NumHashes = 2048;
  static size_t hashOf(Moment When, Word Key) {
    return (Key + 101 * size_t(When)) % NumHashes;
  }

  SmallVector<std::unique_ptr<FamilyWriter>, 32> Writers;
  SubscriptionTable Table;
  /// By that hash. It spares most questions a search.
  std::bitset<NumHashes> Wanted;
};

/// An entry in the list of families. Either half may be null.
struct WriterFamily {
  std::unique_ptr<FamilyWriter> (*Create)(const Context &);
  /// What the family changes in the IR before it is written.
  const LoweringFamily *Lowering;
};
ArrayRef<WriterFamily> writerFamilies();

} // namespace spirv::writer

#endif
