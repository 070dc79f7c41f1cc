"""The structs that kernels work on, as uncompiled code sees them. structs.pxd is the C side."""

from typing import NamedTuple

from Cython.Shadow import StructType

from lien._core.codes import FAULT_COUNT, MAX_IDNA_LENGTH

Bytes = bytes | bytearray


class Span(NamedTuple):
    """A range of bytes. `start` is ABSENT for a part that is not there."""

    start: int
    end: int


class Row(NamedTuple):
    """One value of a column: a range of `text`. `start` is ABSENT for a null."""

    text: Bytes
    start: int
    end: int


class _Struct(StructType):
    """What `cython.declare` makes an instance of."""

    __setattr__ = object.__setattr__


class Buffer(_Struct):
    """Output that grows: on the stack for the usual URL, on the heap beyond it.

    Here it holds only what was reserved, so a kernel that writes further gets an IndexError.
    """

    def __init__(self) -> None:
        self.data = bytearray()
        self.size = 0


class Record(_Struct):
    """A parsed reference: its UTF-8 text, and where each component lies in it.

        https://user:pw@example.com:8080/a/b?query#fragment
             |  |       |          |    |   |     |        size
             |  |       |          |    |   |     query_end
             |  |       |          |    |   path_end
             |  |       host_start |    path_start
             |  authority_start    host_end
             scheme_end

    An absent component has no width. Without a scheme, `scheme_end` is 0.
    """

    def __init__(self) -> None:
        self.text: Bytes = b""
        self.size = self.scheme_end = self.authority_start = self.host_start = self.host_end = 0
        self.path_start = self.path_end = self.query_end = 0
        self.standard = self.scheme_kind = self.host_kind = 0


class Parser(_Struct):
    """The options, the state and the outcome of parsing. One serves any number of inputs."""

    def __init__(self) -> None:
        self.base = Record()
        self.has_base = False
        # Stop after the host and port, since nothing that follows them can fail.
        self.authority_only = False
        # The byte classes to validate. When not zero, `notes` gets each fault's first position.
        self.watched = 0
        self.notes = [0] * FAULT_COUNT

        self.saw_tab_or_newline = False
        self.may_have_dot_segment = False

        self.out = Buffer()
        self.url = Record()
        self.fault = 0
        self.position = 0


class CodePoints(_Struct):
    """A domain or a label on its way through IDNA."""

    def __init__(self) -> None:
        self.at = [0] * MAX_IDNA_LENGTH
        self.size = 0
        self.are_ordinary = False


class Address(_Struct):
    """An IPv6 address."""

    def __init__(self) -> None:
        self.pieces = [0] * 8


class Column(_Struct):
    """A field of many rows, in Arrow's buffers. Only a field of lists has `lists`."""

    def __init__(self) -> None:
        self.field = 0
        self.argument: Bytes = b""
        self.argument_size = 0
        self.validity = Buffer()
        self.lists = Buffer()
        self.offsets = Buffer()
        self.values = Buffer()


def new_columns(count: int) -> list[Column]:
    return [Column() for _ in range(count)]


def column_at(columns: list[Column], index: int) -> Column:
    return columns[index]


def new_texts(count: int) -> list[Bytes]:
    return [b""] * count


def release(array: list[Column] | list[Bytes]) -> None:
    array.clear()


def open_buffer(buffer: Buffer) -> None:
    buffer.size = 0


def close_buffer(buffer: Buffer) -> None:
    # Emptied, so that a use after closing is an IndexError too.
    buffer.data.clear()


def reserve(buffer: Buffer, count: int) -> None:
    """Make room for `count` more bytes. Compiled, this may move `data`."""
    buffer.data.extend(bytes(max(0, buffer.size + count - len(buffer.data))))


def append(buffer: Buffer, src: Bytes, start: int, end: int) -> None:
    """Copy from `src`, which must not be the buffer's own data."""
    reserve(buffer, end - start)
    memoryview(buffer.data)[buffer.size : buffer.size + end - start] = src[start:end]
    buffer.size += end - start


def append_byte(buffer: Buffer, byte: int) -> None:
    append(buffer, bytes([byte]), 0, 1)


def open_parser(parser: Parser) -> None:
    open_buffer(parser.out)


def copy_record(target: Record, source: Record) -> None:
    vars(target).update(vars(source))
