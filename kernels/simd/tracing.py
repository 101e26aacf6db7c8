"""Joins code written on `Lanes` to Numba: its arguments, its memory and its loops.

Numba is imported within the functions, which run only while it compiles.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from llvmlite import ir

from kernels.simd import cpu
from kernels.simd.compiled import Deferred
from kernels.simd.lanes import FLAGS, INDEX, WORD, WORDS, Lanes, Mask, builder, call_intrinsic, lanes

State = TypeVar("State", bound=tuple[Any, ...])


class Index:
    """An integer that is known only at run time, and is the same for all deals."""

    def __init__(self, value: ir.Value | int) -> None:
        self.value = INDEX(value) if isinstance(value, int) else value

    def __add__(self, other: Index | int) -> Index:
        return Index(builder.get().add(self.value, _index(other)))

    def __mul__(self, other: Index | int) -> Index:
        return Index(builder.get().mul(self.value, _index(other)))

    def __and__(self, other: Index | int) -> Index:
        return Index(builder.get().and_(self.value, _index(other)))

    def at_most(self, most: int) -> Index:
        emit = builder.get()
        return Index(emit.select(emit.icmp_signed("<", self.value, _index(most)), self.value, _index(most)))

    def spread(self) -> Lanes:
        return _broadcast(builder.get().trunc(self.value, WORD))


def _index(value: Index | int) -> ir.Value:
    return (value if isinstance(value, Index) else Index(value)).value


def _broadcast(word: ir.Value) -> Lanes:
    emit = builder.get()
    first = emit.insert_element(WORDS(ir.Undefined), word, WORD(0))
    return Lanes(emit.shuffle_vector(first, first, lanes(0).value))


class Array:
    """A contiguous array. Indexing ignores its shape, and reads it flat, as 32-bit integers."""

    def __init__(self, data: ir.Value, row_length: Index) -> None:
        self._data = data
        self.row_length = row_length

    def address(self, place: Index | int) -> ir.Value:
        return builder.get().gep(self._data, [_index(place)])

    def __getitem__(self, place: Index | int) -> Lanes:
        """One entry, for all deals."""
        return _broadcast(builder.get().load(self.address(place)))

    def index(self, place: Index | int) -> Index:
        """An entry that says where to look in another array."""
        emit = builder.get()
        return Index(emit.sext(emit.load(self.address(place)), INDEX))

    def block(self, first_deal: Index) -> Block:
        return Block(self, first_deal)

    def only_block(self) -> Block:
        """The block of an array that has just a column for each lane. The compiler then knows where its rows are."""
        return Block(Array(self._data, Index(cpu.WIDTH)), Index(0))


class Block:
    """The lanes' own columns of an array that has a column for each deal. Indexing picks a row."""

    def __init__(self, array: Array, first_deal: Index) -> None:
        self._array = array
        self._first_deal = first_deal

    def _address(self, row: Index | int) -> ir.Value:
        address = self._array.address(self._array.row_length * row + self._first_deal)
        return builder.get().bitcast(address, WORDS.as_pointer())

    def __getitem__(self, row: Index | int) -> Lanes:
        return Lanes(builder.get().load(self._address(row), align=4))

    def __setitem__(self, row: Index | int, value: Lanes) -> None:
        builder.get().store(value.value, self._address(row), align=4)


def lane_numbers() -> Lanes:
    return Lanes(ir.Constant(WORDS, list(range(cpu.WIDTH))))


@contextmanager
def each(count: Index | int) -> Iterator[Index]:
    """A loop at run time, for a body that keeps nothing from one round to the next."""
    from numba.core import cgutils

    with cgutils.for_range(builder.get(), _index(count)) as loop:
        yield Index(loop.index)


def list_rows_in_use(block: Block, rows: Index, listing: Array) -> None:
    """Write how many of the first `rows` are not 0 in every lane, and then which. If none, a row of 0s is named."""
    from numba.core import cgutils

    emit = builder.get()
    found = cgutils.alloca_once_value(emit, WORD(0))
    emit.store(WORD(0), found)
    with each(rows) as row:
        count = emit.load(found)
        emit.store(emit.trunc(row.value, WORD), listing.address(Index(emit.zext(count, INDEX)) + 1))
        in_use = call_intrinsic(f"llvm.vector.reduce.or.v{cpu.WIDTH}i1", FLAGS.element, block[row].any().value)
        emit.store(emit.add(count, emit.zext(in_use, WORD)), found)
    emit.store(emit.load(found), listing.address(0))


def _leaves(state: Any) -> list[Lanes | Mask]:
    return [leaf for part in state for leaf in _leaves(part)] if isinstance(state, tuple) else [state]


def _rebuilt(state: Any, values: Iterator[ir.Value]) -> Any:
    if not isinstance(state, tuple):
        return type(state)(next(values))
    parts = [_rebuilt(part, values) for part in state]
    return type(state)(*parts) if hasattr(state, "_fields") else tuple(parts)


def repeat(step: Callable[[State, Index], State], state: State, until: Index | int | Callable[[State], Mask]) -> State:
    """A loop at run time, of one round or more, over a state of nested tuples of lanes.

    `until` is a number of rounds, or a condition that must come to hold in every lane.
    """
    emit = builder.get()
    before = emit.block
    body = emit.append_basic_block("repeat")
    after = emit.append_basic_block("repeated")
    emit.branch(body)
    emit.position_at_end(body)
    first = [_index(0)] + [leaf.value for leaf in _leaves(state)]
    carried = [emit.phi(value.type) for value in first]
    round_number = Index(carried[0])
    result = step(_rebuilt(state, iter(carried[1:])), round_number)
    following = [(round_number + 1).value] + [leaf.value for leaf in _leaves(result)]
    if isinstance(until, Index | int):
        done = emit.icmp_signed(">=", following[0], _index(until))
    else:
        done = call_intrinsic(f"llvm.vector.reduce.and.v{cpu.WIDTH}i1", FLAGS.element, until(result).value)
    for node, initial, next_value in zip(carried, first, following, strict=True):
        node.add_incoming(initial, before)
        node.add_incoming(next_value, emit.block)
    emit.cbranch(done, after, body)
    emit.position_at_end(after)
    return result


def _argument(context: Any, kind: Any, value: ir.Value) -> Any:
    from numba import types
    from numba.core import cgutils

    emit = builder.get()
    if isinstance(kind, types.BaseTuple):
        parts = [_argument(context, *part) for part in zip(kind, cgutils.unpack_tuple(emit, value), strict=True)]
        return kind.instance_class(*parts) if isinstance(kind, types.BaseNamedTuple) else tuple(parts)
    if not isinstance(kind, types.Array):
        return Index(context.cast(emit, value, kind, types.intp))
    if kind.layout != "C" or not isinstance(kind.dtype, types.Integer):
        raise TypeError(f"lane code takes contiguous arrays of integers, not {kind}")
    array = context.make_array(kind)(context, emit, value)
    return Array(array.data, Index(emit.extract_value(array.shape, kind.ndim - 1)))


def lane_code(function: Callable[..., None]) -> Callable[..., None]:
    """Let kernels call a function written on lanes. Arrays reach it as `Array`, integers as `Index`."""

    def generate(context: Any, emit: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        token = builder.set(emit)
        # Or LLVM would split each 512-bit vector in two on the CPUs where it prefers 256.
        set.add(emit.function.attributes, f'"min-legal-vector-width"="{cpu.VECTOR_BITS}"')
        # Numba optimises each function and then the whole module. For lane code the first pass only takes time.
        context.active_code_library._optimize_functions = lambda _module: None
        try:
            function(*_argument(context, signature.args[0], values[0]))
        finally:
            builder.reset(token)
        return context.get_dummy_value()

    def declare(typing_context: Any, *kinds: Any) -> Any:
        from numba import types

        return types.void(types.StarArgTuple.from_types(kinds)), generate

    def make() -> Any:
        from numba.extending import intrinsic

        return intrinsic(declare)

    declare.__name__ = function.__name__
    return Deferred(make)
