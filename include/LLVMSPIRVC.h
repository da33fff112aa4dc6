// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/* Translation between LLVM IR and SPIR-V, for C and the languages that call it.
 *
 * SPIR-V that is given may be binary, in either byte order, or .spt.
 *
 * A function that can fail gives 0, or the number of the error's kind, which
 * LLVMSPIRVErrors.inc lists. If its Message is not null, *Message becomes null
 * or the error's text, for LLVMSPIRVDisposeMessage(). Null options are the
 * defaults. Threads may translate at once, each with its own context. */

#ifndef LLVM_SPIRV_LLVMSPIRVC_H
#define LLVM_SPIRV_LLVMSPIRVC_H

#include "LLVMSPIRVExport.h"

#include "llvm-c/Types.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*): this is C. */

LLVM_SPIRV_API void LLVMSPIRVDisposeMessage(char *Message);

/* Options. */

typedef struct LLVMSPIRVOpaqueOptions *LLVMSPIRVOptionsRef;

/** They start as the command's do: no extension is written, and all are read.
 */
LLVM_SPIRV_API LLVMSPIRVOptionsRef LLVMSPIRVCreateOptions(void);
LLVM_SPIRV_API void LLVMSPIRVDisposeOptions(LLVMSPIRVOptionsRef Options);

/** Sets an option by the name and the value that the command takes, such as
 * "spirv-ext" and "+all,-SPV_KHR_untyped_pointers". A null value turns a switch
 * on. Gives 0, or 1 if there is no such option or value, and then changes
 * nothing. docs/library.md lists the options. */
LLVM_SPIRV_API int LLVMSPIRVSetOption(LLVMSPIRVOptionsRef Options,
                                      const char *Name, const char *Value,
                                      char **Message);

/** Writes for the device of which clGetDeviceInfo() gave \p Values for the
 * \p Count queries that \p Queries names, as SPIRV::useDevice() does. Gives 0,
 * or 1 and changes nothing. The option "spirv-device" takes an environment. */
LLVM_SPIRV_API int LLVMSPIRVSetDevice(LLVMSPIRVOptionsRef Options,
                                      const char *const *Queries,
                                      const char *const *Values, size_t Count,
                                      char **Message);

/** Gives the specialization constant \p ID these bits when reading. */
LLVM_SPIRV_API void LLVMSPIRVSetSpecConstant(LLVMSPIRVOptionsRef Options,
                                             uint32_t ID, uint64_t Bits);

/** \p Text lasts until the handler returns. */
typedef void (*LLVMSPIRVWarningHandler)(const char *Text, void *Data);
LLVM_SPIRV_API void LLVMSPIRVSetWarningHandler(LLVMSPIRVOptionsRef Options,
                                               LLVMSPIRVWarningHandler Handler,
                                               void *Data);

/* Translation. */

/** Bytes that the library made, aligned for words and followed by a null. Data
 * is null after a failure. */
typedef struct {
  char *Data;
  size_t Size;
} LLVMSPIRVBuffer;

LLVM_SPIRV_API void LLVMSPIRVDisposeBuffer(LLVMSPIRVBuffer *Buffer);

/** \p Module must pass LLVM's verifier. It is lowered in place, and stays the
 * caller's. */
LLVM_SPIRV_API int LLVMSPIRVWriteModule(LLVMModuleRef Module,
                                        LLVMSPIRVOptionsRef Options,
                                        LLVMSPIRVBuffer *Spirv, char **Message);

/** The caller owns *Module, which is null after a failure. */
LLVM_SPIRV_API int LLVMSPIRVReadModule(LLVMContextRef Context,
                                       const void *Spirv, size_t Size,
                                       LLVMSPIRVOptionsRef Options,
                                       LLVMModuleRef *Module, char **Message);

/** \p IR is bitcode or text, and is verified. Debug information that is
 * unsound, or of another version, is dropped with a warning. */
LLVM_SPIRV_API int LLVMSPIRVWriteBuffer(const void *IR, size_t Size,
                                        LLVMSPIRVOptionsRef Options,
                                        LLVMSPIRVBuffer *Spirv, char **Message);

/** Gives verified IR: text if \p AsText, and otherwise bitcode. */
LLVM_SPIRV_API int LLVMSPIRVReadBuffer(const void *Spirv, size_t Size,
                                       LLVMSPIRVOptionsRef Options,
                                       LLVMBool AsText, LLVMSPIRVBuffer *IR,
                                       char **Message);

/* Queries. */

typedef enum {
  LLVMSPIRVArgumentValue,
  LLVMSPIRVArgumentGlobalPointer,
  LLVMSPIRVArgumentConstantPointer,
  LLVMSPIRVArgumentLocalPointer,
  LLVMSPIRVArgumentImage,
  LLVMSPIRVArgumentSampler,
  LLVMSPIRVArgumentPipe,
  LLVMSPIRVArgumentQueue,
  LLVMSPIRVArgumentOther
} LLVMSPIRVArgumentKind;

/** As SPIRV::KernelArgument of LLVMSPIRVTranslator.h. */
typedef struct {
  const char *Name;
  const char *Type;
  LLVMSPIRVArgumentKind Kind;
  uint64_t Size;
} LLVMSPIRVArgument;

/** As SPIRV::KernelInfo. */
typedef struct {
  const char *Name;
  const LLVMSPIRVArgument *Arguments;
  size_t NumArguments;
  uint32_t WorkGroupSize[3];
} LLVMSPIRVKernel;

/** Calls \p Visit on each kernel, which lasts until that call returns. */
LLVM_SPIRV_API int
LLVMSPIRVForEachKernel(const void *Spirv, size_t Size,
                       void (*Visit)(const LLVMSPIRVKernel *Kernel, void *Data),
                       void *Data, char **Message);

/** Calls \p Visit on each import and export, as SPIRV::SPIRVModule::symbols()
 * gives them. */
LLVM_SPIRV_API int
LLVMSPIRVForEachSymbol(const void *Spirv, size_t Size,
                       void (*Visit)(const char *Name, LLVMBool IsImport,
                                     LLVMBool IsFunction, void *Data),
                       void *Data, char **Message);

/** Calls \p Visit on each scalar specialization constant. \p Type is "i1" to
 * "f64". */
LLVM_SPIRV_API int LLVMSPIRVForEachSpecConstant(
    const void *Spirv, size_t Size,
    void (*Visit)(uint32_t ID, uint32_t Bytes, const char *Type, void *Data),
    void *Data, char **Message);

/** What a module declares of itself. The numbers are the specification's. */
typedef struct {
  /** As the header holds it: 0x10400 is 1.4. */
  uint32_t Version;
  uint32_t AddressingModel;
  uint32_t MemoryModel;
  /** Both arrays have NumCapabilities elements, in the same order. */
  const uint32_t *Capabilities;
  const char *const *CapabilityNames;
  size_t NumCapabilities;
  const char *const *Extensions;
  size_t NumExtensions;
  /** The extended instruction sets that it imports, such as "OpenCL.std". */
  const char *const *InstructionSets;
  size_t NumInstructionSets;
} LLVMSPIRVReport;

/** Calls \p Visit once on the report, which lasts until that call returns. */
LLVM_SPIRV_API int
LLVMSPIRVVisitReport(const void *Spirv, size_t Size,
                     void (*Visit)(const LLVMSPIRVReport *Report, void *Data),
                     void *Data, char **Message);

/* NOLINTEND(modernize-*) */

#ifdef __cplusplus
}
#endif

#endif
