cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.fields cimport locate
from lien._core.native cimport *
from lien._core.structs cimport *
from lien._core.url_parser cimport has_opaque_path

cdef list short_references(Record base, Record target, bint root)
cdef bint _have_same(Record left, Record right, int field) noexcept
cdef str _from_folder(Record base, Record target)
@cython.locals(shared=Index)
cdef Index _size_of_shared_folders(Record base, Record target) noexcept
@cython.locals(is_drive=bint)
cdef bint _needs_dot(Bytes src, Index start, Index end) noexcept
