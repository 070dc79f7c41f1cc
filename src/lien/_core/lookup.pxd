cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.native cimport *
from lien._core.structs cimport *

ctypedef unsigned long long Hash

@cython.locals(slot_count=Index, name=bytes, empty_slots=bytes)
cpdef bytes pack_table(dict values)
cdef int _insert(Buffer table, Bytes name, Index size, int value) except -1
cdef Hash _extend_hash(Hash code, Byte byte) noexcept nogil
@cython.locals(code=Hash)
cdef Hash _hash_name(Bytes src, Index start, Index end) noexcept nogil
cdef int _mixed(Hash code) noexcept nogil
cdef Index _slot_offset(Index mask, Index slot) noexcept nogil
cdef int _find_hashed(Bytes table, int code, Bytes src, Index start, Index end) noexcept nogil
cdef bint _is_named(Bytes table, int entry, Bytes src, Index start, Index end) noexcept nogil
cdef int look_up(Bytes table, Bytes src, Index start, Index end) noexcept nogil
@cython.locals(code=Hash, domain=Index, suffix=Index, rules=int, is_wildcard_match=bint)
cdef Span find_levels(Bytes table, bint private, Bytes host, Index start, Index end) noexcept nogil
