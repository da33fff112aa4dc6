// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The metadata of Intel's and Altera's compilers on functions, kernels and
// variables. It says how to build or schedule the code, and not what the code
// computes, so whatever is not allowed is dropped. The exception is
// `!io_pipe_id`, which says where a pipe's data comes from.

#include "Extensions/FpgaKernels/Tables.h"
#include "IR/Functions.h"
#include "Writer/ExecutionModes.h"

#include "llvm/IR/Module.h"

namespace spirv::writer {
namespace {

class FpgaKernelsWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    Wants.at(Moment::Variable);
    Wants.at(Moment::Function);
    Wants.at(Moment::Kernel);
  }

  void describeVariable(Declarations &Decls, const GlobalVariable &G,
                        Id Result) override {
    if (G.hasMetadata())
      addDecorations(Decls.kinds(), G, Result);
  }

  void describeFunction(Declarations &Decls, const Function &F,
                        Id Result) override {
    if (!F.hasMetadata())
      return;
    const MetadataKinds &Kinds = Decls.kinds();
    addDecorations(Kinds, F, Result);
    if (!isEntryPoint(F))
      return;
    describeArguments(Kinds, F, Result);
    if (const MDNode *Interface = Kinds.findOn(F, "ip_interface"))
      describeInterface(Interface, Result);
    if (const MDNode *Registers = Kinds.findOn(F, "RegisterAllocMode"))
      limitRegisters(Decls.types(), *Registers, Result);
  }

  void describeKernel(Declarations &Decls, const Function &F,
                      Id Kernel) override {
    // The table is in the order of the metadata, and modes go by their numbers.
    std::map<ExecutionMode, Operands> Modes;
    for (const KernelModeRow &Row : FpgaKernelModes)
      if (const MDNode *Node = Decls.kinds().findOn(F, Row.Name);
          Node && Features.allows(Row.Mode))
        Modes[Row.Mode] = encodeKernelMode(Row, *Node);
    for (const auto &[Mode, Args] : Modes)
      Out.addMode(Kernel, Mode, Args);
  }

private:
  void addDecorations(const MetadataKinds &Kinds, const GlobalObject &G,
                      Id Result) {
    for (const MetadataDecoration &Row : MetadataDecorations) {
      bool IsRequired =
          Row.Kind == Decoration::IOPipeStorageINTEL && isa<GlobalVariable>(G);
      const MDNode *Node = Kinds.findOn(G, Row.Name);
      if (!Node || !(IsRequired || Features.allows(Row.Kind)))
        continue;
      Operands Ops;
      for (size_t I = 0; I < findEntry(Row.Kind)->operands().size(); ++I) {
        std::optional<uint64_t> Number =
            I && !Row.Second.empty() ? integerAt(Kinds.findOn(G, Row.Second), 0)
                                     : integerAt(Node, I);
        Ops.push_back(Number.value_or(0));
      }
      // A decoration without operands is a flag, which zero turns off.
      if (!Ops.empty() || integerAt(Node, 0).value_or(0))
        Out.decorate(Result, Row.Kind, Ops);
    }
  }

  void describeArguments(const MetadataKinds &Kinds, const Function &F,
                         Id Kernel) {
    constexpr Word NoLocation = UINT32_MAX;
    constexpr auto IsAligned = FunctionParameterAttribute::RuntimeAlignedINTEL;
    const MDNode *Locations = Kinds.findOn(F, BufferLocationMD);
    const MDNode *Aligned = Kinds.findOn(F, RuntimeAlignedMD);
    if (!Locations && !Aligned)
      return;
    for (const Argument &A : F.args()) {
      Id Parameter = parameterId(Kernel, A.getArgNo());
      Word Location = integerAt(Locations, A.getArgNo()).value_or(NoLocation);
      if (Location != NoLocation && A.getType()->isPointerTy())
        Out.hint(Parameter, Decoration::BufferLocationINTEL, {Location});
      if (integerAt(Aligned, A.getArgNo()).value_or(0) &&
          Features.prefer(IsAligned))
        Out.decorate(Parameter, Decoration::FuncParamAttr, {Word(IsAligned)});
    }
  }

  void describeInterface(const MDNode *Interface, Id Kernel) {
    const InterfaceMode *Row =
        findRow(InterfaceModes, &InterfaceMode::Kind, stringAt(Interface, 0));
    if (Row && Features.allows(Row->Mode))
      Out.addMode(Kernel, Row->Mode, {stringAt(Interface, 1) == Row->Flag});
  }

  /// `!RegisterAllocMode` is a number, a name, or a node that holds a constant.
  void limitRegisters(TypeTable &Types, const MDNode &Node, Id Kernel) {
    std::optional<uint64_t> Number = integerAt(&Node, 0);
    if (!Features.allows(ExecutionMode::MaximumRegistersINTEL)) {
      // Without the extension, Intel's GPU driver knows three modes by an
      // annotation.
      constexpr StringLiteral Threads[] = {"0", "8", "4"};
      if (Number && *Number < std::size(Threads))
        Out.hint(Kernel, Decoration::UserSemantic,
                 encodeString(("num-thread-per-eu " + Threads[*Number]).str()));
      return;
    }
    const auto *Holder = Node.getNumOperands()
                             ? dyn_cast_or_null<MDNode>(Node.getOperand(0))
                             : nullptr;
    if (Number)
      Out.addMode(Kernel, ExecutionMode::MaximumRegistersINTEL,
                  {Word(*Number)});
    else if (const Entry *Named = findEntry(Kind::NamedMaximumNumberOfRegisters,
                                            stringAt(&Node, 0)))
      Out.addMode(Kernel, ExecutionMode::NamedMaximumRegistersINTEL,
                  {Named->Value});
    else if (std::optional<uint64_t> Held = integerAt(Holder, 0))
      Out.addMode(Kernel, ExecutionMode::MaximumRegistersIdINTEL,
                  {Types.int32(*Held)});
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createFpgaKernelsWriter(const Context &C) {
  return std::make_unique<FpgaKernelsWriter>(C);
}

} // namespace spirv::writer
