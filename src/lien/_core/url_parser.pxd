cimport cython

from lien._core.authority cimport parse_authority, parse_host
from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.faults cimport fail, forget_notes, note
from lien._core.native cimport *
from lien._core.path cimport is_drive_letter, parse_fragment, parse_opaque_path, parse_path, parse_query_and_fragment, shorten_path
from lien._core.structs cimport *
from lien._core.text cimport append_lower_case, find_class, has_control, is_word, starts_with

cdef bint parse_url(Parser parser, Bytes src, Index start, Index end) except -1 nogil
cdef Index _parse_without_tabs_and_newlines(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef Index _index_of_kept_byte(Bytes src, Index start, Index end, Index rank) noexcept nogil
cdef Index find_scheme_end(Bytes src, Index start, Index end) noexcept nogil
cdef int special_scheme_kind(Bytes src, Index start, Index end) noexcept nogil
cdef int web_prefix_size(Bytes src, Index start, Index end) noexcept nogil
cdef Index _parse_trimmed(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef bint has_opaque_path(Record url) noexcept nogil
cdef Index _parse_without_scheme(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef int _copy_base(Parser parser, Index size) except -1 nogil
cdef int _copy_base_up_to_segment(Parser parser, Index path_end) except -1 nogil
cdef bint _is_slash(Parser parser, Bytes src, Index start, Index end) noexcept nogil
@cython.locals(is_file=bint)
cdef Index _parse_relative(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef Index _parse_from_authority(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef Index _parse_from_path(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef bint _starts_with_drive_letter(Bytes src, Index start, Index end) noexcept nogil
@cython.locals(keeps_drive=bint)
cdef Index _parse_file(Parser parser, Bytes src, Index start, Index end) except -2 nogil
cdef int _start_local_file(Parser parser) except -1 nogil
cdef Index _parse_file_host(Parser parser, Bytes src, Index start, Index end) except -2 nogil
