cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.escapes cimport append_normalized
from lien._core.native cimport *
from lien._core.path cimport remove_dot_segments
from lien._core.query cimport append_query_without
from lien._core.structs cimport *
from lien._core.tables cimport default_port, shared_table
from lien._core.text cimport append_lower_case, read_port

cdef int append_normal_form(Buffer out, Record url, bint cleaning, bint keep_fragment) except -1 nogil
cdef int _append_host(Buffer out, Record url, bint cleaning) except -1 nogil
cdef int _append_port(Buffer out, Record url) except -1 nogil
@cython.locals(is_relative=bint, is_rooted=bint)
cdef int _append_path(Buffer out, Record url) except -1 nogil
@cython.locals(has_colon=bint)
cdef int resolve_uri_path(Buffer out, Index start, bint has_host, bint keeps_parents) except -1 nogil
cdef int _repeat_before(Buffer out, Index start, const char* word, Index count) except -1 nogil
