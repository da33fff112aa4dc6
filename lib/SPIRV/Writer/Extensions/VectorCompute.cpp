// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The string attributes of SPV_INTEL_vector_compute.

#include "Mapping/Vendors.h"
#include "Writer/Extensions/Extensions.h"

#include "llvm/IR/Module.h"

namespace spirv {

static Operands operandsOf(const Entry &E, Attribute A) {
  Word Number = 0;
  if (E.operands().empty() || (A.getValueAsString().getAsInteger(0, Number) &&
                               E.operands()[0].N != Count::One))
    return {};
  return {Number};
}

static void decorateFrom(Writer &W, AttributeSet Attrs, Id Target) {
  for (const auto &Row : AttributeDecorations)
    if (Attribute A = Attrs.getAttribute(Row.Name); A.isValid())
      W.hint(Target, Row.Kind, operandsOf(*findEntry(Row.Kind), A));
}

static void controlFloats(Writer &W, const Function &F, Id Result) {
  Word Control;
  if (F.getFnAttribute(FloatControlAttribute)
          .getValueAsString()
          .getAsInteger(0, Control))
    return;
  for (const FloatControl &Row : FloatControls)
    for (Word Width : {16, 32, 64}) {
      if ((Control & Row.Mask) != Row.Bits || (Row.Width && Row.Width != Width))
        continue;
      if (!isEntryPoint(&F))
        W.hint(Result, Row.Kind, {Width, Row.Operand});
      else if (W.Features.allows(Row.Mode))
        W.executionMode(Result, Row.Mode, {Width});
    }
}

void decorateForVectorCompute(Writer &W, const GlobalObject &G, Id Result) {
  const auto *F = dyn_cast<Function>(&G);
  if (!F)
    return decorateFrom(W, cast<GlobalVariable>(G).getAttributes(), Result);
  AttributeList Attrs = F->getAttributes();
  decorateFrom(W, Attrs.getFnAttrs(), Result);
  decorateFrom(W, Attrs.getRetAttrs(), Result);
  for (unsigned I = 0; I < F->arg_size(); ++I)
    decorateFrom(W, Attrs.getParamAttrs(I), Result + 1 + I);
  controlFloats(W, *F, Result);
  for (const auto &Row : AttributeModes)
    if (Attribute A = F->getFnAttribute(Row.Name);
        A.isValid() && isEntryPoint(F) && W.Features.allows(Row.Kind))
      W.executionMode(Result, Row.Kind, operandsOf(*findEntry(Row.Kind), A));
}

} // namespace spirv
