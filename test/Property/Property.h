// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The parts of the property test: random kernels must compute the same values
// after a trip through SPIR-V.

#ifndef LLVM_SPIRV_TEST_PROPERTY_H
#define LLVM_SPIRV_TEST_PROPERTY_H

#include "llvm/IR/Module.h"

namespace property {

/// The sizes of the two buffers of a kernel, which are aligned to 64 bytes.
constexpr unsigned InputBytes = 512, OutputBytes = 1 << 14;

/// SplitMix64, so that a seed means the same with every C++ library.
class Random {
public:
  explicit Random(uint64_t Seed) : State(Seed) {}

  uint64_t next() {
    uint64_t X = State += 0x9e3779b97f4a7c15;
    X = (X ^ (X >> 30)) * 0xbf58476d1ce4e5b9;
    X = (X ^ (X >> 27)) * 0x94d049bb133111eb;
    return X ^ (X >> 31);
  }
  unsigned below(uint64_t Limit) { return next() % Limit; }
  bool oneIn(unsigned N) { return !below(N); }
  template <typename T> T among(std::initializer_list<T> Choices) {
    return Choices.begin()[below(Choices.size())];
  }

private:
  uint64_t State;
};

/// Adds `void Name(global *in, global *out)`, which has no undefined behaviour
/// and stores no value that LLVM leaves open.
void generateKernel(llvm::Module &M, const llvm::Twine &Name, uint64_t Seed);

/// A module with flat pointers and indirect calls, as text with no target.
struct Program {
  std::string Text;
  /// An address is kept in a kernel's buffer, or points into one. The analysis
  /// ignores the order of instructions, so it may take such an address for any
  /// other that passes through the same variable.
  bool UsesBuffer = false;
  /// A function that is called through a pointer makes such a call itself.
  bool HasNestedCall = false;
};
/// Its kernel is as generateKernel()'s, and reads only the first 32 bits of
/// `in`.
Program generateProgram(llvm::StringRef Name, uint64_t Seed);

/// Gives each OpenCL builtin that \p M declares a body for the host. Fails with
/// the name of one that is not known.
llvm::Error defineBuiltins(llvm::Module &M);

/// Rewrites what LLVM's code generator for the host gets wrong.
void avoidHostFaults(llvm::Function &F);

} // namespace property

#endif
