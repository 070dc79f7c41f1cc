import re

import pytest
from shared_data import cases, shared_json, shared_path

from lien import URI, URL, InvalidURL, Params, hosts


def browser_view(url):
    """The attributes of JavaScript's URL."""
    username, _, password = (url.userinfo or "").partition(":")
    port = "" if url.port is None else str(url.port)
    return {
        "href": str(url),
        "origin": url.origin or "null",
        "protocol": url.scheme + ":",
        "username": username,
        "password": password,
        "host": (url.host or "") + (port and ":" + port),
        "hostname": url.host or "",
        "port": port,
        "pathname": url.path,
        "search": "?" + url.query if url.query else "",
        "searchParams": url.params.to_form(),
        "hash": "#" + url.fragment if url.fragment else "",
    }


def scalar_values(text):
    """JavaScript replaces lone surrogates before the parser sees them; lien refuses them."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def agrees(url, expected):
    view = browser_view(url)
    return all(view[key] == expected[key] for key in view.keys() & expected.keys())


def test_urltestdata():
    def passes(case):
        url = URL.parse(scalar_values(case["input"]), case["base"])
        return url is None if case.get("failure") else url is not None and agrees(url, case)

    assert [case for case in cases("urltestdata") if not passes(case)] == []


def host_or_none(text):
    try:
        return hosts.to_ascii(text)
    except InvalidURL:
        return None


@pytest.mark.parametrize(
    ("name", "outdated"),
    # Two cases expect U+3E8AC to be refused as unassigned. Unicode 18 has assigned it.
    [("toascii", 0), ("IdnaTestV2", 2), ("IdnaTestV2-removed", 0)],
)
def test_idna(name, outdated):
    failed = [
        case["input"] for case in cases(name) if host_or_none(case["input"]) != case["output"]
    ]
    assert len(failed) == outdated
    assert all("\U0003e8ac" in hosts.to_unicode(text) for text in failed)


@pytest.mark.parametrize("name", ["toascii", "IdnaTestV2"])
def test_hosts_survive_a_trip_through_unicode(name):
    for host in filter(None, (case["output"] for case in cases(name))):
        assert hosts.to_ascii(hosts.to_unicode(host)) == host
        assert URL(f"https://{hosts.to_unicode(host)}/x").host == host


def test_urlencoded_parser():
    for case in cases("urlencoded-parser"):
        assert list(map(list, Params(case["input"]).items())) == case["output"]


def test_sort():
    for case in cases("urlsearchparams-sort"):
        assert list(map(list, Params(case["input"]).sorted().items())) == case["output"]


def test_percent_encoding():
    different = {
        (case["input"], encoding)
        for case in cases("percent-encoding")
        for encoding, output in case["output"].items()
        if URL(f"https://example.com/?{case['input']}", encoding=encoding).query != output
    }
    # Where Python's codecs part from the Encoding Standard. docs/urls.md lists them.
    assert different == {("\x0eA", "iso-2022-jp"), ("\ue5e5", "gb18030")}


def test_public_suffix_list():
    lines = shared_path("conformance/psl/tests.txt").read_text(encoding="utf-8").splitlines()
    pairs = [line.split() for line in lines if line and not line.startswith(("//", "null"))]
    assert len(pairs) > 70
    for host, domain in pairs:
        expected = None if domain == "null" else hosts.to_ascii(domain)
        assert hosts.registrable_domain(host) == expected, host


@pytest.mark.parametrize("name", ["uri", "iri"])
def test_json_schema_formats(name):
    tests = [test for group in shared_json(f"json-schema/{name}.json") for test in group["tests"]]
    texts = [test for test in tests if isinstance(test["data"], str)]
    assert texts
    for test in texts:
        uri = URI.parse(test["data"], iri=name == "iri")
        assert (uri is not None and uri.kind == "absolute") == test["valid"], test


def change_for(attribute, value):
    """What a browser's setter means, as arguments of `replace`."""
    if attribute in ("search", "hash"):
        field, delimiter = ("query", "?") if attribute == "search" else ("fragment", "#")
        return {field: value.removeprefix(delimiter) if value else None}
    if attribute == "port":
        return {"port": re.sub("[\t\n\r]", "", value) if value else None}
    if attribute == "host" and (both := re.fullmatch(r"(\[.*\]|[^:]*):(\d*)", value)):
        return {"host": both[1], "port": both[2]} if both[2] else {"host": both[1]}
    return {
        {"protocol": "scheme", "hostname": "host", "pathname": "path"}.get(
            attribute, attribute
        ): value
    }


# The cases that lien answers differently on purpose. docs/editing.md gives the reasons.
SCHEME_CHANGES = {
    ("http://example.net", "b"): "b://example.net/",
    ("https://example.net", "s"): "s://example.net/",
    ("ftp://example.net", "test"): "test://example.net/",
    ("file://hi/path", "s"): "s://hi/path",
    ("ssh://me@example.net", "http"): "http://me@example.net/",
    ("ssh://me@example.net", "https"): "https://me@example.net/",
    ("ssh://example.net", "file"): "file://example.net/",
}


def test_setters():
    suites = shared_json("wpt/setters_tests.json")
    different = {}
    for attribute in suites.keys() - {"comment", "href"}:
        for case in suites[attribute]:
            url, value = URL(case["href"]), scalar_values(case["new_value"])
            try:
                edited = url.replace(**change_for(attribute, value))
            except InvalidURL:
                is_ignored = agrees(url, case["expected"])
                is_cut = re.search(r"\D" if attribute == "port" else r"[/\\?#:]", value)
                can_cut = attribute in ("protocol", "host", "hostname", "port")
                assert is_ignored or (can_cut and is_cut), case
                continue
            if attribute in ("username", "password") and "%" in value:
                # A leaf is plain text, so its percent signs are encoded where a browser's are not.
                assert getattr(edited, attribute) == value
                assert str(edited).replace("%25", "%") == case["expected"]["href"]
            elif not agrees(edited, case["expected"]):
                different[case["href"], value] = str(edited)
    assert different == SCHEME_CHANGES
