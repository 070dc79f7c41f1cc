cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.escapes cimport append_escape, escape_at
from lien._core.faults cimport note, note_unless_url_unit
from lien._core.native cimport *
from lien._core.structs cimport *

@cython.locals(previous=cython.uint, before=cython.uint, classes=cython.uint, seen=cython.uint, pairs=cython.uint)
cdef Index _copy_component(Parser parser, Bytes src, Index start, Index end, unsigned int escaped, unsigned int ends) except -2 nogil
cdef int _copy_unusual_byte(Parser parser, Bytes src, Index start, Index end, unsigned int escaped) except -1 nogil
cdef int parse_path(Parser parser, Bytes src, Index start, Index end) except -1 nogil
cdef int _guard_leading_slashes(Buffer out, Record url) except -1 nogil
cdef int parse_opaque_path(Parser parser, Bytes src, Index start, Index end) except -1 nogil
cdef int parse_query_and_fragment(Parser parser, Bytes src, Index start, Index end) except -1 nogil
cdef int parse_fragment(Parser parser, Bytes src, Index start, Index end) except -1 nogil
cdef bint is_drive_letter(Bytes src, Index start, Index end) noexcept nogil
cdef Index shorten_path(Bytes src, Index start, Index end, bint is_file) noexcept nogil
cdef int _count_dots(Bytes src, Index start, Index end, bint escapes) noexcept nogil
cdef Index remove_dot_segments(Buffer out, Index start, Index slash, bint escapes, bint is_file) noexcept nogil
