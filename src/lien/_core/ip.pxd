cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.faults cimport fail, note
from lien._core.native cimport *
from lien._core.structs cimport *
from lien._core.text cimport append_number, is_digits

cdef long long IPV4_ADDRESS_COUNT

cdef bint ends_in_number(Bytes domain, Index start, Index end) noexcept nogil
cdef bint _has_hex_prefix(Bytes src, Index start, Index end) noexcept nogil
@cython.locals(number=cython.longlong)
cdef long long _ipv4_number(Bytes src, Index start, Index end) noexcept nogil
@cython.locals(address=cython.ulonglong)
cdef Index rewrite_ipv4(Parser parser, Index start, Index position) except -2 nogil
cdef Index parse_ipv6(Parser parser, Address address, Bytes src, Index start, Index end) noexcept nogil
cdef Index _parse_embedded_ipv4(Parser parser, Address address, int piece, Bytes src, Index start, Index end) noexcept nogil
cdef int append_ipv6(Buffer out, Address address) except -1 nogil
