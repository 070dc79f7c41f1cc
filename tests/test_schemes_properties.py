"""Whatever a view's fields hold, it is refused or it reads back as itself."""

import dataclasses
import email
import email.policy

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import PIECES

from lien import URI, URL, InvalidURL, schemes

HOSTILE = [
    *PIECES,
    *[",", "\r\n", "\u2028", "?=", "?+", ";AUTH=", ";type=a", "/;UID=1", ";base64", ";ext=1"],
    *["=?utf-8?q?", "=0A", "{1+}\r\n", "a@b.example", "+1", "a/b"],
]
word = st.text("ab1", min_size=1, max_size=3)
noise = st.lists(st.sampled_from(HOSTILE) | word, max_size=4).map("".join)
text = word | noise | st.text(max_size=4)
maybe = st.none() | text
number = st.integers(1, 2**32 - 1)
host = st.sampled_from(["h", "Example.org", "bücher.example", "::1", "127.0.0.1"]) | noise
port = st.none() | st.sampled_from([0, 21, 22, 80, 443, 65535])
login = {"port": port, "username": maybe}
credentials = {**login, "password": maybe}
address = st.builds(
    "{}@{}".format,
    word | text | text.map('"{}"'.format),
    st.sampled_from(["example.org", "Bücher.example", "[192.0.2.1]"]),
)
addresses = st.lists(address, max_size=2)
pairs = st.lists(st.tuples(word, text), max_size=2)
path = text.map("/".__add__)
typecode = st.sampled_from([None, "a", "I", "d"])

# A view, its required fields and its optional ones.
BUILDERS = {
    "about": (schemes.About, {"token": text}, {"query": maybe, "fragment": maybe}),
    "data": (
        schemes.Data,
        {"data": st.binary(max_size=8)},
        {"media_type": text.map("a/b;c=".__add__), "is_base64": st.booleans()},
    ),
    "dsn": (
        schemes.DSN,
        {"scheme": st.sampled_from(["postgresql", "sqlite"])},
        {
            "hosts": st.lists(st.tuples(host | path, port), max_size=3),
            **dict.fromkeys(["database", "username", "password"], maybe),
            "driver": word,
            "params": pairs,
        },
    ),
    "feed": (schemes.Feed, {"url": text.map("https://h/".__add__)}, {}),
    "file": (schemes.File, {"path": path}, {"host": host}),
    "ftp": (
        schemes.FTP,
        {"host": host},
        {"folders": st.lists(text, max_size=2), "name": text, "typecode": typecode, **credentials},
    ),
    "git": (
        schemes.GitRemote,
        {"host": host, "path": text, "scheme": st.sampled_from(["git", "https", "git+ssh"])},
        {"fragment": maybe, **credentials},
    ),
    "scp-like": (schemes.GitRemote, {"host": host, "path": text}, {"username": maybe}),
    "http": (schemes.HTTP, {"host": host}, {"target": path, **credentials}),
    "imap mailbox": (
        schemes.IMAP,
        {"host": host, "mailbox": text},
        {"uidvalidity": number, "search": text, "auth": maybe, **login},
    ),
    "imap message": (
        schemes.IMAP,
        {"host": st.just("h"), "mailbox": text, "uid": number},
        {
            "section": text,
            "partial": st.tuples(number, st.none() | number),
            "urlauth": text.map("user+".__add__),
        },
    ),
    "mailto": (
        schemes.Mailto,
        {},
        {"to": addresses, "bcc": addresses, "subject": maybe, "body": maybe, "headers": pairs},
    ),
    "news group": (schemes.News, {"group": text}, {"host": host}),
    "news article": (schemes.News, {"message_id": text.map("{}a@b".format)}, {"host": host}),
    "pop": (schemes.POP, {"host": host}, {"auth": maybe, **login}),
    "rsync": (schemes.Rsync, {"host": host, "module": text}, {"path": text, **credentials}),
    "search": (
        schemes.WebSearch,
        {"query": text},
        {
            "count": st.integers(1, 100),
            "language": st.sampled_from(["fr", "pt_br", "es-419"]),
            "results_language": st.sampled_from(["EN", "zh-CN"]),
            "filetype": word,
            "site": host,
            "within": st.sampled_from(["day", "week", "month", "year"]),
        },
    ),
    "sftp": (schemes.SFTP, {"host": host}, {"path": text, "typecode": typecode, **credentials}),
    "ssh": (schemes.SSH, {"host": host}, {"path": text, "fingerprint": maybe, **credentials}),
    "tel": (
        schemes.Tel,
        {"number": st.text("012-.( ", max_size=5).map("+1".__add__)},
        {"extension": st.text("01-", max_size=3), "subaddress": maybe, "parameters": pairs},
    ),
    "local tel": (
        schemes.Tel,
        {"number": st.text("01a*#-", max_size=5), "context": st.just("+3-3") | host},
        {},
    ),
    "urn": (
        schemes.URN,
        {"nid": st.just("Example"), "nss": word | noise},
        dict.fromkeys(["r_component", "q_component", "f_component"], word | noise),
    ),
}
# These hold URL text, or no URL at all, so RFC 3986 may not allow what they write.
NOT_ALWAYS_URIS = {"about", "data", "dsn", "feed", "git", "http", "scp-like"}
STARTS = [
    *["about:", "data:", "data:a/b;c=", "feed:", "feed://h", "file:", "ftp://h/", "git://h/"],
    *["http://h", "imap://h/", "imap://", "mailto:", "mailto:a@b?subject=", "news:", "news://h/"],
    *["pop://", "postgresql://", "rsync://h/", "sftp://h/", "ssh://", "tel:+1", "tel:+1;a="],
    *["urn:ab:", "urn:doi:10.1/", "urn:ietf:"],
]


def built(data, name):
    view, required, optional = BUILDERS[name]
    try:
        return view(**data.draw(st.fixed_dictionaries(required, optional=optional)))
    except InvalidURL:
        assume(False)


def values(view):
    return [getattr(view, field.name) for field in dataclasses.fields(view) if field.compare]


@pytest.mark.parametrize("name", BUILDERS)
@given(data=st.data())
def test_built_views_read_back(name, data):
    view = built(data, name)
    assert values(type(view).parse(str(view))) == values(view)
    has_empty_login = name == "ftp" and "" in (view.username, view.password)
    if name not in ("dsn", "scp-like") and not has_empty_login:
        assert values(type(view).parse(URL(str(view)))) == values(view)
    if name not in NOT_ALWAYS_URIS and URI.parse(f"//{getattr(view, 'host', '')}"):
        assert URI.parse(str(view))


@settings(max_examples=1000)
@given(st.sampled_from(STARTS), noise, noise)
def test_parsed_views_read_back(start, middle, end):
    try:
        view = schemes.parse(start + middle + end)
    except InvalidURL:
        return
    assert values(schemes.parse(str(view))) == values(view)
    if isinstance(view, schemes.URN):
        assert isinstance(view.locate(), URL | None)


@given(st.data())
def test_no_field_adds_a_header_or_a_recipient(data):
    view = built(data, "mailto")
    sent = email.message_from_bytes(bytes(view.to_message()), policy=email.policy.default)
    expected = {name.title() for name in ("to", "bcc", "subject") if getattr(view, name)}
    mime = {"Content-Type", "Content-Transfer-Encoding", "MIME-Version"}
    assert sorted(sent.keys()) == sorted(expected | mime)
    if view.to:
        assert len(view.to_message()["to"].addresses) == len(view.to)
