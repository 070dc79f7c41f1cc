cimport cython

from lien._core.authority cimport parse_lone_host
from lien._core.codes cimport *
from lien._core.faults cimport fail
from lien._core.fields cimport append_field, locate_level
from lien._core.native cimport *
from lien._core.structs cimport *
from lien._core.tables cimport shared_table
from lien._strings cimport error_of, readable_size, require_str, text_of

@cython.locals(table=bytes, level=Span)
cdef str _field(object host, int field, bint private, object suffixes)
