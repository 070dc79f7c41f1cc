"""Generated input, built from the pieces on which parsers branch."""

from hypothesis import strategies as st

from lien import URI, URL

SCHEMES = ["http", "https", "HTTP", "ws", "ftp", "file", "foo", "git+ssh", "mailto", "blob"]
PIECES = [
    *"/\\:@?#.%&=+;[]|^`{}<>\"' \t\n\0\x7f~_-*",
    *["//", "..", "/.", "/../", "%2e", "%2E%2e", "%41", "%2F", "%fc", "%C3%A9", "%25", "%4"],
    *["a", "B", "xn--", "c:", "C|", "0", "1", "08", "0x7f", "255", "256", "80", "443", "::"],
    *["localhost", "example.com", "www.", "utm_id=1", "index.html", "é", "ß", "。", "\u00ad", "😀"],
]
HOSTS = [
    *["example.com", "www.Example.co.uk", "a.b.", "localhost", "bücher.example", "xn--53h.test"],
    *["127.0.0.1", "0x7f.1", "[::1]", "[1:0:0:2::3.4.5.6]", "u:p@h", "h:80", "h:8080", ""],
]

noise = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
plain_text = noise | st.text(max_size=8)


def _joined(*parts):
    return st.tuples(*parts).map("".join)


_optional = st.just("")
_scheme = st.sampled_from(SCHEMES).map(lambda scheme: scheme + ":")
_tail = _joined(
    _optional | _joined(st.just("/"), noise),
    _optional | _joined(st.just("?"), noise),
    _optional | _joined(st.just("#"), noise),
)
likely_url_texts = _joined(_scheme, st.just("//"), st.sampled_from(HOSTS), _tail)
url_texts = likely_url_texts | _joined(_scheme, _optional | st.just("//"), noise, _tail)
any_texts = url_texts | noise | _joined(st.sampled_from(HOSTS), _tail)

urls = url_texts.map(URL.parse).filter(lambda url: url is not None)
uris = urls.map(URI) | any_texts.map(lambda text: URI.parse(text, iri=True)).filter(bool)
references = urls | uris
