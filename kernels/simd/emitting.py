"""Has Numba compile a kernel, and gives it an entry that C can call."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from kernels.simd.objects import ENTRY, Objects
from kernels.simd.signatures import SLOT_BYTES, ArrayType, Signature, TupleType, Type

_ADDRESS = ir.IntType(8).as_pointer()
_SIZES = cgutils.intp_t.as_pointer()

# The start of NumPy's `PyArrayObject`, which its C interface fixes: Python's header, data, ndim, shape and strides.
_NUMPY_ARRAY = ir.LiteralStructType(
    [ir.ArrayType(ir.IntType(8), object.__basicsize__), _ADDRESS, ir.IntType(32), _SIZES, _SIZES]
)
_DATA = 1
_SHAPE = 3
_STRIDES = 4

# What kernels may use of the C library, which every Python has loaded.
_IN_C = ("sqrt", "memcpy", "memmove", "memset")


def _numba_type(kind: Type) -> Any:
    if isinstance(kind, TupleType):
        return types.BaseTuple.from_types([_numba_type(part) for part in kind.parts], kind.python_class)
    number = numba.from_dtype(np.dtype(kind.dtype))
    if isinstance(kind, ArrayType):
        return types.Array(number, kind.dimensions, kind.layout, readonly=not kind.is_writable)
    return number


def _array(context: Any, emit: ir.IRBuilder, kind: Any, slot: ir.Value) -> ir.Value:
    source = emit.load(emit.bitcast(slot, _NUMPY_ARRAY.as_pointer().as_pointer()))

    def field(place: int) -> ir.Value:
        return emit.load(cgutils.gep_inbounds(emit, source, 0, place))

    def by_axis(place: int) -> list[ir.Value]:
        return [emit.load(cgutils.gep_inbounds(emit, field(place), axis)) for axis in range(kind.ndim)]

    array = context.make_array(kind)(context, emit)
    context.populate_array(
        array,
        data=emit.bitcast(field(_DATA), array.data.type),
        shape=by_axis(_SHAPE),
        strides=by_axis(_STRIDES),
        itemsize=context.get_abi_sizeof(context.get_data_type(kind.dtype)),
        meminfo=None,
    )
    return array._getvalue()


def _argument(context: Any, emit: ir.IRBuilder, kind: Any, slots: Iterator[ir.Value]) -> ir.Value:
    if isinstance(kind, types.BaseTuple):
        return context.make_tuple(emit, kind, [_argument(context, emit, part, slots) for part in kind])
    if isinstance(kind, types.Array):
        return _array(context, emit, kind, next(slots))
    return context.unpack_value(emit, kind, emit.bitcast(next(slots), context.get_data_type(kind).as_pointer()), 1)


def _entry(compiled: Any) -> bytes:
    context = compiled.target_context
    kinds = compiled.signature.args
    module = compiled.library.codegen._create_empty_module(ENTRY)
    entry = ir.Function(module, ir.FunctionType(ir.IntType(32), [_ADDRESS]), ENTRY)
    for attribute in ("noinline", "optnone"):  # it only moves arguments, which is not worth optimising
        entry.attributes.add(attribute)
    emit = ir.IRBuilder(entry.append_basic_block())
    slots = (cgutils.gep_inbounds(emit, entry.args[0], offset) for offset in count(0, SLOT_BYTES))
    arguments = [_argument(context, emit, kind, slots) for kind in kinds]
    result = compiled.signature.return_type
    callee = ir.Function(module, context.call_conv.get_function_type(result, kinds), compiled.fndesc.mangled_name)
    status, _value = context.call_conv.call_function(emit, callee, result, kinds, arguments)
    emit.ret(emit.zext(status.is_error, ir.IntType(32)))
    code: bytes = compiled.library.codegen._tm.emit_object(llvm.parse_assembly(str(module)))
    return code


def _check_stands_alone(library: Any) -> None:
    """LLVM would abort the process that loads a name which only Numba defines."""
    module = library._final_module
    declared = [each.name for each in (*module.functions, *module.global_variables) if each.is_declaration]
    foreign = [name for name in declared if not name.startswith("llvm.") and name not in _IN_C]
    # Unoptimised code keeps the address of each Python function that it calls, and never uses it.
    addresses = library._dynamic_globals if numba.config.OPT else []
    if needed := foreign + addresses:
        raise TypeError(f"a kernel must run without Numba, but this one needs {', '.join(needed)}")


def objects_of(dispatcher: Any, signature: Signature) -> Objects:
    kinds = tuple(map(_numba_type, signature))
    dispatcher.compile(kinds)
    compiled = dispatcher.overloads[kinds]
    _check_stands_alone(compiled.library)
    return Objects(compiled.library._get_compiled_object(), _entry(compiled))
