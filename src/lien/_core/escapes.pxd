cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.native cimport *
from lien._core.structs cimport *
from lien._core.text cimport append_code_point, code_point_at, find_invalid_utf8, sequence_size

cdef int escape_at(Bytes src, Index start, Index end) noexcept nogil
cdef int append_escape(Buffer out, Byte byte) except -1 nogil
cdef Index _store_escape(Byte* data, Index size, Byte byte) noexcept nogil
cdef int append_encoded(Buffer out, Bytes src, Index start, Index end, unsigned int escaped, bint plus) except -1 nogil
cdef int append_repaired(Buffer out, Bytes src, Index start, Index end, unsigned int escaped) except -1 nogil
@cython.locals(byte=Byte)
cdef int append_decoded(Buffer out, Bytes src, Index start, Index end, bint plus) except -1 nogil
cdef int append_decoded_text(Buffer out, Bytes src, Index start, Index end, bint form) except -1 nogil
cdef int _mend_utf8(Buffer out, Index start, bint replace) except -1 nogil
@cython.locals(byte=Byte, needs_escape=bint)
cdef int append_normalized(Buffer out, Bytes src, Index start, Index end, bint lower_case) except -1 nogil
