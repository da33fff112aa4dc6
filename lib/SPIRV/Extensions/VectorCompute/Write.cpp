// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_vector_compute, which its front ends ask for in string attributes.
// They say how code is run and how it computes, so none may be dropped.

#include "Extensions/VectorCompute/Tables.h"
#include "IR/Functions.h"
#include "Writer/Declarations.h"

#include "llvm/IR/Module.h"

namespace spirv::writer {
namespace {

class VectorComputeWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    if (Features.allows(Capability::VectorComputeINTEL)) {
      Wants.at(Moment::Type, Type::FixedVectorTyID);
      Wants.at(Moment::UnusualVariable);
    }
    Wants.at(Moment::Variable);
    Wants.at(Moment::Function);
  }

  /// Two extensions allow a vector of any length. The drivers for these
  /// languages know this one.
  Id writeType(TypeTable &, Type *Vector) override {
    if (!isStandardLength(vectorLength(Vector)) && isVectorComputeModule())
      Features.require(Capability::VectorAnyINTEL);
    return 0;
  }

  bool keepsList(const GlobalVariable &G) const override {
    return (G.getName() == "llvm.used" ||
            G.getName() == "llvm.compiler.used") &&
           G.hasInitializer() &&
           all_of(G.getInitializer()->operand_values(), [](const Value *V) {
             // SPIR-V cannot cast a pointer to constant memory.
             const auto *Used =
                 dyn_cast<GlobalVariable>(V->stripPointerCasts());
             return Used &&
                    (Used == V || Used->getAddressSpace() != ConstantSpace);
           });
  }

  bool acceptsPrivateVariable(const GlobalVariable &) override {
    return Features.prefer(Capability::VectorComputeINTEL);
  }

  void describeVariable(Declarations &, const GlobalVariable &G,
                        Id Result) override {
    addDecorations(G.getAttributes(), Result);
  }

  void describeFunction(Declarations &, const Function &F, Id Result) override {
    AttributeList Attrs = F.getAttributes();
    // Other languages' functions are passed over after one look at them, and
    // most have the same attributes as another.
    if (NumForeign && is_contained(Foreign, Attrs.getFnAttrs()))
      return;
    if (!Features.allows(Capability::VectorComputeINTEL) &&
        none_of(Attrs.getFnAttrs(), isOurs)) {
      Foreign[NumForeign++ % Foreign.size()] = Attrs.getFnAttrs();
      return;
    }
    addDecorations(Attrs.getFnAttrs(), Result);
    addDecorations(Attrs.getRetAttrs(), Result);
    for (unsigned I = 0; I < F.arg_size(); ++I)
      addDecorations(Attrs.getParamAttrs(I), parameterId(Result, I));
    controlFloats(F, Result);
    if (isEntryPoint(F))
      for (const auto &Row : AttributeModes)
        if (Attribute A = F.getFnAttribute(Row.Name); A.isValid())
          Out.addMode(Result, Row.Kind, operandsOf(*findEntry(Row.Kind), A));
  }

private:
  static bool isOurs(Attribute A) {
    return A.isStringAttribute() &&
           (A.getKindAsString().starts_with("VC") ||
            A.getKindAsString() == "referenced-indirectly");
  }

  bool isVectorComputeModule() {
    auto MarksFunction = [](const Function &F) {
      return F.hasFnAttribute("VCFunction");
    };
    auto MarksVariable = [](const GlobalVariable &G) {
      return G.hasAttribute("VCGlobalVariable");
    };
    if (!IsVectorCompute)
      IsVectorCompute =
          any_of(M, MarksFunction) || any_of(M.globals(), MarksVariable);
    return *IsVectorCompute;
  }

  /// The attribute's value is the one operand. If it is no number, an optional
  /// operand is left out and a required one is zero.
  static Operands operandsOf(const Entry &E, Attribute A) {
    Word Number = 0;
    if (E.operands().empty() || (A.getValueAsString().getAsInteger(0, Number) &&
                                 E.operands()[0].N != Count::One))
      return {};
    return {Number};
  }

  void addDecorations(AttributeSet Attrs, Id Target) {
    if (!Attrs.hasAttributes())
      return;
    for (const auto &Row : AttributeDecorations) {
      Attribute A = Attrs.getAttribute(Row.Name);
      if (!A.isValid())
        continue;
      // Without function pointers, nothing can be called indirectly.
      if (Row.Kind == Decoration::ReferencedIndirectlyINTEL)
        Out.hint(Target, Row.Kind);
      else
        Out.decorate(Target, Row.Kind, operandsOf(*findEntry(Row.Kind), A));
    }
  }

  /// One number holds the rounding, the denormals and the mode of operation.
  void controlFloats(const Function &F, Id Result) {
    Word Control = 0;
    if (F.getFnAttribute(FloatControlAttribute)
            .getValueAsString()
            .getAsInteger(0, Control))
      return;
    for (const FloatControl &Row : FloatControls)
      for (Word Width : {16, 32, 64}) {
        if ((Control & Row.Mask) != Row.Bits ||
            (Row.Width && Row.Width != Width))
          continue;
        // These two are what every kernel has unless it says otherwise.
        bool IsUsual = Row.Mode == ExecutionMode::RoundingModeRTE ||
                       Row.Mode == ExecutionMode::FloatingPointModeIEEEINTEL;
        if (isEntryPoint(F) && (!IsUsual || Features.allows(Row.Mode)))
          Out.addMode(Result, Row.Mode, {Width});
        else if (!isEntryPoint(F) && (!IsUsual || Features.allows(Row.Kind)))
          Out.decorate(Result, Row.Kind, {Width, Row.Operand});
      }
  }

  /// Found when the first unusual vector is met.
  std::optional<bool> IsVectorCompute;
  /// The last sets that had no attribute of ours.
  std::array<AttributeSet, 4> Foreign;
  size_t NumForeign = 0;
};

} // namespace

std::unique_ptr<FamilyWriter> createVectorComputeWriter(const Context &C) {
  return std::make_unique<VectorComputeWriter>(C);
}

} // namespace spirv::writer
