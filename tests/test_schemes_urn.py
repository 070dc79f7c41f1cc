"""URNs: the syntax and equivalence of RFC 8141, and the rules of each namespace."""

import dataclasses
import itertools
import pickle
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import isbn, issn
from stdnum.fr import nir

from lien import InvalidURL, schemes
from lien.schemes import URN

# Each list holds equivalent names. The first eight are those of RFC 8141, section 3.2.
CLASSES = [
    [
        "urn:example:a123,z456",
        "URN:example:a123,z456",
        "urn:EXAMPLE:a123,z456",
        "urn:example:a123,z456?+abc",
        "urn:example:a123,z456?=xyz",
        "urn:example:a123,z456#789",
    ],
    ["urn:example:a123,z456/foo"],
    ["urn:example:a123,z456/bar"],
    ["urn:example:a123,z456/baz"],
    ["urn:example:a123%2Cz456", "URN:EXAMPLE:a123%2cz456"],
    ["urn:example:A123,z456"],
    ["urn:example:a123,Z456"],
    ["urn:example:%D0%B0123,z456"],
    ["URN:ISBN:0-395-36341-1", "urn:isbn:0395363411", "urn:isbn:978-0-395-36341-6"],
    ["urn:ISSN:1046-8188", "urn:issn:10468188"],
    ["urn:ISSN:0259-000X", "urn:issn:0259-000x"],
    [
        "urn:uuid:f81d4fae-7dec-11d0-a765-00a0c91e6bf6",
        "urn:uuid:F81D4FAE-7DEC-11D0-A765-00A0C91E6BF6",
    ],
    ["urn:ISSN:1560-1560"],
    ["urn:oid:1.3.6.1", "URN:OID:1.3.6.1"],
    ["urn:oid:1.3.6.1.4.1"],
    ["urn:oid:1.3.6.1.2.1.27"],
    ["URN:OID:0.9.2342.19200300.100.4"],
    ["urn:doi:10.1000/abc", "urn:doi:10.1000:ABC", "urn:doi:10.1000%2Fabc"],
    ["urn:ietf:rfc:2141", "urn:ietf:RFC:2141"],
    ["urn:ietf:id:ietf-urn-ietf-06", "URN:IETF:ID:IETF-URN-IETF-06"],
    ["urn:ietf:wg:oauth:2.0:oob"],
    ["urn:ietf:params:xml:ns:a"],
    ["urn:ietf:params:xml:ns:A"],
]
# Made up: no birthplace has the code 000.
PERSON = "1000000000001"


def digits(count):
    return st.text("0123456789", min_size=count, max_size=count)


def accepted(nid, stem, endings):
    found = []
    for ending in endings:
        try:
            found.append(URN(nid, stem + ending))
        except InvalidURL as error:
            found.append(error.code)
    assert found.count("urn-check-digit") == len(found) - 1
    return next(name for name in found if name != "urn-check-digit")


def test_equivalence():
    names = [(rank, schemes.parse(text)) for rank, texts in enumerate(CLASSES) for text in texts]
    for (rank, name), (other_rank, other) in itertools.product(names, repeat=2):
        assert (name == other) == (rank == other_rank), (name, other)
    assert len({name for _, name in names}) == len(CLASSES)
    for _, name in names:
        assert pickle.loads(pickle.dumps(name)) == dataclasses.replace(name) == name


@pytest.mark.parametrize(
    ("ending", "components"),
    [
        ("?+CCResolve:cc=uk", ("CCResolve:cc=uk", None, None)),
        ("?=op=map&lat=39.56", (None, "op=map&lat=39.56", None)),
        ("#somepart", (None, None, "somepart")),
        ("?+r?s?=q?+t?=u#", ("r?s", "q?+t?=u", "")),
    ],
)
def test_components(ending, components):
    name = schemes.parse("urn:example:a" + ending)
    assert (name.r_component, name.q_component, name.f_component) == components
    assert str(name) == "urn:example:a" + ending


@pytest.mark.parametrize(
    "rest",
    [
        *["", "ab", "ab:", "a:b", "-a:b", "a-:b", "a" * 33 + ":b", "//ab:1", "ab:/c", "ab:c d"],
        *["ab:%zz", "ab:c?d", "ab:c?", "ab:c?+", "ab:c?=", "ab:c?+?=d", "ab:c#d#e"],
    ],
)
def test_bad_syntax(rest):
    with pytest.raises(InvalidURL, match="urn-invalid"):
        schemes.parse("urn:" + rest)


@pytest.mark.parametrize(
    "rest",
    [
        *["isbn:123", "isbn:9771234567003", "isbn:X841771326", "issn:123-45679", "oid:1.02"],
        *["oid:1..2", "oid:" + "1" * 5000, "uuid:" + "0" * 32, "doi:11.1/a", "doi:10.1"],
        *["ietf:rfc:a", "ietf:rfc", "ietf:rfc:%32", "ietf:a:%62", "insee:" + PERSON],
    ],
    ids=lambda rest: rest[:20],
)
def test_bad_name(rest):
    with pytest.raises(InvalidURL, match="urn-name-invalid"):
        schemes.parse("urn:" + rest)


@given(digits(9))
def test_isbn(stem):
    book = accepted("isbn", stem, "0123456789X")
    assert isbn.is_valid(book.nss)
    assert (book.isbn10, book.isbn13) == (book.nss, isbn.to_isbn13(book.nss))
    assert accepted("isbn", "978" + stem, "0123456789").isbn10 == book.nss
    recent = accepted("isbn", "979" + stem, "0123456789")
    assert isbn.is_valid(recent.isbn13)
    assert recent.isbn10 is None


@given(digits(7))
def test_issn(stem):
    assert accepted("issn", stem, "0123456789X").issn == issn.format(
        stem + issn.calc_check_digit(stem)
    )


@pytest.mark.parametrize("department", ["00", "75", "2A", "2B", "99"])
def test_insee(department):
    number = PERSON[:5] + department + PERSON[7:]
    person = accepted("insee", number, [f"{key:02}" for key in range(100)])
    assert (person.number, person.key) == (number, nir.calc_check_digits(number))
    assert person == URN("INSEE", f"{number.lower()}-{person.key}")
    assert person.is_personal
    assert repr(person) == "INSEE(nid='insee')"
    secret = {field.name for field in dataclasses.fields(person) if field.metadata.get("secret")}
    assert secret == {"nss", "number", "key"}


def test_typed_fields():
    assert URN("oid", "1.3.6.0").arcs == (1, 3, 6, 0)
    assert schemes.parse(uuid.NAMESPACE_URL.urn).uuid == uuid.NAMESPACE_URL
    assert str(URN("uuid", str(uuid.NAMESPACE_URL).upper())) == uuid.NAMESPACE_URL.urn
    assert URN("doi", "10.1000/a%3Cb").doi == "10.1000/a<b"
    assert not URN("example", "a").is_personal


@pytest.mark.parametrize(
    ("text", "location"),
    [
        ("urn:ietf:rfc:0822#section-3", "https://www.rfc-editor.org/rfc/rfc822#section-3"),
        ("urn:ietf:std:50", "https://www.rfc-editor.org/info/std50"),
        (
            "urn:ietf:id:ietf-urn-ietf-06",
            "https://datatracker.ietf.org/doc/html/draft-ietf-urn-ietf-06",
        ),
        ("urn:ietf:mtg:41-urn", "None"),
        ("urn:doi:10.1000/a%23b/../c?+r?=q", "https://doi.org/10.1000/a%23b%2F..%2Fc?q"),
        ("urn:isbn:0-395-36341-1", "https://openlibrary.org/isbn/9780395363416"),
        ("urn:issn:10468188", "https://portal.issn.org/resource/ISSN/1046-8188"),
        ("urn:doi:10.1/..", "https://doi.org/10.1%2F.."),
        ("urn:oid:1.3.6.1", "https://oid-base.com/get/1.3.6.1"),
        ("urn:example:a", "None"),
    ],
)
def test_locate(text, location):
    assert str(schemes.parse(text).locate()) == location
