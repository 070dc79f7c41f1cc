import pytest

from lien import URI, URL, InvalidURL

# RFC 3986, section 5.4: each reference, then its target from http://a/b/c/d;p?q
SECTION_5_4 = """
    g:h g:h | g http://a/b/c/g | ./g http://a/b/c/g | g/ http://a/b/c/g/ | /g http://a/g
    //g http://g | ?y http://a/b/c/d;p?y | g?y http://a/b/c/g?y | #s http://a/b/c/d;p?q#s
    g#s http://a/b/c/g#s | g?y#s http://a/b/c/g?y#s | ;x http://a/b/c/;x | g;x http://a/b/c/g;x
    g;x?y#s http://a/b/c/g;x?y#s | http://a/b/c/d;p?q | . http://a/b/c/ | ./ http://a/b/c/
    .. http://a/b/ | ../ http://a/b/ | ../g http://a/b/g | ../.. http://a/ | ../../ http://a/
    ../../g http://a/g | ../../../g http://a/g | ../../../../g http://a/g | /./g http://a/g
    /../g http://a/g | g. http://a/b/c/g. | .g http://a/b/c/.g | g.. http://a/b/c/g..
    ..g http://a/b/c/..g | ./../g http://a/b/g | ./g/. http://a/b/c/g/ | g/./h http://a/b/c/g/h
    g/../h http://a/b/c/h | g;x=1/./y http://a/b/c/g;x=1/y | g;x=1/../y http://a/b/c/y
    g?y/./x http://a/b/c/g?y/./x | g?y/../x http://a/b/c/g?y/../x | g#s/./x http://a/b/c/g#s/./x
    g#s/../x http://a/b/c/g#s/../x | http:g http:g
"""


def test_the_examples_of_resolution():
    examples = SECTION_5_4.strip().replace("\n", "|").split("|")
    assert len(examples) == 42
    for example in examples:
        reference, _, target = example.strip().rpartition(" ")
        assert str(URI("http://a/b/c/d;p?q").join(reference)) == target


@pytest.mark.parametrize(
    ("base", "reference", "target"),
    [
        ("a/b", "../../c", "../c"),
        ("a/b", "..", "./"),
        ("a/b", "../x:y", "./x:y"),
        ("/a", "..//b", "/.//b"),
        ("//h", "a", "//h/a"),
        ("a/..", "c", "a/c"),
        ("http://h/a/b", "%2e%2e/c", "http://h/a/%2e%2e/c"),
    ],
)
def test_resolution_beyond_the_examples(base, reference, target):
    assert str(URI(base).join(reference)) == target


@pytest.mark.parametrize(
    ("text", "code", "position"),
    [
        ("a b", "invalid-character", 1),
        ("a_b:c", "scheme-invalid", 1),
        (":a", "scheme-invalid", 0),
        ("/%4g", "invalid-escape", 1),
        ("//a@b@c", "invalid-character", 5),
        ("//h:8a", "port-invalid", 5),
        ("//[::1]x", "invalid-character", 7),
        ("//[v1.]", "invalid-character", 6),
        ("//[::1%25eth0]", "IPv6-invalid-code-point", 6),
        ("?[", "invalid-character", 1),
        ("#a#", "invalid-character", 2),
    ],
)
def test_a_fault_has_its_code_and_position(text, code, position):
    with pytest.raises(InvalidURL) as raised:
        URI(text)
    assert (raised.value.code, raised.value.position) == (code, position)


def test_iris():
    iri = URI("http://é@bücher.example/é?\ue000#é", iri=True)
    assert (iri.host, iri.name, iri.query, iri.fragment) == ("bücher.example", "é", "\ue000", "é")
    assert str(iri.to_ascii()) == "http://%C3%A9@xn--bcher-kva.example/%C3%A9?%EE%80%80#%C3%A9"
    assert str(iri.replace(query=None).join("à")) == "http://é@bücher.example/à"
    assert [URI.parse(text, iri=True) for text in ("/\ue000", "/\u202e", "/\ufffe")] == [None] * 3


def test_what_only_the_rfc_allows():
    uri = URI("X://@[vF.a:b]:099999999999")
    assert (uri.scheme, uri.userinfo, uri.host, uri.port) == ("X", "", "[vF.a:b]", 99999999999)
    assert URI("//h:").port is None


def test_conversion():
    assert str(URI(URL("https://h/a|b[%?{}#a#"))) == "https://h/a%7Cb%5B%25?%7B%7D#a%23"
    assert URL(URI("HTTP://H:80")) == URL("http://h/")
    assert URL(URI("../a"), URI("http://h/b/")) == URL("http://h/a")


@pytest.mark.parametrize(
    ("text", "normal"),
    [
        ("eXAMPLE://a/./b/../b/%63/%7bfoo%7d", "example://a/b/c/%7Bfoo%7D"),
        ("http://example.com:", "http://example.com/"),
        ("ssh://U@%41B%c3%a9:022", "ssh://U@ab%C3%A9"),
        ("http://h/a/%2E%2e/b?#", "http://h/b?#"),
        ("../a/./../../b", "../../b"),
    ],
)
def test_normalize(text, normal):
    assert str(URI(text).normalize()) == normal


@pytest.mark.parametrize(("base", "target"), [("urn:a:b", "urn:a:c"), ("tel:112", "tel:15")])
def test_a_name_has_no_relative_form(base, target):
    assert URI(target).relative_to(base) == target
    assert URI(base + "#x").relative_to(base) == "#x"
