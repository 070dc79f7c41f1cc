from lien._core.chars cimport *
from lien._core.escapes cimport append_decoded
from lien._core.native cimport *
from lien._core.structs cimport *
from lien._strings cimport bytes_of, decoded_bytes, encoded, repaired, require_str

cdef dict _ESCAPED

cpdef int _escaped_in(object part) except -1
cdef str _decode_utf8(str text, bint plus)
