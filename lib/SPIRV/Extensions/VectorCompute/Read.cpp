// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_vector_compute and its float controls, as the string attributes
// that Intel's vector compiler knows.

#include "Extensions/VectorCompute/Tables.h"
#include "Reader/Family.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

namespace spirv {
namespace {

/// The attribute for \p D, which is invalid if it has none.
Attribute makeAttribute(LLVMContext &Ctx, const Decorated &D) {
  const auto *Row =
      findRow(AttributeDecorations, &StringAttribute<Decoration>::Kind, D.Kind);
  if (!Row)
    return {};
  bool HasValue = !findEntry(D.Kind)->operands().empty();
  return Attribute::get(Ctx, Row->Name, HasValue ? utostr(D[0]) : "");
}

/// Changes one field of the attribute that holds all the float controls.
void setFloatControl(Function &F, const FloatControl &Row, Word Width) {
  if (Row.Width && Row.Width != Width)
    return;
  uint64_t Control = 0;
  F.getFnAttribute(FloatControlAttribute)
      .getValueAsString()
      .getAsInteger(10, Control);
  F.addFnAttr(FloatControlAttribute, utostr((Control & ~Row.Mask) | Row.Bits));
}

class VectorComputeReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    // Volatile is the core's, and has an attribute only on a vector variable.
    for (const auto &Row : AttributeDecorations)
      if (Row.Kind != Decoration::Volatile)
        W.decorations(Row.Kind);
    for (const FloatControl &Row : FloatControls)
      W.decorations(Row.Kind);
    for (const auto &Row : AttributeModes)
      W.anyModuleWith(Row.Kind);
  }

  void describeVariable(GlobalVariable &G, Id Result) override {
    const Annotations &Notes = context().annotations();
    if (!Notes.find(Result, Decoration::VectorComputeVariableINTEL))
      return;
    for (const Decorated &D : Notes.decorations(Result))
      if (Attribute A = makeAttribute(G.getContext(), D); A.isValid())
        G.addAttribute(A.getKindAsString(), A.getValueAsString());
  }

  void describeFunction(Function &F, Id Result) override {
    for (const Decorated &D : context().annotations().decorations(Result)) {
      Attribute A = makeAttribute(F.getContext(), D);
      if (D.Kind == Decoration::SingleElementVectorINTEL)
        F.addRetAttr(A);
      else if (A.isValid())
        F.addFnAttr(A);
      for (const FloatControl &Row : FloatControls)
        if (Row.Kind == D.Kind && Row.Operand == D[1])
          setFloatControl(F, Row, D[0]);
    }
    describeParameters(F, Result);
  }

  bool readMode(Function &Kernel, Inst I) override {
    auto Mode = ExecutionMode(I[1]);
    if (const auto *Row = findRow(
            AttributeModes, &StringAttribute<ExecutionMode>::Kind, Mode)) {
      Kernel.addFnAttr(Row->Name, utostr(I[2]));
      return true;
    }
    // A float control stays a mode as well, for other compilers.
    for (const FloatControl &Row : FloatControls)
      if (Row.Mode == Mode && Kernel.hasFnAttribute("VCFunction"))
        setFloatControl(Kernel, Row, I[2]);
    return false;
  }

private:
  void describeParameters(Function &F, Id Result) const {
    const ParsedModule &In = context().input();
    for (auto [I, Parameter] :
         enumerate(In.parametersOf(In.definition(Result))))
      for (const Decorated &D :
           context().annotations().decorations(Parameter[1]))
        if (Attribute A = makeAttribute(F.getContext(), D);
            A.isValid() && D.Kind != Decoration::Volatile)
          F.addParamAttr(I, A);
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createVectorComputeReader(IdTable &Ids) {
  return std::make_unique<VectorComputeReader>(Ids);
}

} // namespace spirv
