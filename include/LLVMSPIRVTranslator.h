// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Translation between LLVM IR and SPIR-V.
//
// Nothing here exits, aborts, prints or keeps state between calls. Every
// llvm::Error is a TranslationError. Any number of threads may translate at
// once, each with its own LLVMContext; they may share a TranslatorOpts and a
// SPIRVModule.

#ifndef LLVM_SPIRV_LLVMSPIRVTRANSLATOR_H
#define LLVM_SPIRV_LLVMSPIRVTRANSLATOR_H

#include "LLVMSPIRVDiagnostics.h"
#include "LLVMSPIRVOpts.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <array>
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace SPIRV {
inline namespace independent {

/// A binary module, in the host's byte order.
using Words = llvm::SmallVector<uint32_t, 0>;

/// What some bytes are, as far as their start tells.
enum class InputFormat {
  Empty,
  Bitcode,
  IRText,
  SPIRVBinary,
  /// The .spt format.
  SPIRVText,
  /// That of SPIRV-Tools, whose assembler must make it binary.
  SPIRVAssembly,
  OtherText,
  OtherBinary
};

LLVM_SPIRV_API InputFormat identifyFormat(llvm::StringRef Bytes);

/// Text as an editor saved it, made UTF-8 with no byte order mark and with LF
/// at the ends of its lines. Whatever here takes text does this itself.
LLVM_SPIRV_API std::string decodeText(llvm::StringRef Bytes);

/// The steps of a translation, for a caller that times them.
enum class Phase { Parse, Verify, Lower, Write, Read };
/// Is called at the end of each step that succeeds.
using PhaseHandler = llvm::function_ref<void(Phase)>;

/// Makes verified IR of bitcode or text. Debug information that is unsound, or
/// of another version, is dropped with a warning.
///
/// If \p Opts has entry points, the module has only those kernels and what they
/// reach. The rest is not verified, and in bitcode is not even parsed.
///
/// LLVM's bitcode reader trusts its input. If it crashes and the program has
/// enabled llvm::CrashRecoveryContext, the result is an error, and \p Context
/// must be neither used nor destroyed.
LLVM_SPIRV_API llvm::Expected<std::unique_ptr<llvm::Module>>
loadIR(llvm::LLVMContext &Context, llvm::MemoryBufferRef Input,
       const TranslatorOpts &Opts, PhaseHandler AfterPhase = {});

/// Gives \p M as text or as bitcode, on a stack that is large enough for it.
LLVM_SPIRV_API llvm::Expected<std::string> saveIR(const llvm::Module &M,
                                                  bool AsText);

/// Writes \p M as SPIR-V. \p M must pass LLVM's verifier. It is lowered in
/// place, even on failure, so clone it first if you need it again. If \p Opts
/// has entry points, lowering erases what those kernels do not reach.
LLVM_SPIRV_API llvm::Expected<Words> toSPIRV(llvm::Module &M,
                                             const TranslatorOpts &Opts,
                                             PhaseHandler AfterPhase = {});

/// Reads binary SPIR-V, in either byte order.
LLVM_SPIRV_API llvm::Expected<std::unique_ptr<llvm::Module>>
toLLVM(llvm::LLVMContext &Context, llvm::ArrayRef<uint32_t> Binary,
       const TranslatorOpts &Opts);

/// The first half of toSPIRV(): removes from \p M what SPIR-V cannot say, and
/// spells its builtins as `__spirv_*`.
LLVM_SPIRV_API llvm::Error lowerForSPIRV(llvm::Module &M,
                                         const TranslatorOpts &Opts);

/// Rewrites only the builtins of \p M: OpenCL C's as `__spirv_*`, or those as
/// OpenCL C's. One that has no such spelling stays as it is.
LLVM_SPIRV_API llvm::Error respellBuiltins(llvm::Module &M,
                                           BIsRepresentation Target);

/// A scalar specialization constant.
struct SpecConstantInfo {
  uint32_t ID;
  /// In bytes.
  uint32_t Size;
  /// "i1" to "f64".
  std::string Type;
};

/// What a module declares of itself. The numbers are the specification's.
struct SPIRVModuleReport {
  VersionNumber Version;
  uint32_t MemoryModel;
  uint32_t AddrModel;
  std::vector<std::string> Extensions;
  std::vector<std::string> ExtendedInstructionSets;
  std::vector<uint32_t> Capabilities;
};

/// How a driver passes an argument to a kernel.
enum class ArgumentKind {
  Value,
  GlobalPointer,
  ConstantPointer,
  LocalPointer,
  Image,
  Sampler,
  Pipe,
  Queue,
  Other
};

struct KernelArgument {
  /// Empty if the module has none for it.
  std::string Name;
  /// Such as "i32", "f32x4*", "i8[3]", "struct.point" or "Image". What an
  /// untyped pointer points to is "void".
  std::string Type;
  ArgumentKind Kind = ArgumentKind::Other;
  /// The bytes of a value or of a pointer, as OpenCL C lays them out. Zero for
  /// an opaque type, and for one whose size is a specialization constant's.
  uint64_t Size = 0;
};

struct KernelInfo {
  std::string Name;
  std::vector<KernelArgument> Arguments;
  /// Zeros unless the kernel requires a size that is known before it is
  /// specialized.
  std::array<uint32_t, 3> WorkGroupSize = {};
};

/// A function or a variable that is linked by its name.
struct SymbolInfo {
  std::string Name;
  /// Whether another module, or the driver, must define it.
  bool IsImport = false;
  bool IsFunction = false;
};

/// A module of SPIR-V that is parsed once, to be queried and to be read any
/// number of times. The queries make no IR.
class LLVM_SPIRV_API SPIRVModule {
public:
  /// \p Bytes are binary, in either byte order, and are copied.
  static llvm::Expected<SPIRVModule> parse(llvm::StringRef Bytes);
  /// As parse(), but stops at the first function. That is quick, and is enough
  /// for report() and specConstants(), and for nothing else.
  static llvm::Expected<SPIRVModule> parseHead(llvm::StringRef Bytes);
  /// As parse(), but the module takes \p Binary over, and makes no copy.
  static llvm::Expected<SPIRVModule> adopt(Words Binary);
  /// \p Text is in the .spt format, and is copied, so that an error in reading
  /// the module can give its line.
  static llvm::Expected<SPIRVModule> parseText(llvm::StringRef Text);

  SPIRVModule(SPIRVModule &&) noexcept;
  SPIRVModule &operator=(SPIRVModule &&) noexcept;
  ~SPIRVModule();

  llvm::ArrayRef<uint32_t> words() const;
  /// The same words, as the bytes of a file.
  llvm::StringRef bytes() const;
  /// In the .spt format.
  std::string text() const;

  SPIRVModuleReport report() const;
  std::vector<SpecConstantInfo> specConstants() const;
  /// In the order of the entry points.
  std::vector<KernelInfo> kernels() const;
  /// Its imports and then its exports, each by name. Builtin variables are left
  /// out, as is a kernel that is only an entry point.
  std::vector<SymbolInfo> symbols() const;

  /// Fails if the module needs a version or an extension that \p Opts refuses.
  llvm::Error check(const TranslatorOpts &Opts) const;
  llvm::Expected<std::unique_ptr<llvm::Module>>
  toLLVM(llvm::LLVMContext &Context, const TranslatorOpts &Opts,
         PhaseHandler AfterPhase = {}) const;

  /// What is left of a module with function variants for the device that the
  /// setFnVar functions of \p Opts describe.
  llvm::Expected<SPIRVModule> selectVariant(const TranslatorOpts &Opts) const;

private:
  struct LLVM_SPIRV_NO_EXPORT Contents;
  explicit SPIRVModule(std::unique_ptr<Contents> Parsed);
  std::unique_ptr<Contents> Parsed;
};

} // namespace independent
} // namespace SPIRV

#endif
