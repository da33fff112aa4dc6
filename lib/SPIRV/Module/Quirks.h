// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The quirks: valid SPIR-V that some driver in use gets wrong, and that the
// writer therefore avoids. Code asks for each by name, with Gate::avoids(), so
// anyone can turn one off and learn whether it may go.

#ifndef LLVM_SPIRV_MODULE_QUIRKS_H
#define LLVM_SPIRV_MODULE_QUIRKS_H

#include "Support/Basics.h"

namespace spirv {

enum class Quirk : unsigned {
  StructResults,
  StackParameters,
  UnnamedFunctions,
  GenericAtomics,
  BuiltinLanes,
  RepeatedEdges,
  UninitializedConstants,
  UnknownLanguage,
  CompositeConstruct,
  NoReadWrite,
  Carries,
  EmptySourceText,
  DebugMacros,
  AddressInitializers,
  IrreducibleLoops,
  UntakenLoads,
  NoPrivateMemory,
  CalledBarriers,
  CalledIds,
  OnlyStore,
  CalledVariables,
  CalledCopies,
  VariableAddresses,
  PrivateEvents,
  VectorDivisions,
  Count
};

/// The code that has a fault. One driver may hold several of these.
enum DriverPart : unsigned {
  IntelCpuRuntime = 1,
  IntelGpuCompiler = 2,
  /// With which every driver but Mesa reads SPIR-V.
  KhronosReader = 4,
  Mesa = 8,
  Pocl = 16,
  /// What PoCL 7 has mended.
  OldPocl = 32,
};

/// The parts that a driver may have if nothing is known of it. The workarounds
/// for the others cost too much to give to every driver.
constexpr unsigned AssumedParts = ~OldPocl;

struct QuirkRow {
  Quirk Which;
  StringLiteral Name;
  DriverPart In;
  /// The version in which it was seen.
  StringLiteral Version;
  StringLiteral Fault;
  /// Under test/. It shows the output with the quirk and without.
  StringLiteral Test;
  /// The other parts that fail on the same SPIR-V.
  unsigned AlsoIn = 0;

  bool isIn(unsigned Parts) const { return Parts & (In | AlsoIn); }
};

/// In the order of the enumerators.
ArrayRef<QuirkRow> allQuirks();
/// Null if no quirk has this name.
const QuirkRow *findQuirk(StringRef Name);
StringRef nameOf(DriverPart Part);

} // namespace spirv

#endif
