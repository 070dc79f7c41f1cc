cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.escapes cimport escape_at
from lien._core.faults cimport fail
from lien._core.ip cimport parse_ipv6
from lien._core.native cimport *
from lien._core.structs cimport *
from lien._core.text cimport code_point_at, find_class, is_noncharacter, sequence_size
from lien._core.url_parser cimport find_scheme_end, special_scheme_kind, web_prefix_size

cdef bint parse_uri(Parser parser, Bytes src, Index end, Byte standard) noexcept nogil
cdef Index _parse_scheme(Record uri, Bytes src, Index end) noexcept nogil
cdef Index _fail_at_character(Parser parser, Bytes src, Index position) noexcept nogil
cdef Index _skip(Record uri, Bytes src, Index start, Index end, unsigned int stops) noexcept nogil
cdef bint _is_ucschar(Bytes src, Index start, Index end) noexcept nogil
@cython.locals(is_private=bint)
cdef bint _is_private_use(Record uri, Bytes src, Index start, Index end) noexcept nogil
cdef Index _parse_authority(Parser parser, Bytes src, Index start, Index end) noexcept nogil
cdef Index _parse_ip_literal(Parser parser, Bytes src, Index start, Index end) noexcept nogil
