// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The metadata of Intel's and Altera's compilers on functions, kernels,
// variables and loops. All of it is a hint.

#include "Mapping/Metadata.h"
#include "Mapping/Vendors.h"
#include "Writer/Extensions/Extensions.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv {

/// `!RegisterAllocMode` is a number, a name, or a node that holds a constant.
static void limitRegisters(Writer &W, const MDNode &Node, Id Kernel) {
  std::optional<uint64_t> Number = integerAt(&Node, 0);
  if (!W.Features.allows(ExecutionMode::MaximumRegistersINTEL)) {
    // Without the extension, drivers know three modes by an annotation.
    constexpr StringLiteral Threads[] = {"0", "8", "4"};
    if (!Number || *Number >= std::size(Threads))
      return;
    return W.hint(
        Kernel, Decoration::UserSemantic,
        encodeString(("num-thread-per-eu " + Threads[*Number]).str()));
  }
  if (Number)
    W.executionMode(Kernel, ExecutionMode::MaximumRegistersINTEL,
                    {Word(*Number)});
  else if (const Entry *Named = findEntry(Kind::NamedMaximumNumberOfRegisters,
                                          stringAt(&Node, 0)))
    W.executionMode(Kernel, ExecutionMode::NamedMaximumRegistersINTEL,
                    {Named->Value});
  else if (std::optional<uint64_t> Held =
               integerAt(Node.getNumOperands()
                             ? dyn_cast_or_null<MDNode>(Node.getOperand(0))
                             : nullptr,
                         0))
    W.executionMode(Kernel, ExecutionMode::MaximumRegistersIdINTEL,
                    {W.int32(*Held)});
}

static void describeKernel(Writer &W, const Function &F, Id Kernel) {
  const MDNode *Locations = F.getMetadata(BufferLocationMD);
  const MDNode *Aligned = F.getMetadata(RuntimeAlignedMD);
  for (const Argument &A : F.args()) {
    Id Parameter = Kernel + 1 + A.getArgNo();
    auto Location =
        Word(integerAt(Locations, A.getArgNo()).value_or(UINT32_MAX));
    if (Location != UINT32_MAX && A.getType()->isPointerTy())
      W.hint(Parameter, Decoration::BufferLocationINTEL, {Location});
    constexpr auto RuntimeAligned =
        FunctionParameterAttribute::RuntimeAlignedINTEL;
    if (integerAt(Aligned, A.getArgNo()).value_or(0) &&
        W.Features.prefer(RuntimeAligned))
      W.Out.decorate(Parameter, Decoration::FuncParamAttr,
                     {Word(RuntimeAligned)});
  }
  const MDNode *Interface = F.getMetadata("ip_interface");
  if (const auto *Row =
          findRow(InterfaceModes, &InterfaceMode::Kind, stringAt(Interface, 0));
      Row && W.Features.allows(Row->Mode))
    W.executionMode(Kernel, Row->Mode, {stringAt(Interface, 1) == Row->Flag});
  if (const MDNode *Registers = F.getMetadata("RegisterAllocMode"))
    limitRegisters(W, *Registers, Kernel);
}

void decorateForFpga(Writer &W, const GlobalObject &G, Id Result) {
  for (const MetadataDecoration &Row : MetadataDecorations) {
    const MDNode *Node =
        W.Features.allows(Row.Kind) ? G.getMetadata(Row.Name) : nullptr;
    if (!Node)
      continue;
    Operands Ops;
    for (size_t I = 0; I < findEntry(Row.Kind)->operands().size(); ++I)
      Ops.push_back((I && !Row.Second.empty()
                         ? integerAt(G.getMetadata(Row.Second), 0)
                         : integerAt(Node, I))
                        .value_or(0));
    if (!Ops.empty() || integerAt(Node, 0).value_or(0))
      W.Out.decorate(Result, Row.Kind, Ops);
  }
  if (const auto *F = dyn_cast<Function>(&G); isEntryPoint(F))
    describeKernel(W, *F, Result);
}

/// The loop names index groups, and each access names the groups that it is in.
SmallVector<std::pair<const Value *, Word>>
independentArrays(const Function &F, const MDNode &LoopId) {
  SmallVector<std::pair<const Value *, Word>> Arrays;
  for (const MDOperand &Operand : LoopId.operands()) {
    const auto *Property = dyn_cast_or_null<MDNode>(Operand);
    if (stringAt(Property, 0) != ParallelAccessIndices)
      continue;
    auto Length =
        Word(integerAt(Property, Property->getNumOperands() - 1).value_or(0));
    unsigned Kind = F.getContext().getMDKindID(IndexGroupMD);
    for (const MDOperand &Group : drop_begin(Property->operands()))
      for (const Instruction &I : instructions(F)) {
        const MDNode *In =
            isa<GetElementPtrInst>(I) ? I.getMetadata(Kind) : nullptr;
        auto IsGroup = [&](const Metadata *Node) {
          return Node == Group.get();
        };
        if (!In || (!IsGroup(In) && none_of(In->operands(), IsGroup)))
          continue;
        // An array that is reached through a pointer is named by that pointer.
        const Value *Array = I.getOperand(0);
        if (const auto *Load = dyn_cast<LoadInst>(Array))
          Array = Load->getPointerOperand();
        if (!is_contained(Arrays, std::pair(Array, Length)))
          Arrays.push_back({Array, Length});
      }
  }
  return Arrays;
}

} // namespace spirv
