// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Each query looks only at what comes before the first function.

#include "Module/Queries.h"

#include "llvm/Support/MathExtras.h"

#include <map>

namespace spirv {

std::vector<SpecConstant> specConstantsOf(const ParsedModule &M) {
  std::map<Id, Word> SpecIds;
  std::vector<SpecConstant> Found;
  for (Inst I : M.instructions()) {
    if (I.op() == Op::Function)
      break;
    if (I.op() == Op::Decorate && Decoration(I[1]) == Decoration::SpecId)
      SpecIds[I[0]] = I[2];
    if (!hasTrait(I.op(), Trait::ScalarSpecConstant) || !SpecIds.count(I[1]))
      continue;
    Inst Type = M.definition(I[0]);
    bool IsFloat = Type.op() == Op::TypeFloat;
    Word Bits = IsFloat || Type.op() == Op::TypeInt ? Type[1] : 1;
    Found.push_back({SpecIds[I[1]], Word(divideCeil(Bits, 8)),
                     (IsFloat ? "f" : "i") + std::to_string(Bits)});
  }
  return Found;
}

Summary summaryOf(const ParsedModule &M) {
  Summary S;
  for (Inst I : M.instructions()) {
    if (I.op() == Op::Capability) {
      S.Capabilities.push_back(I[0]);
    } else if (I.op() == Op::Extension) {
      S.Extensions.push_back(I.string(0).str());
    } else if (I.op() == Op::ExtInstImport) {
      S.InstructionSets.push_back(I.string(1).str());
    } else if (I.op() == Op::MemoryModel) {
      S.AddressingModel = I[0];
      S.MemoryModel = I[1];
      break;
    }
  }
  return S;
}

Error checkVersion(const ParsedModule &M, const Options &Opts) {
  if (Opts.isAllowedToUseVersion(M.version()))
    return Error::success();
  Diagnostics Diags;
  Diags.error(ErrorKind::InvalidModule, M.version(),
              "the module is SPIR-V " + describe(M.version()) +
                  ", and the highest version allowed is " +
                  describe(Opts.getMaxVersion()),
              "raise --spirv-max-version, or leave it out");
  return Diags.takeError();
}

Error checkModule(const ParsedModule &M, const Options &Opts) {
  for (const std::string &Name : summaryOf(M).Extensions) {
    std::optional<Extension> Ext = findExtension(Name);
    if (Ext && Opts.isAllowedToUseExtension(*Ext))
      continue;
    Diagnostics Diags;
    if (Ext)
      Diags.error(ErrorKind::InvalidModule, *Ext,
                  "the module declares " + Name + ", which is not allowed");
    else
      Diags.error(ErrorKind::InvalidModule,
                  "the module declares the extension '" + Name +
                      "', which this translator does not know",
                  "--spirv-list-extensions gives those that it knows");
    return Diags.takeError();
  }
  return Error::success();
}

} // namespace spirv
