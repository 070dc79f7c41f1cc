cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.escapes cimport escape_at
from lien._core.structs cimport *
from lien._core.text cimport code_point_at, is_noncharacter, sequence_size

cdef Index fail(Parser parser, int fault, Index position) noexcept nogil
cdef void note(Parser parser, int fault, Index position) noexcept nogil
cdef void forget_notes(Parser parser) noexcept nogil
@cython.locals(is_unit=bint)
cdef void note_unless_url_unit(Parser parser, Bytes src, Index start, Index end) noexcept nogil
