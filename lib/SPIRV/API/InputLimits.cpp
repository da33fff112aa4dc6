// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "API/InputLimits.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CrashRecoveryContext.h"

namespace spirv {

// The limits, which docs/limits.md states. Each is far above what compilers
// write. A SPIR-V module has no more ids than text may have definitions.
constexpr size_t MaxBracketDepth = 4096;
constexpr size_t MaxDefinitions = 1 << 22;
constexpr size_t MaxMetadataChain = 1 << 16;

// About twice what an optimised LLVM takes for each open bracket, and for each
// link of a chain of metadata or of named types.
constexpr size_t StackPerBracket = 8192, StackPerLink = 512;

static Error refuseText(StringRef Text, size_t Offset, const Twine &Sentence,
                        const Twine &WayOut) {
  Diagnostic What = SPIRV::takeDiagnostic(
      makeError(ErrorKind::InvalidLlvmModule, Sentence, WayOut));
  What.Line = 1 + Text.take_front(Offset).count('\n');
  return make_error<TranslationError>(std::move(What));
}

/// Where the string or comment that starts at \p At ends: its last character,
/// or the end of the text.
static size_t findEnd(StringRef Text, size_t At) {
  size_t End = At;
  if (Text[At] == '"') // A string has no escaped quote; that is spelled \22.
    End = Text.find('"', At + 1);
  else if (Text[At] == ';')
    End = Text.find_first_of("\n\r", At);
  else if (Text.substr(At).starts_with("/*"))
    End = Text.find("*/", At + 2);
  return std::min(End, Text.size());
}

Expected<size_t> measureStackToParse(StringRef Text) {
  // The parser recurses into brackets. It also recurses along definitions that
  // name a later one, when the last of them is defined.
  size_t Depth = 0, Deepest = 0, Definitions = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    switch (Text[At]) {
    case '"':
    case ';':
    case '/':
      At = findEnd(Text, At);
      break;
    case '(':
    case '[':
    case '{':
    case '<':
      Deepest = std::max(Deepest, ++Depth);
      if (Depth > MaxBracketDepth)
        return refuseText(Text, At,
                          "the text nests brackets more than " +
                              Twine(MaxBracketDepth) + " deep",
                          "flatten the type, the constant or the metadata");
      break;
    case ')':
    case ']':
    case '}':
    case '>':
      Depth -= Depth > 0;
      break;
    case '=':
      if (!Depth && ++Definitions > MaxDefinitions)
        return refuseText(Text, At,
                          "the text defines more than " +
                              Twine(MaxDefinitions) +
                              " types, variables and metadata nodes",
                          "split the module, or give it as bitcode");
      break;
    default:
      break;
    }
  }
  return Deepest * StackPerBracket + Definitions * StackPerLink;
}

namespace {

/// Finds the longest chain of metadata nodes, each an operand of the one
/// before, without recursing. A chain ends where it would close a cycle.
class ChainFinder {
public:
  void visit(const Module &M);
  size_t longestChain() const { return Longest; }
  size_t numNodes() const { return Lengths.size(); }

private:
  void visit(const Instruction &I);
  void visit(const DILocation *Location);
  void visit(const Metadata *Root);
  template <typename Owner> void visitAttachments(const Owner &O) {
    SmallVector<std::pair<unsigned, MDNode *>, 4> Attachments;
    O.getAllMetadata(Attachments);
    for (auto [Kind, Node] : Attachments)
      visit(Node);
  }

  /// The length of the longest chain from each node. Zero while it is open.
  DenseMap<const MDNode *, unsigned> Lengths;
  unsigned Longest = 0;
  const Metadata *LastScope = nullptr;
};

void ChainFinder::visit(const Module &M) {
  for (const NamedMDNode &List : M.named_metadata())
    for (const MDNode *Node : List.operands())
      visit(Node);
  for (const GlobalObject &G : M.global_objects())
    visitAttachments(G);
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      visit(I);
}

void ChainFinder::visit(const Instruction &I) {
  if (I.hasMetadataOtherThanDebugLoc())
    visitAttachments(I);
  else
    visit(dyn_cast_or_null<DILocation>(I.getDebugLoc().getAsMDNode()));
  for (const DbgRecord &Record : I.getDbgRecordRange()) {
    visit(Record.getDebugLoc().getAsMDNode());
    if (const auto *Variable = dyn_cast<DbgVariableRecord>(&Record))
      visit(Variable->getRawVariable());
    else
      visit(cast<DbgLabelRecord>(Record).getRawLabel());
  }
  // Only an intrinsic may take metadata as an argument.
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    for (const Value *Argument : Call->args())
      if (const auto *Wrapper = dyn_cast<MetadataAsValue>(Argument))
        visit(Wrapper->getMetadata());
}

/// Nearly every instruction has a location of its own, so to record them would
/// be most of the work. What they lead to is enough.
void ChainFinder::visit(const DILocation *Location) {
  if (!Location)
    return;
  if (std::exchange(LastScope, Location->getRawScope()) != LastScope)
    visit(LastScope);
  visit(Location->getRawInlinedAt());
}

void ChainFinder::visit(const Metadata *Root) {
  struct OpenNode {
    const MDNode *Node;
    unsigned NextOperand = 0, Length = 1;
  };
  SmallVector<OpenNode, 16> Path;
  auto Enter = [&](const Metadata *Operand) {
    const auto *Node = dyn_cast_or_null<MDNode>(Operand);
    if (!Node)
      return;
    if (auto [Known, IsNew] = Lengths.try_emplace(Node); IsNew)
      Path.push_back({Node});
    else if (!Path.empty())
      Path.back().Length = std::max(Path.back().Length, Known->second + 1);
  };
  Enter(Root);
  while (!Path.empty()) {
    OpenNode &Last = Path.back();
    if (Last.NextOperand < Last.Node->getNumOperands()) {
      Enter(Last.Node->getOperand(Last.NextOperand++));
      continue;
    }
    OpenNode Done = Path.pop_back_val();
    Lengths[Done.Node] = Done.Length;
    Longest = std::max(Longest, Done.Length);
    // Now that its length is known, it counts for the node that named it.
    Enter(Done.Node);
  }
}

} // namespace

Expected<size_t> measureStackToVerify(const Module &M, size_t BitcodeSize) {
  // To walk all of the debug information would slow an ordinary translation by
  // several percent. A stack for the longest chain that the file has room for
  // costs nothing until it is used. A link takes over 4 bytes of such a file,
  // and 128 of the verifier's stack.
  constexpr size_t StackPerByte = 64, MaxUnmeasuredBitcode = 16 << 20;
  if (BitcodeSize && BitcodeSize <= MaxUnmeasuredBitcode &&
      M.getNamedMetadata("llvm.dbg.cu"))
    return BitcodeSize * StackPerByte;

  ChainFinder Chains;
  Chains.visit(M);
  if (Chains.longestChain() > MaxMetadataChain)
    return makeError(ErrorKind::InvalidLlvmModule,
                     "the metadata has a chain of more than " +
                         Twine(MaxMetadataChain) + " nodes",
                     "shorten it, or strip the debug information if it is "
                     "there");
  // LLVM may go round the cycles in another order, and so through every node.
  return std::min(Chains.numNodes(), MaxDefinitions) * StackPerLink;
}

Error runWithStack(size_t Bytes, function_ref<Error()> Work,
                   function_ref<void()> AfterCrash) {
  // What the caller's own stack is trusted with, and what a new thread gets for
  // the frames that do not depend on the input.
  constexpr size_t Little = 128 << 10, Base = 1 << 20;
  assert(Bytes + Base <= UINT_MAX && "the limits keep a stack under 4 GiB");
  std::optional<Error> Result;
  auto Run = [&] { Result.emplace(Work()); };
  if (Bytes <= Little)
    CrashRecoveryContext().RunSafely(Run);
  else
    CrashRecoveryContext().RunSafelyOnThread(Run, Bytes + Base);
  if (Result)
    return std::move(*Result);
  if (AfterCrash)
    AfterCrash();
  return makeError(ErrorKind::InvalidLlvmModule, "LLVM crashed on the input",
                   "the input may be damaged; compile it again");
}

} // namespace spirv
