// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What a function's name and attributes say about calls to it. Names are
// decoded once for each function, and not once for each call.

#ifndef LLVM_SPIRV_WRITER_CALLEES_H
#define LLVM_SPIRV_WRITER_CALLEES_H

#include "Builtins/Typing.h"
#include "Support/AddressMap.h"
#include "Writer/Families.h"

#include "llvm/ADT/SmallBitVector.h"

namespace spirv::writer {

class Callee {
public:
  Callee(const Function &F, const Gate &Features, const Families &Hooks);

  /// Set if the function declares a builtin.
  const std::optional<FriendlyName> &builtin() const { return Builtin; }
  /// Whether it reads or writes an image, and its name says that.
  bool hasUnsignedTexel() const { return UnsignedTexel; }
  /// Whether it is clang's SamplerInitializer.
  bool makesSampler() const { return MakesSampler; }
  /// The family that writes calls to the function, if one does.
  FamilyWriter *claimant() const { return Claimant; }

  /// For each parameter, the pointee that its name or attributes give, or null.
  /// Empty if no parameter is a pointer.
  ArrayRef<Type *> statedPointees() const { return Pointees; }
  /// Whether every module with this prototype has that pointee. A class that is
  /// only named may be defined in one module and not in another.
  bool isKnownEverywhere(unsigned Index) const {
    return Pointees[Index] && !OnlyNamed[Index];
  }
  /// The type that argument \p Index of \p Call must point to, or null.
  Type *pointeeAt(const CallInst &Call, unsigned Index) const;

  /// What is wrong with the types in a call to a builtin, or nothing.
  std::string findFault(const BuiltinCall &Builtin);

private:
  void findStatedPointees(const Gate &Features, const Function &F);

  std::optional<FriendlyName> Builtin;
  FamilyWriter *Claimant = nullptr;
  bool UnsignedTexel = false, MakesSampler = false;
  TypeChecker Checker;
  SmallVector<Type *, 4> Pointees;
  SmallBitVector OnlyNamed;
};

/// The Callee of each function in a module.
class Callees {
public:
  Callees(const Module &M, const Gate &Features, const Families &Hooks);

  Callee &of(const Function &F) {
    assert(Known.contains(&F) && "no function is added while writing");
    return *Known.find(&F);
  }

private:
  AddressMap<Function, Callee> Known;
};

} // namespace spirv::writer

#endif
