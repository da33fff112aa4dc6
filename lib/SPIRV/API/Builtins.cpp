// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Builtins in IR that is not being translated: their spelling, and their names.

#include "LLVMSPIRVLib.h"

#include "Builtins/BuiltinBuilder.h"

llvm::Error SPIRV::respellBuiltins(llvm::Module &M, BIsRepresentation Target) {
  return spirv::respell(M, Target);
}

void llvm::mangleOpenClBuiltin(const std::string &Name,
                               ArrayRef<Type *> ArgTypes,
                               std::string &MangledName,
                               const SPIRV::AddrSpaceMap *Map) {
  MangledName = spirv::mangleByName(Name, ArgTypes, {Map});
}
