"""Reads an array at a different place in each lane, in the fastest way that the CPU has."""

from llvmlite import ir

from kernels.simd import cpu
from kernels.simd.lanes import WORD, WORDS, Lanes, always, builder, call_intrinsic, lanes, where
from kernels.simd.registers import NATIVE, REGISTER, by_register, shuffled
from kernels.simd.tracing import Array, Index

CHOICES = 8

_HAS_INSTRUCTIONS = cpu.has("avx2") and cpu.WIDTH >= NATIVE


def gather(array: Array, places: Lanes) -> Lanes:
    """LLVM uses the processor's gather instruction where that is fast, and otherwise loads lane by lane."""
    emit = builder.get()
    start = array.address(0)
    addresses = emit.gep(start, [places.value], source_etype=WORD)
    addresses.type = ir.VectorType(start.type, cpu.WIDTH)  # llvmlite knows only of one address
    name = f"llvm.masked.gather.v{cpu.WIDTH}i32.v{cpu.WIDTH}p0"
    return Lanes(call_intrinsic(name, WORDS, addresses, WORD(4), always(True).value, lanes(0).value))


def choose(array: Array, row: Index | int, places: Lanes) -> Lanes:
    """An entry from one row of an array with rows of `CHOICES`. The row fits a register, so no lane touches memory."""
    if not _HAS_INSTRUCTIONS:
        found = array[row * CHOICES]
        for place in range(1, CHOICES):
            found = where(places.equals(place), array[row * CHOICES + place], found)
        return found
    emit = builder.get()
    entries = emit.load(emit.bitcast(array.address(row * CHOICES), ir.VectorType(WORD, CHOICES).as_pointer()), align=4)
    entries = shuffled(entries, entries, [lane % CHOICES for lane in range(NATIVE)])
    name = "llvm.x86.avx2.permd" if NATIVE == CHOICES else "llvm.x86.avx512.permvar.si.512"
    return by_register(lambda part: call_intrinsic(name, REGISTER, entries, part), places)
