// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Where the reader hands over to debug information.

#ifndef LLVM_SPIRV_READER_DEBUG_H
#define LLVM_SPIRV_READER_DEBUG_H

#include "Module/ParsedModule.h"

namespace spirv {

class Reader;

class DebugRebuilder {
public:
  explicit DebugRebuilder(Reader &R);
  ~DebugRebuilder();

  /// Takes each OpLine, OpNoLine, OpString, OpSource, OpSourceContinued,
  /// OpModuleProcessed and extended instruction with no semantics, in order,
  /// within a function or outside.
  void take(Inst I);
  /// Before the function's first block. Every function is declared by now.
  void beginFunction();
  /// After the emitter has moved to a new block.
  void beginBlock();
  /// After the last block, while the function's ids still have their values.
  void endFunction();
  /// After the last function, if nothing failed.
  void endModule();

private:
  class Tracker;

  void start();

  Reader &R;
  bool SawExtended = false;
  /// Null until the module turns out to have debug information.
  std::unique_ptr<Tracker> State;
};

} // namespace spirv

#endif
