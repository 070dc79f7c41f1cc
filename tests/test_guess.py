import pytest

from lien import URL, InvalidURL


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("Example.COM", "https://example.com/"),
        ("bücher.example/é?a@b", "https://xn--bcher-kva.example/%C3%A9?a@b"),
        ("db.internal", "https://db.internal/"),
        ("//example.com/a", "https://example.com/a"),
        ("host:8080/a", "https://host:8080/a"),
        ("redis:6379", "https://redis:6379/"),
        ("example.com:80", "http://example.com/"),
        ("ftp.example.com/a", "ftp://ftp.example.com/a"),
        ("ftp.com", "https://ftp.com/"),
        ("localhost", "http://localhost/"),
        ("app.localhost:3000", "http://app.localhost:3000/"),
        ("192.168.0.1:8080", "http://192.168.0.1:8080/"),
        ("[::1]:8", "http://[::1]:8/"),
        ("fe80::1", "http://[fe80::1]/"),
        ("fred:pw@example.com/a", "https://fred:pw@example.com/a"),
        ("a+b@example.org", "mailto:a+b@example.org"),
        ("/srv/50% #1\\.txt", "file:///srv/50%25%20%231%5C.txt"),
        ("C:\\My Files\\a#.txt", "file:///C:/My%20Files/a%23.txt"),
        ("\\\\nas\\pub\\a.txt", "file://nas/pub/a.txt"),
        ('"<example.com>"', "https://example.com/"),
        ("«\u00a0example.com\u202f»", "https://example.com/"),
        ("\ufeffhttps://example.com/é\u00a0", "https://example.com/%C3%A9"),
        ("<URL:https://example.com/>", "https://example.com/"),
        ("tel:112", "tel:112"),
        ("mailto:a@example.org", "mailto:a@example.org"),
        ("com.example.app:/done", "com.example.app:/done"),
        ("spotify:track:1", "spotify:track:1"),
        (
            "\nhttps://example.com/a-long-pa\r\nge.html?a=\nb\n",
            "https://example.com/a-long-page.html?a=b",
        ),
        ("<\nexample.com\n/a>", "https://example.com/a"),
        ("SMSTO:+123", "smsto:+123"),
        ("Spotify:track:1", "spotify:track:1"),
        ("TEL:112", "tel:112"),
        ("http://3.14", "http://3.0.0.14/"),
    ],
)
def test_addresses(typed, url):
    assert str(URL.guess(typed)) == url


@pytest.mark.parametrize(
    "typed",
    [
        *["", " ", "-", "/", "N/A", "n.a.", "none", "3.14", "2027", "1.2.3", "12:30", "4/1/2027"],
        *["see example.com", "example.com is down", "Note: call back", "Error:not found", "TODO:"],
        *["/search?q=1", "/* comment */", "std::vector", "[a](https://example.com)"],
        *["TODO:fix", "Status:OK", "ab:01:cd:23:ef:45", "AB:01:CD:23:EF:45", "00:01:cd:23:ef:45"],
        *["report.pdf", "index.html", "../a", "a,b.com", "a..com", "@me", "me@home", "a@b@c.com"],
    ],
)
def test_what_is_no_address(typed):
    with pytest.raises(InvalidURL) as raised:
        URL.guess(typed)
    assert raised.value.code == "not-an-address"


@pytest.mark.parametrize("first", ["https://a.example", "https://a.example/x", "a.example", "N/A"])
@pytest.mark.parametrize("between", ["\n", "\r\n", "\n\n", "\nor\n"])
@pytest.mark.parametrize(
    "second",
    ["https://b.example/", "b.example", " www.b.example/x ", "- https://b", "me@b.example"],
)
def test_addresses_on_several_lines_are_not_joined(first, between, second):
    with pytest.raises(InvalidURL) as raised:
        URL.guess(first + between + second)
    assert (raised.value.code, raised.value.position) == ("several-addresses", len(first + between))


def test_a_fault_is_placed_in_the_typed_text():
    with pytest.raises(InvalidURL) as raised:
        URL.guess(" <example.com:8x>")
    assert (raised.value.code, raised.value.position) == ("port-invalid", 15)


@pytest.mark.parametrize(
    "host", ["localhost:22", "10.0.0.1", "[::1]", "ftp.example.com", "a.com:80"]
)
@pytest.mark.parametrize("scheme", ["https", "sftp"])
def test_a_given_scheme_holds_for_every_host(host, scheme):
    assert URL.guess(host + "/a", scheme=scheme) == URL(f"{scheme}://{host}/a")
    assert URL.guess("::1", scheme=scheme) == URL(f"{scheme}://[::1]")


def test_the_scheme_is_only_a_scheme():
    assert str(URL.guess("example.com:22/a", scheme="ssh")) == "ssh://example.com:22/a"
    with pytest.raises(InvalidURL):
        URL.guess("example.com", scheme="https://evil.example/#")
