cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.escapes cimport append_decoded, append_normalized, escape_at
from lien._core.native cimport *
from lien._core.structs cimport *

cdef Span next_pair(Bytes src, Index start, Index end) noexcept nogil
cdef Index find_name_end(Bytes src, Span pair) noexcept nogil
cdef Span value_of(Bytes src, Span pair) noexcept nogil
@cython.locals(byte=int)
cdef bint _has_name(Bytes src, Span pair, Bytes name, Index size) noexcept nogil
cdef Span find_value(Bytes src, Index start, Index end, Bytes name, Index size) noexcept nogil
@cython.locals(name=bytes)
cpdef bytes pack_patterns(object patterns)
cdef bint _matches(Bytes pattern, Index start, Index end, Bytes name, Index i, Index name_end) noexcept nogil
cdef bint _matches_any(Bytes patterns, Bytes name, Index start, Index end) noexcept nogil
@cython.locals(pair=Span, is_dropped=bint)
cdef int append_query_without(Buffer out, Record url, Bytes patterns, bint cleaning) except -1 nogil
cdef int append_without_params(Buffer out, Record url, Bytes patterns) except -1 nogil
