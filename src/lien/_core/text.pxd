cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.native cimport *
from lien._core.structs cimport *

cdef Index find_class(Bytes src, unsigned int classes, Index start, Index end) noexcept nogil
cdef Index find_last(Bytes src, Byte byte, Index start, Index end) noexcept nogil
cdef bint starts_with(Bytes src, Index start, Index end, const char* word) noexcept nogil
cdef bint is_word(Bytes src, Index start, Index end, const char* word) noexcept nogil
cdef bint is_digits(Bytes src, Index start, Index end) noexcept nogil
cdef int read_port(Bytes src, Index start, Index end) noexcept nogil
cdef int append_lower_case(Buffer out, Bytes src, Index start, Index end) except -1 nogil
cdef int append_number(Buffer out, unsigned int number, unsigned int radix) except -1 nogil
cdef Index sequence_size(Bytes src, Index start, Index end) noexcept nogil
@cython.locals(point=cython.uint)
cdef unsigned int code_point_at(Bytes src, Index start, Index size) noexcept nogil
cdef int append_code_point(Buffer out, unsigned int point) except -1 nogil
@cython.locals(seen=Byte)
cdef bint all_ascii(Bytes src, Index start, Index end) noexcept nogil
@cython.locals(least=Byte)
cdef bint has_control(Bytes src, Index start, Index end) noexcept nogil
cdef Index find_invalid_utf8(Bytes src, Index start, Index end) noexcept nogil
cdef bint is_noncharacter(unsigned int point) noexcept nogil
