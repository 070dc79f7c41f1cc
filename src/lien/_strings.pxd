from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.escapes cimport append_decoded, append_decoded_text, append_encoded, append_repaired
from lien._core.faults cimport fail
from lien._core.native cimport *
from lien._core.structs cimport *
from lien._core.text cimport all_ascii, find_class

cpdef str require_str(object value, str what)
cdef Index readable_size(Parser parser, str text) except -2
cdef object error_of(Parser parser, str text)
cdef str slice_of(Record url, Span span)
cdef bytes bytes_of(object value, object encoding)
cdef str encoded(bytes data, unsigned int escaped, bint plus)
cdef str repaired(object text, unsigned int escaped, object encoding)
cdef str _repaired(Bytes src, Index size, unsigned int escaped)
cdef bytes decoded_bytes(Bytes src, Span span, bint plus)
cdef str decoded_text(Bytes src, Span span, bint form)
cdef str text_of(Buffer out)
cdef bint holds_text(Buffer out, str text) except -1
cdef str checked_scheme(object value)
cdef str in_page_encoding(str text, Record url, object encoding)
