// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Appends instructions to the sections of a module, and joins the sections.

#include "Module/ModuleBuilder.h"

namespace spirv {

/// Tool 6, version 14. Readers key the handling of some constructs on it, so it
/// is the number of the translator that this one stands in for.
constexpr Word Generator = 6 << 16 | 14;

ModuleBuilder::ModuleBuilder(const Options &Opts, Diagnostics &Diags)
    : Opts(Opts), Diags(Diags), TheGate(Opts, Diags), Interned(256),
      DecorationLinks(1) {}

template <typename T> static T &slot(std::vector<T> &Table, Id I) {
  if (I >= Table.size())
    Table.resize(size_t(I) * 2 + 64);
  return Table[I];
}

/// Plain loads and stores are most of a module, and need nothing.
static bool isPlainAccess(Op Code, ArrayRef<Word> Ops) {
  size_t MaskAt = Code == Op::Load ? 1 : 2;
  return (Code == Op::Load || Code == Op::Store) &&
         (Ops.size() <= MaskAt || Ops[MaskAt] < MemoryAccess::Nontemporal * 2);
}

void ModuleBuilder::emit(WordBuffer &Out, Op Code, Id Type, Id Result,
                         ArrayRef<Word> Ops) {
  const Entry &E = *findEntry(Code);
  TheGate.require(E);
  if (E.is(Entry::HasEnums) && !isPlainAccess(Code, Ops))
    requireEnumerants(E, Ops);
  size_t Before = 1 + E.resultWords();
  // Float16Buffer allows only pointers to halves.
  if (LLVM_UNLIKELY(Type == HalfType))
    TheGate.require(Capability::Float16);
  if (LLVM_UNLIKELY(Ops.size() > limits::Arguments)) {
    checkLongInstruction(E, Ops);
    Ops = Ops.take_front(MaxInstructionWords - Before);
  }
  size_t Size = Before + Ops.size();
  Out.resize_for_overwrite(Out.size() + Size);
  Word *At = Out.end() - Size;
  *At++ = firstWord(Code, Size);
  if (E.is(Entry::HasType))
    *At++ = Type;
  if (E.is(Entry::HasResult))
    *At++ = Result;
  // Few enough that a call to memcpy, or a vector loop, would cost more.
  switch (Ops.size()) {
  case 3:
    At[2] = Ops[2];
    [[fallthrough]];
  case 2:
    At[1] = Ops[1];
    [[fallthrough]];
  case 1:
    At[0] = Ops[0];
    break;
  default:
    llvm::copy(Ops, At);
  }
}

void ModuleBuilder::requireEnumerants(const Entry &E, ArrayRef<Word> Ops) {
  // These are common, and their one enumerant seldom brings another.
  Op Code = Op(E.Value);
  ArrayRef<OperandSpec> Specs = E.operands();
  if (size_t At = Code == Op::Decorate; At || Code == Op::Variable)
    if (const Entry *Only = findEntry(Specs[At].K, Ops[At]);
        Only && !Only->is(Entry::HasEnums))
      return TheGate.require(*Only);
  walkOperands(Specs, Ops, [&](Kind K, ArrayRef<Word> Words) {
    bool Known = forEachEnumerant(K, Words[0], [&](const Entry &Operand) {
      TheGate.require(Operand);
      return true;
    });
    if (!Known)
      Diags.error(ErrorKind::InvalidModule, Twine(Words[0]) + " is no " +
                                                nameOf(K) + ", in Op" +
                                                E.name());
  });
}

/// The grammar does not say which widths need which capability.
void ModuleBuilder::requireForType(Op Code, ArrayRef<Word> Ops) {
  struct SizedType {
    Op Code;
    Word Size;
    Capability Needs;
  };
  constexpr SizedType SizedTypes[] = {
      {Op::TypeInt, 8, Capability::Int8},
      {Op::TypeInt, 16, Capability::Int16},
      {Op::TypeInt, 64, Capability::Int64},
      {Op::TypeFloat, 16, Capability::Float16Buffer},
      {Op::TypeFloat, 64, Capability::Float64},
      {Op::TypeVector, 8, Capability::Vector16},
      {Op::TypeVector, 16, Capability::Vector16},
  };
  bool HasEncoding = Code == Op::TypeFloat && Ops.size() > 1;
  for (const SizedType &T : SizedTypes)
    if (T.Code == Code && T.Size == Ops[Code == Op::TypeVector] && !HasEncoding)
      TheGate.require(T.Needs);

  // A type that holds halves, or a function that passes one, is a use of them.
  bool HoldsValues = Code == Op::TypeStruct || Code == Op::TypeFunction;
  if (HoldsValues ? is_contained(Ops, HalfType)
                  : is_contained({Op::TypeVector, Op::TypeArray,
                                  Op::TypeCooperativeMatrixKHR},
                                 Code) &&
                        Ops[0] == HalfType)
    TheGate.require(Capability::Float16);

  if (Code == Op::TypeImage) {
    TheGate.require(Capability::ImageBasic);
    if (Ops.size() > 7 && AccessQualifier(Ops[7]) == AccessQualifier::ReadWrite)
      TheGate.require(Capability::ImageReadWrite);
  }
}

Section ModuleBuilder::sectionFor(Op Code, Id Type, ArrayRef<Word> Ops) const {
  if (Code == Op::TypeInt)
    return Section::IntegerTypes;
  if (Code == Op::Constant)
    return declaration(Type).op() == Op::TypeInt ? Section::IntegerConstants
                                                 : Section::Globals;
  const Entry &E = *findEntry(Code);
  if (E.is(Entry::HasType))
    return declaration(Type).op() == Op::TypeInt && Code != Op::Undef &&
                   Code != Op::PoisonKHR && Code != Op::SpecConstantOp
               ? Section::IntegerConstants
               : Section::Globals;
  Section S = Section::Types;
  walkOperands(E.operands(), Ops, [&](Kind K, ArrayRef<Word> Words) {
    if (categoryOf(K) == Category::Id && Words[0] < Declared.size())
      S = std::max(S, Declared[Words[0]].In);
  });
  return S;
}

Id ModuleBuilder::declareIn(Section S, Op Code, Id Type, ArrayRef<Word> Ops) {
  Id Result = newId();
  if (!Type)
    requireForType(Code, Ops);
  if (Code == Op::TypeFloat && Ops.equals(16))
    HalfType = Result;
  slot(Declared, Result) = end(S);
  emit(S, Code, Type, Result, Ops);
  return Result;
}

Inst ModuleBuilder::declaration(Id I) const {
  return I < Declared.size() && Declared[I].In != Section::Imports
             ? at(Declared[I])
             : Inst();
}

void ModuleBuilder::growInternTable() {
  std::vector<std::pair<Word, Id>> Old(Interned.size() * 4);
  Old.swap(Interned);
  size_t Mask = Interned.size() - 1;
  for (auto Slot : Old) {
    if (!Slot.second)
      continue;
    size_t At = Slot.first & Mask;
    while (Interned[At].second)
      At = (At + 1) & Mask;
    Interned[At] = Slot;
  }
}

Id ModuleBuilder::intern(Op Code, Id Type, ArrayRef<Word> Ops) {
  constexpr uint64_t Golden = 0x9E3779B97F4A7C15;
  uint64_t Mixed = (uint64_t(Type) << 16 | Word(Code)) * Golden;
  for (Word W : Ops)
    Mixed = ((Mixed >> 29) + Mixed + W) * Golden;
  Word Hash = Mixed >> 32;

  size_t Mask = Interned.size() - 1, At = Hash & Mask;
  for (; Interned[At].second; At = (At + 1) & Mask) {
    if (Interned[At].first != Hash)
      continue;
    Inst I = declaration(Interned[At].second);
    if (I.op() == Code && (!Type || I[0] == Type) &&
        I.from(Type ? 2 : 1) == Ops)
      return Interned[At].second;
  }
  Id Result = declare(Code, Type, Ops);
  Interned[At] = {Hash, Result};
  if (++NumInterned * 2 > Interned.size())
    growInternTable();
  return Result;
}

/// How many members fit in the instruction that starts a composite.
static size_t roomInComposite(Id Type) {
  return MaxInstructionWords - (Type ? 3 : 2);
}

Id ModuleBuilder::declareComposite(Op Code, Id Type, ArrayRef<Word> Members) {
  size_t Room = roomInComposite(Type);
  if (Members.size() <= Room ||
      !TheGate.allows(Capability::LongCompositesINTEL))
    return declare(Code, Type, Members);
  Id Result = declare(Code, Type, Members.take_front(Room));
  Op Continued = Code == Op::TypeStruct ? Op::TypeStructContinuedINTEL
                 : Code == Op::ConstantComposite
                     ? Op::ConstantCompositeContinuedINTEL
                     : Op::SpecConstantCompositeContinuedINTEL;
  for (size_t At = Room; At < Members.size(); At += MaxInstructionWords - 1)
    emit(Declared[Result].In, Continued,
         Members.drop_front(At).take_front(MaxInstructionWords - 1));
  return Result;
}

Id ModuleBuilder::internComposite(Op Code, Id Type, ArrayRef<Word> Members) {
  return Members.size() <= roomInComposite(Type)
             ? intern(Code, Type, Members)
             : declareComposite(Code, Type, Members);
}

Id ModuleBuilder::importSet(StringRef Name) {
  for (Inst I : instructionsIn(words(Section::Imports)))
    if (I.string(1) == Name)
      return I[0];
  Id Result = newId();
  emit(Section::Imports, Op::ExtInstImport, 0, Result, encodeString(Name));
  return Result;
}

Id ModuleBuilder::string(StringRef Text) {
  Id &Known = Strings[Text];
  if (!Known)
    emit(Section::Strings, Op::String, 0, Known = newId(), encodeString(Text));
  return Known;
}

void ModuleBuilder::name(Id Target, StringRef Name) {
  if (Name.empty() || Name.size() > limits::StringCharacters)
    return;
  Operands Ops{Target};
  appendString(Ops, Name);
  emit(Section::Names, Op::Name, Ops);
}

/// A decoration or a mode whose operands are ids has an opcode of its own.
static bool takesIds(const Entry *E) {
  return E && any_of(E->operands(), [](OperandSpec S) {
           return categoryOf(S.K) == Category::Id;
         });
}

void ModuleBuilder::decorate(Id Target, Decoration D, ArrayRef<Word> Args) {
  Op Code = takesIds(findEntry(D)) ? Op::DecorateId : Op::Decorate;
  Operands Ops{Target, Word(D)};
  Ops.append(Args.begin(), Args.end());

  // An id may have most of the core's decorations only once.
  constexpr Word FirstOfExtensions = 4096;
  bool Once = Code == Op::Decorate && Word(D) < FirstOfExtensions &&
              D != Decoration::FuncParamAttr;
  Word &First = slot(FirstDecoration, Target);
  size_t Length = 0;
  for (Word L = First; L; L = DecorationLinks[L].Next, ++Length)
    if (Inst I = at(DecorationLinks[L].At);
        I.op() == Code && (Once ? I[1] == Ops[1] : I.from(0) == ArrayRef(Ops)))
      return;
  // The others may repeat, so a long chain need not grow for them.
  constexpr size_t LongChain = 64;
  if (Once || Length < LongChain) {
    DecorationLinks.push_back({end(Section::Decorations), First});
    First = DecorationLinks.size() - 1;
  }
  emit(Section::Decorations, Code, Ops);
}

void ModuleBuilder::hint(Id Target, Decoration D, ArrayRef<Word> Args) {
  if (TheGate.prefer(D))
    decorate(Target, D, Args);
  else if (Opts.getWarningHandler() && DroppedHints.insert(Word(D)).second)
    warnOfHint(Opts, "the hint " + spell(D) + " was dropped",
               "allow it with --spirv-ext or --spirv-max-version");
}

/// Some modes decide one matter in different ways, and a kernel may have only
/// one of them. This gives the same mode for each of such a set.
static ExecutionMode matterOf(ExecutionMode Mode) {
  switch (Mode) {
  case ExecutionMode::DenormFlushToZero:
    return ExecutionMode::DenormPreserve;
  case ExecutionMode::RoundingModeRTZ:
    return ExecutionMode::RoundingModeRTE;
  case ExecutionMode::LocalSizeId:
  case ExecutionMode::LocalSizeHint:
  case ExecutionMode::LocalSizeHintId:
    return ExecutionMode::LocalSize;
  default:
    return Mode;
  }
}

void ModuleBuilder::addMode(Id Entry, ExecutionMode Mode, ArrayRef<Word> Args) {
  Op Code = takesIds(findEntry(Mode)) ? Op::ExecutionModeId : Op::ExecutionMode;
  Operands Ops{Entry, Word(Mode)};
  append_range(Ops, Args);
  bool IsPerFloat = hasTrait(Mode, Trait::PerFloatWidth) ||
                    Mode == ExecutionMode::FPFastMathDefault;
  auto [It, IsNew] = Modes.try_emplace(
      {Entry, Word(matterOf(Mode)), IsPerFloat ? Args.front() : 0},
      end(Section::ExecutionModes));
  if (IsNew)
    return emit(Section::ExecutionModes, Code, Ops);
  // Literals cannot be compared with ids, so there the first one stands.
  Inst First = at(It->second);
  if (First.op() == Code && First.from(0) != ArrayRef(Ops) &&
      !hasTrait(Mode, Trait::HintMode))
    Diags.error(ErrorKind::InvalidLlvmModule,
                "the execution mode " + spell(Mode) +
                    " contradicts an earlier " + spell(ExecutionMode(First[1])),
                "remove one of them");
}

static void appendSortedByTarget(WordBuffer &Out, ArrayRef<Word> Words) {
  std::vector<std::pair<Id, const Word *>> Sorted;
  for (Inst I : instructionsIn(Words))
    Sorted.emplace_back(I[0], I.data());
  llvm::sort(Sorted);
  for (auto [Target, First] : Sorted)
    Out.append(First, First + (*First >> 16));
}

WordBuffer ModuleBuilder::finish() {
  WordBuffer Out{MagicNumber, Word(TheGate.version()), Generator, NextId, 0};
  for (Capability C : TheGate.capabilities())
    Out.append({firstWord(Op::Capability, 2), Word(C)});
  for (Extension Ext : allExtensions()) {
    if (!TheGate.uses(Ext))
      continue;
    StringRef Name = nameOf(Ext);
    Out.push_back(firstWord(Op::Extension, 1 + wordsInString(Name)));
    appendString(Out, Name);
  }
  size_t Total = Out.size();
  for (const WordBuffer &Words : Sections)
    Total += Words.size();
  Out.reserve(Total);
  for (const WordBuffer &Words : Sections) {
    if (&Words == &words(Section::Names))
      appendSortedByTarget(Out, Words);
    else
      Out.append(Words);
  }
  return Out;
}

} // namespace spirv
