// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Copies the definitions, adding debug instructions between the others.

#include "Writer/DebugSplicer.h"
#include "DebugInfo/Encoder.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv::writer {

using debug::Field;

namespace {

/// Takes the functions' code out of the module, and puts it back piece by
/// piece, so that instructions can be emitted between the pieces.
class CodeCopier {
public:
  explicit CodeCopier(ModuleBuilder &Out)
      : Words(Out.words(Section::Definitions)), Code(std::exchange(Words, {})) {
    Words.reserve(Code.size() * 4);
  }

  /// \p End is an offset into the code as it was.
  void copyUpTo(size_t End) {
    assert(Copied <= End && End <= Code.size() && "the starts are in order");
    if (Copied != End)
      Words.append(Code.begin() + Copied, Code.begin() + End);
    Copied = End;
  }
  void copyRest() { copyUpTo(Code.size()); }

private:
  WordBuffer &Words;
  const WordBuffer Code;
  size_t Copied = 0;
};

class Splicer : Context, CodeCopier {
public:
  Splicer(const Context &C, debug::Encoder &Nodes,
          function_ref<Id(const Constant *)> IdOf)
      : Context(C), CodeCopier(Out), Nodes(Nodes), IdOf(IdOf),
        IsNonSemantic(debug::isNonSemantic(Nodes.set())) {}

  void run(ArrayRef<InstructionStart> Starts, ArrayRef<DebugValue> Named);

private:
  void emit(const debug::Record &R) {
    copyUpTo(Next);
    Nodes.emit(Section::Definitions, R);
  }
  void emit(Op Code, ArrayRef<Word> Ops) {
    copyUpTo(Next);
    Out.emit(Section::Definitions, Code, Ops);
  }
  void enter(const BasicBlock &To);
  void moveTo(const DILocation *To);
  void writeRecord(DebugValue Named);

  debug::Encoder &Nodes;
  function_ref<Id(const Constant *)> IdOf;
  const bool IsNonSemantic;
  /// Where in the code the next debug instruction goes.
  size_t Next = 0;
  /// The block that is being copied, and the location that is in force.
  const BasicBlock *Block = nullptr;
  const DILocation *At = nullptr;
  /// Its operands, and in the OpenCL sets the OpString of its file.
  const DILocalScope *Scope = nullptr;
  const DILocation *InlinedAt = nullptr;
  Id Path = 0;
};

} // namespace

void Splicer::enter(const BasicBlock &To) {
  const BasicBlock *Last = std::exchange(Block, &To);
  if (Last == &To)
    return;
  // A scope and a line end with their block.
  At = nullptr;
  // The non-semantic sets tie a function to its description from inside it.
  const Function *F = To.getParent();
  if (IsNonSemantic && (!Last || Last->getParent() != F))
    if (Id Described = Nodes.writeNode(F->getSubprogram()))
      emit({DebugOp::DebugFunctionDefinition,
            {{Field::Target, Described}, {Field::Function, IdOf(F)}}});
}

/// Writes whichever of the scope and the line differ from those in force.
void Splicer::moveTo(const DILocation *To) {
  const DILocation *From = std::exchange(At, To);
  if (From == To)
    return;
  if (!To) {
    emit(DebugOp::DebugNoScope);
    return IsNonSemantic ? emit(DebugOp::DebugNoLine) : emit(Op::NoLine, {});
  }
  const DILocalScope *In = To->getScope();
  const DILocation *Outer = To->getInlinedAt();
  bool SameScope = std::exchange(Scope, In) == In && From;
  if (std::exchange(InlinedAt, Outer) != Outer || !SameScope)
    emit({DebugOp::DebugScope,
          {{Field::Parent, Nodes.writeNode(In)},
           {Field::Inlined, Nodes.writeNode(Outer)}}});
  Word Line = To->getLine(), Column = To->getColumn();
  if (SameScope && From->getLine() == Line && From->getColumn() == Column)
    return;
  if (!IsNonSemantic) {
    if (!SameScope)
      Path = Nodes.writePathOf(*In);
    return emit(Op::Line, {Path, Line, Column});
  }
  // Line zero is LLVM's way to say that there is none.
  if (!Line)
    return emit(DebugOp::DebugNoLine);
  emit({DebugOp::DebugLine,
        {{Field::Source, Nodes.writeSourceOf(*In)},
         {Field::Line, Line},
         {Field::LineEnd, Line},
         {Field::Column, Column},
         {Field::ColumnEnd, Column + 1}}});
}

void Splicer::writeRecord(DebugValue Named) {
  const DbgVariableRecord &R = *Named.Record;
  Id Variable = Nodes.writeNode(R.getVariable());
  const DILocation *Location = R.getDebugLoc();
  if (!Variable || !Location)
    return;
  LLVMContext &Ctx = M.getContext();
  const DIExpression *E = R.getExpression();
  bool IsDeclare = R.getType() == DbgVariableRecord::LocationType::Declare;
  // DebugDeclare takes only a variable or a parameter. At any other address,
  // the variable has the value that is there.
  if (Named.IsComputedAddress && Named.Value) {
    IsDeclare = false;
    if (!E->isImplicit())
      E = DIExpression::append(E, dwarf::DW_OP_deref);
  }
  // A global that the function does not use would join its interface.
  if (Named.Pending && !isa<GlobalValue>(Named.Pending) &&
      !(IsDeclare && isa<ConstantData>(Named.Pending)))
    Named.Value = IdOf(Named.Pending);
  // Only one set has expressions of several values.
  size_t Repeats =
      R.hasArgList() && Named.Value ? R.getNumVariableLocationOps() - 1 : 0;
  if (Repeats && Nodes.set() != debug::Shader200)
    Named.Value = 0;
  else if (R.hasArgList() && !Nodes.hasExtraOperations())
    E = DIExpression::convertToNonVariadicExpression(E).value_or(E);

  Id Expression = 0;
  if (Named.Value || (IsDeclare && !R.hasArgList()))
    Expression = Nodes.writeExpression(E);
  // A value that cannot be said becomes unknown, so that the last one ends.
  if (!Expression) {
    Expression = Nodes.writeExpression(debug::onlyFragment(Ctx, E));
    if (!Expression)
      Expression = Nodes.writeExpression(debug::onlyFragment(Ctx, nullptr));
    Repeats = 0;
    if (IsDeclare)
      Named.Value = 0;
    else if (Named.Type)
      Named.Value = Out.intern(Op::Undef, Named.Type, {});
    else
      Named.Value = IdOf(UndefValue::get(Type::getInt32Ty(Ctx)));
  }
  moveTo(Location);
  emit({IsDeclare ? DebugOp::DebugDeclare : DebugOp::DebugValue,
        {{Field::Variable, Variable},
         {Field::Value, Named.Value},
         {Field::Expression, Expression}},
        Operands(Repeats, Named.Value)});
}

void Splicer::run(ArrayRef<InstructionStart> Starts,
                  ArrayRef<DebugValue> Named) {
  const DebugValue *NextNamed = Named.begin();
  for (auto [Index, Start] : enumerate(Starts)) {
    const Instruction &I = *Start.Of;
    Next = Start.At;
    // Nothing non-semantic may come before a variable or a phi.
    bool HasRoom = !IsNonSemantic || !(Start.IsVariable || isa<PHINode>(I));
    if (HasRoom)
      enter(Start.IsVariable ? I.getFunction()->front() : *I.getParent());
    for (; NextNamed != Named.end() && NextNamed->Before == Index; ++NextNamed)
      if (HasRoom)
        writeRecord(*NextNamed);
    // An instruction that became no words needs no line.
    bool HasWords =
        Index + 1 == Starts.size() || Starts[Index + 1].At != Start.At;
    if (HasRoom && HasWords)
      moveTo(I.getDebugLoc());
  }
  assert(NextNamed == Named.end() && "each record is before an instruction");
  copyRest();
}

void spliceDebugInstructions(const Context &C, debug::Encoder &Nodes,
                             function_ref<Id(const Constant *)> IdOf,
                             ArrayRef<InstructionStart> Starts,
                             ArrayRef<DebugValue> Named) {
  Splicer(C, Nodes, IdOf).run(Starts, Named);
}

void spliceLines(ModuleBuilder &Out, ArrayRef<InstructionStart> Starts) {
  CodeCopier Code(Out);
  DenseMap<const DIFile *, Id> Paths;
  const Instruction *Last = nullptr;
  for (const InstructionStart &Start : Starts) {
    if (Start.IsVariable)
      continue;
    // A line ends with its block.
    const DILocation *From = Last && Last->getParent() == Start.Of->getParent()
                                 ? Last->getDebugLoc().get()
                                 : nullptr;
    const DILocation *To = Start.Of->getDebugLoc();
    Last = Start.Of;
    if (From == To)
      continue;
    Code.copyUpTo(Start.At);
    if (!To) {
      Out.emit(Section::Definitions, Op::NoLine, {});
      continue;
    }
    Id &Path = Paths[debug::fileOf(*To)];
    if (!Path)
      Path = Out.string(
          debug::takeFirstPiece(debug::joinPath(debug::fileOf(*To))));
    Out.emit(Section::Definitions, Op::Line,
             {Path, To->getLine(), To->getColumn()});
  }
  Code.copyRest();
}

} // namespace spirv::writer
