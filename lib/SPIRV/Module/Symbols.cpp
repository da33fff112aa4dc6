// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Module/Symbols.h"

#include <map>
#include <set>

namespace spirv {

std::vector<SPIRV::SymbolInfo> symbolsOf(const ParsedModule &M) {
  std::map<Id, Inst> Linkages;
  std::set<Id> Builtins;
  for (Inst I : M.instructions()) {
    if (I.op() == Op::Function)
      break;
    if (I.op() == Op::Decorate) {
      if (Decoration(I[1]) == Decoration::LinkageAttributes)
        Linkages[I[0]] = I;
      else if (Decoration(I[1]) == Decoration::BuiltIn)
        Builtins.insert(I[0]);
    } else if (I.op() == Op::GroupDecorate) {
      for (Id Target : I.from(1)) {
        if (auto OfGroup = Linkages.find(I[0]); OfGroup != Linkages.end())
          Linkages[Target] = OfGroup->second;
        if (Builtins.count(I[0]))
          Builtins.insert(Target);
      }
    }
  }
  std::vector<SPIRV::SymbolInfo> Symbols;
  for (auto [Target, Linkage] : Linkages)
    if (Op Code = M.definition(Target).op();
        Code != Op::DecorationGroup && !Builtins.count(Target))
      Symbols.push_back(
          {Linkage.string(2).str(),
           LinkageType(Linkage[Linkage.size() - 1]) == LinkageType::Import,
           Code == Op::Function});
  sort(Symbols, [](const SPIRV::SymbolInfo &A, const SPIRV::SymbolInfo &B) {
    return std::tie(B.IsImport, A.Name, A.IsFunction) <
           std::tie(A.IsImport, B.Name, B.IsFunction);
  });
  return Symbols;
}

} // namespace spirv
