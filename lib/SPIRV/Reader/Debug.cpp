// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lines, scopes and the values of variables, as locations and debug records.

#include "DebugInfo/Decoder.h"
#include "Reader/Reader.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace spirv {

using debug::Field;

class DebugRebuilder::Tracker {
public:
  explicit Tracker(Reader &R)
      : R(R), Nodes(R.In, R.M, [&R](Id I) { return R.constant(I); }) {
    Nodes.run();
    OnlyLines = !Nodes.hasUnits();
  }

  void take(Inst I) {
    std::optional<debug::Record> Is = Nodes.record(I);
    DebugOp Code = Is ? Is->Code : DebugOp::DebugInfoNone;
    if (Code == DebugOp::DebugDeclare || Code == DebugOp::DebugValue)
      return note(*Is);
    if (I.op() == Op::Line)
      At = {I[0], I[1], I[2]};
    else if (Code == DebugOp::DebugLine)
      At = {(*Is)[Field::Source], (*Is)[Field::Line], (*Is)[Field::Column]};
    else if (I.op() == Op::NoLine || Code == DebugOp::DebugNoLine)
      At = {};
    else if (Code == DebugOp::DebugScope || Code == DebugOp::DebugNoScope)
      enter((*Is)[Field::Parent], (*Is)[Field::Inlined]);
    else
      return;
    // A location is not worth making if the next instruction replaces it.
    const Word *Next = I.data() + I.size() + 1;
    if (Next == R.In.words().end() || !isLine(Inst(Next)))
      R.IR->SetCurrentDebugLocation(location());
  }

  /// A scope and a line end with their block.
  void beginBlock() { leave(); }

  void endFunction() {
    for (const Pending &P : Records)
      insert(P);
    Records.clear();
    leave();
    if (R.Current->empty())
      R.Current->setSubprogram(nullptr);
  }

  /// The verifier wants a location on each call that could be inlined.
  void endModule() {
    for (Function &Callee : R.M)
      if (Callee.getSubprogram())
        for (User *U : Callee.users())
          if (auto *Call = dyn_cast<CallBase>(U); Call && !Call->getDebugLoc())
            if (DISubprogram *SP = Call->getFunction()->getSubprogram())
              Call->setDebugLoc(DILocation::get(R.Ctx, 0, 0, SP));
  }

private:
  struct Position {
    Id File = 0;
    Word Line = 0, Column = 0;
  };
  /// A debug record, which waits for the instruction after it and for its
  /// value.
  struct Pending {
    BasicBlock *Block;
    /// The instruction before it, if any.
    std::optional<WeakVH> After;
    DILocalVariable *Variable;
    DIExpression *Expression;
    DILocation *Location;
    Id Value;
    ArrayRef<Word> Rest;
    bool IsDeclare;
  };

  bool isLine(Inst I) const {
    return I.op() == Op::Line ||
           (I.op() == Op::ExtInst && DebugOp(I[3]) == DebugOp::DebugLine &&
            Nodes.record(I));
  }

  void leave() {
    At = {};
    enter(0, 0);
    R.IR->SetCurrentDebugLocation({});
  }

  void enter(Id NewScope, Id NewInlinedAt) {
    ScopeFunction = Nodes.functionOf(NewScope);
    Scope = ScopeFunction ? Nodes.node<DILocalScope>(NewScope) : nullptr;
    InlinedAt = Nodes.node<DILocation>(NewInlinedAt);
    DISubprogram *Own = R.Current->getSubprogram();
    if (Own &&
        Own != (InlinedAt ? Nodes.functionOf(NewInlinedAt) : ScopeFunction))
      Scope = nullptr;
  }

  DILocation *location() {
    bool IsBareLine = OnlyLines && At.File;
    DILocalScope *In = IsBareLine ? R.Current->getSubprogram() : Scope;
    if (IsBareLine && !In)
      In = Nodes.inventSubprogram(*R.Current, At.File, At.Line);
    if (!In)
      return nullptr;
    // In LLVM a location has the file of its scope.
    DIFile *File = Nodes.file(At.File), *Its = In->getFile();
    if (File && File != Its &&
        (!Its || File->getRawFilename() != Its->getRawFilename() ||
         File->getRawDirectory() != Its->getRawDirectory()))
      In = DILexicalBlockFile::get(R.Ctx, In, File, 0);
    return DILocation::get(R.Ctx, At.Line, At.Column, In, InlinedAt);
  }

  void note(const debug::Record &Is) {
    auto *Variable = Nodes.node<DILocalVariable>(Is[Field::Variable]);
    if (!Variable || R.Current->empty())
      return;
    DISubprogram *Its = Nodes.functionOf(Is[Field::Variable]);
    DILocation *Location = R.IR->getCurrentDebugLocation();
    if (!Scope || !Location || ScopeFunction != Its) {
      if (Its != R.Current->getSubprogram())
        return;
      Location =
          DILocation::get(R.Ctx, At.Line, At.Column, Variable->getScope());
    }
    BasicBlock *In = R.IR->GetInsertBlock();
    Records.push_back(
        {In, In->empty() ? std::nullopt : std::optional<WeakVH>(&In->back()),
         Variable, Nodes.node<DIExpression>(Is[Field::Expression]), Location,
         Is[Field::Value], Is.Rest, Is.Code == DebugOp::DebugDeclare});
  }

  /// Null unless \p I has a value already: making one could add to the code.
  ValueAsMetadata *valueOf(Id I) const {
    Value *V = I < R.Values.size() ? R.Values[I] : nullptr;
    return V && V->getType()->isSized() ? ValueAsMetadata::get(V) : nullptr;
  }

  /// What the record says the variable is in, or null if that is not known.
  Metadata *operand(const Pending &P) const {
    ValueAsMetadata *First = valueOf(P.Value);
    if (!First || (P.IsDeclare && !First->getType()->isIntOrPtrTy()))
      return nullptr;
    uint64_t NumArguments = 0;
    for (DIExpression::ExprOperand Step : P.Expression->expr_ops())
      if (Step.getOp() == dwarf::DW_OP_LLVM_arg)
        NumArguments = std::max(NumArguments, Step.getArg(0) + 1);
    // Without arguments, more operands are indices into the variable.
    if (!NumArguments)
      return P.Rest.empty() ? First : nullptr;
    SmallVector<ValueAsMetadata *, 2> Arguments{First};
    for (Id More : P.Rest)
      Arguments.push_back(valueOf(More));
    if (P.IsDeclare || Arguments.size() != NumArguments ||
        is_contained(Arguments, nullptr))
      return nullptr;
    return DIArgList::get(R.Ctx, Arguments);
  }

  void insert(const Pending &P) {
    if (P.After && !*P.After)
      return;
    Instruction *Next = P.After ? cast<Instruction>(*P.After)->getNextNode()
                                : &P.Block->front();
    if (!Next)
      return;
    if (isa<PHINode>(Next))
      Next = &*Next->getParent()->getFirstNonPHIIt();

    DIExpression *E = P.Expression;
    if (E && !debug::fits(*E, *P.Variable))
      E = nullptr;
    Metadata *Operand = E ? operand(P) : nullptr;
    if (!Operand) {
      if (!E || !P.IsDeclare || E->hasAllLocationOps(1))
        E = debug::onlyFragment(R.Ctx, E);
      Operand = ValueAsMetadata::get(
          P.IsDeclare ? Constant::getNullValue(R.IR->getPtrTy())
                      : PoisonValue::get(R.IR->getInt32Ty()));
    }
    Next->getParent()->insertDbgRecordBefore(
        new DbgVariableRecord(Operand, P.Variable, E, P.Location,
                              P.IsDeclare
                                  ? DbgVariableRecord::LocationType::Declare
                                  : DbgVariableRecord::LocationType::Value),
        Next->getIterator());
  }

  Reader &R;
  debug::Decoder Nodes;
  /// Whether the module has no debug set, so that OpLine stands alone.
  bool OnlyLines;
  Position At;
  DILocalScope *Scope = nullptr;
  DISubprogram *ScopeFunction = nullptr;
  DILocation *InlinedAt = nullptr;
  std::vector<Pending> Records;
};

DebugRebuilder::DebugRebuilder(Reader &R) : R(R) {}
DebugRebuilder::~DebugRebuilder() = default;

void DebugRebuilder::start() {
  if (!State)
    State = std::make_unique<Tracker>(R);
}

void DebugRebuilder::take(Inst I) {
  if (!R.Current) {
    SawExtended |=
        I.op() == Op::ExtInst || I.op() == Op::ExtInstWithForwardRefsKHR;
    return;
  }
  start();
  State->take(I);
}

void DebugRebuilder::beginFunction() {
  if (SawExtended)
    start();
}

void DebugRebuilder::beginBlock() {
  if (State)
    State->beginBlock();
}

void DebugRebuilder::endFunction() {
  if (State)
    State->endFunction();
}

void DebugRebuilder::endModule() {
  if (SawExtended)
    start();
  if (State)
    State->endModule();
}

} // namespace spirv
