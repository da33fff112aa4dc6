// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The options of a translation by the names and values that the command takes,
// for a program that passes its user's flags on.

#ifndef LLVM_SPIRV_LLVMSPIRVNAMEDOPTIONS_H
#define LLVM_SPIRV_LLVMSPIRVNAMEDOPTIONS_H

#include "LLVMSPIRVOpts.h"

namespace SPIRV {
inline namespace independent {

/// The translations that an option affects.
enum class Direction { Both, Writing, Reading };

struct NamedOption {
  /// Without dashes, such as "spirv-ext".
  llvm::StringRef Name;
  Direction Affects;
  /// The form of the value, for a help text. Empty for a switch, which takes
  /// "true", "false", or nothing for true. In brackets if it may be left out.
  llvm::StringRef Value;
  llvm::StringRef Help;

  bool needsValue() const { return !Value.empty() && Value.front() != '['; }
  /// Whether the value is any number of items, between commas.
  bool isList() const { return Value.contains(','); }
};

/// All of them. The command lacks "verify", because it always does.
LLVM_SPIRV_API std::vector<NamedOption> getNamedOptions();

/// Gives false, says why in \p ErrMsg and changes nothing if there is no such
/// option or value. A list replaces an earlier one, except that "spirv-ext"
/// changes only the extensions that it names.
LLVM_SPIRV_API bool setNamedOption(TranslatorOpts &Opts, llvm::StringRef Name,
                                   llvm::StringRef Value, std::string &ErrMsg);

/// Allows what the command allows unless it is refused: every extension for
/// reading, and for writing those that the other options need. Call it last.
LLVM_SPIRV_API void allowDefaultExtensions(TranslatorOpts &Opts, Direction For);

} // namespace independent
} // namespace SPIRV

#endif
