"""Python twins of the C calls in native.pxd."""

import ctypes
import struct

from lien._core.codes import BLOCK_SIZE
from lien._core.structs import Buffer, Bytes, append


def is_ascii(text: str) -> bool:
    return text.isascii()


def utf8(text: str) -> Bytes:
    """The UTF-8 of `text`. Compiled, it is borrowed and lives only as long as `text`."""
    return text.encode()


def utf8_size(text: str) -> int:
    return len(text.encode())


def ascii_str(src: Bytes, start: int, end: int) -> str:
    return to_bytes(src, start, end).decode("ascii")


def utf8_str(src: Bytes, start: int, end: int) -> str:
    return to_bytes(src, start, end).decode()


def to_bytes(src: Bytes, start: int, end: int) -> bytes:
    # Unlike a slice, this refuses a range that the source does not hold.
    return bytes(struct.unpack_from(f"{end - start}s", src, start)[0])


def same_bytes(left: Bytes, left_start: int, right: Bytes, right_start: int, count: int) -> bool:
    left_bytes = to_bytes(left, left_start, left_start + count)
    return left_bytes == to_bytes(right, right_start, right_start + count)


def word_size(word: bytes) -> int:
    """The size of a literal."""
    return len(word)


def word_at(src: Bytes, start: int, word: bytes) -> bool:
    return same_bytes(src, start, word, 0, len(word))


def append_word(out: Buffer, word: bytes) -> None:
    append(out, word, 0, len(word))


def find(src: Bytes, byte: int, start: int, end: int) -> int:
    """The index of the first `byte` in the range, or `end`."""
    if not 0 <= start <= end <= len(src):
        raise IndexError("range outside the source")
    index = src.find(byte, start, end)
    return end if index < 0 else index


def move(data: bytearray, target: int, start: int, end: int) -> None:
    memoryview(data)[target : target + end - start] = data[start:end]


def copy_block(data: bytearray, target: int, src: Bytes, start: int) -> None:
    memoryview(data)[target : target + BLOCK_SIZE] = src[start : start + BLOCK_SIZE]


def load_int(src: Bytes, start: int) -> int:
    return int(struct.unpack_from("=i", src, start)[0])


def store_int(data: bytearray, start: int, value: int) -> None:
    struct.pack_into("=i", data, start, value)


def append_int(out: Buffer, value: int) -> None:
    append_word(out, struct.pack("=i", value))


def load_long(src: Bytes, start: int) -> int:
    return int(struct.unpack_from("=q", src, start)[0])


def append_long(out: Buffer, value: int) -> None:
    append_word(out, struct.pack("=q", value))


def bytes_at(address: int, size: int) -> Bytes:
    """Memory that another library owns. Compiled, it is borrowed."""
    return ctypes.string_at(address, size) if size else b""


def address_of(buffer: Buffer) -> int:
    return ctypes.addressof((ctypes.c_char * buffer.size).from_buffer(buffer.data))


def literal(word: bytes) -> Bytes:
    """A literal where bytes are expected: to C, its characters are signed."""
    return word


def bytes_from(src: Bytes, start: int) -> Bytes:
    return src[start:]
