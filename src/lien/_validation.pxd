from lien._core.chars cimport *
from lien._core.codes cimport *
from lien._core.faults cimport forget_notes
from lien._core.guess cimport guess_url
from lien._core.native cimport *
from lien._core.structs cimport *
from lien._core.url_parser cimport parse_url
from lien._strings cimport readable_size

cpdef list validation_errors(str text, str base, bint guess)
