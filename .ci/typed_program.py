"""A user's program, which mypy and pyright read against the installed wheel."""

import inspect
from ipaddress import IPv4Address, IPv6Address
from typing import assert_type

import lien
from lien import URI, URL, Params, hosts, percent

url = URL("https://example.com/a?b=1")
assert_type(URL.parse("a"), URL | None)
assert_type(URL.guess("example.com"), URL)
assert_type(url.scheme, str)
assert_type(url.host, str | None)
assert_type(url.port, int | None)
assert_type(url.ip, IPv4Address | IPv6Address | None)
assert_type(url.segments, tuple[str, ...])
assert_type(url.params, Params)
assert_type(url.params["b"], str)
assert_type(url.params.get("b"), str | None)
assert_type(url.params.get("b", 0), str | int)
assert_type(url.replace(port=8).with_params(url.params, c=[1]).clean() / "c", URL)
assert_type(URI("a").join("b").parent, URI)
assert_type(URI("a").scheme, str | None)
assert_type(url.relative_to(url), str)
assert_type(hosts.registrable_domain("example.com"), str | None)
assert_type(percent.decode("a"), str)
assert_type(lien.check("https://example.com:x")[0].code, str)


def mistakes() -> None:
    """mypy --strict fails if one of these lines is accepted."""
    URL(1)  # type: ignore[arg-type]
    url.replace(hostname="a")  # type: ignore[call-arg]
    url.host = "a"  # type: ignore[misc]


# What help() shows.
assert list(inspect.signature(URL).parameters) == ["text", "base", "encoding"]
assert list(inspect.signature(url.relative_to).parameters) == ["base", "root"]
assert list(inspect.signature(URL.guess).parameters) == ["text", "scheme"]
assert inspect.signature(percent.encode).parameters["part"].default == "component"
