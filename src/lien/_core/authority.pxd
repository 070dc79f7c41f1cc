cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.escapes cimport append_decoded, append_encoded, escape_at
from lien._core.faults cimport fail, note, note_unless_url_unit
from lien._core.idna cimport append_ascii_domain, is_valid_domain
from lien._core.ip cimport append_ipv6, ends_in_number, parse_ipv6, rewrite_ipv4
from lien._core.native cimport *
from lien._core.structs cimport *
from lien._core.text cimport all_ascii, append_number, find_class, find_last, read_port

@cython.locals(special=bint)
cdef Index parse_authority(Parser parser, Bytes src, Index start, Index end) except -2 nogil
@cython.locals(inside_brackets=bint)
cdef Index find_host_end(Bytes src, Index start, Index end) noexcept nogil
cdef int _copy_userinfo(Parser parser, Bytes src, Index start, Index end) except -1 nogil
cdef Index _parse_port(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef Index parse_host(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef Index _parse_bracketed_host(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef Index _parse_opaque_host(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef Index _copy_plain_domain(Buffer out, Bytes src, Index start, Index end) except -2 nogil
cdef Index _append_domain(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef Index _append_escaped_domain(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef Index _finish_domain(Parser parser, Index start, Index end) except -2 nogil
cdef Index _end_host(Parser parser, Byte kind, Index position) noexcept nogil
@cython.locals(parsed=bint)
cdef bint parse_lone_host(Parser parser, Bytes src, Index start, Index end) except -1 nogil
@cython.locals(is_same_size=bint)
cdef bint is_host_as_typed(Record url, Bytes src, Index start, Index end) noexcept nogil
