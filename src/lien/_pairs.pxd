cimport cython

from lien._core.chars cimport *
from lien._core.escapes cimport append_decoded, append_encoded
from lien._core.native cimport *
from lien._core.query cimport append_without_params, find_name_end
from lien._core.structs cimport *
from lien._strings cimport bytes_of

@cython.locals(has_text=bint)
cdef bytes plain_bytes(object value, object encoding)
@cython.locals(is_list=bint)
cdef list _values_of(object value, object encoding)
cdef list pairs_of(object source, object encoding)
@cython.locals(value=bytes)
cdef int _append_pairs(Buffer out, Index first, Bytes name, Span spelling, list values, unsigned int escaped) except -1
@cython.locals(name=bytes, values=list)
cdef int _append_new_pairs(Buffer out, Index first, list pairs, unsigned int escaped) except -1
cdef str query_of(list pairs, bint plus)
cdef str text_with_pairs(Record url, list pairs, bint replacing, bint plus)
@cython.locals(sizes=cython.uint, name=bytes, pair=Span, spelling=Span, new_values=list, merged=list)
cdef int _append_replaced_query(Buffer out, Record url, list pairs, unsigned int escaped) except -1
cdef str text_without_pairs(Record url, bytes patterns)
