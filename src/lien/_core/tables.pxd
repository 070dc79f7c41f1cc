cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.lookup cimport look_up, pack_table
from lien._core.native cimport *
from lien._core.query cimport pack_patterns
from lien._core.structs cimport *
from lien._core.text cimport append_lower_case

cdef dict _packed
cdef Bytes _loaded[TABLE_COUNT]

cdef Bytes shared_table(int which) except NULL nogil
@cython.locals(table=bytes)
cdef Bytes _load(int which) except NULL with gil
cdef bytes _build(int which)
cdef bytes _pack_schemes()
cdef int scheme_facts(Bytes src, Index start, Index end) except -1 nogil
cdef int default_port(Bytes src, Index scheme_end) except -2 nogil
