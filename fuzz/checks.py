"""What must hold for any input. Each check returns what it saw, for comparison between builds."""

import pickle

import pyarrow as pa
from inputs import CHECKS, SEPARATOR

from lien import URI, URL, InvalidURL, Params, columns, hosts, percent, schemes
from lien._core.lines import Formatter
from lien._fields import FIELDS, field_code, field_value
from lien._validation import validation_errors

COMPONENTS = ["scheme", "userinfo", "host", "port", "path", "query", "fragment"]
ATTRIBUTES = [name for name in FIELDS if name != "error"]
CLEANING = [
    "keep_fragment",
    "drop_www",
    "drop_index",
    "drop_trailing_slash",
    "sort_params",
    "https",
]
EDITABLE = [*COMPONENTS, "authority", "username", "password", "folder", "name", "extension"]


def layout(url):
    return [getattr(url, name) for name in COMPONENTS]


class Refused(Exception):
    """Input was refused at a step where that is allowed. InvalidURL anywhere else is a fault."""


def attempt(function, *arguments, **keywords):
    try:
        return function(*arguments, **keywords)
    except InvalidURL as error:
        raise Refused(str(error)) from None


def settled(url):
    """The text of a value, which must read back as the same value with the same components."""
    again = pickle.loads(pickle.dumps(url))
    assert again == url
    assert layout(again) == layout(url)
    return str(url)


def parsing(text, base, _):
    url = URL.parse(text, base or None)
    if url is None:
        return None
    again = URL(str(url))
    assert again == url
    assert layout(again) == layout(url)
    return str(url)


def reading(text, base, _):
    notes = validation_errors(text, None, bool(base))
    assert all(0 <= position <= len(text) for _, position in notes)
    url = attempt(URL.guess if base else URL, text)
    values = [str(field_value(url, name)) for name in ATTRIBUTES]
    assert URL(url.display()).normalize() == url.normalize()
    return notes, settled(url), values, repr(url), settled(URI(url))


def references(text, other, _):
    uri = attempt(URI, text, iri=True)
    assert str(uri) == text
    seen = [str(field_value(uri, name)) for name in ATTRIBUTES]
    seen += [settled(uri.to_ascii()), normal_forms(uri, other)]
    return seen, settled(uri.join(URI.parse(other, iri=True) or "../a"))


def normal_forms(url, options):
    normal, clean = url.normalize(), url.clean()
    assert normal.normalize() == normal
    assert clean.clean() == clean
    chosen = dict.fromkeys((CLEANING[ord(char) % len(CLEANING)] for char in options[:3]), True)
    merged = url.clean(**chosen)
    assert merged.clean(**chosen) == merged
    return settled(normal), settled(clean), str(merged)


def comparing(text, other, options):
    base = attempt(URL, text)
    target = attempt(base.join, other)
    reference = target.relative_to(base, root=len(options) % 2 == 1)
    assert base.join(reference) == target
    return reference, normal_forms(target, options)


def domains(text, _, __):
    host = attempt(hosts.to_ascii, text)
    readable = hosts.to_unicode(host)
    assert hosts.to_ascii(readable) == hosts.to_ascii(host) == host
    domain = hosts.registrable_domain(text)
    assert domain is None or (host.endswith(domain) and domain.endswith(hosts.public_suffix(text)))
    return host, readable, domain, hosts.subdomain(text, private=False)


def escapes(text, name, _):
    part = percent.PARTS[len(name) % len(percent.PARTS)]
    encoded = attempt(percent.encode, text, part)
    assert percent.decode(encoded, part) == text
    params = Params(text)
    assert Params(params.to_form()) == params
    assert params.get_all(name) == [value for key, value in params.items() if key == name]
    return encoded, params.items(), str(params.sorted()), attempt(percent.decode, text, part)


def edits(text, name, value):
    url = URL.parse(text) or attempt(URI, text, iri=True)
    attempt(percent.encode, name + value)
    changed = url.with_params({name: value})
    assert "\ufffd" in name or changed.params.get_all(name) == [value]
    seen = [settled(changed), settled(url.without_params(name))]

    field = EDITABLE[sum(name.encode()) % len(EDITABLE)]
    edited = attempt(url.replace, **{field: value})
    if field in ("username", "password", "name") and value:
        assert getattr(edited, field) == value
    for kept in {"scheme", "query", "fragment"} - {field, "query" if field == "scheme" else ""}:
        assert getattr(edited, kept) == getattr(url, kept)
    assert field in ("scheme", "host", "authority") or edited.host == url.host
    seen.append(settled(edited))
    child = attempt(url.child, value)
    assert not value or (child.name, child.host) == (value, url.host)
    return seen, settled(child), settled(attempt(getattr, url, "parent"))


def views(text, _, __):
    view = attempt(schemes.parse, text)
    assert schemes.parse(str(view)) == view
    return str(view), repr(view)


def rows(text, other, name):
    lines = [text, other]
    fields = [ATTRIBUTES[len(name) % len(ATTRIBUTES)], "error"]
    data = [line.encode(errors="surrogateescape") for line in lines]
    kind = (pa.binary(), pa.large_binary(), pa.binary_view())[len(other) % 3]
    table = columns.extract(pa.array(data, kind), fields)
    table.validate(full=True)
    for line, error in zip(lines, table["error"].to_pylist(), strict=True):
        try:
            URL.guess(line)
        except InvalidURL as raised:
            assert raised.code == error  # noqa: PT017
        else:
            assert error is None

    block = b"\n".join(data) + b"\n"
    plan = [(b"\t", *field_code(field)) for field in [*ATTRIBUTES, "param." + name]]
    printed = Formatter(plan, b"", len(name) % 2 == 1, None, True, False).format(block)[0]
    assert len(printed.decode().splitlines()) == block.count(b"\n")
    return table.to_pydict(), printed


def split(data):
    texts = [*data[1:].split(SEPARATOR, 2), b"", b""][:3]
    check = globals()[CHECKS[data[0] % len(CHECKS)]]
    return check, [text.decode(errors="surrogateescape") for text in texts]


def observe(data):
    """Run a check, and return what it saw or the message of a refusal."""
    check, texts = split(data)
    try:
        return check(*texts)
    except Refused as error:
        message = str(error)
        assert len(message) < 1200
        return message
