// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The index of the debug instructions, and the walk that builds their nodes.

#include "DebugInfo/Decoder.h"

#include "llvm/IR/Module.h"

#include <map>

namespace spirv::debug {

using F = Field;

/// Every instruction is compared with each import. A linked module has a few.
constexpr size_t MaxImports = 8;

Decoder::Decoder(const ParsedModule &In, Module &M,
                 std::function<Constant *(Id)> ConstantOf)
    : In(In), M(M), Ctx(M.getContext()), ConstantOf(std::move(ConstantOf)),
      EmptyList(MDTuple::get(Ctx, {})),
      EmptySignature(
          DISubroutineType::get(Ctx, DINode::FlagZero, 0, EmptyList)) {}

static bool isExtended(Inst I) {
  return I.op() == Op::ExtInst || I.op() == Op::ExtInstWithForwardRefsKHR;
}

std::optional<Record> Decoder::readRecord(Inst I) const {
  if (isExtended(I))
    for (auto [Import, S] : Sets)
      if (I[2] == Import)
        return unpack(I, S, In);
  return std::nullopt;
}

StringRef Decoder::textOf(Id I) const {
  Inst String = In.definition(I);
  return String.op() == Op::String ? String.string(1) : "";
}

MDString *Decoder::makeString(Id I) const {
  StringRef Text = textOf(I);
  return Text.empty() ? nullptr : MDString::get(Ctx, Text);
}

void Decoder::build(Id Root) {
  for (Stack.push_back(Root); !Stack.empty();) {
    Item *It = findItem(Stack.back());
    if (!It || It->Done) {
      Stack.pop_back();
      continue;
    }
    Record R = readRecord(*It);
    if (R.Code == DebugOp::DebugTypeMember ||
        R.Code == DebugOp::DebugTypeInheritance)
      R[F::Parent] = It->Owner ? It->Owner : R[F::Parent] | R[F::Child];
    // Every cycle in sound information passes through one of these, so they
    // wait for complete(). In any other cycle, an operand stays null.
    if (R.Code == DebugOp::DebugTypeComposite ||
        R.Code == DebugOp::DebugTypeTemplate)
      R.Rest = {};
    if (!std::exchange(It->Started, true)) {
      size_t Before = Stack.size();
      auto Need = [&](Id I) {
        if (const Item *Operand = I ? findItem(I) : nullptr;
            Operand && !Operand->Started)
          Stack.push_back(I);
      };
      // A signature may name the function's own types, so it waits too.
      if (R.Code == DebugOp::DebugFunction)
        R[F::Type] = R[F::Declaration] = 0;
      if (R.Code != DebugOp::DebugOperation)
        for_each(reverse(R.Rest), Need);
      for_each(R.ids(), Need);
      if (Stack.size() != Before)
        continue;
    }
    if (const Item *Parent = findItem(R[F::Parent])) {
      It->InUnit = Parent->InUnit;
      if (isa_and_nonnull<DILocalScope>(Parent->Node))
        It->Function = Parent->Function;
    }
    It->Node = readNode(R, *It);
    It->Done = true;
    Stack.pop_back();
  }
}

void Decoder::indexInstructions() {
  Id LastPath = 0;
  for (Inst I : In.instructions()) {
    if (I.op() == Op::ExtInstImport) {
      if (std::optional<Set> S = findSet(I.string(1));
          S && Sets.size() < MaxImports)
        Sets.push_back({I[0], *S});
    } else if (I.op() == Op::ModuleProcessed) {
      if (StringRef Text = I.string(0); Text.consume_front(ProducerPrefix))
        Producers.push_back(Text);
      else if (Text.consume_front(ChecksumPrefix))
        Checksums[Text.split(' ').second] = Text.split(' ').first;
    } else if (I.op() == Op::Source || I.op() == Op::SourceContinued) {
      if (I.op() == Op::Source)
        LastPath = In.definition(I[2]) ? I[2] : 0;
      Texts[LastPath] += I.string(I.op() == Op::Source ? 3 : 0);
    }
    // Those within functions are taken as the code is read.
    if (!isExtended(I) ||
        is_contained({DebugOp::DebugInfoNone, DebugOp::DebugScope,
                      DebugOp::DebugNoScope, DebugOp::DebugLine,
                      DebugOp::DebugNoLine, DebugOp::DebugDeclare,
                      DebugOp::DebugValue},
                     DebugOp(I[3])))
      continue;
    for (auto [Import, S] : Sets) {
      if (I[2] != Import)
        continue;
      if (Items.empty()) {
        ItemOf.resize(In.idLimit());
        // In such a module, a good part of the ids is for debug information.
        Items.reserve(In.idLimit() / 2);
      }
      Items.push_back({I, S});
      ItemOf[I[1]] = Items.size();
    }
  }
}

/// A declaration that only ends a cycle (see Walk.h) becomes a second name of
/// the next definition that is like it. LLVM can hold the cycle itself.
void Decoder::replaceStandIns() {
  std::map<std::array<Word, 7>, SmallVector<Id, 1>> Waiting;
  // Unnamed types that nest may differ in nothing but their depth.
  DenseMap<uint64_t, Word> Depths;
  for (const Item &It : Items) {
    if (It.code() != DebugOp::DebugTypeComposite)
      continue;
    Record R = readRecord(It);
    Word Depth = Depths[R[F::Parent]] + 1;
    Depths[It.I[1]] = Depth;
    std::array<Word, 7> Likeness{R[F::Name],   R[F::LinkageName], R[F::Tag],
                                 R[F::Source], R[F::Line],        R[F::Size],
                                 Depth};
    if (decodeFlags(R[F::Flags]) & DINode::FlagFwdDecl && R.Rest.empty()) {
      Waiting[Likeness].push_back(It.I[1]);
    } else if (auto Found = Waiting.find(Likeness); Found != Waiting.end()) {
      for (Id StandIn : Found->second)
        ItemOf[StandIn] = ItemOf[It.I[1]];
      Waiting.erase(Found);
    }
  }
}

/// Notes what one instruction says of another.
void Decoder::linkItems() {
  for (const Item &It : Items) {
    DebugOp Code = It.code();
    if (Code == DebugOp::DebugFunctionDeclaration)
      Methods[findItem(readRecord(It)[F::Parent])].push_back(It.I[1]);
    if (Code != DebugOp::DebugTypeComposite &&
        Code != DebugOp::DebugFunctionDefinition &&
        Code != DebugOp::DebugEntryPoint)
      continue;
    Record R = readRecord(It);
    if (Item *Target = findItem(R[F::Target])) {
      Target->IsMain |= Code == DebugOp::DebugEntryPoint;
      Target->Owner = R[F::Function] ? R[F::Function] : Target->Owner;
    }
    for (Id Listed : R.Rest)
      if (Item *Member = findItem(Listed);
          Member && Member->code() != DebugOp::DebugFunction)
        Member->Owner = It.I[1];
  }
}

void Decoder::readAll() {
  SmallVector<NamedMDNode *> Earlier(make_pointer_range(M.named_metadata()));
  indexInstructions();
  replaceStandIns();
  linkItems();
  readUnits();
  if (Units.empty())
    return;
  // The units go first, so that printed IR numbers its nodes as a compiler's
  // does.
  for (NamedMDNode *Other : Earlier) {
    M.removeNamedMDNode(Other);
    M.insertNamedMDNode(Other);
  }
  for (const Item &It : Items)
    build(It.I[1]);
  for (Item &It : Items)
    complete(It);
  readMacros();

  auto ListOf = [&](ArrayRef<Metadata *> Nodes) {
    return Nodes.empty() ? nullptr : MDTuple::get(Ctx, Nodes);
  };
  for (auto &[SP, Nodes] : Retained)
    SP->replaceRetainedNodes(ListOf(Nodes));
  for (const Unit &U : Units) {
    U.Node->replaceEnumTypes(ListOf(U.Enums));
    U.Node->replaceGlobalVariables(ListOf(U.Globals));
    U.Node->replaceImportedEntities(ListOf(U.Imports));
  }
}

} // namespace spirv::debug
