cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.escapes cimport append_decoded, append_decoded_text, append_encoded
from lien._core.fields cimport next_segment, number_field
from lien._core.native cimport *
from lien._core.query cimport find_name_end, next_pair, value_of
from lien._core.rows cimport append_text_field, read_row
from lien._core.structs cimport *
from lien._core.text cimport find_invalid_utf8

@cython.final
cdef class Strings:
    cdef list buffers
    cdef Bytes* texts
    cdef Index offset
    cdef int layout
    cdef bint has_nulls, is_utf8
    @cython.locals(size=Index, start=Index)
    cdef Row row(self, Index index) noexcept nogil

@cython.final
cdef class Batch:
    cdef list fields
    cdef Column* columns
    cdef Index count
    cpdef list buffers(self, Index index)
    @cython.locals(has_bases=bint, base_rows=Strings, base_fault=int)
    cpdef fill(self, Strings rows, Index first, Index count, Strings bases, bint one_base, bint guessing, bint authority_only)
    cdef int _start(self, Index count) except -1 nogil
    @cython.locals(is_null=bint)
    cdef int _add(self, Parser parser, Index index, Row row, int fault, bint guessing, bint is_utf8) except -1 nogil

cdef void _set_null(Column* column, Index index) noexcept nogil
cdef bint _append_value(Column* column, Record url, int fault) except -1 nogil
cdef int _append_items(Column* column, Record url) except -1 nogil
cdef int _append_item(Column* column, Record url, Span span) except -1 nogil
cdef bint _append_recoded(Column* column, Row row) except -1 nogil
