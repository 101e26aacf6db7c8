"""Stacks that hold only the lanes that matter, so that later work fills its vectors."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

import numpy as np
from llvmlite import ir

from kernels.simd import cpu
from kernels.simd.arrays import Field, Words, columns
from kernels.simd.compiled import inlined
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import INDEX, WORD, Lanes, Mask, builder, call_intrinsic
from kernels.simd.registers import shuffled
from kernels.simd.tracing import Array, Index

# AVX2 can put eight words in any order, with one instruction.
_GROUP = 8
_CAN_PERMUTE = cpu.has("avx2") and WIDTH >= _GROUP

# For each set of a group's lanes, as bits: an order with those lanes first.
_ORDERS = bytes(
    lane for wanted in range(1 << _GROUP) for lane in sorted(range(_GROUP), key=lambda lane: ~wanted >> lane & 1)
)


class Packed(NamedTuple, Generic[Field]):
    items: Field  # a column for each
    length: Field  # of one entry


def new_packed(rows: int, vectors: int) -> Packed[Words]:
    """An empty stack, with room for so many vectors to be appended each time that no more is due."""
    return Packed(columns(rows, deals=(vectors + 1) * WIDTH), np.zeros(1, np.int32))


@inlined
def is_due(packed: Packed[Words], last_call: bool) -> bool:
    """Whether there is a whole vector to work on. At the last call, a part of one will do."""
    due: bool = packed.length[0] >= (1 if last_call else WIDTH)
    return due


@inlined
def pop(packed: Packed[Words]) -> int:
    """Take off up to a vector of items, and say how many. They are then in the columns that start at `length`."""
    taken: int = min(WIDTH, packed.length[0])
    packed.length[0] -= taken
    return taken


def _append_groups(items: Array, length: Index, values: Sequence[Lanes], wanted: Mask) -> Index:
    from numba.core import cgutils

    emit = builder.get()
    group = ir.VectorType(WORD, _GROUP)
    constant = cgutils.global_constant(emit.module, "packing_orders", cgutils.make_bytearray(_ORDERS))
    orders = emit.bitcast(constant, ir.VectorType(ir.IntType(8), _GROUP).as_pointer())
    for first in range(0, WIDTH, _GROUP):
        own = range(first, first + _GROUP)
        bits = emit.zext(emit.bitcast(shuffled(wanted.value, wanted.value, own), ir.IntType(_GROUP)), INDEX)
        order = emit.zext(emit.load(emit.gep(orders, [bits]), align=1), group)
        for row, value in enumerate(values):
            packed = call_intrinsic("llvm.x86.avx2.permd", group, shuffled(value.value, value.value, own), order)
            place = items.address(items.row_length * row + length)
            emit.store(packed, emit.bitcast(place, group.as_pointer()), align=4)
        length += Index(emit.ctpop(bits))
    return length


def _append_lanes(items: Array, length: Index, values: Sequence[Lanes], wanted: Mask) -> Index:
    emit = builder.get()
    for lane in map(WORD, range(WIDTH)):
        for row, value in enumerate(values):
            emit.store(emit.extract_element(value.value, lane), items.address(items.row_length * row + length))
        length += Index(emit.zext(emit.extract_element(wanted.value, lane), INDEX))
    return length


def append(packed: Packed[Array], values: Sequence[Lanes], wanted: Mask) -> None:
    """Add an item for each wanted lane, with its values in the first rows. The columns after them are spoiled."""
    length = (_append_groups if _CAN_PERMUTE else _append_lanes)(packed.items, packed.length.index(0), values, wanted)
    builder.get().store(builder.get().trunc(length.value, WORD), packed.length.address(0))
