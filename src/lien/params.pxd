cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.native cimport *
from lien._core.query cimport find_name_end, find_value, next_pair, value_of
from lien._core.structs cimport *
from lien._pairs cimport pairs_of, query_of
from lien._strings cimport decoded_bytes, decoded_text, repaired, require_str

cdef Index SCANS_BEFORE_INDEXING

@cython.final
@cython.no_gc
@cython.collection_type("mapping")
cdef class Params:
    cdef readonly str _query
    cdef readonly object _encoding
    cdef dict _index
    cdef Index _scans
    cdef dict _indexed(self)
    cdef str _decode(self, Span span)
    cdef list _find(self, object name, Index limit)
    cpdef list items(self)
    cdef list _written_pairs(self)

@cython.locals(params=Params)
cdef Params params_of(str query, object encoding)
