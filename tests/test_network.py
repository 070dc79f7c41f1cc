"""Name resolution. Only `localhost` and literals reach the real resolver."""

import ipaddress
import socket

import pytest

from lien import URI, URL, InvalidURL, schemes


@pytest.fixture
def asked(monkeypatch):
    questions = []

    def resolve(host, port, **_):
        questions.append((host, port))
        answers = [("2001:db8::1", port, 0, 0), ("192.0.2.1", port), ("192.0.2.1", port)]
        return [(0, socket.SOCK_STREAM, 0, "", answer) for answer in answers]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return questions


def test_literals():
    assert URL("https://0x7f.1/").addresses() == [("127.0.0.1", 443)]
    assert URL("ssh://[::1]:2222").addresses() == [("::1", 2222, 0, 0)]


def test_localhost():
    found = URL("http://localhost/").addresses()
    assert found
    assert all(ipaddress.ip_address(entry[0]).is_loopback and entry[1] == 80 for entry in found)


def test_each_address_comes_once_and_in_order(asked):
    assert URL("imap://h.example").addresses() == [("2001:db8::1", 143, 0, 0), ("192.0.2.1", 143)]


def test_the_resolver_gets_punycode(asked):
    URL("other://Faß.example").addresses()
    assert asked == [("xn--fa-hia.example", 0)]


def test_nothing_else_looks_up(asked):
    url = URL("https://h.example/")
    assert schemes.parse(url).host == url.clean().host
    assert asked == []


@pytest.mark.parametrize(
    ("reference", "code"),
    [
        (URL("mailto:a@h.example"), "host-missing"),
        (URL("file:///a"), "host-missing"),
        (URI("//h.example:65616"), "port-out-of-range"),
    ],
)
def test_nothing_to_resolve(asked, reference, code):
    with pytest.raises(InvalidURL, match=code):
        reference.addresses()
    assert asked == []
