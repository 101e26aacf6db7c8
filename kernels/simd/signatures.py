"""The types of a call's arguments, and the block of memory in which its kernel gets them.

The block has a slot for each number and each array, in the order of their nested tuples. An array's slot has the
address of NumPy's own object.
"""

import struct
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np

SLOT_BYTES = 8


class ArrayType(NamedTuple):
    dtype: str
    dimensions: int
    layout: str  # in Numba's letters: C, F, or A for any other
    is_writable: bool


class NumberType(NamedTuple):
    dtype: str


class TupleType(NamedTuple):
    python_class: type
    parts: tuple["Type", ...]


Type: TypeAlias = ArrayType | NumberType | TupleType
Signature: TypeAlias = tuple[Type, ...]


def _name_of(dtype: np.dtype[Any]) -> str:
    if dtype.kind not in "biuf" or not dtype.isnative:
        raise TypeError(f"a kernel takes plain numbers, not {dtype}")
    return dtype.name


def _type_of(value: object) -> Type:
    if type(value) is np.ndarray:
        layout = "C" if value.flags.c_contiguous else "F" if value.flags.f_contiguous else "A"
        return ArrayType(_name_of(value.dtype), value.ndim, layout, value.flags.writeable)
    if isinstance(value, tuple):
        return TupleType(type(value), signature_of(value))
    if isinstance(value, np.generic | bool | float):
        return NumberType(_name_of(np.asarray(value).dtype))
    if isinstance(value, int):
        return NumberType("int64")
    raise TypeError(f"a kernel takes arrays, numbers and tuples of them, not {type(value).__name__}")


def signature_of(arguments: tuple[Any, ...]) -> Signature:
    return tuple(map(_type_of, arguments))


def flatten(values: tuple[Any, ...], traits: list[object], slots: list[object]) -> None:
    """Lists what goes in each slot. Calls with equal `traits` have the same signature, which is slower to make."""
    for value in values:
        kind = type(value)
        if kind is np.ndarray:
            traits += value.dtype, value.ndim, value.flags.num
            slots.append(id(value))
        elif isinstance(value, tuple):
            traits += kind, len(value)
            flatten(value, traits, slots)
        else:
            traits.append(kind)
            slots.append(value)


def _slot_formats(signature: Signature) -> Iterator[str]:
    for kind in signature:
        if isinstance(kind, TupleType):
            yield from _slot_formats(kind.parts)
        else:
            code = "P" if isinstance(kind, ArrayType) else np.dtype(kind.dtype).char
            yield f"{code}{SLOT_BYTES - struct.calcsize(code)}x"


def block_of(signature: Signature) -> struct.Struct:
    return struct.Struct("".join(_slot_formats(signature)))
