"""A kernel's object code, and how it is loaded without Numba."""

import ctypes
from collections.abc import Callable
from typing import NamedTuple, Self

import llvmlite.binding as llvm

from kernels.forking import no_fork
from kernels.simd import cpu

ENTRY = "blot_entry"

# A function of this type runs with the GIL released. It takes a block of arguments, and says whether it failed.
_Entry = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_char_p)
_SIZE_BYTES = 8


class Objects(NamedTuple):
    """Two object files."""

    kernel: bytes
    entry: bytes  # a C function that unpacks the block and calls the kernel

    def to_bytes(self) -> bytes:
        return len(self.kernel).to_bytes(_SIZE_BYTES) + self.kernel + self.entry

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        end = _SIZE_BYTES + int.from_bytes(stored[:_SIZE_BYTES])
        return cls(stored[_SIZE_BYTES:end], stored[end:])


def load(objects: Objects) -> Callable[[bytes], int]:
    """Each kernel has a linker to itself, since names from different compilers may clash."""
    with no_fork:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        machine = llvm.Target.from_triple(cpu.TRIPLE).create_target_machine(jit=True)
        linker = llvm.create_mcjit_compiler(nothing := llvm.parse_assembly(""), machine)
        linker.remove_module(nothing)  # compiling even an empty module takes longer than the linking
        nothing.close()  # left to the collector, it would call LLVM outside the lock
        for code in objects:
            linker.add_object_file(llvm.ObjectFileRef.from_data(code))
        linker.finalize_object()
        address = linker.get_function_address(ENTRY)
        linker.detach()  # never freed, since a thread may still be in the code when Python ends
    return _Entry(address)
