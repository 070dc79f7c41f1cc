cimport cython

from lien._core.authority cimport parse_lone_host
from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.lookup cimport pack_table
from lien._core.native cimport *
from lien._core.structs cimport *

@cython.locals(line=str, lines=list, number=Index)
cpdef bytes pack_list(object path)
@cython.locals(i=Index)
cdef bint _add_rule(dict rules, str rule, int shift) except -1
cdef bytes _ascii_name(str rule)
