# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Translates through the C API: SPIR-V to textual IR, or LLVM IR to SPIR-V.

Usage: translate.py LIBRARY INPUT [OPTION[=VALUE]...] > OUTPUT
"""

import ctypes
import sys
from ctypes import byref, c_char_p, c_size_t, c_void_p
from pathlib import Path


class Buffer(ctypes.Structure):
    _fields_ = (("data", c_void_p), ("size", c_size_t))


class TranslationError(Exception):
    """Its arguments are the number of the error's kind, and the message."""


def call(library: ctypes.CDLL, name: str, *arguments: object) -> None:
    message = c_char_p()
    if status := library[name](*arguments, byref(message)):
        text = (message.value or b"").decode(errors="replace")
        library.LLVMSPIRVDisposeMessage(message)
        raise TranslationError(status, text)


def translate(library: ctypes.CDLL, data: bytes, settings: list[str]) -> bytes:
    library.LLVMSPIRVCreateOptions.restype = c_void_p
    options = c_void_p(library.LLVMSPIRVCreateOptions())
    output = Buffer()
    try:
        for setting in settings:
            name, _, value = setting.lstrip("-").partition("=")
            call(library, "LLVMSPIRVSetOption", options, name.encode(), value.encode())
        if data[:4] == (0x07230203).to_bytes(4, sys.byteorder):
            call(library, "LLVMSPIRVReadBuffer", data, c_size_t(len(data)), options, True, byref(output))
        else:
            call(library, "LLVMSPIRVWriteBuffer", data, c_size_t(len(data)), options, byref(output))
        return ctypes.string_at(output.data, output.size)
    finally:
        library.LLVMSPIRVDisposeBuffer(byref(output))
        library.LLVMSPIRVDisposeOptions(options)


if __name__ == "__main__":
    path, source, *given = sys.argv[1:]
    try:
        sys.stdout.buffer.write(translate(ctypes.CDLL(path), Path(source).read_bytes(), given))
    except TranslationError as error:
        print(error.args[1], file=sys.stderr)
        sys.exit(error.args[0])
