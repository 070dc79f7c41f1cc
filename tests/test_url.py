import copy
import ipaddress
import pickle
import sys
from importlib import import_module, machinery
from pathlib import Path

import pytest

import lien
from lien import URI, URL, InvalidURL
from lien._validation import validation_errors

MIB = 1024 * 1024


def error_of(function, *arguments, **keywords):
    with pytest.raises(InvalidURL) as raised:
        function(*arguments, **keywords)
    return raised.value


def test_the_kernels_run_as_asked(pytestconfig):
    source = Path(__file__).parent.parent / "src"
    declared = {path.with_suffix("") for path in source.rglob("*.pxd")}
    never_compiled = {"chars", "codes", "unicode_flags", "unicode_data", "native", "structs"}
    names = [
        ".".join(p.relative_to(source).parts) for p in declared if p.name not in never_compiled
    ]
    assert "lien._core.url_parser" in names
    suffixes = (".py",) if pytestconfig.getoption("--uncompiled") else machinery.EXTENSION_SUFFIXES
    assert [name for name in names if not import_module(name).__file__.endswith((*suffixes,))] == []


@pytest.mark.parametrize(
    ("text", "code", "position"),
    [
        ("example.com", "missing-scheme-non-relative-URL", 0),
        ("https://", "host-missing", 8),
        ("https://u@/", "host-missing", 10),
        ("https://exa mple.com", "domain-to-ASCII", 11),
        ("https://%61%20b", "domain-to-ASCII", 11),
        ("https://éé.a\ufffdb", "domain-to-ASCII", 12),
        ("  ht\ttp://é:8\n0x", "port-invalid", 15),
        ("https://a:65536", "port-out-of-range", 10),
        ("foo://a^b", "host-invalid-code-point", 7),
        ("https://1.2.3.4.5", "IPv4-too-many-parts", 15),
        ("https://test.42", "IPv4-non-numeric-part", 8),
        ("https://1.256.3.4", "IPv4-out-of-range-part", 10),
        ("https://[::1", "IPv6-unclosed", 12),
        ("https://[:1]", "IPv6-invalid-compression", 9),
        ("https://[1:2:3:4:5:6:7:8:9]", "IPv6-too-many-pieces", 25),
        ("https://[1::1::1]", "IPv6-multiple-compression", 14),
        ("https://[1:2:3!:4]", "IPv6-invalid-code-point", 14),
        ("https://[1:2:3]", "IPv6-too-few-pieces", 14),
        ("https://[1:1:1:1:1:1:1:127.0.0.1]", "IPv4-in-IPv6-too-many-pieces", 23),
        ("https://[ffff::127.00.0.1]", "IPv4-in-IPv6-invalid-code-point", 19),
        ("https://[ffff::127.0.0.4000]", "IPv4-in-IPv6-out-of-range-part", 23),
        ("https://[ffff::127.0.0]", "IPv4-in-IPv6-too-few-parts", 22),
        ("https://a/é\ud800", "invalid-unicode", 11),
    ],
    ids=ascii,
)
def test_a_fault_has_its_code_and_position(text, code, position):
    error = error_of(URL, text)
    assert (error.code, error.position) == (code, position)
    assert URL.parse(text) is None
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("https://example.org/a?b#c", []),
        ("https://exam%70le.org", [("domain-percent-encoded", 12)]),
        ("https://a_b.org", [("domain-to-ASCII", 8)]),
        ("https://0x7f.1", [("IPv4-too-few-parts", 8), ("IPv4-non-decimal-part", 8)]),
        ("https://[::01]", [("IPv6-piece-leading-zero", 11)]),
        ("https://example.org/é/%s", [("invalid-URL-unit", 22)]),
        (
            "ht\ntps:example.org",
            [("invalid-URL-unit", 2), ("special-scheme-missing-following-solidus", 7)],
        ),
        ("https://u@example.org\\a", [("invalid-credentials", 8), ("invalid-reverse-solidus", 21)]),
        ("file://c:", [("file-invalid-Windows-drive-letter-host", 7)]),
    ],
)
def test_validation_errors(text, expected):
    assert validation_errors(text, None, False) == expected


@pytest.mark.parametrize(
    "text",
    [
        "https://fred:hunter2@example.org/",
        "https://fred:hunter2@exa mple.org/",
        "https://fred:hunter2example.org/",
        "https://fred:a@hunter2@example.org:x/",
        "https://fred:1/hunter2@example.org/",
        "https://fred:x#hunter2@example.org/",
        "https://a@b.example:hunter2@example.org:x/",
        "fred:hunter2@example.org",
        "fred:hunter2example.org/a",
        "imap://h/INBOX/;UID=1;URLAUTH=anonymous:internal:hunter2",
        "urn:insee:hunter2",
        "urn:ex:a?=token=hunter2",
        "postgres:hunter2@db.example.com:5432/a",
        "postgres://app:p@ss#hunter2@db/a",
        "postgres://john.doe:12#hunter2@db.example.com/a",
        "https://ghp_hunter2hunter2hunter2:x-oauth-basic@example.org/",
        "feed://ghp_hunter2hunter2hunter2:@example.org/",
        "ghp_hunter2hunter2hunter2@example.org/a",
        "https://example.org/?u=https%3A//a%3Ahunter2%40h/",
        "https://example.org/?next=%2Fa%3Ftoken%3Dhunter2&b=%253Ftoken%253Dhunter2",
        "https://example.org/?pass%77ord=hunter2&user%5Bpass%5D=hunter2&subscription-key=hunter2",
        "https://example.org/?a=1 password=hunter2",
        "mssql+pyodbc:///?odbc_connect=PWD%3Dhunter2",
        "https://example.org/?X-Amz-Signature=hunter2&apiKey=hunter2&SESSION_ID=hunter2&u[pwd]=hunter2",
        "//fred:hunter2@example.org",
        "sip:fred:hunter2@example.org",
        "jdbc:postgresql://fred:hunter2@example.org/db",
        "jdbc:sqlserver://example.org;user=fred;password=hunter2",
        "https://hunter2hunter2hunter2hunter2@example.org/",
        "https://example.org/?next=ftp://fred:hunter2@example.net/",
        "https://example.org/?next=ftp%3A%2F%2Ffred%3Ahunter2%40example.net",
        "postgresql://example.org/db?user=fred&password=hunter2",
        "https://example.org/#access_token=hunter2",
        "host=example.org password=hunter2",
    ],
)
@pytest.mark.parametrize("read", [URL, URI, URL.guess])
def test_no_password_is_shown(text, read):
    try:
        value = read(text)
        shown = repr(value) + value.redacted() + repr(value.params)
    except InvalidURL as error:
        shown = str(error) + repr(error) + repr(error.__context__)
    assert "hunter2" not in shown


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org:8080/@me?keyword=a&author=b",
        "mailto:a@example.org",
        "ssh://git@h/r",
        "http://dev:5173/@vite/client",
        "http://web:8080/users/a@example.org",
        "http://web/img/a@2x.png",
        "s3://bucket/a@2x.png",
        "smb://nas/share/a@2x.png",
        "svn://svn/repo/trunk@123",
        "http://localhost/#/users/a@example.org",
        "pkg:npm/lodash@4.17.21",
        "did:web:example.com",
        "classpath:app.properties",
        "https://h/?tokenizer=a&max_tokens=1&to=a%40b&next=%2F%3Fa%3D1",
    ],
)
def test_ordinary_urls_are_shown_whole(text):
    assert repr(URL(text)) == f"URL({text!r})"


@pytest.mark.parametrize(
    "text",
    [
        *(f"postgresql+psycopg://app:{first}a/hunter2@db:5432/main" for first in "/?#"),
        "postgresql://app%3Ahunter2@db/main",
        "postgresql://app:#hunter2@db?sslmode=require",
        "postgresql://app:/hunter2==@db/main",
        "http://app:#hunter2@proxy.example.com:8080",
        "https://app:2024#hunter2@example.com/",
        "https://h/go/https%3A%2F%2Fapp%3Ahunter2%40example.com",
    ],
)
def test_a_password_whose_colon_is_gone_is_masked(text):
    assert "hunter2" not in repr(URL(text))


def test_a_mask_hides_no_more_than_it_must():
    assert URL("https://h/a;sig=1/b?x=1").redacted() == "https://h/a;sig=***/b?x=1"
    for text in ("http://example.com:8080/a b", "urn:isbn:12 3", "http://[::1", "http://h:3000."):
        assert error_of(URI, text).excerpt == text


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("http://::1/", "between ["),
        ("http://h:80800/", "65535"),
        ("git@example.org:a/b", "ssh://"),
        ("https//example.org", "colon"),
        ("HTTP;//example.org", "colon"),
        ("mailto: a@example.org", "space"),
        ("https: //example.org", "space"),
        *(
            (form.format("https://a.org"), "surrounds")
            for form in ("({})", "[a]({})", "**{}", "'{}")
        ),
        ("https%3A%2F%2Fexample.org", "Decode"),
        ("http://localhost:3000.", "punctuation"),
    ],
)
def test_hints(text, advice):
    assert advice in error_of(URL.guess, text).hint


def test_a_fault_in_the_base_is_told_from_one_in_the_text():
    assert error_of(URL, "a", "example.com").reason == "The base URL has no scheme."
    error = error_of(URL, "a", "http://h:x/")
    assert (error.code, error.position) == ("port-invalid", 9)
    assert "in the base" in error.hint
    assert "in the base" not in error_of(URL, "//h:x", "http://h/").hint


def test_the_size_limit(pytestconfig):
    too_long = "data:," + "a" * 64 * MIB
    for read in (URL, URI, URL.guess):
        error = error_of(read, too_long)
        assert (error.code, len(str(error)) < 250) == ("url-too-long", True)
    if not pytestconfig.getoption("--uncompiled"):
        assert len(URL(too_long[: 64 * MIB]).path) == 64 * MIB - 5
        assert error_of(URL, "https://a/" + "é" * 11 * MIB).code == "url-too-long"
        full = URL("https://a/?".ljust(64 * MIB, "a"))
        assert (
            error_of(full.child, "b").code == error_of(full.add_params, b=1).code == "url-too-long"
        )


def test_hosts_are_composed_with_the_newest_unicode():
    # Python 3.11 does not know these Tulu-Tigalari signs, which compose to U+113C7.
    assert URL("https://\U00011392\U000113c2\U000113b8") == URL("https://\U00011392\U000113c7")


def test_the_host_limit():
    assert URL("https://" + "é" * 4096).unicode_host == "é" * 4096
    assert URL("https://" + "a" * 5000).host == "a" * 5000
    for host in ("é" * 4097, "\u00ad" * 4096 + "a", "㌖" * 1000):
        assert error_of(URL, "https://" + host).code == "host-too-long"


@pytest.mark.parametrize("read", [URL, URL.parse, URL.guess, URI, URI.parse])
@pytest.mark.parametrize("value", [None, b"https://example.com", 1])
def test_a_wrong_type(read, value):
    with pytest.raises(TypeError):
        read(value)


def test_a_subclass_of_str_is_text():
    class Text(str):
        pass

    assert type(str(URL(Text("https://example.com/")))) is str


def test_value_behaviour():
    url = URL("https://example.com/a")
    assert {url: 1}[URL("HTTPS://example.com:443/a")] == 1
    assert url not in ("https://example.com/a", URI("https://example.com/a"))
    assert sorted([url, URL("http://z/")]) == [URL("http://z/"), url]
    assert copy.copy(url) == copy.deepcopy(url) == url
    assert f"{url:>22}" == " https://example.com/a"
    with pytest.raises(AttributeError):
        url.host = "example.org"
    match url:
        case URL("https", host, path=path):
            assert (host, path) == ("example.com", "/a")
        case _:
            pytest.fail("no match")


def test_a_compiled_url_is_small_and_immutable(pytestconfig):
    text = "https://example.com/a"
    url = URL(text)
    assert str(url) is text
    if not pytestconfig.getoption("--uncompiled"):
        assert sys.getsizeof(url) <= 96
        with pytest.raises(TypeError):
            url.__init__("https://example.org/")


@pytest.mark.parametrize(
    ("stored", "value"),
    [
        (b"clien.url\nURL\n(Vhttps://a/\ntR.", URL("https://a/")),
        (b"clien.url\nURI\n(V/\xe9\nI01\ntR.", URI("/é", iri=True)),
        (b"clien.params\nParams\n(V?a=%FC\nVlatin-1\ntR.", lien.Params("a=ü", "latin-1")),
    ],
)
def test_stored_pickles_open(stored, value):
    assert pickle.loads(stored) == value == pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("https://h/", {"segments": ("",), "name": "", "extension": None, "folder": "/"}),
        ("https://h/.profile", {"extension": None}),
        ("https://h/a.tar%2Egz", {"extension": ".gz"}),
        ("https://h/men%FC%C3%A9", {"name": "men%FCé"}),
        ("https://:p@h", {"username": "", "password": "p"}),
        ("mailto:a/b@c", {"segments": (), "name": None, "authority": None, "origin": None}),
        ("foo:/.//a", {"path": "//a", "host": None, "port": None, "effective_port": None}),
        (
            "git+ssh://WWW.Example.co.uk/",
            {"registrable_domain": "example.co.uk", "is_secure": True},
        ),
        (
            "postgresql+psycopg://10.0.0.1",
            {"ip": ipaddress.ip_address("10.0.0.1"), "effective_port": 5432},
        ),
        ("redis://0x7f.1", {"ip": None, "public_suffix": None}),
        ("https://a.example.com./", {"subdomain": "a", "registrable_domain": "example.com."}),
        ("https://xn--a.example/", {"unicode_host": "xn--a.example"}),
        ("blob:https://example.com:443/id", {"origin": "https://example.com"}),
    ],
)
def test_accessors(text, fields):
    assert {name: getattr(URL(text), name) for name in fields} == fields


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        ("/é?é€'#é", "iso-8859-1", "https://h/%C3%A9?%E9%80%27#%C3%A9"),
        ("?é†%41 ", "latin-1", "https://h/?%E9%26%238224%3B%41"),
        ("?é", "utf-16", "https://h/?%C3%A9"),
        ("wss://h/?é", "windows-1252", "wss://h/?%C3%A9"),
        ("foo://h/?é", "windows-1252", "foo://h/?%C3%A9"),
    ],
)
def test_the_query_of_a_legacy_page(text, encoding, expected):
    assert str(URL(text, "https://h/", encoding=encoding)) == expected


@pytest.mark.parametrize(
    ("other", "origin", "site"),
    [
        ("https://a.example.com:443/x", True, True),
        ("https://b.example.com:8/", False, True),
        ("http://a.example.com/", False, False),
        ("https://example.org/", False, False),
    ],
)
def test_same_origin_and_site(other, origin, site):
    url = URL("https://a.example.com/")
    assert (url.same_origin(other), url.same_site(other)) == (origin, site)


def test_sites_that_only_look_alike():
    assert not URL("data:,a").same_origin("data:,a")
    assert not URL("https://a.github.io").same_site("https://b.github.io")
    assert not URL("https://1.2.3.4").same_site("https://5.6.3.4")


@pytest.mark.parametrize("name", ["motdepasse", "mot_de_passe", "MotDePasse2"])
def test_french_names_for_a_password_are_masked(name):
    assert URL(f"https://h/?{name}=hunter2").redacted() == f"https://h/?{name}=***"
