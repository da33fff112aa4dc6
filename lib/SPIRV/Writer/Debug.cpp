// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lines, scopes and the values of variables, spliced into the finished code.

#include "DebugInfo/Encoder.h"
#include "Mapping/Types.h"
#include "Writer/Writer.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv {

using debug::Field;

void DebugEmitter::beginModule() {
  const NamedMDNode *Units = W.M.getNamedMetadata(debug::UnitList);
  Enabled = Units && Units->getNumOperands() &&
            all_of(Units->operands(), IsaPred<DICompileUnit>);
}

void DebugEmitter::mark(const Instruction &I) {
  Body.push_back({&I, Word(W.Out.words(Section::Definitions).size()), false});
  if (isa<AllocaInst>(I))
    Variables.push_back({&I, Word(W.Out.words(Section::Scratch).size()), true});
}

/// The one value that \p R names, however often, or null.
static const Value *onlyOperand(const DbgVariableRecord &R) {
  SmallVector<Value *, 2> Values(R.location_ops());
  return !Values.empty() && all_equal(Values) ? Values[0] : nullptr;
}

void DebugEmitter::endFunction(const Function &F) {
  if (!Enabled)
    return;
  // LLVM lets a record name a value that does not dominate it.
  std::optional<DominatorTree> Dominators;
  auto IsAvailable = [&](const Value *V, const Instruction &At) {
    const auto *I = dyn_cast<Instruction>(V);
    if (!I)
      return true;
    if (I->getParent() == At.getParent())
      return I->comesBefore(&At);
    if (!I->getParent()->isEntryBlock() && !Dominators)
      Dominators.emplace(const_cast<Function &>(F));
    return !Dominators || Dominators->dominates(I->getParent(), At.getParent());
  };

  Word Start = Body.front().At;
  Word Shift = W.Out.words(Section::Scratch).size();
  for (Mark M : Variables)
    Marks.push_back({M.I, Start + M.At, true});
  for (Mark M : Body) {
    Marks.push_back({M.I, M.At + Shift, false});
    for (const DbgVariableRecord &R : filterDbgVars(M.I->getDbgRecordRange())) {
      Operand &Next = Named.emplace_back();
      Next.Variable = R.getVariable();
      if (!R.getNumVariableLocationOps())
        continue;
      const Value *V = R.getVariableLocationOp(0);
      Typed Known = W.Locals.lookup(V);
      Next.Type = Known.Type;
      if (!V || !onlyOperand(R))
        continue;
      if (!Known.Value)
        Next.Pending = dyn_cast<Constant>(V);
      else if (IsAvailable(V, *M.I))
        Next.Value = Known.Value;
    }
  }
  Body.clear();
  Variables.clear();
}

/// Whether \p Ty asks nothing more of a device than the code does, except for
/// the usual widths of integer.
bool DebugEmitter::isHarmless(Type *Ty) const {
  if (W.Types.count(Ty))
    return true;
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty)) {
    if (Vector->getNumElements() < 2 || Vector->getNumElements() > 4)
      return false;
    Ty = Vector->getElementType();
    if (Ty->isPointerTy())
      return false;
  }
  if (Ty->isPointerTy())
    return Ty->getPointerAddressSpace() <= LocalSpace;
  return Ty->isFloatTy() || W.Types.count(Ty) || Ty->isIntegerTy(1) ||
         (Ty->isIntegerTy() && isStandardWidth(Ty->getIntegerBitWidth()));
}

Id DebugEmitter::constantId(const Constant *C) {
  if (const auto *G = dyn_cast<GlobalValue>(C)) {
    auto It = W.Globals.find(G);
    return It == W.Globals.end() ? 0 : It->second.As.Value;
  }
  if (Id Known = W.Constants.lookup(C).Value)
    return Known;
  bool IsPlain =
      isa<ConstantData>(C) ||
      (isa<ConstantVector>(C) && all_of(C->operands(), IsaPred<ConstantData>));
  return IsPlain && isHarmless(C->getType()) ? W.constant(C).Value : 0;
}

/// Copies the definitions, adding debug instructions at the marks.
class DebugEmitter::Splicer {
public:
  Splicer(DebugEmitter &Owner, debug::Encoder &Nodes)
      : Owner(Owner), Out(Owner.W.Out), Nodes(Nodes),
        IsNonSemantic(debug::isNonSemantic(Nodes.TheSet)),
        Code(std::exchange(Out.words(Section::Definitions), {})) {
    Out.words(Section::Definitions).reserve(Code.size() * 3);
  }

  void run() {
    const BasicBlock *Block = nullptr;
    const Function *Defined = nullptr;
    const Operand *NextNamed = Owner.Named.data();
    for (const Mark &M : Owner.Marks) {
      copyUpTo(M.At);
      // Nothing non-semantic may come before a variable or a phi.
      if (IsNonSemantic && (M.IsVariable || isa<PHINode>(M.I))) {
        if (!M.IsVariable)
          NextNamed += range_size(filterDbgVars(M.I->getDbgRecordRange()));
        continue;
      }
      const BasicBlock *In =
          M.IsVariable ? &M.I->getFunction()->front() : M.I->getParent();
      // A scope and a line end with their block.
      if (std::exchange(Block, In) != In) {
        At = nullptr;
        if (IsNonSemantic &&
            std::exchange(Defined, In->getParent()) != In->getParent())
          define(*Defined);
      }
      if (!M.IsVariable)
        for (const DbgVariableRecord &R :
             filterDbgVars(M.I->getDbgRecordRange()))
          record(R, *NextNamed++);
      if (&M == &Owner.Marks.back() || (&M)[1].At != M.At)
        moveTo(M.I->getDebugLoc());
    }
    copyUpTo(Code.size());
  }

private:
  void copyUpTo(size_t End) {
    Out.words(Section::Definitions)
        .append(Code.begin() + std::exchange(Copied, End), Code.begin() + End);
  }
  void emit(const debug::Record &R) { Nodes.emit(Section::Definitions, R); }

  void define(const Function &F) {
    if (Id Described = Nodes.node(F.getSubprogram()))
      emit({DebugOp::DebugFunctionDefinition,
            {{Field::Target, Described},
             {Field::Function, Owner.constantId(&F)}}});
  }

  void moveTo(const DILocation *To) {
    const DILocation *From = std::exchange(At, To);
    if (From == To)
      return;
    if (!To) {
      emit(DebugOp::DebugNoScope);
      return IsNonSemantic ? emit(DebugOp::DebugNoLine)
                           : Out.emit(Section::Definitions, Op::NoLine, {});
    }
    bool SameScope = From && From->getScope() == To->getScope();
    if (!SameScope || From->getInlinedAt() != To->getInlinedAt())
      emit({DebugOp::DebugScope,
            {{Field::Parent, Nodes.node(To->getScope())},
             {Field::Inlined, Nodes.node(To->getInlinedAt())}}});
    Word Line = To->getLine(), Column = To->getColumn();
    if (SameScope && From->getLine() == Line && From->getColumn() == Column)
      return;
    if (!IsNonSemantic)
      return Out.emit(Section::Definitions, Op::Line,
                      {Nodes.path(To->getFile()), Line, Column});
    // Line zero is LLVM's way to say that there is none.
    if (!Line)
      return emit(DebugOp::DebugNoLine);
    emit({DebugOp::DebugLine,
          {{Field::Source, Nodes.source(To->getFile())},
           {Field::Line, Line},
           {Field::LineEnd, Line},
           {Field::Column, Column},
           {Field::ColumnEnd, Column + 1}}});
  }

  void record(const DbgVariableRecord &R, Operand Named) {
    Id Variable = Nodes.node(R.getVariable());
    if (!Variable || !R.getDebugLoc())
      return;
    LLVMContext &Ctx = Owner.W.M.getContext();
    const DIExpression *E = R.getExpression();
    bool IsDeclare = R.getType() == DbgVariableRecord::LocationType::Declare;
    // A global that the function does not use would join its interface.
    if (Named.Pending && !isa<GlobalValue>(Named.Pending) &&
        !(IsDeclare && isa<ConstantData>(Named.Pending)))
      Named.Value = Owner.constantId(Named.Pending);
    size_t Repeats =
        R.hasArgList() && Named.Value ? R.getNumVariableLocationOps() - 1 : 0;
    if (Repeats && Nodes.TheSet != debug::Shader200)
      Named.Value = 0;
    else if (R.hasArgList() && !Nodes.ExtraOperations)
      E = DIExpression::convertToNonVariadicExpression(E).value_or(E);

    Id Expression = 0;
    if (Named.Value || (IsDeclare && !R.hasArgList()))
      Expression = Nodes.expression(E);
    if (!Expression) {
      Expression = Nodes.expression(debug::onlyFragment(Ctx, E));
      if (!Expression)
        Expression = Nodes.expression(debug::onlyFragment(Ctx, nullptr));
      Repeats = 0;
      Named.Value =
          IsDeclare ? 0
          : Named.Type
              ? Out.intern(Op::Undef, Named.Type, {})
              : Owner.constantId(UndefValue::get(Type::getInt32Ty(Ctx)));
    }
    moveTo(R.getDebugLoc());
    emit({IsDeclare ? DebugOp::DebugDeclare : DebugOp::DebugValue,
          {{Field::Variable, Variable},
           {Field::Value, Named.Value},
           {Field::Expression, Expression}},
          Operands(Repeats, Named.Value)});
  }

  DebugEmitter &Owner;
  ModuleBuilder &Out;
  debug::Encoder &Nodes;
  const bool IsNonSemantic;
  const WordBuffer Code;
  size_t Copied = 0;
  /// The location that is in force.
  const DILocation *At = nullptr;
};

void DebugEmitter::endModule() {
  if (!Enabled)
    return;
  Options Opts = W.Opts;
  if (debug::isNonSemantic(Opts.getDebugInfoEIS()) &&
      !W.Features.prefer(Extension::SPV_KHR_non_semantic_info) &&
      !W.Features.prefer(Version::SPIRV_1_6))
    Opts.setDebugInfoEIS(debug::Set::OpenCL_DebugInfo_100);
  auto IdOf = [&](const Constant *C) { return constantId(C); };
  debug::Encoder Nodes(W.M, W.Out, Opts, IdOf);
  Nodes.writeUnits();
  for (const Operand &Next : Named)
    Nodes.node(Next.Variable);
  Splicer(*this, Nodes).run();
  if (debug::isNonSemantic(Nodes.TheSet))
    Nodes.writeEntryPoints();
}

} // namespace spirv
