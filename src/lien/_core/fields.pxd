cimport cython

from lien._core.authority cimport is_host_as_typed, parse_lone_host
from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.escapes cimport append_decoded_text, escape_at
from lien._core.idna cimport append_unicode_domain
from lien._core.lookup cimport find_levels
from lien._core.native cimport *
from lien._core.normal cimport append_normal_form
from lien._core.query cimport find_value
from lien._core.structs cimport *
from lien._core.tables cimport default_port, scheme_facts, shared_table
from lien._core.text cimport find_last, is_word, read_port
from lien._core.url_parser cimport has_opaque_path, parse_url

cdef Span _span_if(bint is_present, Index start, Index end) noexcept nogil
cdef Span locate(Record url, int field) noexcept nogil
cdef Span _locate_credentials(Record url, int field) noexcept nogil
cdef Span _locate_in_path(Record url, int field) noexcept nogil
cdef int number_field(Record url, int field) except -2 nogil
cdef bint append_field(Buffer out, Record url, int field) except -1 nogil
cdef bint append_param(Buffer out, Record url, Bytes name, Index size) except -1 nogil
cdef Span next_segment(Record url, Index previous_end) noexcept nogil
cdef bint _append_host_field(Buffer out, Record url, int field) except -1 nogil
cdef Span locate_level(Record url, int field, Bytes suffixes, bint private) noexcept nogil
@cython.locals(is_host=bint)
cdef bint _append_opaque_host_field(Buffer out, Record url, int field) except -1 nogil
cdef bint _append_origin(Buffer out, Record url) except -1 nogil
cdef bint _append_tuple_origin(Buffer out, Record url) except -1 nogil
cdef Span find_extension(Bytes src, Index start, Index end) noexcept nogil
