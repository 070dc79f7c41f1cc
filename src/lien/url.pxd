cimport cython

from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.fields cimport append_field, locate, locate_level, next_segment, number_field
from lien._core.guess cimport guess_url
from lien._core.native cimport *
from lien._core.normal cimport append_normal_form
from lien._core.query cimport pack_patterns
from lien._core.splice cimport locate_section, splice
from lien._core.structs cimport *
from lien._core.tables cimport shared_table
from lien._core.uri_parser cimport parse_uri
from lien._core.url_parser cimport parse_url
from lien._edits cimport append_segments, apply_changes, bits_of, built_text, remove_last_segment
from lien._pairs cimport pairs_of, text_with_pairs, text_without_pairs
from lien._parts cimport Parts, ascii_uri_text, parts_of, resolved_uri_text
from lien._relative cimport short_references
from lien._strings cimport bytes_of, checked_scheme, decoded_text, error_of, holds_text, in_page_encoding, readable_size, repaired, require_str, slice_of, text_of
from lien.params cimport Params, params_of

@cython.no_gc
cdef class Reference:
    cdef str _text
    cdef RecordFields _record[1]
    @cython.final
    cdef int _hold(self, str text, Record record) except -1
    @cython.final
    cdef Reference _like(self, str text)
    @cython.final
    @cython.locals(url=URL)
    cdef Reference _with_parts(self, Parts parts)
    @cython.final
    @cython.locals(value=Reference)
    cdef Reference _with_query(self, str text)
    @cython.final
    cdef str _slice(self, int field)
    @cython.final
    cdef str _field(self, int field)
    @cython.final
    cdef str _level(self, int field)
    @cython.final
    cdef object _port(self, int field)
    @cython.final
    cdef Reference _with_pairs(self, object source, dict named, object encoding, object plus, bint replacing)
    @cython.final
    cdef Reference _normal_form(self, bint cleaning, bint keep_fragment)

@cython.final
@cython.no_gc
cdef class URL(Reference):
    pass

@cython.final
@cython.no_gc
cdef class URI(Reference):
    pass

@cython.locals(reference=Reference)
cdef str _text_from(object value)
cdef object _parsed(str text, int standard)
@cython.locals(other=URI)
cdef object _joined(Reference base, object reference)
cdef str _reference_between(Reference base, Reference target, bint root)
cdef Reference _as_reference(object value)
cdef tuple _site_of(Reference reference)
@cython.locals(base_url=URL, draft=URL)
cdef bint _read_url(URL url, object text, object base, object encoding, bint raising) except -1
@cython.locals(is_unchanged=bint, parsed=bint)
cdef bint _parse_url(URL url, str text, Reference base, str guess, bint raising) except -1
@cython.locals(url=URL)
cdef bint _read_uri(URI uri, object text, bint iri, bint raising) except -1
