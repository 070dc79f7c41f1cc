cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.fields cimport find_extension
from lien._core.native cimport *
from lien._core.structs cimport *
from lien._core.text cimport find_class, has_control, is_digits, read_port
from lien._core.url_parser cimport special_scheme_kind
from lien._pairs cimport plain_bytes
from lien._parts cimport Parts, ascii_uri_host
from lien._strings cimport bytes_of, checked_scheme, decoded_bytes, encoded, repaired, require_str

cdef tuple _FIELDS
cdef dict _BITS
cdef int _FIRST_FIELD_BIT

@cython.locals(bits=int, bit=int)
cdef int bits_of(dict changes) except -1
@cython.locals(rank=Index)
cdef int apply_changes(Parts parts, dict changes, unsigned int bits) except -1
cdef int _apply(Parts parts, str field, object value) except -1
cdef str _url_text(Parts parts, object value, str field)
cdef str _component(Parts parts, object value, str field, unsigned int in_url, unsigned int in_uri)
cdef object _set_scheme(Parts parts, object value)
@cython.locals(is_address=bint, is_literal=bint)
cdef str _host(Parts parts, object value)
cdef str _port(object value)
cdef int _set_authority(Parts parts, object value) except -1
cdef object _set_credentials(Parts parts, str field, object value)
cdef int _require_hierarchy(Parts parts) except -1
@cython.locals(path=str)
cdef int _set_path(Parts parts, object value, str field) except -1
@cython.locals(is_rooted=bint)
cdef int _set_piece_of_path(Parts parts, str field, object value) except -1
cdef str _segment(object value)
cdef int _refuse_dots(bytes segment) except -1
cdef str _with_extension(str name, object value)
cdef int append_segments(Parts parts, object segments) except -1
cdef int remove_last_segment(Parts parts) except -1
cdef str built_text(int standard, dict changes)
