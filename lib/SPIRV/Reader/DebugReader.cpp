// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lines, scopes and the values of variables, as locations and debug records.

#include "Reader/DebugReader.h"
#include "DebugInfo/Decoder.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

using debug::Field;

static bool hasDebugInformation(const ModuleIndex &Index) {
  return Index.uses(Op::Line) || any_of(Index.imports(), [](Inst Import) {
           return debug::findSet(Import.string(1)).has_value();
         });
}

DebugReader::DebugReader(const IdTable &Ids) : Ids(Ids) {
  ReadContext &C = Ids.context();
  if (!hasDebugInformation(C.index()))
    return;
  Nodes = std::make_unique<debug::Decoder>(
      C.input(), C.module(), [&Ids](Id I) { return Ids.findConstant(I); });
  Nodes->readAll();
  OnlyLines = !Nodes->hasUnits();
}

DebugReader::~DebugReader() = default;

void DebugReader::locateCalls() const {
  if (!Nodes)
    return;
  for (Function &Callee : Ids.context().module()) {
    if (!Callee.getSubprogram())
      continue;
    for (User *U : Callee.users())
      if (auto *Call = dyn_cast<CallBase>(U); Call && !Call->getDebugLoc())
        if (DISubprogram *Caller = Call->getFunction()->getSubprogram())
          Call->setDebugLoc(DILocation::get(Call->getContext(), 0, 0, Caller));
  }
}

/// Whether \p I may have changed the line or the scope.
bool FunctionDebugReader::readExtended(Inst I) {
  std::optional<debug::Record> R = Nodes->readRecord(I);
  switch (R ? R->Code : DebugOp::DebugInfoNone) {
  case DebugOp::DebugDeclare:
  case DebugOp::DebugValue:
    noteRecord(*R);
    return false;
  case DebugOp::DebugLine:
    At = {(*R)[Field::Source], (*R)[Field::Line], (*R)[Field::Column]};
    return true;
  case DebugOp::DebugNoLine:
    At = {};
    return true;
  case DebugOp::DebugScope:
  case DebugOp::DebugNoScope:
    enterScope((*R)[Field::Parent], (*R)[Field::Inlined]);
    return true;
  default:
    return false;
  }
}

void FunctionDebugReader::read(Inst I) {
  if (!Nodes)
    return;
  if (I.op() == Op::Line)
    At = {I[0], I[1], I[2]};
  else if (I.op() == Op::NoLine)
    At = {};
  else if (!readExtended(I))
    return;
  // A location is not worth making if the next instruction replaces it. There
  // is a next one, since the function has an end.
  if (!isLine(Inst(I.end())))
    IR.SetCurrentDebugLocation(makeLocation());
}

void FunctionDebugReader::startBlock() {
  if (!Nodes)
    return;
  At = {};
  enterScope(0, 0);
  IR.SetCurrentDebugLocation({});
}

void FunctionDebugReader::finish() {
  for (const PendingRecord &P : Records)
    insertRecord(P);
  // LLVM's verifier refuses a declaration with the DISubprogram of a
  // definition.
  if (F.empty())
    F.setSubprogram(nullptr);
}

bool FunctionDebugReader::isLine(Inst I) const {
  return I.op() == Op::Line ||
         (I.op() == Op::ExtInst && DebugOp(I[3]) == DebugOp::DebugLine &&
          Nodes->readRecord(I));
}

void FunctionDebugReader::enterScope(Id NewScope, Id NewInlinedAt) {
  ScopeFunction = Nodes->functionOf(NewScope);
  Scope = ScopeFunction ? Nodes->findNode<DILocalScope>(NewScope) : nullptr;
  InlinedAt = Nodes->findNode<DILocation>(NewInlinedAt);
  // The verifier refuses a location that belongs to another function.
  DISubprogram *Outermost =
      InlinedAt ? Nodes->functionOf(NewInlinedAt) : ScopeFunction;
  if (F.getSubprogram() && F.getSubprogram() != Outermost)
    Scope = nullptr;
}

static bool isSameFile(const DIFile &A, const DIFile *B) {
  return B && A.getRawFilename() == B->getRawFilename() &&
         A.getRawDirectory() == B->getRawDirectory();
}

DILocation *FunctionDebugReader::makeLocation() {
  assert(Nodes && "a module without debug information has no locations");
  // A DILocation needs a scope, so a module with only OpLine gets a made-up
  // DISubprogram for each function.
  DILocalScope *In = Scope;
  if (OnlyLines && At.File)
    In = F.getSubprogram() ? F.getSubprogram()
                           : Nodes->inventSubprogram(F, At.File, At.Line);
  if (!In)
    return nullptr;
  // In LLVM a location has the file of its scope.
  if (DIFile *File = Nodes->findFile(At.File);
      File && !isSameFile(*File, In->getFile()))
    In = DILexicalBlockFile::get(F.getContext(), In, File, 0);
  return DILocation::get(F.getContext(), At.Line, At.Column, In, InlinedAt);
}

void FunctionDebugReader::noteRecord(const debug::Record &R) {
  assert((R.Code == DebugOp::DebugDeclare || R.Code == DebugOp::DebugValue) &&
         "only these two become debug records");
  auto *Variable = Nodes->findNode<DILocalVariable>(R[Field::Variable]);
  BasicBlock *Block = IR.GetInsertBlock();
  if (!Variable || !Block)
    return;
  // A record's location must be in the function that its variable is in.
  DISubprogram *Owner = Nodes->functionOf(R[Field::Variable]);
  DILocation *Location = IR.getCurrentDebugLocation();
  if (!Scope || !Location || ScopeFunction != Owner) {
    if (Owner != F.getSubprogram())
      return;
    Location = DILocation::get(F.getContext(), At.Line, At.Column,
                               Variable->getScope());
  }
  Records.push_back(
      {Block,
       Block->empty() ? std::nullopt : std::optional<WeakVH>(&Block->back()),
       Variable, Nodes->findNode<DIExpression>(R[Field::Expression]), Location,
       R[Field::Value], R.Rest, R.Code == DebugOp::DebugDeclare});
}

/// Null unless \p I has a value already. Materializing one could emit
/// instructions, and debug information must never change the code.
static ValueAsMetadata *findValue(const IdTable &Ids, Id I) {
  Value *V = Ids.findValue(I);
  return V && V->getType()->isSized() ? ValueAsMetadata::get(V) : nullptr;
}

static uint64_t countArguments(const DIExpression &E) {
  uint64_t Count = 0;
  for (DIExpression::ExprOperand Operation : E.expr_ops())
    if (Operation.getOp() == dwarf::DW_OP_LLVM_arg)
      Count = std::max(Count, Operation.getArg(0) + 1);
  return Count;
}

/// The location operand of the record: one value, or a DIArgList. Null if the
/// record names something that LLVM cannot describe.
Metadata *FunctionDebugReader::findOperand(const PendingRecord &P) const {
  ValueAsMetadata *First = findValue(Ids, P.Value);
  if (!First || (P.IsDeclare && !First->getType()->isIntOrPtrTy()))
    return nullptr;
  // If the expression has no DW_OP_LLVM_arg, further operands are indices into
  // the variable, for which LLVM has no form.
  uint64_t NumArguments = countArguments(*P.Expression);
  if (!NumArguments)
    return P.MoreValues.empty() ? First : nullptr;
  SmallVector<ValueAsMetadata *, 2> Arguments{First};
  for (Id More : P.MoreValues)
    Arguments.push_back(findValue(Ids, More));
  if (P.IsDeclare || Arguments.size() != NumArguments ||
      is_contained(Arguments, nullptr))
    return nullptr;
  return DIArgList::get(F.getContext(), Arguments);
}

void FunctionDebugReader::insertRecord(const PendingRecord &P) {
  assert(P.Block->getParent() == &F && P.Location &&
         "noteRecord() has placed the record");
  if (P.After && !*P.After)
    return;
  Instruction *Next =
      P.After ? cast<Instruction>(*P.After)->getNextNode() : &P.Block->front();
  if (!Next)
    return;
  if (isa<PHINode>(Next))
    Next = &*Next->getParent()->getFirstNonPHIIt();

  DIExpression *E = P.Expression;
  if (E && !debug::fits(*E, *P.Variable))
    E = nullptr;
  Metadata *Operand = E ? findOperand(P) : nullptr;
  // The record stays, to say that the variable's value is not known here.
  if (!Operand) {
    if (!E || !P.IsDeclare || E->hasAllLocationOps(1))
      E = debug::onlyFragment(F.getContext(), E);
    Operand = ValueAsMetadata::get(
        P.IsDeclare
            ? Constant::getNullValue(Ids.context().pointerType(PrivateSpace))
            : PoisonValue::get(IR.getInt32Ty()));
  }
  auto Kind = P.IsDeclare ? DbgVariableRecord::LocationType::Declare
                          : DbgVariableRecord::LocationType::Value;
  Next->getParent()->insertDbgRecordBefore(
      new DbgVariableRecord(Operand, P.Variable, E, P.Location, Kind),
      Next->getIterator());
}

} // namespace spirv
