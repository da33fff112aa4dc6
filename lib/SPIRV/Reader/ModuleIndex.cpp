// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The one pass that sorts a module's instructions into the index.

#include "Reader/ModuleIndex.h"

namespace spirv {

Expected<ModuleIndex> ModuleIndex::create(const ParsedModule &In) {
  ModuleIndex Index(In);
  Diagnostics Diags;
  Index.scan(Diags);
  if (Diags.failed())
    return Diags.takeError();
  return std::move(Index);
}

void ModuleIndex::scan(Diagnostics &Diags) {
  for (Op Code : In.opcodes())
    noteUse(Code);
  ArrayRef<Word> Words = In.words(), Bounds = In.functionBounds();
  for (const Word *At = Words.begin() + HeaderSize; At != Words.end();) {
    Inst I(At);
    At = I.end();
    if (I.op() != Op::Function) {
      addModuleInstruction(I, Diags);
    } else {
      Bounds =
          Bounds.drop_while([&](Word Bound) { return &Words[Bound] < At; });
      Inst End = Bounds.empty() ? Inst() : Inst(&Words[Bounds.front()]);
      if (End.op() == Op::FunctionEnd)
        At = Functions.emplace_back(FunctionExtent{I, End}).End.end();
      else
        Diags.error(ErrorKind::InvalidModule,
                    "the function has no OpFunctionEnd");
    }
    if (Diags.failed())
      return In.locate(I, Diags);
  }
}

void ModuleIndex::addEntryPoint(Inst I, Diagnostics &Diags) {
  assert(I.size() >= 3 && "the parser has counted the operands");
  auto Model = ExecutionModel(I[0]);
  if (!findEntry(Model))
    return Diags.error(ErrorKind::InvalidModule,
                       "the entry point '" + I.string(2) +
                           "' has an unknown execution model");
  if (Model != ExecutionModel::Kernel)
    return Diags.error(
        ErrorKind::InvalidModule,
        "'" + I.string(2) + "' is a " + spell(Model) +
            " shader; only OpenCL kernels can be translated",
        "a module for Vulkan or OpenGL needs a tool such as SPIRV-Cross");
  FirstEntryPoints.try_emplace(I[1], I);
  EntryPoints.push_back(I);
}

void ModuleIndex::addModuleInstruction(Inst I, Diagnostics &Diags) {
  assert(I.op() != Op::Function && "scan() takes the functions itself");
  switch (I.op()) {
  case Op::Capability:
    noteUse(Capability(I[0]));
    return;
  case Op::ExtInstImport:
    return Imports.push_back(I);
  case Op::MemoryModel:
    if (std::exchange(MemoryModel, I))
      Diags.error(ErrorKind::RepeatedMemoryModel,
                  "the module has more than one OpMemoryModel");
    return;
  case Op::EntryPoint:
    return addEntryPoint(I, Diags);
  case Op::ExecutionMode:
  case Op::ExecutionModeId:
    noteUse(ExecutionMode(I[1]));
    return ExecutionModes.push_back(I);
  case Op::String:
    return Strings.push_back(I);
  case Op::SourceExtension:
    return SourceExtensions.push_back(I);
  case Op::Source:
    if (!Source)
      Source = I;
    return;

  case Op::Name:
    return Notes.addName(I);
  case Op::Decorate:
  case Op::DecorateId:
  case Op::DecorateString:
    noteUse(Decoration(I[1]));
    return Notes.add(I[0], {Decoration(I[1]), I.from(2)});
  case Op::MemberDecorate:
  case Op::MemberDecorateString:
    noteUse(Decoration(I[2]));
    return Notes.add(I[0], {Decoration(I[2]), I.from(3), I[1]});
  case Op::GroupDecorate:
  case Op::GroupMemberDecorate:
    if (!Notes.addGroup(I))
      Diags.error(ErrorKind::InvalidModule,
                  "the decoration groups expand to more decorations than the "
                  "module's size allows");
    return;

  // These give no IR. Debug information is decoded from the module's words,
  // and extensions are checked before reading.
  case Op::Nop:
  case Op::Extension:
  case Op::DecorationGroup:
  case Op::MemberName:
  case Op::Line:
  case Op::NoLine:
  case Op::SourceContinued:
  case Op::ModuleProcessed:
  case Op::ExtInst:
  case Op::ExtInstWithForwardRefsKHR:
    return;

  case Op::SpecConstantOp:
    noteUse(Op(I[2]));
    return Declarations.push_back(I);
  default:
    if (!hasTrait(I.op(), Trait::Continuation))
      Declarations.push_back(I);
  }
}

} // namespace spirv
