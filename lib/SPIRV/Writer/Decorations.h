// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Decorations, from LLVM's linkage, attributes, flags and metadata.

#ifndef LLVM_SPIRV_WRITER_DECORATIONS_H
#define LLVM_SPIRV_WRITER_DECORATIONS_H

#include "Writer/Context.h"

namespace llvm {
class Argument;
} // namespace llvm

namespace spirv::writer {

class Declarations;

class Decorator : Context {
public:
  /// \p Decls gives the ids of the constants that decorations name.
  Decorator(const Context &C, Declarations &Decls);

  void decorateVariable(const GlobalVariable &G, Id Result);
  void decorateFunction(const Function &F, Id Result);
  /// \p Code is the opcode that gave \p Result.
  void decorateInstruction(const Instruction &I, Id Result, Op Code);
  void addLinkage(Id Target, StringRef Name, LinkageType Linkage);

private:
  LinkageType chooseLinkage(const GlobalValue &G);
  void decorateParameter(const Argument &A, Id Result, StringRef Qualifiers);
  void addListed(Id Target, const MDNode *List, const Value &Owner);
  void addListedEntry(Id Target, const MDNode *Node, const Value &Owner);

  Declarations &Decls;
  /// The kind of `!spirv.Decorations`.
  const std::optional<unsigned> ListKind;
};

} // namespace spirv::writer

#endif
