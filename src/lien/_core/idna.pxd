cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.faults cimport fail
from lien._core.native cimport *
from lien._core.punycode cimport append_punycode, decode_punycode
from lien._core.structs cimport *
from lien._core.text cimport append_code_point, code_point_at, find_class, sequence_size, starts_with
from lien._core.unicode_data cimport *
from lien._core.unicode_flags cimport *

cdef unsigned int _properties(unsigned int point) noexcept nogil
@cython.locals(point=cython.uint, properties=cython.uint, count=Index)
cdef Index _map(CodePoints points, Index limit, Bytes src, Index start, Index end) noexcept nogil
cdef bint _passes_nfc_quick_check(CodePoints points) noexcept nogil
cdef bint _compose(CodePoints points) except -1 with gil
cdef bint _joins(CodePoints points, Index index, Index step, Index stop, unsigned int side) noexcept nogil
cdef bint _is_joiner_allowed(CodePoints points, Index index, Index start, Index end) noexcept nogil
cdef bint _has_ace_prefix(CodePoints points, Index start, Index end) noexcept nogil
cdef bint _has_reserved_hyphens(CodePoints points, Index start, Index end) noexcept nogil
cdef Index _find_invalid(CodePoints points, Index start, Index end) noexcept nogil
@cython.locals(ends_well=bint, mixes_digits=bint, obeys=bint)
cdef int _bidi_verdict(CodePoints points, Index start, Index end) noexcept nogil
cdef bint _is_ascii_label(CodePoints points, Index start, Index end) noexcept nogil
cdef bint _decode_label(CodePoints label, Bytes src, Index start, Index end) except -1 nogil
@cython.locals(needs_second_look=bint)
cdef Index append_ascii_domain(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef bint _is_too_long(Bytes src, Index start, Index end) noexcept nogil
cdef Index _copy_ascii_label(Buffer out, CodePoints points, Index start) except -2 nogil
cdef bint append_unicode_domain(Buffer out, Bytes src, Index start, Index end) except -1 nogil
cdef bint is_valid_domain(Bytes src, Index start, Index end, bint strict) except -1 nogil
cdef bint _is_strict_label(CodePoints label, Bytes src, Index start, Index end) noexcept nogil
