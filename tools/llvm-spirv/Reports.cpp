// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reports.h"
#include "LLVMSPIRVLib.h"

#include "llvm/Support/raw_ostream.h"

namespace command {

using namespace llvm;

/// PoCL parses this text.
std::string listSpecConstants(const SPIRV::SPIRVModule &In) {
  std::vector<SPIRV::SpecConstantInfo> All = In.specConstants();
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "Number of scalar specialization constants in the module = "
     << All.size() << '\n';
  for (const SPIRV::SpecConstantInfo &S : All)
    OS << "Spec const id = " << S.ID << ", size in bytes = " << S.Size
       << ", type = " << S.Type << '\n';
  return Text;
}

/// Scripts parse this text.
std::string describeModule(const SPIRV::SPIRVModule &In) {
  SPIRV::SPIRVModuleTextReport Report = SPIRV::formatSpirvReport(In.report());
  std::string Text;
  raw_string_ostream OS(Text);
  auto PrintList = [&](StringRef Plural, StringRef Label,
                       ArrayRef<std::string> Names) {
    OS << " Number of " << Plural << ": " << Names.size() << '\n';
    for (const std::string &Name : Names)
      OS << "  " << Label << ": " << Name << '\n';
  };
  OS << "SPIR-V module report:\n"
     << " Version: " << Report.Version << '\n'
     << " Memory model: " << Report.MemoryModel << '\n'
     << " Addressing model: " << Report.AddrModel << '\n';
  PrintList("capabilities", "Capability", Report.Capabilities);
  PrintList("extensions", "Extension", Report.Extensions);
  PrintList("extended instruction sets", "Extended Instruction Set",
            Report.ExtendedInstructionSets);
  return Text;
}

/// What OpenCL C writes before such an argument's type.
static StringRef qualifierOf(SPIRV::ArgumentKind Kind) {
  switch (Kind) {
  case SPIRV::ArgumentKind::GlobalPointer:
    return "global ";
  case SPIRV::ArgumentKind::ConstantPointer:
    return "constant ";
  case SPIRV::ArgumentKind::LocalPointer:
    return "local ";
  default:
    return "";
  }
}

std::string listKernels(const SPIRV::SPIRVModule &In) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (const SPIRV::KernelInfo &K : In.kernels()) {
    OS << K.Name << '(';
    interleaveComma(K.Arguments, OS, [&](const SPIRV::KernelArgument &A) {
      OS << qualifierOf(A.Kind) << A.Type << (A.Name.empty() ? "" : " ")
         << A.Name;
    });
    OS << ')';
    if (auto [X, Y, Z] = K.WorkGroupSize; X)
      OS << " in groups of " << X << 'x' << Y << 'x' << Z;
    OS << '\n';
  }
  return Text;
}

std::string listSymbols(const SPIRV::SPIRVModule &In) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (const SPIRV::SymbolInfo &S : In.symbols()) {
    OS << (S.IsImport ? "import " : "export ")
       << (S.IsFunction ? "function " : "variable ");
    OS.write_escaped(S.Name) << '\n';
  }
  return Text;
}

} // namespace command
