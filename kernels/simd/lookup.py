"""Reads a table at a different place in each lane, in the fastest way that the CPU has."""

from llvmlite import ir

from kernels.simd import cpu
from kernels.simd.lanes import WORD, WORDS, Lanes, builder, call_intrinsic, where
from kernels.simd.registers import NATIVE, REGISTER, by_register, shuffled
from kernels.simd.tracing import Array, Index

CHOICES = 8

_HAS_INSTRUCTIONS = cpu.has("avx2") and cpu.WIDTH >= NATIVE


def gather(table: Array, places: Lanes) -> Lanes:
    emit = builder.get()
    if not _HAS_INSTRUCTIONS:
        found = WORDS(ir.Undefined)
        for lane in map(WORD, range(cpu.WIDTH)):
            place = emit.zext(emit.extract_element(places.value, lane), ir.IntType(64))
            found = emit.insert_element(found, emit.load(table.address(Index(place))), lane)
        return Lanes(found)
    # LLVM's portable gather widens the places to 64 bits, and so takes twice the instructions.
    if NATIVE == CHOICES:
        name, every_lane, scale = "llvm.x86.avx2.gather.d.d.256", REGISTER([-1] * NATIVE), ir.IntType(8)(4)
    else:
        name, every_lane = "llvm.x86.avx512.mask.gather.dpi.512", ir.VectorType(ir.IntType(1), NATIVE)([1] * NATIVE)
        scale = WORD(4)
    start = table.address(0)
    return by_register(
        lambda part: call_intrinsic(name, REGISTER, REGISTER(None), start, part, every_lane, scale), places
    )


def choose(table: Array, row: Index | int, places: Lanes) -> Lanes:
    """An entry from one row of a table with rows of `CHOICES`. The row fits a register, so no lane touches memory."""
    if not _HAS_INSTRUCTIONS:
        found = table[row * CHOICES]
        for place in range(1, CHOICES):
            found = where(places.equals(place), table[row * CHOICES + place], found)
        return found
    emit = builder.get()
    entries = emit.load(emit.bitcast(table.address(row * CHOICES), ir.VectorType(WORD, CHOICES).as_pointer()), align=4)
    entries = shuffled(entries, entries, [lane % CHOICES for lane in range(NATIVE)])
    name = "llvm.x86.avx2.permd" if NATIVE == CHOICES else "llvm.x86.avx512.permvar.si.512"
    return by_register(lambda part: call_intrinsic(name, REGISTER, entries, part), places)
