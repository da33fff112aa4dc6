// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// ERROR_KIND(Name, Summary), in the order of their exit statuses, from 1.
// Scripts rely on the names and the order. A summary says what the whole kind
// means, for getErrorMessage() and the manual page; no error quotes it.

ERROR_KIND(InvalidTargetTriple, "The IR is for a target other than SPIR or SPIR-V.")
ERROR_KIND(InvalidSubArch, "The triple names a SPIR-V version that does not exist.")
ERROR_KIND(TripleMaxVersionIncompatible, "The triple names a SPIR-V version above the highest that is allowed.")
ERROR_KIND(InvalidAddressingModel, "The module has an addressing model that kernels cannot use.")
ERROR_KIND(InvalidMemoryModel, "The module has an unknown memory model.")
ERROR_KIND(InvalidFunctionControlMask, "Reserved: no error has this kind.")
ERROR_KIND(InvalidBuiltinSetName, "The module imports an unknown set of extended instructions.")
ERROR_KIND(InvalidFunctionCall, "The IR calls an intrinsic that has no translation.")
ERROR_KIND(InvalidBitWidth, "An integer has a width that cannot be translated where it is used.")
ERROR_KIND(InvalidModule, "The module is malformed, or needs something that the options refuse.")
ERROR_KIND(InvalidLlvmModule, "The LLVM IR is malformed, or breaks a rule of IR for SPIR-V.")
ERROR_KIND(UnimplementedOpCode, "The module has an unknown instruction.")
ERROR_KIND(FunctionPointers, "A function's address is used in a way that cannot be translated.")
ERROR_KIND(InvalidInstruction, "An instruction or a builtin call has no valid translation.")
ERROR_KIND(InvalidWordCount, "An instruction would be longer than SPIR-V's 65535 words.")
ERROR_KIND(Requires1_1, "The IR needs SPIR-V 1.1, and only 1.0 is allowed.")
ERROR_KIND(RequiresVersion, "The IR needs a later SPIR-V version than is allowed.")
ERROR_KIND(RequiresExtension, "The IR needs an extension that is not allowed.")
ERROR_KIND(InvalidMagicNumber, "The input does not start as SPIR-V does.")
ERROR_KIND(InvalidVersionNumber, "The module's header has an unknown SPIR-V version.")
ERROR_KIND(UnspecifiedMemoryModel, "The module has no OpMemoryModel.")
ERROR_KIND(RepeatedMemoryModel, "The module has more than one OpMemoryModel.")
ERROR_KIND(UnsupportedVarArgFunction, "A function other than printf is variadic.")
ERROR_KIND(DeprecatedExtension, "The IR needs a deprecated extension that is not allowed.")
ERROR_KIND(InvalidNumberOfOperands, "An instruction has the wrong number of operands.")
ERROR_KIND(UnsupportedByDevice, "The IR needs a feature that the named device lacks.")
ERROR_KIND(InvalidOption, "The description of a device is not valid. The command gives the status 1 for it.")
ERROR_KIND(Unclassified, "The error is not the library's own. The command gives the status 1 for it.")

#undef ERROR_KIND
