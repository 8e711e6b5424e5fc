"""Fixed-size C structs, declared with annotations and shared by Python and compiled code.

A field reads as a plain `int` on both sides, so a kernel gives the same answer compiled or not.
"""

import ctypes
import mmap
from typing import TYPE_CHECKING, Annotated, Any, Generic, Protocol, TypeVar, get_args, get_origin

I8 = Annotated[int, ctypes.c_int8]
I16 = Annotated[int, ctypes.c_int16]
I32 = Annotated[int, ctypes.c_int32]
I64 = Annotated[int, ctypes.c_int64]
U8 = Annotated[int, ctypes.c_uint8]
U16 = Annotated[int, ctypes.c_uint16]
U64 = Annotated[int, ctypes.c_uint64]
# For the learned players' nets. Arithmetic on them is plain IEEE in the order written, so every processor agrees.
F32 = Annotated[float, ctypes.c_float]
F64 = Annotated[float, ctypes.c_double]
Flag = Annotated[bool, ctypes.c_bool]
# The number of an id, in a row of telemetry. It means nothing outside its pack.
Symbol = Annotated[int, ctypes.c_uint16, "symbol"]

Item = TypeVar("Item")


class Array(Protocol[Item]):
    """The type of a field declared as `Annotated[Array[item], length]`."""

    def __getitem__(self, index: int) -> Item: ...
    def __setitem__(self, index: int, item: Item) -> None: ...


class Columns(Generic[Item]):
    """The type of a field declared as `Annotated[Columns[row], length]`: an array for each field of the row."""


class Spare:
    """The type of a last field, `spare`, which is room for a second record of the fields before it."""


if TYPE_CHECKING:
    # The stubs of ctypes accept any attribute, which would hide a misspelt field.
    class Record:
        def __init__(self, **fields: object) -> None: ...
else:

    class Record(ctypes.Structure):
        """Reading a nested record gives a view of it; assigning one copies it."""


AnyRecord = TypeVar("AnyRecord", bound=Record)


def record(cls: type[AnyRecord]) -> type[AnyRecord]:
    """Lay out a `Record` from its annotations, in the order written."""
    struct: Any = cls
    fields = [(name, c_type(hint)) for name, hint in cls.__annotations__.items() if hint is not Spare]
    if Spare in cls.__annotations__.values():
        size = ctypes.sizeof(type("Rest", (Record,), {"_fields_": fields}))
        fields.append(("spare", ctypes.c_uint64 * -(-size // 8)))
    struct._fields_ = fields
    return cls


def c_type(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return hint
    base, detail, *_ = get_args(hint)
    if get_origin(base) is Columns:
        row = get_args(base)[0]
        fields = [(name, item * detail) for name, item in row._fields_]
        return type(f"{row.__name__}Columns", (Record,), {"_fields_": fields})
    return c_type(get_args(base)[0]) * detail if get_origin(base) is Array else detail


def symbol_fields(row: type[Record]) -> list[str]:
    return [name for name, hint in row.__annotations__.items() if hint is Symbol]


def allocate(cls: type[AnyRecord], copies: int = 1) -> AnyRecord:
    """A zeroed record, at the start of room for `copies`. Pages take memory only once they are touched."""
    struct: Any = cls
    made: AnyRecord = struct.from_buffer(mmap.mmap(-1, copies * ctypes.sizeof(struct), access=mmap.ACCESS_COPY))
    return made


def raw_bytes(struct: Any) -> memoryview:
    """A writable view of a record's or an array's memory."""
    return memoryview(struct).cast("B")


def first(array: Array[Item], count: int) -> list[Item]:
    """The used part of an array, for Python callers."""
    items: Any = array
    return list(items[:count])
