// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The library's options by the names that the command and the C API give them.

#ifndef LLVM_SPIRV_API_NAMEDOPTIONS_H
#define LLVM_SPIRV_API_NAMEDOPTIONS_H

#include "Support/Basics.h"

#include "llvm/Support/Error.h"

namespace spirv {

/// The headings of --help.
enum class OptionGroup { Actions, Output, Both, Writing, Reading, Ignored };

struct OptionInfo {
  StringLiteral Name;
  OptionGroup In;
  /// Empty for a switch, which also takes "true" and "false". In brackets if
  /// it may be left out. Words between bars are the only values allowed.
  StringLiteral Value;
  StringLiteral Help;
  /// Takes what parseValue() gives. Null if the value is a list.
  void (*Set)(Options &, unsigned) = nullptr;
};
ArrayRef<OptionInfo> libraryOptions();

/// A switch's truth, a word's index, or a number.
Expected<unsigned> parseValue(const OptionInfo &O, StringRef Value);
/// \p O is one of libraryOptions(). An error leaves \p Opts as it was.
Error setOption(Options &Opts, const OptionInfo &O, StringRef Value);
/// Allows the extension that other options imply, unless it was refused.
void allowImpliedExtensions(Options &Opts);

Options withAllExtensions();

/// " Did you mean ...?", if one of \p Names is close to \p Wrong.
std::string suggestion(StringRef Wrong, ArrayRef<StringRef> Names);

} // namespace spirv

#endif
