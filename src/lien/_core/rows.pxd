from lien._core.codes cimport *
from lien._core.fields cimport append_field, append_param
from lien._core.guess cimport guess_url
from lien._core.native cimport *
from lien._core.query cimport append_without_params
from lien._core.structs cimport *
from lien._core.text cimport find_invalid_utf8
from lien._core.url_parser cimport parse_url

cdef int read_row(Parser parser, Row row, bint guessing, bint is_utf8) except -1 nogil
cdef bint append_text_field(Buffer out, Record url, int fault, int field, Bytes argument, Index size) except -1 nogil
