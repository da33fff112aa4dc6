// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Prints and parses the .spt format: a module's words in decimal, one
// instruction a line. docs/formats.md describes it.

#include "Format/Format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <map>

namespace spirv {
namespace {

/// The instruction set that each OpExtInstImport names.
class ImportedSets {
public:
  void note(Inst I) {
    if (I.op() != Op::ExtInstImport)
      return;
    if (std::optional<Kind> Set = findInstructionSet(I.string(1)))
      Sets[I[0]] = *Set;
  }

  /// The kind whose names spell an operand of kind \p K that follows the word
  /// \p Previous.
  Kind resolve(Kind K, Word Previous) const {
    if (K == Kind::LiteralComparison)
      return Kind::Op;
    auto It =
        K == Kind::LiteralExtInstInteger ? Sets.find(Previous) : Sets.end();
    return It == Sets.end() ? K : It->second;
  }

private:
  std::map<Id, Kind> Sets;
};

/// Prints one module.
class Printer {
public:
  std::string print(ArrayRef<Word> Words) {
    for (Word W : Words.take_front(HeaderSize))
      printNumber(W);
    Out += '\n';
    Op Previous = Op::Nop;
    for (Inst I : instructionsIn(Words.drop_front(HeaderSize))) {
      if (I.op() == Op::Function || I.op() == Op::Label ||
          I.op() == Op::FunctionEnd || Previous == Op::FunctionEnd)
        Out += '\n';
      printInstruction(I);
      Previous = I.op();
    }
    return std::move(Out) + '\n';
  }

private:
  void printToken(StringRef Token) { (Out += Token) += ' '; }
  void printNumber(Word W) { printToken(std::to_string(W)); }

  void printString(StringRef S) {
    Out += '"';
    // Backslashes are doubled only where they could pass for an escape.
    size_t Backslashes = 0;
    for (char C : S) {
      if (C == '"')
        Out.append(Backslashes + 1, '\\');
      Backslashes = C == '\\' ? Backslashes + 1 : 0;
      Out += C;
    }
    Out.append(Backslashes, '\\');
    printToken("\"");
  }

  void printInstruction(Inst I) {
    assert(findEntry(I.op()) && "only a checked module is printed");
    const Entry &E = *findEntry(I.op());
    Sets.note(I);
    printNumber(I.size() + 1);
    printToken(E.name());
    for (unsigned N = 0; N < E.resultWords(); ++N)
      printNumber(I[N]);
    walkOperands(E.operands(), I.from(E.resultWords()),
                 [&](Kind K, ArrayRef<Word> Words) {
                   Kind Named = Sets.resolve(K, Words.data()[-1]);
                   if (K == Kind::LiteralString)
                     printString(decodeString(Words));
                   else if (Named != K || isPrintedByName(K))
                     printToken(spell(Named, Words[0]));
                   else
                     printNumber(Words[0]);
                 });
    Out += '\n';
  }

  /// The format has names for these kinds, and numbers for all others.
  static bool isPrintedByName(Kind K) {
    return is_contained({Kind::Capability, Kind::Decoration, Kind::LinkageType,
                         Kind::HostAccessQualifier,
                         Kind::InitializationModeQualifier},
                        K);
  }

  std::string Out;
  ImportedSets Sets;
};

/// \p E, with the line that \p FindLine gives for it.
Error setLine(Error E, function_ref<size_t(const Diagnostic &)> FindLine) {
  return handleErrors(std::move(E), [&](const TranslationError &Fault) {
    Diagnostic What = Fault.diagnostic();
    What.Line = FindLine(What);
    return make_error<TranslationError>(std::move(What));
  });
}

/// An older extension's decoration that is printed under the same name as \p E,
/// and whose first operand is a number where that of \p E is a name.
const Entry *findOlderTwin(const Entry &E) {
  if (E.operands().empty() ||
      categoryOf(E.operands()[0].K) != Category::ValueEnum)
    return nullptr;
  for (const Entry &Other : entriesOf(Kind::Decoration))
    if (&Other != &E && Other.name() == E.name())
      return &Other;
  return nullptr;
}

/// Parses one text, a line at a time, and stops at the first fault.
class Parser {
public:
  explicit Parser(StringRef Text) : Rest(plainText(Text, Storage)) {}

  bool startsWithMagic() {
    Word W;
    return skipToLine() && !takeToken().getAsInteger(10, W) && W == MagicNumber;
  }

  Expected<ParsedModule> parse() {
    if (Error E = checkInputSize(Rest))
      return std::move(E);
    parseThrough(SIZE_MAX);
    if (Diags.failed())
      return setLine(Diags.takeError(),
                     [&](const Diagnostic &) { return Line; });
    return ParsedModule::create(std::move(Words));
  }

  /// Stops after the instruction that holds word \p At, and gives its line.
  size_t parseThrough(size_t At) {
    parseHeader();
    size_t Start = Line;
    while (!Diags.failed() && Words.size() <= At && skipToLine()) {
      Start = Line;
      parseInstruction();
    }
    return Start;
  }

private:
  void parseHeader() {
    if (!startsWithMagic())
      return Diags.error(ErrorKind::InvalidMagicNumber,
                         "the text does not start with SPIR-V's magic number");
    Words.push_back(MagicNumber);
    while (Words.size() < HeaderSize && !Diags.failed()) {
      if (!skipToToken())
        return fail("the header needs five numbers");
      parseOperand(Kind::LiteralInteger, takeToken());
    }
  }

  /// A token for a message, which may be any bytes and of any length.
  static std::string quote(StringRef Token) {
    constexpr size_t Longest = 80;
    std::string Text = "'";
    raw_string_ostream OS(Text);
    printEscapedString(Token.take_front(Longest), OS);
    return Text + (Token.size() > Longest ? "...'" : "'");
  }

  void fail(const Twine &Sentence) {
    Diags.error(ErrorKind::InvalidModule, Sentence);
  }

  /// Skips blanks and comments. False at the end of the line.
  bool skipToToken() {
    Rest = Rest.ltrim(" \t\r");
    if (Rest.starts_with(";"))
      Rest = Rest.substr(Rest.find('\n'));
    return !Rest.empty() && Rest.front() != '\n';
  }

  /// Skips empty lines too. False at the end of the text.
  bool skipToLine() {
    for (; !skipToToken(); ++Line)
      if (!Rest.consume_front("\n"))
        return false;
    return true;
  }

  StringRef takeToken() {
    skipToToken();
    StringRef Token = Rest.substr(0, Rest.find_first_of(" \t\r\n;"));
    Rest = Rest.drop_front(Token.size());
    return Token;
  }

  void parseString() {
    std::string S;
    size_t Backslashes = 0;
    for (size_t At = 1; At < Rest.size(); ++At) {
      char C = Rest[At];
      if (!C)
        return fail("a string holds a null character");
      // Before a quote, two backslashes are one, and an odd one is the escape.
      if (C == '"') {
        S.resize(S.size() - (Backslashes + 1) / 2);
        if (Backslashes % 2 == 0) {
          Line += Rest.take_front(At).count('\n');
          Rest = Rest.drop_front(At + 1);
          return appendString(Words, S);
        }
      }
      Backslashes = C == '\\' ? Backslashes + 1 : 0;
      S += C;
    }
    fail("a string has no closing quote");
  }

  void parseOperand(Kind K, StringRef Token) {
    int64_t Number;
    if (!Token.getAsInteger(10, Number) && Number >= INT32_MIN &&
        Number <= UINT32_MAX)
      return Words.push_back(Word(Number));
    K = Sets.resolve(K, Words.back());
    const Entry *E = findEntry(K, Token);
    if (E && K == Kind::Decoration && skipToToken() && isDigit(Rest.front()))
      if (const Entry *Twin = findOlderTwin(*E))
        E = Twin;
    if (E)
      return Words.push_back(E->Value);
    fail(quote(Token) + " is not a valid " + nameOf(K));
  }

  void parseInstruction() {
    StringRef CountToken = takeToken(), Name = takeToken();
    Word Count;
    if (CountToken.getAsInteger(10, Count))
      return fail("a line must start with a word count, not " +
                  quote(CountToken));
    const Entry *E = findEntry(Kind::Op, Name);
    if (!E)
      return fail(quote(Name) + " is not a known instruction");
    // A line that claims no words, and has no operands, gives none.
    if (!Count && !skipToToken())
      return;

    size_t Start = Words.size();
    Words.push_back(0);
    for (unsigned N = 0; N < E->resultWords() && skipToToken(); ++N)
      parseOperand(Kind::IdRef, takeToken());
    // Whoever adds a line by hand need not mend the header.
    if (E->is(Entry::HasResult) && Words.back() < UINT32_MAX)
      Words[BoundAt] = std::max(Words[BoundAt], Words.back() + 1);
    for (OperandCursor Cursor(E->operands());
         !Diags.failed() && skipToToken();) {
      if (Rest.front() == '"')
        parseString();
      else
        parseOperand(Cursor.atEnd() ? Kind::LiteralInteger : Cursor.kind(),
                     takeToken());
      if (!Cursor.atEnd())
        Cursor.advance(Words.back());
    }
    if (Diags.failed())
      return;
    size_t Size = Words.size() - Start;
    if (Size > MaxInstructionWords || Size <= E->RequiredOperands)
      return fail(Name + " has too " +
                  (Size <= E->RequiredOperands ? "few" : "many") + " operands");
    Words[Start] = firstWord(Op(E->Value), Size);
    Sets.note(Inst(&Words[Start]));
  }

  /// Holds the text if it had to be converted.
  std::string Storage;
  StringRef Rest;
  size_t Line = 1;
  WordBuffer Words;
  ImportedSets Sets;
  Diagnostics Diags;
};

} // namespace

StringRef plainText(StringRef Text, std::string &Storage) {
  ArrayRef<char> Bytes(Text.data(), Text.size());
  if (hasUTF16ByteOrderMark(Bytes) && convertUTF16ToUTF8String(Bytes, Storage))
    Text = Storage;
  Text.consume_front("\xEF\xBB\xBF");
  // In a file whose lines end in LF, a CR belongs to the string that holds it.
  StringRef Ending = Text.substr(Text.find_first_of("\r\n"), 2);
  if (!Ending.starts_with("\r"))
    return Text;
  if (Ending != "\r\n")
    Ending = "\r";
  std::string Plain;
  for (StringRef Line : split(Text, Ending))
    (Plain += Line) += '\n';
  Plain.pop_back();
  return Storage = std::move(Plain);
}

bool isText(StringRef Text) { return Parser(Text).startsWithMagic(); }

Expected<ParsedModule> parseText(StringRef Text) {
  Expected<ParsedModule> M = Parser(Text).parse();
  if (!M)
    return withLine(M.takeError(), Text);
  return M;
}

Error withLine(Error E, StringRef Text) {
  return setLine(std::move(E), [&](const Diagnostic &What) -> size_t {
    return What.WordOffset ? Parser(Text).parseThrough(*What.WordOffset)
                           : What.Line;
  });
}

std::string printText(ArrayRef<Word> Words) { return Printer().print(Words); }

} // namespace spirv
