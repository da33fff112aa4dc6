// Where the writer hands over to debug information.

#ifndef LLVM_SPIRV_WRITER_DEBUG_H
#define LLVM_SPIRV_WRITER_DEBUG_H

#include "Support/Basics.h"

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
} // namespace llvm

namespace spirv {

class Writer;

class DebugEmitter {
public:
  explicit DebugEmitter(Writer &) {}

  /// After the header, before any global.
  void beginModule() {}
  /// Before OpFunction.
  void beginFunction(const Function &) {}
  /// After OpLabel.
  void beginBlock(const BasicBlock &) {}
  void before(const Instruction &) {}
  /// After the last block, while the function's values still have their ids.
  void endFunction(const Function &) {}
  /// After the last function, before the entry points.
  void endModule() {}
};

} // namespace spirv

#endif
