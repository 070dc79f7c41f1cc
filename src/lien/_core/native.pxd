# The C library and C API calls that kernels need. native.py documents them.

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_DecodeUTF8, PyUnicode_GET_LENGTH
from libc.string cimport memchr, memcmp, memcpy, memmove, strlen

from lien._core.codes cimport BLOCK_SIZE
from lien._core.structs cimport *

cdef extern from "Python.h":
    bint PyUnicode_IS_COMPACT_ASCII(object)
    str PyUnicode_New(Py_ssize_t, unsigned int)
    const char* PyUnicode_AsUTF8AndSize(object, Py_ssize_t*) except NULL

cdef inline bint is_ascii(str text) noexcept:
    return PyUnicode_IS_COMPACT_ASCII(text)

cdef inline Bytes utf8(str text) except NULL:
    return <Bytes>PyUnicode_DATA(text) if is_ascii(text) else <Bytes>PyUnicode_AsUTF8AndSize(text, NULL)

cdef inline Index utf8_size(str text) except -1:
    cdef Index size = PyUnicode_GET_LENGTH(text)
    if not is_ascii(text):
        PyUnicode_AsUTF8AndSize(text, &size)
    return size

cdef inline str ascii_str(Bytes src, Index start, Index end):
    cdef str text = PyUnicode_New(end - start, 127)
    memcpy(PyUnicode_DATA(text), src + start, end - start)
    return text

cdef inline str utf8_str(Bytes src, Index start, Index end):
    return PyUnicode_DecodeUTF8(<const char*>src + start, end - start, NULL)

cdef inline bytes to_bytes(Bytes src, Index start, Index end):
    return PyBytes_FromStringAndSize(<const char*>src + start, end - start)

cdef inline bint same_bytes(Bytes left, Index left_start, Bytes right, Index right_start, Index count) noexcept nogil:
    return memcmp(left + left_start, right + right_start, count) == 0

cdef inline Index word_size(const char* word) noexcept nogil:
    return strlen(word)

cdef inline bint word_at(Bytes src, Index start, const char* word) noexcept nogil:
    return memcmp(src + start, word, strlen(word)) == 0

cdef inline int append_word(Buffer out, const char* word) except -1 nogil:
    append(out, <Bytes>word, 0, strlen(word))

cdef inline Index find(Bytes src, Byte byte, Index start, Index end) noexcept nogil:
    cdef Bytes found = <Bytes>memchr(src + start, byte, end - start)
    return end if found == NULL else found - src

cdef inline void move(Byte* data, Index target, Index start, Index end) noexcept nogil:
    memmove(data + target, data + start, end - start)

cdef inline void copy_block(Byte* data, Index target, Bytes src, Index start) noexcept nogil:
    memcpy(data + target, src + start, BLOCK_SIZE)

cdef inline int load_int(Bytes src, Index start) noexcept nogil:
    cdef int value
    memcpy(&value, src + start, 4)
    return value

cdef inline void store_int(Byte* data, Index start, int value) noexcept nogil:
    memcpy(data + start, &value, 4)

cdef inline int append_int(Buffer out, int value) except -1 nogil:
    append(out, <Bytes>&value, 0, 4)

cdef inline long long load_long(Bytes src, Index start) noexcept nogil:
    cdef long long value
    memcpy(&value, src + start, 8)
    return value

cdef inline int append_long(Buffer out, long long value) except -1 nogil:
    append(out, <Bytes>&value, 0, 8)

cdef inline Bytes bytes_at(size_t address, Index size) noexcept:
    return <Bytes>address

cdef inline size_t address_of(Buffer buffer) noexcept:
    return <size_t>buffer.data

cdef inline Bytes literal(const char* word) noexcept nogil:
    return <Bytes>word

cdef inline Bytes bytes_from(Bytes src, Index start) noexcept nogil:
    return src + start
