// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The extension families that one module needs, as the core sees them.

#ifndef LLVM_SPIRV_READER_FAMILIES_H
#define LLVM_SPIRV_READER_FAMILIES_H

#include "Reader/Family.h"

namespace spirv {

/// Each member function calls the hook of the same name, which Family.h
/// describes, on every family that this module needs. Most modules need none,
/// and then each call is an empty loop.
class Families {
public:
  explicit Families(IdTable &Ids);

  /// Whether a family translates \p Kind itself, so that it is left out of
  /// `!spirv.Decorations`.
  bool hasOwnForm(Decoration Kind) const;

  bool readDeclaration(Declarations &Declared, Inst I) const;
  Type *readType(const Step &S) const;
  bool isAddressTaken(Id Function) const;
  void describeVariable(GlobalVariable &G, Id Result) const;
  void describeFunction(Function &F, Id Result) const;

  std::optional<Value *> readInstruction(Site &At, const Step &S) const {
    for (auto [Code, Family] : ByOpcode)
      if (Code == S.Code)
        if (std::optional<Value *> Result = Family->readInstruction(At, S))
          return Result;
    return std::nullopt;
  }
  void describeAccess(Instruction &Access, ArrayRef<Word> Operands) const {
    for (const auto &Family : Active)
      Family->describeAccess(Access, Operands);
  }
  void decorateInstruction(Instruction &I, const Decorated &D) const;
  Value *finishPointer(Site &At, Value *Pointer, Id Result) const;
  void describeLoop(Site &At, const Loop &L, ArrayRef<Word> Control,
                    SmallVectorImpl<Metadata *> &Properties) const;

  bool readMode(Function &Kernel, Inst Mode) const;
  void finishModule() const;

private:
  SmallVector<std::unique_ptr<ReaderFamily>, 4> Active;
  /// Which family asked for each opcode and decoration. These list only what
  /// the module uses, so a linear search is quick.
  SmallVector<std::pair<Op, ReaderFamily *>, 4> ByOpcode;
  SmallVector<std::pair<Decoration, ReaderFamily *>, 4> ByDecoration;
};

} // namespace spirv

#endif
