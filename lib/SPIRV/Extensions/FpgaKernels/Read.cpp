// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The FPGA extensions' decorations and execution modes, as metadata on
// functions, kernels and variables.

#include "Extensions/FpgaKernels/Tables.h"
#include "IR/Functions.h"
#include "Reader/Kernels.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv {
namespace {

/// It is a decoration, or an attribute of a parameter.
bool saysRuntimeAligned(const Decorated &D) {
  return D.Kind == Decoration::RuntimeAlignedINTEL ||
         (D.Kind == Decoration::FuncParamAttr &&
          FunctionParameterAttribute(D[0]) ==
              FunctionParameterAttribute::RuntimeAlignedINTEL);
}

class FpgaKernelsReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    for (const MetadataDecoration &Row : MetadataDecorations)
      W.decorations(Row.Kind);
    for (const InterfaceMode &Row : InterfaceModes)
      W.anyModuleWith(Row.Mode);
    for (const KernelModeRow &Row : FpgaKernelModes)
      W.anyModuleWith(Row.Mode);
    W.anyModuleWith(Decoration::BufferLocationINTEL);
    W.anyModuleWith(Decoration::RuntimeAlignedINTEL);
    W.anyModuleWith(Capability::RuntimeAlignedAttributeINTEL);
  }

  void describeVariable(GlobalVariable &G, Id Result) override {
    addMetadata(G, Result);
  }

  void describeFunction(Function &F, Id Result) override {
    addMetadata(F, Result);
    describeParameters(F, Result);
  }

  bool readMode(Function &Kernel, Inst I) override {
    LLVMContext &Ctx = Kernel.getContext();
    auto Mode = ExecutionMode(I[1]);
    if (const auto *Row = findRow(InterfaceModes, &InterfaceMode::Mode, Mode)) {
      Metadata *Words[] = {MDString::get(Ctx, Row->Kind),
                           MDString::get(Ctx, Row->Flag)};
      Kernel.setMetadata("ip_interface",
                         MDNode::get(Ctx, ArrayRef(Words, I[2] ? 2 : 1)));
      return true;
    }
    if (!findRow(FpgaKernelModes, &KernelModeRow::Mode, Mode))
      return false;
    SmallVector<Metadata *, 3> Operands;
    for (Word Literal : I.from(2))
      Operands.push_back(integerMD(Ctx, Literal));
    return setKernelMode(Kernel, FpgaKernelModes, Mode, Operands);
  }

private:
  void addMetadata(GlobalObject &G, Id Result) const {
    LLVMContext &Ctx = G.getContext();
    for (const MetadataDecoration &Row : MetadataDecorations) {
      auto D = context().annotations().find(Result, Row.Kind);
      if (!D)
        continue;
      ArrayRef<Word> Args = Row.Second.empty() ? D->Args : D->Args.take_front();
      G.setMetadata(Row.Name, Args.empty() ? integersMD(Ctx, {1})
                                           : integersMD(Ctx, Args));
      if (!Row.Second.empty() && (*D)[1])
        G.setMetadata(Row.Second, integersMD(Ctx, {(*D)[1]}));
    }
  }

  /// Each list has an item for every parameter, if any is decorated.
  void describeParameters(Function &F, Id Result) const {
    constexpr Word NoLocation = UINT32_MAX;
    const ParsedModule &In = context().input();
    const Annotations &Notes = context().annotations();
    LLVMContext &Ctx = F.getContext();
    SmallVector<Word, 8> Locations;
    SmallVector<Metadata *, 8> Aligned;
    bool AnyLocated = false, AnyAligned = false;
    for (Inst Parameter : In.parametersOf(In.definition(Result))) {
      auto Location = Notes.find(Parameter[1], Decoration::BufferLocationINTEL);
      Locations.push_back(Location ? (*Location)[0] : NoLocation);
      AnyLocated |= Locations.back() != NoLocation;
      bool IsAligned =
          any_of(Notes.decorations(Parameter[1]), saysRuntimeAligned);
      Aligned.push_back(
          ConstantAsMetadata::get(ConstantInt::getBool(Ctx, IsAligned)));
      AnyAligned |= IsAligned;
    }
    if (AnyLocated && isKernel(F))
      F.setMetadata(BufferLocationMD, integersMD(Ctx, Locations));
    if (AnyAligned)
      F.setMetadata(RuntimeAlignedMD, MDNode::get(Ctx, Aligned));
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createFpgaKernelsReader(IdTable &Ids) {
  return std::make_unique<FpgaKernelsReader>(Ids);
}

} // namespace spirv
