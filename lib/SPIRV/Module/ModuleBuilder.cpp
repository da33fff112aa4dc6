// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Appends instructions to the sections of a module, and joins the sections.

#include "Module/ModuleBuilder.h"
#include "Module/DeviceFeatures.h"

namespace spirv {

/// Tool 6, version 14. Readers key the handling of some constructs on it, so it
/// is the number of the translator that this one stands in for.
constexpr Word Generator = 6 << 16 | 14;

/// How far ahead of the ids the tables that they index are filled.
constexpr size_t IdsAtOnce = 256;

ModuleBuilder::ModuleBuilder(const Options &Opts, Diagnostics &Diags)
    : Opts(Opts), Diags(Diags), TheGate(Opts, Diags), Interned(256),
      DecorationLinks(1) {}

void ModuleBuilder::reserve(size_t Instructions) {
  // Enough for most modules, with the sections that go in front at the end.
  constexpr size_t WordsPerInstruction = 8;
  words(Section::Definitions).reserve(Instructions * WordsPerInstruction);
  size_t Ids = Instructions + Instructions / 2 + 2 * IdsAtOnce;
  Declared.reserve(Ids);
  FirstDecoration.reserve(Ids);
}

template <typename T> static T &slot(SmallVectorImpl<T> &Table, Id I) {
  if (LLVM_UNLIKELY(I >= Table.size()))
    Table.resize(size_t(I) + IdsAtOnce);
  return Table[I];
}

/// Makes room for \p Size more words.
static void makeRoom(WordBuffer &Out, size_t Size) {
  // Growing from nothing by doubling would take eight allocations to get here.
  constexpr size_t LeastRoom = 240;
  if (LLVM_UNLIKELY(Out.capacity() - Out.size() < Size))
    Out.reserve(Out.size() + Size + LeastRoom);
}

/// Adds \p Size words that are not set yet, and gives the first.
static Word *extend(WordBuffer &Out, size_t Size) {
  makeRoom(Out, Size);
  Out.resize_for_overwrite(Out.size() + Size);
  return Out.end() - Size;
}

void ModuleBuilder::emit(WordBuffer &Out, Op Code, Id Type, Id Result,
                         ArrayRef<Word> Ops) {
  if (uint8_t Flags = findFlagsIfUsual(Out, Code, Type, Ops))
    return encode(Out, Code, Flags, Type, Result, Ops);
  checkAndEmit(Out, Code, Type, Result, Ops);
}

Id ModuleBuilder::checkAndEmitNew(WordBuffer &Out, Op Code, Id Type,
                                  ArrayRef<Word> Ops) {
  Id Result = findEntry(Code)->is(Entry::HasResult) ? newId() : 0;
  checkAndEmit(Out, Code, Type, Result, Ops);
  return Result;
}

LLVM_ATTRIBUTE_NOINLINE void ModuleBuilder::checkAndEmit(WordBuffer &Out,
                                                         Op Code, Id Type,
                                                         Id Result,
                                                         ArrayRef<Word> Ops) {
  const Entry &E = *findEntry(Code);
  TheGate.require(E);
  if (size_t(Code) < PassedFlags.size() && TheGate.hasMet(E))
    PassedFlags[size_t(Code)] = E.Flags;
  if (E.is(Entry::HasEnums))
    requireEnumerants(E, Ops);
  // Float16Buffer allows only pointers to halves.
  if (Type == HalfType)
    TheGate.require(Capability::Float16);
  if (Ops.size() > limits::Arguments) {
    checkLongInstruction(E, Ops);
    Ops = Ops.take_front(MaxInstructionWords - 1 - E.resultWords());
  }
  makeRoom(Out, 3 + Ops.size());
  encode(Out, Code, E.Flags, Type, Result, Ops);
}

/// An OpName or an OpString. Their texts are often long, and so go straight to
/// their place. Any that might be past a limit takes the usual way.
void ModuleBuilder::emitText(Section S, Op Code, Id Subject, StringRef Text) {
  Text = Text.substr(0, Text.find('\0'));
  if (Text.size() > limits::StringCharacters) {
    assert(Code == Op::String && "a name that is too long is dropped");
    return emit(S, Code, 0, Subject, encodeString(Text));
  }
  size_t Size = 2 + wordsInString(Text);
  Word *At = extend(words(S), Size);
  At[0] = firstWord(Code, Size);
  At[1] = Subject;
  At[Size - 1] = 0;
  llvm::copy(Text, reinterpret_cast<char *>(At + 2));
}

/// Requires the enumerants among the usual operands, which are a word each or a
/// string, and of which only the last has parameters. False if these are
/// others.
static bool requireInOrder(Gate &Features, ArrayRef<OperandSpec> Specs,
                           ArrayRef<Word> Ops) {
  for (size_t At = 0; At < std::min(Specs.size(), Ops.size()); ++At) {
    Kind K = Specs[At].K;
    if (categoryOf(K) == Category::Id || K == Kind::LiteralInteger)
      continue;
    // Such as the name in a linkage, which its type follows.
    if (K == Kind::LiteralString && Specs[At].N != Count::Many) {
      size_t End = At + wordsInString(decodeString(Ops.drop_front(At)));
      return End <= Ops.size() &&
             requireInOrder(Features, Specs.drop_front(At + 1),
                            Ops.drop_front(End));
    }
    bool IsLast = At + 1 == Specs.size() && Specs[At].N != Count::Many;
    if (categoryOf(K) == Category::Literal ||
        categoryOf(K) == Category::Composite ||
        !forEachEnumerant(K, Ops[At], [&](const Entry &Operand) {
          Features.require(Operand);
          if (!IsLast || !Operand.is(Entry::HasEnums))
            return IsLast || Operand.operands().empty();
          return categoryOf(K) == Category::ValueEnum &&
                 requireInOrder(Features, Operand.operands(),
                                Ops.drop_front(At + 1));
        }))
      return false;
  }
  return true;
}

void ModuleBuilder::requireEnumerants(const Entry &E, ArrayRef<Word> Ops) {
  ArrayRef<OperandSpec> Specs = E.operands();
  if (requireInOrder(TheGate, Specs, Ops))
    return;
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
    if (const SPIRV::DeviceProfile *Device = TheGate.device()) {
      constexpr size_t DepthAt = 2, MultisampledAt = 4;
      if (Ops.size() > MultisampledAt && Ops[MultisampledAt])
        requireOpenCLExtension(Diags, *Device, "a multisampled image",
                               "cl_khr_gl_msaa_sharing");
      if (Ops.size() > DepthAt && Ops[DepthAt] == 1)
        requireOpenCLExtension(Diags, *Device, "a depth image",
                               "cl_khr_depth_images",
                               "use an image with one channel");
    }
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
  // In a type, only the last operand may repeat or take several words.
  ArrayRef<OperandSpec> Specs = E.operands();
  for (auto [At, W] : enumerate(Ops))
    if (categoryOf(Specs[std::min(At, Specs.size() - 1)].K) == Category::Id &&
        W < Declared.size())
      S = std::max(S, Declared[W].In);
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
    ArrayRef<Word> Present = I.from(Type ? 2 : 1);
    // With a predicate this is a loop. A call to memcmp would cost more.
    if (I.op() == Code && (!Type || I[0] == Type) &&
        std::equal(Present.begin(), Present.end(), Ops.begin(), Ops.end(),
                   std::equal_to<>()))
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
  return Known ? Known : Known = newString(Text);
}

Id ModuleBuilder::newString(StringRef Text) {
  Id Result = newId();
  emitText(Section::Strings, Op::String, Result, Text);
  return Result;
}

/// A decoration or a mode whose operands are ids has an opcode of its own.
static bool takesIds(const Entry *E) { return E && E->is(Entry::HasIds); }

void ModuleBuilder::decorate(Id Target, Decoration D, ArrayRef<Word> Args) {
  const Entry *E = findEntry(D);
  Op Code = takesIds(E) ? Op::DecorateId : Op::Decorate;
  // An id may have most of the core's decorations only once.
  constexpr Word FirstOfExtensions = 4096;
  bool Once = Code == Op::Decorate && Word(D) < FirstOfExtensions &&
              D != Decoration::FuncParamAttr;
  Word &First = slot(FirstDecoration, Target);
  size_t Length = 0;
  for (Word L = First; L; L = DecorationLinks[L].Next, ++Length)
    if (Inst I = at(DecorationLinks[L].At);
        I.op() == Code && Decoration(I[1]) == D && (Once || I.from(2) == Args))
      return;
  // The others may repeat, so a long chain need not grow for them.
  constexpr size_t LongChain = 64;
  if (Once || Length < LongChain) {
    DecorationLinks.push_back({end(Section::Decorations), First});
    First = DecorationLinks.size() - 1;
  }
  // The usual one has a word or none, and needs nothing new.
  auto IsMet = [&](const Entry &Operand) {
    return TheGate.hasMet(Operand) && Operand.operands().empty();
  };
  if (Code == Op::Decorate && E && TheGate.hasMet(*E) && Args.size() <= 1 &&
      E->operands().size() == Args.size() &&
      (!E->is(Entry::HasEnums) ||
       forEachEnumerant(E->operands()[0].K, Args[0], IsMet))) {
    Word *At = extend(words(Section::Decorations), 3 + Args.size());
    At[0] = firstWord(Code, 3 + Args.size());
    At[1] = Target;
    At[2] = Word(D);
    if (!Args.empty())
      At[3] = Args[0];
    return;
  }
  SmallVector<Word, 128> Ops{Target, Word(D)};
  append_range(Ops, Args);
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

static Word *copySortedByTarget(ArrayRef<Word> Words, Word *To) {
  SmallVector<std::pair<Id, const Word *>, 64> Sorted;
  for (Inst I : instructionsIn(Words))
    Sorted.emplace_back(I[0], I.data());
  // llvm::sort() would call qsort.
  std::sort(Sorted.begin(), Sorted.end());
  for (auto [Target, First] : Sorted)
    To = std::copy(First, Inst(First).end(), To);
  return To;
}

WordBuffer ModuleBuilder::finish() {
  SmallVector<Word, 64> Out{MagicNumber, Word(TheGate.version()), Generator,
                            NextId, 0};
  for (Capability C : TheGate.capabilities())
    Out.append({firstWord(Op::Capability, 2), Word(C)});
  for (Extension Ext : allExtensions()) {
    if (!TheGate.uses(Ext))
      continue;
    StringRef Name = nameOf(Ext);
    Out.push_back(firstWord(Op::Extension, 1 + wordsInString(Name)));
    appendString(Out, Name);
  }
  // The definitions are most of a module, so the rest goes into their buffer if
  // that has room.
  WordBuffer Defined = std::exchange(words(Section::Definitions), {}), Whole;
  ArrayRef<Word> Definitions = Defined;
  size_t Size = Out.size() + Defined.size();
  for (const WordBuffer &Words : Sections)
    Size += Words.size();
  if (Defined.capacity() >= Size)
    Whole = std::move(Defined);
  Whole.resize_for_overwrite(Size);
  std::copy_backward(Definitions.begin(), Definitions.end(), Whole.end());
  Word *At = llvm::copy(Out, Whole.begin());
  for (const WordBuffer &Words : Sections)
    At = &Words == &words(Section::Names) ? copySortedByTarget(Words, At)
                                          : llvm::copy(Words, At);
  return Whole;
}

} // namespace spirv
