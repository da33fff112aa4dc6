// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// ERROR_KIND(Name, Summary), in the order of their exit statuses, from 1.
// Scripts match these words, so they stay as they are.

ERROR_KIND(InvalidTargetTriple, "Expects spir-unknown-unknown or spir64-unknown-unknown. ")
ERROR_KIND(InvalidSubArch, "Expecting v1.0-v1.6. ")
ERROR_KIND(TripleMaxVersionIncompatible, "Triple version and maximum version are incompatible. ")
ERROR_KIND(InvalidAddressingModel, "Expects 0-2. ")
ERROR_KIND(InvalidMemoryModel, "Expects 0-3. ")
ERROR_KIND(InvalidFunctionControlMask, "")
ERROR_KIND(InvalidBuiltinSetName, "Expects OpenCL.std. ")
ERROR_KIND(InvalidFunctionCall, "Unexpected llvm intrinsic:\n")
ERROR_KIND(InvalidBitWidth, "Invalid bit width in input: ")
ERROR_KIND(InvalidModule, "Invalid SPIR-V module: ")
ERROR_KIND(InvalidLlvmModule, "Invalid LLVM module: ")
ERROR_KIND(UnimplementedOpCode, "Unimplemented opcode ")
ERROR_KIND(FunctionPointers, "Can't translate function pointer:\n")
ERROR_KIND(InvalidInstruction, "Can't translate llvm instruction:\n")
ERROR_KIND(InvalidWordCount, "Can't encode instruction with word count greater than 65535:\n")
ERROR_KIND(Requires1_1, "Feature requires SPIR-V 1.1 or greater: ")
ERROR_KIND(RequiresVersion, "Cannot fulfill SPIR-V version restriction:\n")
ERROR_KIND(RequiresExtension, "Feature requires the following SPIR-V extension:\n")
ERROR_KIND(InvalidMagicNumber, "Invalid Magic Number.")
ERROR_KIND(InvalidVersionNumber, "Invalid Version Number. ")
ERROR_KIND(UnspecifiedMemoryModel, "Unspecified Memory Model.")
ERROR_KIND(RepeatedMemoryModel, "Expects a single OpMemoryModel instruction.")
ERROR_KIND(UnsupportedVarArgFunction, "Variadic functions other than 'printf' are not supported in SPIR-V.")
ERROR_KIND(DeprecatedExtension, "Feature requires the following deprecated SPIR-V extension:\n")
ERROR_KIND(InvalidNumberOfOperands, "Number of operands does not match the expected count. ")

#undef ERROR_KIND
