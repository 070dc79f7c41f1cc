cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.escapes cimport append_decoded_text
from lien._core.fields cimport next_segment, number_field
from lien._core.guess cimport strip_blanks
from lien._core.native cimport *
from lien._core.query cimport find_name_end, next_pair, value_of
from lien._core.rows cimport append_text_field, read_row
from lien._core.structs cimport *
from lien._core.text cimport append_code_point, append_number, code_point_at, find_invalid_utf8, sequence_size
from lien._core.url_parser cimport parse_url

@cython.final
cdef class Formatter:
    cdef bytes plan, ending, base
    cdef bint as_json, guessing, authority_only
    @cython.locals(is_utf8=bint, may_have_columns=bint, fault=int, count=Index, start=Index)
    cpdef tuple format(self, bytes block)
    @cython.locals(is_present=bint, offset=Index)
    cdef int _append_line(self, Buffer out, Buffer value, Record url, int fault) except -1

cdef bytes _pack(list fields)
cdef bint _is_blank(Bytes src, Index start, Index end) noexcept nogil
cdef bint _has_two_columns(Bytes src, Index start, Index end) noexcept nogil
@cython.locals(data=bytes)
cpdef bint is_blank(str line) except -1
@cython.locals(data=bytes)
cpdef bint has_two_columns(str line) except -1
cdef bint _append_json_value(Buffer out, Buffer value, Record url, int field) except -1 nogil
@cython.locals(is_form=bint)
cdef int _append_list(Buffer out, Buffer value, Record url, int field) except -1 nogil
cdef int _append_item(Buffer out, Buffer value, Bytes src, Span span, bint is_form) except -1 nogil
cdef bint _is_control(unsigned int point) noexcept nogil
@cython.locals(point=cython.uint)
cdef int _append_escaped(Buffer out, Buffer value, bint quoted) except -1 nogil
cdef int _append_control(Buffer out, unsigned int point) except -1 nogil
@cython.locals(data=bytes)
cpdef str escape_controls(str text)
