// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reports.h"
#include "Module/Kernels.h"
#include "Module/Queries.h"

#include "llvm/Support/raw_ostream.h"

namespace spirv {

/// PoCL parses this text.
std::string listSpecConstants(const ParsedModule &In) {
  std::vector<SpecConstant> All = specConstantsOf(In);
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "Number of scalar specialization constants in the module = "
     << All.size() << '\n';
  for (const SpecConstant &S : All)
    OS << "Spec const id = " << S.SpecId << ", size in bytes = " << S.Bytes
       << ", type = " << S.Type << '\n';
  return Text;
}

std::string report(const ParsedModule &In) {
  Summary S = summaryOf(In);
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "SPIR-V module report:\n Version: "
     << StringRef(describe(In.version())).split(' ').first
     << "\n Memory model: " << spell(Kind::MemoryModel, S.MemoryModel)
     << "\n Addressing model: "
     << spell(Kind::AddressingModel, S.AddressingModel)
     << "\n Number of capabilities: " << S.Capabilities.size() << '\n';
  for (Word Capability : S.Capabilities)
    OS << "  Capability: " << spell(Kind::Capability, Capability) << '\n';
  OS << " Number of extensions: " << S.Extensions.size() << '\n';
  for (const std::string &Name : S.Extensions)
    OS << "  Extension: " << Name << '\n';
  OS << " Number of extended instruction sets: " << S.InstructionSets.size()
     << '\n';
  for (const std::string &Name : S.InstructionSets)
    OS << "  Extended Instruction Set: " << Name << '\n';
  return Text;
}

std::string listKernels(const ParsedModule &In) {
  using SPIRV::ArgumentKind;
  std::string Text;
  raw_string_ostream OS(Text);
  for (const SPIRV::KernelInfo &K : kernelsOf(In)) {
    OS << K.Name << '(';
    interleaveComma(K.Arguments, OS, [&](const SPIRV::KernelArgument &A) {
      OS << (A.Kind == ArgumentKind::GlobalPointer     ? "global "
             : A.Kind == ArgumentKind::ConstantPointer ? "constant "
             : A.Kind == ArgumentKind::LocalPointer    ? "local "
                                                       : "")
         << A.Type << (A.Name.empty() ? "" : " ") << A.Name;
    });
    OS << ')';
    if (auto [X, Y, Z] = K.WorkGroupSize; X)
      OS << " in groups of " << X << 'x' << Y << 'x' << Z;
    OS << '\n';
  }
  return Text;
}

} // namespace spirv
