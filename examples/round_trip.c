// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/* Builds a kernel with LLVM's C API, writes it as SPIR-V, lists it, reads it
 * back and prints it. */

#include <LLVMSPIRVC.h>

#include <llvm-c/Core.h>

#include <stdio.h>

static LLVMModuleRef makeKernel(LLVMContextRef Context) {
  LLVMModuleRef Module = LLVMModuleCreateWithNameInContext("", Context);
  LLVMSetTarget(Module, "spir64-unknown-unknown");
  LLVMTypeRef Global = LLVMPointerTypeInContext(Context, 1);
  LLVMValueRef Kernel = LLVMAddFunction(
      Module, "answer",
      LLVMFunctionType(LLVMVoidTypeInContext(Context), &Global, 1, 0));
  LLVMSetFunctionCallConv(Kernel, LLVMSPIRKERNELCallConv);
  LLVMBuilderRef Builder = LLVMCreateBuilderInContext(Context);
  LLVMPositionBuilderAtEnd(Builder,
                           LLVMAppendBasicBlockInContext(Context, Kernel, ""));
  LLVMBuildStore(Builder, LLVMConstInt(LLVMInt32TypeInContext(Context), 42, 0),
                 LLVMGetParam(Kernel, 0));
  LLVMBuildRetVoid(Builder);
  LLVMDisposeBuilder(Builder);
  return Module;
}

static void list(const LLVMSPIRVKernel *Kernel, void *Stream) {
  for (size_t I = 0; I < Kernel->NumArguments; ++I)
    fprintf(Stream, "; %s takes %s\n", Kernel->Name, Kernel->Arguments[I].Type);
}

int main(void) {
  LLVMContextRef Context = LLVMContextCreate();
  LLVMModuleRef Input = makeKernel(Context), Output = NULL;
  LLVMSPIRVOptionsRef Options = LLVMSPIRVCreateOptions();
  LLVMSPIRVBuffer Spirv = {0};
  char *Message = NULL;

  int Failed =
      LLVMSPIRVSetOption(Options, "spirv-max-version", "1.2", &Message) ||
      LLVMSPIRVWriteModule(Input, Options, &Spirv, &Message) ||
      LLVMSPIRVForEachKernel(Spirv.Data, Spirv.Size, list, stdout, &Message) ||
      LLVMSPIRVReadModule(Context, Spirv.Data, Spirv.Size, Options, &Output,
                          &Message);
  if (Failed) {
    fprintf(stderr, "%s\n", Message);
  } else {
    char *Text = LLVMPrintModuleToString(Output);
    fputs(Text, stdout);
    LLVMDisposeMessage(Text);
  }

  LLVMSPIRVDisposeMessage(Message);
  LLVMSPIRVDisposeBuffer(&Spirv);
  LLVMSPIRVDisposeOptions(Options);
  /* This disposes of its modules too. */
  LLVMContextDispose(Context);
  return Failed;
}
