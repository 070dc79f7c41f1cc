cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.structs cimport *
from lien._core.text cimport find_last
from lien._core.unicode_flags cimport *

ctypedef long long Delta

cdef int _adapt(unsigned long long delta, unsigned int count, bint is_first) noexcept nogil
cdef int _threshold(int k, int bias) noexcept nogil
cdef int _append_delta(Buffer out, Delta delta, int bias) except -1 nogil
@cython.locals(delta=Delta, handled=Delta, point=int, current=int, following=int)
cdef int append_punycode(Buffer out, CodePoints points, Index start, Index end) except -1 nogil
@cython.locals(point=Delta, place=Delta, weight=Delta)
cdef bint decode_punycode(CodePoints label, Bytes src, Index start, Index end) noexcept nogil
