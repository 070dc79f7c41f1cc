import pickle

import ada_url
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import any_texts, noise, plain_text, references, uris, url_texts, urls

from lien import URI, URL, InvalidURL, Params, percent

COMPONENTS = ["scheme", "userinfo", "host", "port", "path", "query", "fragment"]


def components(url):
    return {name: getattr(url, name) for name in COMPONENTS}


def assert_reparses(url):
    again = pickle.loads(pickle.dumps(url))
    assert again == url
    assert components(again) == components(url)


def attempt(edit, *arguments, **keywords):
    """The edit's result. A refusal discards the example."""
    try:
        return edit(*arguments, **keywords)
    except InvalidURL:
        assume(False)


@given(urls)
def test_parsing_is_idempotent(url):
    assert_reparses(url)


@given(urls, any_texts)
def test_a_resolved_url_reparses(base, reference):
    assert_reparses(attempt(base.join, reference))


@given(url_texts | noise, st.none() | urls.map(str))
def test_parsing_agrees_with_ada(text, base):
    # ada-url passes C strings, which end at a NUL.
    text = text.replace("\0", "")
    try:
        expected = ada_url.URL(text, base).href
    except ValueError:
        expected = None
    url = URL.parse(text, base)
    assert (url and str(url)) == expected


@given(any_texts)
def test_an_error_points_into_its_input(text):
    for read in (URL, URI, URL.guess):
        try:
            assert_reparses(read(text))
        except InvalidURL as error:
            assert 0 <= error.position <= len(text)  # noqa: PT017


@given(urls, urls, noise, st.booleans())
def test_relative_to_inverts_join(base, other, reference, root):
    for target in (other, URL.parse(reference, base) or base):
        assert base.join(target.relative_to(base, root=root)) == target


@given(urls, noise)
def test_relative_to_inverts_join_for_uris(url, text):
    base = URI(url).normalize()
    target = base.join(attempt(URI, text))
    assert base.join(target.relative_to(base)) == target


@given(references, st.sampled_from(["userinfo", "host", "path", "query", "fragment"]), plain_text)
def test_no_value_escapes_its_component(url, field, value):
    edited = attempt(url.replace, **{field: value})
    assert_reparses(edited)
    before, after = components(url), components(edited)
    if field == "host" and url.host is None and not url.path.startswith("/"):
        before["path"] = url.path and "/" + url.path
    assert {**before, field: None} == {**after, field: None}


@given(references, st.sampled_from(["https", "file", "foo", "ftp"]))
def test_a_new_scheme_keeps_the_rest(url, scheme):
    edited = attempt(url.replace, scheme=scheme)
    assert_reparses(edited)
    assert (edited.scheme, edited.password, edited.params) == (scheme, url.password, url.params)
    assert url.host or not edited.host


@given(references, st.sampled_from(["username", "password", "name"]), plain_text.filter(bool))
def test_a_leaf_reads_back(url, field, value):
    edited = attempt(url.replace, **{field: value})
    assert getattr(edited, field) == value
    assert (edited.host, edited.query, edited.fragment) == (url.host, url.query, url.fragment)


@given(references, st.lists(plain_text.filter(bool), min_size=1, max_size=3))
def test_each_child_is_one_segment(url, names):
    child = attempt(url.child, *names)
    assert child.segments[-len(names) :] == tuple(names)
    assert (child.host, child.query) == (url.host, url.query)
    assert_reparses(child)


@given(references, plain_text, plain_text, st.booleans())
def test_other_parameters_keep_their_bytes(url, name, value, plus):
    def others(reference):
        pairs = (reference.query or "").split("&")
        return [pair for pair in pairs if pair and name not in Params("?" + pair)]

    assume("\ufffd" not in name)
    edited = url.with_params({name: value}, plus=plus)
    assert edited.params.get_all(name) == [value]
    assert others(edited) == others(url)
    assert others(url.with_params({name: None})) == others(url)
    assert url.add_params({name: value}).params.items() == [*url.params.items(), (name, value)]
    assert (edited.path, edited.fragment) == (url.path, url.fragment)
    assert_reparses(edited)


CLEANING = [
    "keep_fragment",
    "drop_www",
    "drop_index",
    "drop_trailing_slash",
    "sort_params",
    "https",
]


@given(references, st.sets(st.sampled_from(CLEANING)))
def test_normalize_and_clean_are_idempotent(url, chosen):
    normal = url.normalize()
    assert normal.normalize() == normal
    assert normal.params == url.params
    options = dict.fromkeys(chosen, True)
    clean = url.clean(**options)
    assert clean.clean(**options) == clean


@given(uris, uris)
def test_resolution_never_makes_a_host_or_a_scheme_from_a_path(base, reference):
    assume(reference.kind in ("absolute-path", "relative-path"))
    for result in (base.join(reference), base.normalize()):
        assert (result.scheme is None, result.host is None) == (
            base.scheme is None,
            base.host is None,
        )


@given(urls, plain_text)
def test_display_reads_back(url, fragment):
    url = url.replace(fragment=fragment)
    assert URL(url.display()).normalize() == url.normalize()


@given(urls)
def test_every_url_has_a_uri(url):
    uri = URI(url)
    assert (uri.segments, uri.params, uri.port) == (url.segments, url.params, url.port)


@given(plain_text, st.sampled_from(percent.PARTS))
def test_percent_encoding_round_trips(text, part):
    assert percent.decode(percent.encode(text, part), part) == text


@given(st.binary(max_size=12))
def test_forms_decode_as_python_decodes(data):
    assert Params({"k": data})["k"] == data.decode(errors="replace")
    assert percent.decode_bytes(percent.encode(data)) == data
