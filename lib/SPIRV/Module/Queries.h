// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What can be told of a module without translating it.

#ifndef LLVM_SPIRV_MODULE_QUERIES_H
#define LLVM_SPIRV_MODULE_QUERIES_H

#include "Module/ParsedModule.h"

namespace spirv {

/// A scalar specialization constant.
struct SpecConstant {
  Word SpecId, Bytes;
  /// "i1" to "f64".
  std::string Type;
};

std::vector<SpecConstant> specConstantsOf(const ParsedModule &M);

struct Summary {
  Word MemoryModel = 0, AddressingModel = 0;
  std::vector<Word> Capabilities;
  std::vector<std::string> Extensions, InstructionSets;
};

Summary summaryOf(const ParsedModule &M);

/// Fails if the version of \p M is not allowed.
Error checkVersion(const ParsedModule &M, const Options &Opts);

/// Fails if \p M declares an extension that is unknown or not allowed.
Error checkModule(const ParsedModule &M, const Options &Opts);

} // namespace spirv

#endif
