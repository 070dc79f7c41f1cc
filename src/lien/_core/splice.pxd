from lien._core.authority cimport parse_authority
from lien._core.codes cimport *
from lien._core.path cimport parse_fragment, parse_path, parse_query_and_fragment
from lien._core.structs cimport *

cdef Span locate_section(Record url, int section) noexcept nogil
cdef bint splice(Parser parser, Record old, int section, Bytes src, Index size) except -1 nogil
