"""The table of schemes, and each view against the examples and the rules of its standard."""

import copy
import dataclasses
import email
import email.policy
import pickle
from pathlib import Path, PurePosixPath

import pytest
from shared_data import cases

from lien import URI, URL, InvalidURL, Params, schemes
from lien.schemes import (
    DSN,
    FTP,
    HTTP,
    IMAP,
    POP,
    SFTP,
    SSH,
    About,
    Data,
    Feed,
    File,
    GitRemote,
    Mailto,
    News,
    Rsync,
    Tel,
    WebSearch,
)

TOKEN = "submit+fred:internal:91354a473744909de610943775f92038"
KEY = "ssh-dss-c1-b1-30-29-d7-b8-de-6c-97-77-10-d7-46-41-63-87"
TWO = Mailto(["addr1@an.example", "addr2@an.example"])
CAFE = Mailto("user@example.org", subject="café")

EXAMPLES = {
    # RFC 6068
    "mailto:addr1@an.example,addr2@an.example": TWO,
    "mailto:?to=addr1@an.example,addr2@an.example": TWO,
    "mailto:addr1@an.example?to=addr2@an.example": TWO,
    "mailto:chris@example.com": Mailto(["chris@example.com"]),
    "mailto:infobot@example.com?subject=current-issue": Mailto(
        "infobot@example.com", subject="current-issue"
    ),
    "mailto:infobot@example.com?body=send%20current-issue%0D%0Asend%20index": Mailto(
        "infobot@example.com", body="send current-issue\nsend index"
    ),
    "mailto:list@example.org?In-Reply-To=%3C3469A91.D10AF4C@example.com%3E": Mailto(
        "list@example.org", headers={"in-reply-to": "<3469A91.D10AF4C@example.com>"}
    ),
    "mailto:joe@example.com?cc=bob@example.com&body=hello": Mailto(
        "joe@example.com", cc="bob@example.com", body="hello"
    ),
    "mailto:gorby%25kremvax@example.com": Mailto(["gorby%kremvax@example.com"]),
    "mailto:unlikely%3Faddress@example.com?blat=foop": Mailto(
        ["unlikely?address@example.com"], headers=[("blat", "foop")]
    ),
    "mailto:Mike%26family@example.org": Mailto(["Mike&family@example.org"]),
    "mailto:%22not%40me%22@example.org": Mailto(['"not@me"@example.org']),
    "mailto:%22oh%5C%5Cno%22@example.org": Mailto([r'"oh\\no"@example.org']),
    "mailto:%22%5C%5C%5C%22it's%5C%20ugly%5C%5C%5C%22%22@example.org": Mailto(
        [r""""\\\"it's\ ugly\\\""@example.org"""]
    ),
    "mailto:user@example.org?subject=caf%C3%A9": CAFE,
    "mailto:user@example.org?subject=%3D%3Futf-8%3FQ%3Fcaf%3DC3%3DA9%3F%3D": CAFE,
    "mailto:user@example.org?subject=%3D%3Fiso-8859-1%3FQ%3Fcaf%3DE9%3F%3D": CAFE,
    "mailto:user@%E7%B4%8D%E8%B1%86.example.org?subject=Test&body=NATTO": Mailto(
        "user@納豆.example.org", subject="Test", body="NATTO"
    ),
    # As people write it
    "MAILTO:addr1@an.example%2C%20addr2@an.example,?#top": TWO,
    "mailto:%22a,b%22@example.org?SUBJECT=C++": Mailto(['"a,b"@example.org'], subject="C++"),
    "mailto:": Mailto(),
    # RFC 1738
    "ftp://myname@host.dom/%2Fetc/motd": FTP("host.dom", ["/etc"], "motd", username="myname"),
    "ftp://myname@host.dom/etc/motd": FTP("host.dom", ["etc"], "motd", username="myname"),
    "ftp://myname@host.dom//etc/motd": FTP("host.dom", ["", "etc"], "motd", username="myname"),
    "ftp://info.cern.ch/pub/www/doc;type=d": FTP("info.cern.ch", ["pub", "www"], "doc", "d"),
    "ftps://a%40b:p%2F@H:21/men%FC?": FTP(
        "h", name="men\udcfc?", scheme="ftps", port=21, username="a@b", password="p/"
    ),
    "ftp://host.com/": FTP("host.com"),
    "ftp://ds.internic.net/rfc/rfc1436.txt;type=a": FTP(
        "ds.internic.net", ["rfc"], "rfc1436.txt", "a"
    ),
    "file://vms.host.edu/disk$user/my/notes/note12345.txt": File(
        "/disk$user/my/notes/note12345.txt", "vms.host.edu"
    ),
    # RFC 8089
    "file:///path/to/file": File("/path/to/file"),
    "file:/path/to/file": File("/path/to/file", "localhost"),
    "file://host.example.com/path/to/file": File("/path/to/file", "host.example.com"),
    "file:c|/path/to/file": File("/c:/path/to/file"),
    "file:/c|/path/to/file": File("/c:/path/to/file"),
    # RFC 2397
    "data:,A%20brief%20note": Data(b"A brief note"),
    "data:text/plain;charset=iso-8859-7,%be%d3%be": Data(
        b"\xbe\xd3\xbe", "Text/Plain; charset=iso-8859-7"
    ),
    "data:application/vnd-xxx-query,select_vcount,fcol_from_fieldtable/local": Data(
        b"select_vcount,fcol_from_fieldtable/local", "application/vnd-xxx-query"
    ),
    # RFC 3966
    "tel:+1-201-555-0123": Tel("+12015550123"),
    "tel:7042;phone-context=example.com": Tel("7042", context="EXAMPLE.com"),
    "tel:863-1234;phone-context=+1-914-555": Tel("8631234", context="+1914555"),
    "tel:1234;phone-context=munich.example.com": Tel("1234", context="munich.example.com"),
    "tel:+1-212-555-0101": Tel("+12125550101"),
    "tel:+1-201-555-0111": Tel("+12015550111"),
    "tel:+1-555-438-3732": Tel("+15554383732"),
    "tel:+1-900-555-0191": Tel("+19005550191"),
    "tel:+1-800-555-0191": Tel("+18005550191"),
    "tel:*21%23;Z;phone-context=+33;isub=a%3Bb;a=1": Tel(
        "*21#", context="+33", subaddress="a;b", parameters={"a": "1", "z": None}
    ),
    # RFC 5092
    "imap://michael@example.org/INBOX": IMAP("example.org", "INBOX", username="michael"),
    "imap://minbari.example.org/gray-council;UIDVALIDITY=385759045/;UID=20/;PARTIAL=0.1024": IMAP(
        "minbari.example.org", "gray-council", uidvalidity=385759045, uid=20, partial=(0, 1024)
    ),
    "imap://psicorp.example.org/~peter/%E6%97%A5%E6%9C%AC%E8%AA%9E/%E5%8F%B0%E5%8C%97": IMAP(
        "psicorp.example.org", "~peter/日本語/台北"
    ),
    "imap://;AUTH=GSSAPI@minbari.example.org/gray-council/;uid=20/;section=1.2": IMAP(
        "minbari.example.org", "gray-council", auth="GSSAPI", uid=20, section="1.2"
    ),
    "imap://;AUTH=*@minbari.example.org/gray%20council?SUBJECT%20shadows": IMAP(
        "minbari.example.org", "gray council", auth="*", search="SUBJECT shadows"
    ),
    "imap://john;AUTH=*@minbari.example.org/babylon5/personel?charset%20UTF-8%20SUBJECT%20"
    "%7B14+%7D%0D%0A%D0%98%D0%B2%D0%B0%D0%BD%D0%BE%D0%B2%D0%B0": IMAP(
        "minbari.example.org",
        "babylon5/personel",
        username="john",
        auth="*",
        search="charset UTF-8 SUBJECT {14+}\r\nИванова",
    ),
    f"imap://joe@example.com/INBOX/;uid=20/;section=1.2;urlauth={TOKEN}": IMAP(
        "example.com", "INBOX", username="joe", uid=20, section="1.2", urlauth=TOKEN
    ),
    "imap://h/foo/;UID=20/..": IMAP("h", "foo"),
    "imap://h/a/;UID=1;EXPIRE=2030-01-02T03:04:05Z;URLAUTH=anonymous": IMAP(
        "h", "a", uid=1, expire="2030-01-02T03:04:05Z", urlauth="anonymous"
    ),
    "imaps://Bücher.example": IMAP("xn--bcher-kva.example", scheme="imaps"),
    # RFC 2384
    "pop://rg@mailsrv.qualcomm.com": POP("mailsrv.qualcomm.com", username="rg"),
    "pop://rg;AUTH=+APOP@mail.eudora.com:8110": POP(
        "mail.eudora.com", port=8110, username="rg", auth="+APOP"
    ),
    "pop://baz;AUTH=SCRAM-MD5@foo.bar": POP("foo.bar", username="baz", auth="SCRAM-MD5"),
    "pop://rg;auth=*@h": POP("h", username="rg", auth="*"),
    "pop://h": POP("h"),
    # RFC 5538
    "news://news.server.example/example.group.this": News(
        "news.server.example", group="example.group.this"
    ),
    "news://news.server.example/*": News("news.server.example", group="*"),
    "news://news.server.example/": News("news.server.example", group="*"),
    "news://wild.server.example/example.group.th%3Fse": News(
        "wild.server.example", group="example.group.th?se"
    ),
    "news:example.group.*": News(group="example.group.*"),
    "news://news.gmane.org/p0624081dc30b8699bf9b@%5B10.20.30.108%5D": News(
        "news.gmane.org", message_id="p0624081dc30b8699bf9b@[10.20.30.108]"
    ),
    "news:example.group.this": News(group="example.group.this"),
    "news://news.gmane.org/gmane.ietf.tools": News("news.gmane.org", group="gmane.ietf.tools"),
    "news:*": News(group="*"),
    "news:example.group.n%2Fa": News(group="example.group.n/a"),
    "news:A/b%2Fc@d": News(message_id="A/b/c@d"),
    "news:a@%5Bb%3Cc%5D": News(message_id="a@[b<c]"),
    # RFC 5781
    "rsync://user@host:8873/Source": Rsync("host", "Source", username="user", port=8873),
    "rsync://host/pub/a%20b/": Rsync("host", "pub", "a b/"),
    "rsync://host": Rsync("host"),
    # draft-ietf-secsh-scp-sftp-ssh-uri
    "ssh://user@host.example.com:2222": SSH("host.example.com", username="user", port=2222),
    f"ssh://user;fingerprint={KEY}@host.example.com": SSH(
        "host.example.com", username="user", fingerprint=KEY
    ),
    "sftp://user@[::1]/~/file.txt;type=A": SFTP("::1", "/~/file.txt", "a", username="user"),
    "ssh://u;key-file=id_dsa@h": SSH("h", username="u"),
    f"ssh://u;a=b,Fingerprint={KEY},c=d@h": SSH("h", username="u", fingerprint=KEY),
    f"ssh://u:p;fingerprint={KEY}@h": SSH("h", username="u", password="p", fingerprint=KEY),
    "ssh://u;v:p;a=b@h": SSH("h", username="u;v", password="p;a=b"),
    "sftp://h/a;mode=fast,type=i": SFTP("h", "/a", "i"),
    "sftp://h/a;mode=fast": SFTP("h", "/a"),
    "sftp://h/a;b=c/d;e=f.txt": SFTP("h", "/a;b=c/d;e=f.txt"),
    "sftp://h/a%3Bb=c": SFTP("h", "/a;b=c"),
    # RFC 6694
    "about:blank": About("blank"),
    "about:": About(""),
    "about:reader?url=a%20b#top": About("reader", "url=a b", "top"),
    # RFC 9110
    "http://EXAMPLE.com:/%7esmith/home.html": HTTP(
        "example.com", "/%7esmith/home.html", scheme="http", port=80
    ),
    "https://example.org/a?#b": HTTP("example.org", "/a?"),
    # No RFC
    "feed:https://example.org/rss.xml": Feed("https://example.org/rss.xml"),
    "feed://example.org/rss.xml?a=1": Feed("http://example.org/rss.xml?a=1"),
    "feed://https://example.org/rss.xml": Feed("https://example.org/rss.xml"),
    "git://example.org/a.git": GitRemote("example.org", "/a.git", scheme="git"),
    "git+ssh://git@h/a.git@v1#egg=a": GitRemote(
        "h", "/a.git@v1", scheme="git+ssh", username="git", fragment="egg=a"
    ),
    "postgresql+psycopg://u:p@[::1]:1,h,%2Frun%2Fpg:2/d%20b?sslmode=require": DSN(
        "postgresql",
        [("::1", 1), ("h", None), ("/run/pg", 2)],
        "d b",
        driver="psycopg",
        username="u",
        password="p",
        params={"sslmode": "require"},
    ),
    "oracle+cx_oracle://:1522": DSN("oracle", [("", 1522)], driver="cx_oracle"),
    "redis://:a@b@h/0": DSN("redis", [("h", None)], "0", password="a@b"),
    "sqlite:////var/app.db": DSN("sqlite", database="/var/app.db"),
    "sqlite:///../a@b.db": DSN("sqlite", database="../a@b.db"),
    "sqlite:///:memory:": DSN("sqlite", database=":memory:"),
    "sqlite://": DSN("sqlite"),
}

FAULTS = {
    "about-invalid": ["about://blank", "about:a/b"],
    "control-character": [
        "mailto:a@b.example?subject=x%0D%0ABcc:c@d.example",
        "mailto:a@b.example?subject=x%E2%80%A8y",
        "mailto:a@b.example?subject==?utf-8?q?x=0D=0ABcc:c@d.example?=",
        "mailto:a@b.example%0ABcc:c@d.example",
        "ftp://h/a%0D%0ADELE%20b",
        "ftp://u%0A@h/",
        "imap://h/a?ALL%0D%0Ax%20LOGOUT",
        "imap://h/a?TEXT%20%7B1+%7D%0D%0Aa%0D%0Ax%20LOGOUT",
        "pop://u;AUTH=a%0Ab@h",
    ],
    "data-base64-invalid": ["data:;base64,a", "data:;base64,YWJj="],
    "data-comma-missing": ["data:text/plain", "data:text/plain#,"],
    "dsn-invalid": [
        "postgresql://u:hunter2/x@h/d",
        "postgresql://u:123/hunter2@h/d",
        "postgresql://u:123?hunter2@h/d",
        "postgresql://u:hunter2#x@h/d",
        "mysql://h:port/d",
    ],
    "feed-invalid": ["feed:javascript:alert(1)", "feed:rss.xml"],
    "file-name-invalid": ["file:///a%2Fb", "file:///a%00", "sftp://h/..%2Fetc"],
    "ftp-type-invalid": ["ftp://h/a;type=x", "sftp://h/a;type=", "ftp://h/a;type=ai"],
    "git-remote-invalid": ["git://h", "git://h/"],
    "host-missing": ["imap:INBOX", "ssh:///a", "pop://"],
    "imap-invalid": [
        "imap://h/a/;UID=0",
        "imap://h/a/;UID=4294967296",
        "imap://h/a;UID=1",
        "imap://h/;UID=1",
        "imap://h/a/;SECTION=1",
        "imap://h/a/;UID=1?ALL",
        "imap://h/a/;UID=1/;PARTIAL=0.0",
        "imap://h/a/;UID=1;URLAUTH=everyone",
        "imap://h/a;TYPE=LIST",
        "imap://h/a?TEXT%20%7B9+%7D%0D%0Aa",
    ],
    "invalid-encoding": ["mailto:a@b.example?subject=caf%E9"],
    "login-invalid": [
        "pop://u;AUTH=@h",
        "imap://u;AUTH=a;AUTH=b@h",
        "ssh://u;fingerprint=a,fingerprint=b@h",
    ],
    "mailto-address-invalid": [
        "mailto:joe@example.com?cc=bob@example.com?body=hello",
        "mailto:joe",
        "mailto://joe@example.com",
        "mailto:a@b@example.com",
        "mailto:a..b@example.com",
        "mailto:a@b.example;c@d.example",
        "mailto:a@b.example，c.example",
        "mailto:%3D%3Futf-8%3Fq%3Fa%3F%3D@example.com",
    ],
    "mailto-field-invalid": ["mailto:?subject=Q&A", "mailto:?body=a&body=b", "mailto:?a:b=c"],
    "mailto-header-too-long": ["mailto:?subject=" + "a" * 32_769, "mailto:" + "a@b," * 9000],
    "news-invalid": [
        "news:",
        "news:a,b",
        "news:a%20b",
        "news:%3Ca@b%3E",
        "news://h/a.b/12",
        "news:/a",
    ],
    "option-like": ["ssh://-oProxyCommand=x/a", "git+ssh://-u@h/a", "rsync://h/--delete"],
    "password-unexpected": ["pop://u:hunter2@h", "imap://u:hunter2@h/INBOX"],
    "pop-invalid": ["pop://h/INBOX"],
    "port-out-of-range": ["postgresql://h:1,g:65536/d"],
    "query-unexpected": ["ssh://h?a", "news:th?se"],
    "rsync-invalid": ["rsync://h//a"],
    "tel-context-missing": ["tel:7042"],
    "tel-context-unexpected": ["tel:+1;phone-context=example.com"],
    "tel-number-invalid": ["tel:", "tel:+", "tel:+1-800-FLOWERS", "tel://+1", "tel:+1?a", "tel:+٣"],
    "tel-parameter-invalid": [
        "tel:+1;ext=1;EXT=2",
        "tel:+1;ext=a",
        "tel:+1;ext=1;isub=2",
        "tel:1;ext=a",
        "tel:+1;ext",
        "tel:+1;a=",
        "tel:1;phone-context=33",
    ],
}


@pytest.mark.parametrize("text", EXAMPLES)
def test_example(text):
    view = schemes.parse(text)
    assert view == EXAMPLES[text]
    assert hash(view) == hash(EXAMPLES[text])
    assert schemes.parse(str(view)) == view
    assert pickle.loads(pickle.dumps(view)) == copy.copy(view) == dataclasses.replace(view)
    if not isinstance(view, DSN):
        assert schemes.parse(URL(text)) == schemes.parse(URI(str(view))) == view


@pytest.mark.parametrize(
    ("code", "text"),
    [(code, text) for code, texts in FAULTS.items() for text in texts],
    ids=lambda value: value[:60],
)
def test_fault(code, text):
    with pytest.raises(InvalidURL) as caught:
        schemes.parse(text)
    assert caught.value.code == code
    assert "hunter2" not in repr(caught.value)


def test_equivalent_numbers():
    classes = [
        ["tel:+1-201", "TEL:+1(2)0.1"],
        ["tel:1201;phone-context=+1-2", "tel:12-01;PHONE-CONTEXT=+12"],
        ["tel:1a;phone-context=example.com", "tel:1A;phone-context=Example.COM"],
        ["tel:+1201;ext=1-2", "tel:+1201;EXT=12"],
        ["tel:+1201;isub=ab", "tel:+1201;isub=A%42"],
        ["tel:+1201;a=x;b", "tel:+1201;B;a=X"],
        ["tel:+1201;a=x"],
        ["tel:+1201;a=y"],
    ]
    numbers = [{Tel.parse(text) for text in texts} for texts in classes]
    assert [len(equal) for equal in numbers] == [1] * len(classes)
    assert len(set().union(*numbers)) == len(classes)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("tel:1;z;phone-context=+1;a=B;ext=2", "tel:1;ext=2;phone-context=+1;a=B;z"),
        ("tel:1;a;phone-context=+1;isub=A/b+", "tel:1;isub=A/b%2B;phone-context=+1;a"),
        ("about:a:b+c%2Fd", "about:a:b+c%2Fd"),
        ("tel:+1;rn=+1(202);x=$a&b:%3B%3D%3F", "tel:+1;rn=+1(202);x=$a&b:%3B%3D%3F"),
    ],
)
def test_written_form(text, written):
    assert str(schemes.parse(text)) == written


@pytest.mark.parametrize(
    ("text", "login", "from_url"),
    [
        ("ftp://@host.com/", ("", None), (None, None)),
        ("ftp://foo:@host.com/", ("foo", ""), ("foo", None)),
        ("ftp://foo@host.com/", ("foo", None), ("foo", None)),
        ("ftps://:@host.com/", ("", ""), (None, None)),
        ("ftp://:p@host.com/", ("", "p"), ("", "p")),
    ],
)
def test_an_empty_ftp_login_is_not_a_missing_one(text, login, from_url):
    for source, expected in [(text, login), (URI(text), login), (URL(text), from_url)]:
        view = schemes.parse(source)
        assert (view.username, view.password) == expected
    assert str(schemes.parse(text)) == text


def test_an_ftp_path_holds_no_login():
    for text in ("ftp://h/a:@b", "ftp://h?a:@b", "ftp://h#a:@b", r"ftp://h\a:@b"):
        view = schemes.parse(text)
        assert (view.host, view.username, view.password) == ("h", None, None)


def test_a_view_takes_only_its_schemes():
    with pytest.raises(InvalidURL, match="scheme-mismatch"):
        Mailto.parse("tel:+1")
    with pytest.raises(InvalidURL, match="scheme-mismatch"):
        FTP("h", scheme="http")


@pytest.mark.parametrize(
    "login", [{"username": "u;a=b"}, {"password": "p;fingerprint=a"}, {"fingerprint": "a,b=c"}]
)
def test_a_login_that_would_not_read_back_is_refused(login):
    with pytest.raises(InvalidURL, match="login-invalid"):
        SSH("h", **login)


def test_views_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Tel("+1").number = "+2"


@pytest.mark.parametrize(
    "text",
    [
        "ftp://u:hunter2@h/",
        "https://u:hunter2@h/",
        "https://h/?access_token=hunter2",
        "https://hunter2hunter2hunter2hunter2@h/a.git",
        "git+https://hunter2hunter2hunter2hunter2@h/a.git",
        "feed:https://u:hunter2@h/",
        "postgresql://u:hunter2@h,g/d?password=hunter2",
        "mssql+pyodbc:///?odbc_connect=PWD%3Dhunter2",
        "imap://h/a/;UID=1;URLAUTH=user+hunter2:internal:" + "0" * 32,
    ],
)
def test_no_secret_in_a_repr(text):
    view = schemes.parse(text)
    assert "hunter2" in str(view)
    assert "hunter2" not in repr(view)


def test_the_table_is_the_source_of_ports_and_security():
    known = list(schemes.Registry())
    assert len(known) > 40
    for scheme in known:
        url = URL(f"{scheme.name}://h/")
        assert (url.effective_port, url.is_secure) == (scheme.default_port, scheme.is_secure)
        assert scheme.description
        assert scheme.description_fr
        assert schemes.info(scheme.name.upper() + ":") is scheme
    assert [schemes.info(name).kind for name in ("urn", "https")] == ["URN", "URL"]


def test_an_unknown_scheme_is_a_generic_url():
    assert schemes.info("gemini") is None
    assert schemes.parse("gemini://h/a") == URL("gemini://h/a")
    assert schemes.parse("\0 mail\tto:a@b.example") == Mailto("a@b.example")


def test_a_registry_changes_nothing_else():
    @dataclasses.dataclass(frozen=True)
    class Geo(schemes.View):
        SCHEMES = ("geo",)
        latitude: float
        longitude: float

        @classmethod
        def from_url(cls, url):
            return cls(*map(float, url.path.split(",")))

    mine = schemes.Registry(schemes.Scheme("Gemini", default_port=1965, is_secure=True), Geo)
    assert mine.parse("geo:1,2") == Geo(1, 2)
    assert (mine.effective_port("gemini://h"), mine.effective_port("gemini://h:1")) == (1965, 1)
    assert (mine.is_secure("gemini://h"), mine.is_secure("x://h")) == (True, False)
    assert schemes.parse("geo:1,2") == URL("geo:1,2")
    assert schemes.info("gemini") is URL("gemini://h").effective_port is None


def test_wpt_data_urls():
    for text, media_type, *body in cases("data-urls"):
        if media_type is None:
            with pytest.raises(InvalidURL):
                schemes.parse(text)
        else:
            view = schemes.parse(text)
            assert (view.media_type, view.data) == (media_type, bytes(body[0])), text
            assert schemes.parse(str(view)) == view


def test_wpt_base64():
    for text, expected in cases("base64"):
        if expected is None:
            with pytest.raises(InvalidURL, match="data-base64-invalid"):
                schemes.parse(f"data:;base64,{text}")
        else:
            assert schemes.parse(f"data:;base64,{text}").data == bytes(expected), text


def test_data():
    view = Data(bytearray(b"<p>#1"), 'Text/HTML; Charset="utf-8"', is_base64=False)
    assert str(view) == "data:text/html;charset=utf-8,%3Cp%3E%231"
    assert (view.essence, view.parameters) == ("text/html", {"charset": "utf-8"})
    assert repr(Data(bytes(1000))) == "Data(data=<1000 bytes>)"
    assert Data.parse(str(Data.parse("data:a/b;c=d?e,x"))).media_type == 'a/b;c="d?e"'
    for media_type in ("text", 'a/b;c=","', "a/b#", "a/b;c=é"):
        with pytest.raises(InvalidURL, match="data-type-invalid"):
            Data(b"", media_type)


def test_message():
    view = schemes.parse(
        "mailto:a@%E7%B4%8D%E8%B1%86.example.org,%22b,c%22@x.example?bcc=d+e@x.example"
        "&subject=caf%C3%A9&body=1%0D%0ABcc:%20f@x.example&In-Reply-To=%3C1@x.example%3E"
        "&from=g@x.example&content-type=text/html&resent-to=h@x.example"
    )
    sent = email.message_from_bytes(bytes(view.to_message()), policy=email.policy.default)
    assert [address.addr_spec for address in sent["to"].addresses] == [
        "a@xn--99zt52a.example.org",
        '"b,c"@x.example',
    ]
    assert (sent.get_all("bcc"), sent["subject"]) == (["d+e@x.example"], "café")
    assert sent["in-reply-to"] == "<1@x.example>"
    assert (sent["from"], sent["resent-to"], sent.get_content_type()) == (None, None, "text/plain")
    assert sent.get_content() == "1\nBcc: f@x.example\n"


def test_message_to_an_international_address():
    assert "To: rené@x.example".encode() in bytes(Mailto("rené@x.example").to_message())


def test_request():
    request = schemes.parse("https://u:p@Bücher.example:8443/a b?c=d#e")
    assert (request.host, request.port) == ("xn--bcher-kva.example", 8443)
    assert (request.host_header, request.target) == ("xn--bcher-kva.example:8443", "/a%20b?c=d")
    request = schemes.parse("http://[::1]:80")
    assert (request.port, request.host_header, request.target) == (80, "[::1]", "/")


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("git@Work-Alias:team/app.git", ("", "git", "Work-Alias", "team/app.git", 22)),
        ("host.xz:/srv/a%20b.git", ("", None, "host.xz", "/srv/a%20b.git", 22)),
        ("a@b@[::1]:~u/app", ("", "a@b", "[::1]", "~u/app", 22)),
        ("ssh://git@h:2222/~u/app.git", ("ssh", "git", "h", "/~u/app.git", 2222)),
        ("https://h/a%20b.git", ("https", None, "h", "/a b.git", 443)),
    ],
)
def test_git_remote(text, fields):
    remote = GitRemote.parse(text)
    assert (remote.scheme, remote.username, remote.host, remote.path) == fields[:4]
    assert (remote.effective_port, str(remote)) == (fields[4], text)


@pytest.mark.parametrize(
    "text",
    ["./a:b", "a/b", r"C:\repo", "ext::sh", "h:", "-oX=y:a", "h:-a", "u:hunter2@h:a", "file:///a"],
)
def test_not_a_git_remote(text):
    with pytest.raises(InvalidURL) as caught:
        GitRemote.parse(text)
    assert "hunter2" not in repr(caught.value)


@pytest.mark.parametrize(
    ("text", "socket"),
    [
        ("postgresql://%2Fvar%2Frun/db", "/var/run"),
        ("postgresql:///db?host=/var/run", "/var/run"),
        ("mysql+pymysql://u@/db?unix_socket=/run/my.sock", "/run/my.sock"),
        ("postgresql:///db?host=h", None),
    ],
)
def test_socket(text, socket):
    assert DSN.parse(text).socket == socket


def test_search_parameters():
    search = WebSearch(
        "a&b", language="pt_br", count=1, results_language="FR", site=".edu", within="day"
    )
    assert search.url.params == Params(
        "q=a%26b&hl=pt-BR&num=1&lr=lang_fr&as_sitesearch=.edu&as_qdr=d"
    )
    form = "https://www.google.co.uk/search?as_q=a&lr=&as_qdr=all&as_filetype=&num="
    assert WebSearch.parse(form) == WebSearch("a", host="www.google.co.uk")


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("as_qdr", "h", ("1 hour", None)),
        ("as_qdr", "n15", ("15 minutes", None)),
        ("as_qdr", "d3", ("3 days", None)),
        ("as_qdr", "m6", ("6 months", None)),
        ("lr", "lang_fr|lang_zh-CN", (None, "fr|zh-CN")),
    ],
)
def test_a_search_with_a_counted_period_or_several_languages(name, value, read):
    search = WebSearch.parse(f"https://www.google.com/search?q=a&{name}={value}")
    assert (search.within, search.results_language) == read
    assert WebSearch.parse(str(search)) == pickle.loads(pickle.dumps(search)) == search
    assert dataclasses.replace(search, query="b").url.params.items() == [("q", "b"), (name, value)]


@pytest.mark.parametrize(
    ("tools", "within"), [("qdr:w", "week"), ("sbd:1,qdr%3Ad2", "2 days"), ("li:1", None)]
)
def test_the_period_that_a_page_of_results_writes(tools, within):
    assert WebSearch.parse(f"https://www.google.com/search?q=a&tbs={tools}").within == within


@pytest.mark.parametrize("option", ["as_qdr=x", "as_qdr=d-1", "as_qdr=3d", "lr=lang_fr|french"])
def test_bad_search_url(option):
    with pytest.raises(InvalidURL, match="search-option-invalid"):
        WebSearch.parse(f"https://www.google.com/search?q=a&{option}")


def test_an_advanced_search_keeps_its_meaning():
    fields = "as_q=a&as_epq=b+c&as_oq=d+e&as_eq=f+%22g+h%22&as_sitesearch=x.org&as_dt=e"
    search = WebSearch.parse(f"https://www.google.com/search?{fields}&as_filetype=pdf&as_ft=i")
    assert search == WebSearch('a "b c" d OR e -f -"g h" -site:x.org', filetype="pdf")


def test_a_windows_path_is_not_masked_as_a_password():
    assert r"database='C:\\a\\b.db'" in repr(DSN.parse(r"sqlite:///C:\a\b.db"))


def test_a_named_instance_of_sql_server():
    text = r"mssql+pyodbc://u:p@db\SQLEXPRESS:1433/main"
    assert DSN.parse(text).hosts == ((r"db\SQLEXPRESS", 1433),)
    assert str(DSN.parse(text)) == text


@pytest.mark.parametrize("host", ["(local)", r"(localdb)\MSSQLLocalDB"])
def test_the_local_hosts_of_sql_server(host):
    assert DSN.parse(f"mssql+pyodbc://{host}/main").hosts == ((host, None),)


def test_a_registered_kind_of_dsn_takes_a_driver():
    class Mine(DSN):
        SCHEMES = ("postgresql",)

    assert type(schemes.Registry(Mine).parse("postgresql+psycopg://h/main")) is Mine


def test_a_search_of_one_site_is_shown():
    assert "site:example.com" in repr(WebSearch("site:example.com"))


@pytest.mark.parametrize("scheme", ["https", "ftp", "sftp", "git"])
def test_a_view_hides_a_password_that_was_cut(scheme):
    assert "hunter2" not in repr(schemes.parse(f"{scheme}://app:P@hunter2/1@example.com/"))


def test_the_port_of_sql_server_may_follow_a_comma():
    assert DSN.parse("mssql://sa:p@db,1433/main").hosts == (("db", 1433),)


@pytest.mark.parametrize(
    "text",
    [
        "mssql://db;user=a;password=hunter2",
        "postgresql://db,5432/main",
        "postgresql://app:x@hunter2?v=9z@db/main",
        "postgresql://app:1234?a=hunter2@db:5432/main",
    ],
)
def test_a_host_is_not_made_of_something_else(text):
    with pytest.raises(InvalidURL, match="dsn-invalid"):
        DSN.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        *["amqp://h/%2F", "amqp://h/a%2Fb", "snowflake://h/db/schema", "firebird://h//var/a.fdb"],
        *["sqlite:///my données.db", "sqlite:///my%20app.db", r"sqlite:///C:\data\a.db"],
    ],
)
def test_a_database_keeps_its_spelling(text):
    assert str(DSN.parse(text)) == text
    assert str(dataclasses.replace(DSN.parse(text), params={"a": 1})) == text + "?a=1"
    assert str(dataclasses.replace(DSN.parse(text), database="b")).endswith("/b")


def test_building_a_dsn():
    assert str(DSN("amqp", [("h", None)], "/")) == "amqp://h/%2F"
    assert str(DSN("sqlite", database=PurePosixPath("/a é%?.db"))) == "sqlite:////a é%25%3F.db"
    for arguments in ([["h1", "h2"]], ["db"], [[("h", 1)], 0]):
        with pytest.raises(TypeError):
            DSN("redis", *arguments)


def test_a_search_in_another_encoding():
    assert WebSearch.parse("https://google.fr/search?q=caf%E9+%80&ie=ISO-8859-1").query == "café €"
    assert WebSearch.parse("https://google.fr/search?q=café&ie=unknown").query == "café"
    with pytest.raises(InvalidURL, match="invalid-encoding"):
        WebSearch.parse("https://google.fr/search?q=caf%E9")


@pytest.mark.parametrize(
    "options",
    [
        *({"count": count} for count in (0, 101, True, "5")),
        {"within": "hour"},
        {"within": "3 decades"},
        {"results_language": "fr|"},
        {"language": "fr&num=1"},
        {"results_language": ""},
        {"filetype": "a b"},
        {"site": "a b"},
        {"site": "a@b"},
        {"host": "google.example"},
    ],
)
def test_bad_search(options):
    with pytest.raises(InvalidURL, match="search-"):
        WebSearch("a", **options)


def test_the_manual_has_a_row_per_scheme():
    page = (Path(__file__).parent.parent / "docs/schemes.md").read_text(encoding="utf-8")
    for scheme in schemes.Registry():
        cells = [scheme.name, scheme.description, scheme.default_port, scheme.is_secure and "yes"]
        cells += [scheme.kind, scheme.rfc, scheme.iana_status]
        assert f"| {' | '.join(str(cell or '') for cell in cells)} |\n" in page
