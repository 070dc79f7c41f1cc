cimport cython

from lien._core.authority cimport find_host_end, is_host_as_typed, parse_lone_host
from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.escapes cimport append_encoded
from lien._core.faults cimport fail
from lien._core.ip cimport parse_ipv6
from lien._core.lookup cimport look_up
from lien._core.native cimport *
from lien._core.structs cimport *
from lien._core.tables cimport scheme_facts, shared_table
from lien._core.text cimport code_point_at, find_class, find_last, is_digits, is_word, read_port, sequence_size, starts_with
from lien._core.url_parser cimport find_scheme_end, parse_url, special_scheme_kind, web_prefix_size

cdef bint guess_url(Parser parser, Bytes src, Index start, Index end, Bytes scheme, Index size) except -1 nogil
cdef Index _find_second_address(Bytes src, Index start, Index end, Bytes scheme, Index size) except -2 nogil
cdef bint _guess_one(Parser parser, Bytes src, Index start, Index end, Bytes scheme, Index size) except -1 nogil
cdef bint _is_blank(unsigned int point) noexcept nogil
cdef bint _is_pair(unsigned int opening, unsigned int closing) noexcept nogil
cdef unsigned int _point_at(Bytes src, Index start, Index end) noexcept nogil
cdef Index _last_point_start(Bytes src, Index start, Index end) noexcept nogil
cdef Span strip_blanks(Bytes src, Index start, Index end) noexcept nogil
cdef Span _unwrap(Bytes src, Index start, Index end) noexcept nogil
cdef Span _locate_address(Bytes src, Index start, Index end) noexcept nogil
@cython.locals(data=bytes)
cpdef bint is_typed_path(str text) except -1
@cython.locals(has_query=bint)
cdef bint _is_file_path(Bytes src, Index start, Index end) noexcept nogil
cdef bint _has_real_scheme(Bytes src, Index start, Index end) except -1 nogil
cdef bint _is_label_and_word(Bytes src, Index start, Index colon, Index end) noexcept nogil
cdef bint _is_hex_pairs(Bytes src, Index start, Index end) noexcept nogil
cdef bint _is_bare_ipv6(Bytes src, Index start, Index end) noexcept nogil
cdef Span _locate_host(Bytes src, Index start, Index end) noexcept nogil
cdef int _shape(Bytes src, Index start, Index end) noexcept nogil
cdef bint _parse_completed(Parser parser, Bytes src, Index start, Index end, int shape, Bytes scheme, Index size) except -1 nogil
cdef void _shift_notes(Parser parser, Index shift, Index start, Index end) noexcept nogil
cdef Index _complete(Buffer out, Bytes src, Index start, Index end, int shape, Bytes scheme, Index size) except -1 nogil
@cython.locals(has_port=bint)
cdef bint _is_likely_server(Record url, Bytes src, Index start, Index end) except -1 nogil
cdef bint _is_likely_host(Record host, Bytes src, Index start, Index end, bint has_port) except -1 nogil
@cython.locals(previous=Byte)
cdef bint _is_host_name(Record host) noexcept nogil
cdef bint _is_likely_domain(Record host) except -1 nogil
