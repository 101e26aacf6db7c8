"""Reads a table at a different place in each lane, in the fastest way that the CPU has."""

from llvmlite import ir

from kernels import cpu
from kernels.lanes import FLAGS, WORD, WORDS, Lanes, builder, call_intrinsic, where
from kernels.tracing import Array, Index

ROW = 8


def gather(table: Array, places: Lanes) -> Lanes:
    addresses = table.address(0)
    # LLVM turns a vector of places into a vector of addresses, but llvmlite will only build one address.
    addresses.indices, addresses.type = [places.value], ir.VectorType(addresses.type, cpu.WIDTH)
    name = f"llvm.masked.gather.v{cpu.WIDTH}i32.v{cpu.WIDTH}p0"
    return Lanes(call_intrinsic(name, WORDS, addresses, WORD(4), FLAGS([1] * cpu.WIDTH), WORDS(ir.Undefined)))


def _part(vector: ir.Value, lanes: list[int], second: ir.Value | None = None) -> ir.Value:
    return builder.get().shuffle_vector(vector, second or vector, ir.VectorType(WORD, len(lanes))(lanes))


def choose(table: Array, row: Index | int, places: Lanes) -> Lanes:
    """An entry from one row of a table with rows of `ROW`. The row fits a register, so no lane touches memory."""
    emit, native = builder.get(), cpu.VECTOR_BITS // 32
    if not cpu.has("avx2") or native > cpu.WIDTH:
        found = table[row * ROW]
        for place in range(1, ROW):
            found = where(places.equals(place), table[row * ROW + place], found)
        return found
    entries = emit.load(emit.bitcast(table.address(row * ROW), ir.VectorType(WORD, ROW).as_pointer()), align=4)
    entries = _part(entries, [lane % ROW for lane in range(native)])
    permute = "llvm.x86.avx2.permd" if native == ROW else "llvm.x86.avx512.permvar.si.512"
    parts = [
        call_intrinsic(permute, entries.type, entries, _part(places.value, list(range(first, first + native))))
        for first in range(0, cpu.WIDTH, native)
    ]
    while len(parts) > 1:
        parts = [_part(a, list(range(2 * a.type.count)), b) for a, b in zip(parts[::2], parts[1::2], strict=True)]
    return Lanes(parts[0])
