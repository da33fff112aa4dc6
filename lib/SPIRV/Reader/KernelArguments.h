// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The lists from which a driver answers clGetKernelArgInfo, and learns how to
// pass each argument.

#ifndef LLVM_SPIRV_READER_KERNELARGUMENTS_H
#define LLVM_SPIRV_READER_KERNELARGUMENTS_H

#include "Reader/IdTable.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Attributes.h"

namespace llvm {
class Argument;
class Metadata;
} // namespace llvm

namespace spirv {

class ArgumentLists {
public:
  explicit ArgumentLists(const IdTable &Ids);

  /// Gives \p Kernel the `!kernel_arg_*` lists.
  void addTo(Function &Kernel, Inst Definition);

private:
  /// What the lists have for one argument.
  struct Entries {
    Metadata *Space, *Access, *Type, *Qualifiers;
  };

  Entries describe(const Argument &A, Inst Parameter);
  void setList(Function &Kernel, StringRef Name,
               ArrayRef<Metadata *> Derived) const;

  const IdTable &Ids;
  /// By "kernel_arg_type.kernel", the lists that the producer put in strings.
  StringMap<StringRef> Stated;
  /// By the id of the type and whether it is volatile, and by the attributes.
  SmallDenseMap<std::pair<uint64_t, AttributeSet>, Entries, 16> Described;
};

} // namespace spirv

#endif
