cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.fields cimport locate
from lien._core.native cimport *
from lien._core.normal cimport resolve_uri_path
from lien._core.structs cimport *
from lien._core.text cimport find_last
from lien._core.url_parser cimport has_opaque_path, special_scheme_kind
from lien._strings cimport repaired, slice_of, text_of

@cython.final
@cython.no_gc
cdef class Parts:
    cdef str scheme, userinfo, host, port, path, query, fragment
    cdef int standard, sections, scheme_kind
    cdef bint is_opaque
    cdef bint has_host(self) noexcept
    @cython.locals(needs_slash=bint)
    cdef int write(self, Buffer out) except -1
    cdef str text(self)
    cdef int _meet_url_rules(self) except -1
    cdef int _guard_bare_path(self) except -1

cdef int _append_between(Buffer out, Byte before, str text, Byte after) except -1
@cython.locals(parts=Parts, is_web=bint)
cdef Parts parts_of(Record url, int sections)
cdef str ascii_uri_text(Record url)
cdef str ascii_uri_host(str host)
@cython.locals(has_host=bint, is_local=bint)
cdef str resolved_uri_text(Record base, Record reference)
cdef int _append_folder(Buffer out, Record base) except -1
