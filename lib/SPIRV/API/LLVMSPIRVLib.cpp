#include "LLVMSPIRVLib.h"

#include "Format/Format.h"
#include "Reader/Reader.h"
#include "Writer/Writer.h"

#include "llvm/IR/Module.h"

#include <istream>
#include <ostream>

using namespace spirv;

static Options withAllExtensions() {
  Options Opts;
  Opts.enableAllExtensions();
  return Opts;
}

static bool fail(Error E, std::string &ErrMsg) {
  ErrMsg = toString(std::move(E));
  return false;
}

/// Reads the stream's buffer itself, which throws nothing and sets no state.
static std::string readAll(std::istream &IS) {
  std::string Bytes;
  std::streambuf *Buffer = IS.rdbuf();
  constexpr std::streamsize Chunk = 1 << 12;
  while (Buffer && Buffer->sgetc() != std::istream::traits_type::eof()) {
    size_t Size = Bytes.size();
    std::streamsize Wanted = std::max(Buffer->in_avail(), Chunk);
    Bytes.resize(Size + Wanted);
    Bytes.resize(Size + Buffer->sgetn(&Bytes[Size], Wanted));
  }
  return Bytes;
}

bool llvm::writeSpirv(Module *M, const Options &Opts, std::ostream &OS,
                      std::string &ErrMsg) {
  Expected<WordBuffer> Words = writeModule(*M, Opts);
  if (!Words)
    return fail(Words.takeError(), ErrMsg);
  StringRef Bytes = asBytes(*Words);
  if (!OS.write(Bytes.data(), std::streamsize(Bytes.size())))
    return fail(createStringError("the output stream failed"), ErrMsg);
  return true;
}

bool llvm::writeSpirv(Module *M, std::ostream &OS, std::string &ErrMsg) {
  return writeSpirv(M, withAllExtensions(), OS, ErrMsg);
}

bool llvm::readSpirv(LLVMContext &Context, const Options &Opts,
                     std::istream &IS, Module *&M, std::string &ErrMsg) {
  M = nullptr;
  Expected<SpirvModule> In = parseBinary(readAll(IS));
  if (!In)
    return fail(In.takeError(), ErrMsg);
  Expected<std::unique_ptr<Module>> Read = readModule(Context, *In, Opts);
  if (!Read)
    return fail(Read.takeError(), ErrMsg);
  M = Read->release();
  return true;
}

bool llvm::readSpirv(LLVMContext &Context, std::istream &IS, Module *&M,
                     std::string &ErrMsg) {
  return readSpirv(Context, withAllExtensions(), IS, M, ErrMsg);
}
