"""A struct that separately compiled functions share, and that Python sees as NumPy arrays.

Unlike a NumPy record it can have wide sets as fields. Every integer is read as an int64, and no index counts from the
end, so compiled code needs no casts.
"""

import ctypes
import math
import operator
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin, lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic, models, register_model, type_callable

from gridwright.kernels.bits import WORD
from gridwright.kernels.jit import callback
from gridwright.kernels.packed import Packed
from gridwright.kernels.structs import CACHE_LINE, allocate

_BYTES = ir.IntType(8).as_pointer()
_INDEX = ir.IntType(64)
_SET_ALIGNMENT = 16  # bytes


class Field(NamedTuple):
    element: Any  # a Numba number type, a wide Packed set, or a vector
    shape: tuple[int, ...] = ()

    @property
    def is_vector(self) -> bool:
        return isinstance(self.element, Packed) and self.element.count is not None

    @property
    def dtype(self) -> np.dtype[Any]:
        if self.is_vector:
            return np.dtype((f"uint{self.element.bits}", (*self.shape, self.element.count)))
        if isinstance(self.element, Packed):
            return np.dtype((np.uint64, (*self.shape, self.element.bits // WORD)))
        return np.dtype((self.element.name, self.shape))

    @property
    def value_type(self) -> Any:
        """What compiled code gets when it reads the field."""
        if self.shape:
            return _Table(self)
        return types.int64 if isinstance(self.element, types.Integer) else self.element


class SharedStruct(types.Type):  # type: ignore[misc]
    """The type of a shared struct. Structs with different fields need different names."""

    def __init__(self, name: str, fields: Mapping[str, Field], is_lean: bool = True) -> None:
        self.is_lean = is_lean  # see `parts.py`
        self.fields, self.offsets, self.size = dict(fields), dict[str, int](), 0
        for label, field in sorted(fields.items(), key=lambda item: item[1].dtype.itemsize):
            boundary = CACHE_LINE if field.shape or field.is_vector else min(field.dtype.itemsize, _SET_ALIGNMENT)
            self.offsets[label] = self.size + -self.size % boundary
            self.size = self.offsets[label] + field.dtype.itemsize
        super().__init__(name)

    def allocate(self) -> tuple[int, dict[str, Any]]:
        """A new struct's address, and each of its fields as an array. It is not cleared."""
        memory = allocate(np.dtype((np.void, self.size)))
        return memory.ctypes.data, {
            label: np.ndarray((), field.dtype, memory, self.offsets[label]) for label, field in self.fields.items()
        }

    def entry_point(self, function: Callable[..., int]) -> Callable[[int], int]:
        """The compiled function, for Python to call with a struct's address. It releases the GIL."""
        return ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(callback(function, self).address)


class _Table(types.Type):  # type: ignore[misc]
    """A field that has a shape."""

    def __init__(self, field: Field) -> None:
        self.field = field
        super().__init__(f"Table({field.element}, {field.shape})")

    def part(self, index: Any) -> Field:
        return Field(self.field.element, self.field.shape[len(index) if isinstance(index, types.BaseTuple) else 1 :])


@register_model(SharedStruct)
@register_model(_Table)
class _PointerModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, pointer: Any) -> None:
        super().__init__(manager, pointer, _BYTES)


def _typed(context: Any, builder: Any, field: Field, address: Any) -> Any:
    return builder.bitcast(address, context.get_value_type(field.element).as_pointer())


def _read(context: Any, builder: Any, field: Field, address: Any) -> Any:
    if field.shape:
        return address
    value = builder.load(_typed(context, builder, field, address))
    return context.cast(builder, value, field.element, field.value_type)


def _write(context: Any, builder: Any, field: Field, address: Any, value_type: Any, value: Any) -> None:
    builder.store(context.cast(builder, value, value_type, field.element), _typed(context, builder, field, address))


@infer_getattr
class _FieldTypes(AttributeTemplate):  # type: ignore[misc]
    key = SharedStruct

    def generic_resolve(self, layout: SharedStruct, label: str) -> Any:
        return layout.fields[label].value_type if label in layout.fields else None


@lower_getattr_generic(SharedStruct)
def _get_field(context: Any, builder: Any, layout: SharedStruct, struct: Any, label: str) -> Any:
    return _read(context, builder, layout.fields[label], builder.gep(struct, [_INDEX(layout.offsets[label])]))


@lower_setattr_generic(SharedStruct)
def _set_field(context: Any, builder: Any, signature: Any, values: Any, label: str) -> None:
    layout, value_type = signature.args
    address = builder.gep(values[0], [_INDEX(layout.offsets[label])])
    _write(context, builder, layout.fields[label], address, value_type, values[1])


def _item_address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (table, index_type), (address, index) = signature.args[:2], values[:2]
    several = isinstance(index_type, types.BaseTuple)
    indices = zip(index_type, cgutils.unpack_tuple(builder, index), strict=True) if several else [(index_type, index)]
    element, shape = table.field
    for axis, (own_type, value) in enumerate(indices):
        position = context.cast(builder, value, own_type, types.int64)
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, position, _INDEX(shape[axis]), axis)
        stride = Field(element).dtype.itemsize * math.prod(shape[axis + 1 :])
        address = builder.gep(address, [builder.mul(position, _INDEX(stride))], inbounds=True)
    return address


@type_callable(operator.getitem)
def _item_type(_: Any) -> Any:
    return lambda table, index: table.part(index).value_type if isinstance(table, _Table) else None


@type_callable(operator.setitem)
def _assignment_type(_: Any) -> Any:
    return lambda table, index, value: types.none if isinstance(table, _Table) else None


@lower_builtin(operator.getitem, _Table, types.Any)
def _get_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    table, index = signature.args
    return _read(context, builder, table.part(index), _item_address(context, builder, signature, values))


@lower_builtin(operator.setitem, _Table, types.Any, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    table, index, value_type = signature.args
    address = _item_address(context, builder, signature, values)
    _write(context, builder, table.part(index), address, value_type, values[2])
    return context.get_dummy_value()


@intrinsic
def call(_: Any, address: Any, struct: Any) -> Any:
    """Call the `callback` at that address."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.call(builder.inttoptr(values[0], ir.FunctionType(_INDEX, [_BYTES]).as_pointer()), [values[1]])

    return types.int64(types.int64, struct), emit


@intrinsic
def struct_at(_: Any, address: Any, like: Any) -> Any:
    """The struct at that address, which has the same layout as `like`."""
    return like(types.int64, like), lambda _, builder, __, values: builder.inttoptr(values[0], _BYTES)


def pointer_to(layout: SharedStruct) -> Any:
    """A function for compiled code, from an address to the struct of this layout that is there."""

    @intrinsic
    def struct(_: Any, address: Any) -> Any:
        return layout(types.int64), lambda _, builder, __, values: builder.inttoptr(values[0], _BYTES)

    return struct


def view_as(vector: Packed) -> Any:
    """A function for compiled code, which sees a field of integers as a row of these vectors."""

    @intrinsic
    def view(_: Any, table: Any) -> Any:
        count = table.field.dtype.itemsize // Field(vector).dtype.itemsize
        return _Table(Field(vector, (count,)))(table), lambda _, builder, __, values: values[0]

    return view
