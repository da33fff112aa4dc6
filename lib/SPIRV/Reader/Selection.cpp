// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Selects some kernels of a module by mark and sweep. It marks each id that
// they reach, and then copies the module with every other instruction replaced
// by OpNop. It never looks into a function that is not reached.

#include "Reader/Selection.h"
#include "DebugInfo/Layout.h"
#include "Module/Kernels.h"

#include "llvm/ADT/StringMap.h"

namespace spirv {
namespace {

using F = debug::Field;

bool isExtended(Inst I) {
  return I.op() == Op::ExtInst || I.op() == Op::ExtInstWithForwardRefsKHR;
}

class Selector {
public:
  explicit Selector(const ParsedModule &In)
      : In(In), End(In.words().end()), Live(In.idLimit()),
        LastAttachment(In.idLimit()) {}

  Expected<ParsedModule> run(ArrayRef<std::string> Names) {
    for (const std::string &Name : Names)
      Wanted[Name] = false;
    survey();
    for (const std::string &Name : Names)
      if (!Wanted[Name])
        return makeError(ErrorKind::InvalidModule,
                         "the module has no entry point '" + Name + "'",
                         "--list-kernels gives those that it has");
    while (!Work.empty())
      visit(Work.pop_back_val());
    sort(Functions);
    return ParsedModule::create(copy());
  }

private:
  bool isLive(Id I) const { return I < Live.size() && Live[I]; }
  bool isWanted(Inst EntryPoint) const {
    return Wanted.count(EntryPoint.string(2)) || Wanted.count(EveryKernel);
  }
  void mark(Id I) {
    if (!isLive(I) && In.definition(I)) {
      Live[I] = true;
      Work.push_back(I);
    }
  }

  /// Keeps \p I alive whenever \p Owner is. This is for an instruction that
  /// refers to its owner and not the other way round, such as a decoration or
  /// debug information.
  void attach(Id Owner, Inst I) {
    if (!In.definition(Owner))
      return;
    Attachments.push_back({I, LastAttachment[Owner]});
    LastAttachment[Owner] = Attachments.size();
  }

  std::optional<debug::Set> debugSetOf(Inst I) const {
    Inst Import = isExtended(I) ? In.definition(I[2]) : Inst();
    return Import ? debug::findSet(Import.string(1)) : std::nullopt;
  }

  /// One past the last word of the function that \p Function starts.
  const Word *endOfFunction(Inst Function) const {
    for (Inst I : instructionsIn({Function.end(), End})) {
      if (I.op() == Op::FunctionEnd)
        return I.end();
      if (I.op() == Op::Function)
        return I.data();
    }
    return End;
  }

  bool continues(Inst I) const {
    return hasTrait(I.op(), Trait::Continuation) ||
           (debugSetOf(I) && DebugOp(I[3]) == DebugOp::DebugSourceContinued);
  }

  /// Scans the module once, to mark the roots and to attach() instructions to
  /// their owners.
  void survey() {
    Id Previous = 0;
    for (const Word *At = In.words().begin() + HeaderSize; At != End;) {
      Inst I(At);
      At = I.end();
      switch (I.op()) {
      case Op::Name:
        break;
      case Op::Function:
        At = HasNonSemantic ? endOfFunction(I) : End;
        break;
      case Op::EntryPoint:
        for (StringRef Name : {I.string(2), StringRef(EveryKernel)})
          if (auto It = Wanted.find(Name); It != Wanted.end()) {
            It->second = true;
            Chosen.push_back(I[1]);
            mark(I[1]);
          }
        attach(I[1], I);
        break;
      case Op::ExecutionMode:
        if (ExecutionMode(I[1]) == ExecutionMode::Initializer ||
            ExecutionMode(I[1]) == ExecutionMode::Finalizer)
          mark(I[0]);
        break;
      case Op::Decorate:
        if (Decoration(I[1]) == Decoration::LinkageAttributes &&
            is_contained({"llvm.global_ctors", "llvm.global_dtors"},
                         I.string(2)))
          mark(I[0]);
        // Some decorations that name an id are written without OpDecorateId.
        if (const Entry *E = findEntry(Kind::Decoration, I[1]);
            E && any_of(E->operands(), [](OperandSpec Spec) {
              return categoryOf(Spec.K) == Category::Id;
            }))
          attach(I[0], I);
        break;
      case Op::DecorateId:
      case Op::ExecutionModeId:
        attach(I[0], I);
        break;
      case Op::ExtInstImport:
        HasNonSemantic |= findInstructionSet(I.string(1)) != Kind::OpenCLStd;
        [[fallthrough]];
      case Op::String:
        Live[I[0]] = true;
        break;
      case Op::DecorationGroup:
        mark(I[0]);
        break;
      default:
        if (continues(I))
          attach(Previous, I);
        else
          Previous = I.result();
        if (isExtended(I))
          surveyExtended(I);
      }
    }
    sort(Chosen);
  }

  void surveyExtended(Inst I) {
    std::optional<debug::Set> Set = debugSetOf(I);
    if (!Set) {
      if (Inst Import = In.definition(I[2]);
          Import && Import.string(1) == AuxDataSet)
        attach(I[4], I);
      return;
    }
    auto Field = [&](F Which) { return debug::unpack(I, *Set, In)[Which]; };
    switch (DebugOp(I[3])) {
    case DebugOp::DebugCompilationUnit:
    case DebugOp::DebugBuildIdentifier:
    case DebugOp::DebugStoragePath:
    case DebugOp::DebugMacroDef:
    case DebugOp::DebugMacroUndef:
      return mark(I[1]);
    case DebugOp::DebugFunction:
    case DebugOp::DebugFunctionDefinition:
      return attach(Field(F::Function), I);
    case DebugOp::DebugEntryPoint:
    case DebugOp::DebugTypeTemplate:
      return attach(Field(F::Target), I);
    case DebugOp::DebugGlobalVariable:
      if (Id Variable = Field(F::Variable); isGlobal(Variable))
        return attach(Variable, I);
      [[fallthrough]];
    case DebugOp::DebugLocalVariable:
    case DebugOp::DebugImportedEntity:
      return attach(Field(F::Parent), I);
    default:
      return;
    }
  }

  bool isGlobal(Id I) const {
    Op Code = In.definition(I).op();
    return Code == Op::Function || Code == Op::Variable ||
           Code == Op::UntypedVariableKHR;
  }

  void visit(Id Reached) {
    assert(isLive(Reached) && "only a marked id is queued");
    Inst I = In.definition(Reached);
    markOperands(I);
    if (I.op() == Op::Function) {
      Functions.push_back(I.data());
      for (Inst Inner : instructionsIn({I.end(), endOfFunction(I)}))
        markWhole(Inner);
    }
    for (size_t At = LastAttachment[Reached]; At;
         At = Attachments[At - 1].second)
      markWhole(Attachments[At - 1].first);
  }

  void markWhole(Inst I) {
    mark(I.result());
    if (!I.result())
      markOperands(I);
  }

  void markIds(const Entry *E, ArrayRef<Word> Operands) {
    if (E)
      walkOperands(E->operands(), Operands, [&](Kind K, ArrayRef<Word> W) {
        if (categoryOf(K) == Category::Id)
          mark(W[0]);
      });
  }

  void markOperands(Inst I) {
    const Entry &E = *findEntry(I.op());
    if (E.is(Entry::HasType))
      mark(I[0]);
    if (I.op() == Op::SpecConstantOp)
      return markIds(findEntry(Kind::Op, I[2]), I.from(3));
    // Its literals have no fixed width, and its ids are the function's own.
    if (I.op() == Op::Switch)
      return mark(I[0]);
    if (std::optional<debug::Set> Set = debugSetOf(I))
      return markDebugOperands(I, *Set);
    if (Inst Import = isExtended(I) ? In.definition(I[2]) : Inst();
        Import && findInstructionSet(Import.string(1)) == Kind::OpenCLStd)
      return markIds(findEntry(Kind::OpenCLStd, I[3]), I.from(4));
    markIds(&E, I.from(E.is(Entry::HasType) + E.is(Entry::HasResult)));
  }

  /// Marks the operands of a debug instruction, except functions and variables:
  /// being described does not keep one alive.
  void markDebugOperands(Inst I, debug::Set Set) {
    auto MarkWeakly = [&](ArrayRef<Id> Ids) {
      for (Id Operand : Ids)
        if (!isGlobal(Operand))
          mark(Operand);
    };
    if (debug::isNonSemantic(Set))
      return MarkWeakly(I.from(4));
    debug::Record R = debug::unpack(I, Set, In);
    MarkWeakly(R.ids());
    if (R.Code != DebugOp::DebugOperation)
      MarkWeakly(R.Rest);
  }

  /// \p KeptPrevious is for an instruction that continues another.
  bool keeps(Inst I, bool KeptPrevious) const {
    switch (I.op()) {
    case Op::EntryPoint:
      // A kernel that another calls or enqueues stays a kernel.
      return isLive(I[1]) ? isWanted(I) || !binary_search(Chosen, I[1])
                          : !In.definition(I[1]) && isWanted(I);
    case Op::Name:
    case Op::MemberName:
    case Op::Decorate:
    case Op::DecorateId:
    case Op::DecorateString:
    case Op::MemberDecorate:
    case Op::MemberDecorateString:
    case Op::ExecutionMode:
    case Op::ExecutionModeId:
    case Op::TypeForwardPointer:
      return isLive(I[0]);
    default:
      if (Id Result = I.result())
        return Live[Result];
      return !continues(I) || KeptPrevious;
    }
  }

  /// Copies the live instructions to their old offsets, and covers each gap
  /// with a long OpNop. Nothing reads the operands of an OpNop, so they are
  /// left uninitialized.
  WordBuffer copy() const {
    const Word *Start = In.words().begin(), *Filled = Start + HeaderSize;
    WordBuffer Out;
    Out.resize_for_overwrite(In.words().size());
    std::copy(Start, Filled, Out.begin());
    auto Keep = [&](const Word *From, const Word *To) {
      assert(Filled <= From && From < To && "instructions are kept in order");
      for (size_t Size; Filled != From; Filled += Size) {
        Size = std::min<size_t>(From - Filled, MaxInstructionWords);
        Out[Filled - Start] = firstWord(Op::Nop, Size);
      }
      std::copy(From, To, &Out[From - Start]);
      Filled = To;
    };
    for (const Word *At = Filled; At != End;) {
      Inst I(At);
      if (I.op() == Op::Function && !HasNonSemantic) {
        for (const Word *Function : Functions)
          Keep(Function, endOfFunction(Inst(Function)));
        break;
      }
      At = I.op() == Op::Function ? endOfFunction(I) : I.end();
      if (keeps(I, Filled == I.data()))
        Keep(I.data(), At);
    }
    Out.truncate(Filled - Start);
    return Out;
  }

  const ParsedModule &In;
  const Word *End;
  /// The names that were asked for, and whether each has been found.
  StringMap<bool> Wanted;
  /// The functions of those entry points, sorted.
  SmallVector<Id> Chosen;
  std::vector<bool> Live;
  SmallVector<Id> Work;
  /// Where each live function starts.
  SmallVector<const Word *> Functions;
  /// Whether the module imports a set other than OpenCL.std. Only the
  /// instructions of such a set may stand between or after the functions.
  bool HasNonSemantic = false;
  /// A linked list for each owner. Each entry has the position of the previous
  /// one, counted from 1 so that 0 ends the list.
  SmallVector<std::pair<Inst, Word>, 0> Attachments;
  /// By id, the position of its newest attachment.
  std::vector<Word> LastAttachment;
};

} // namespace

Expected<ParsedModule> selectEntryPoints(const ParsedModule &In,
                                         ArrayRef<std::string> Names) {
  return Selector(In).run(Names);
}

} // namespace spirv
