"""The public functions that have no target of their own, on short and on long URLs."""

from scalar import NAMESPACE
from timing import race_statements

from lien import URL

# Each statement starts from `x`: the text, its value in each library, and what `values_of` derives.
TEXT, OWN, UPA, YARL, ADA, BARE, HOST, IDN, PUNYCODE = (f"x[{index}]" for index in range(9))
JOBS = {
    "URL.guess": {"lien": f"URL.guess({BARE})"},
    "URL.parse, failing": {
        "lien": f"URL.parse({BARE})",
        "upa-url": f"upa.parse({BARE})",
    },
    "join": {
        "lien": f"{OWN}.join('../a/b.html')",
        "can_ada": f"{ADA} + '../a/b.html'",
        "upa-url": f"upa('../a/b.html', {UPA})",
    },
    "relative_to": {"lien": f"{OWN}.relative_to({TEXT} + '/../a/b')"},
    "origin": {"lien": f"{OWN}.origin", "can_ada": f"{ADA}.origin", "upa-url": f"{UPA}.origin"},
    "effective_port": {"lien": f"{OWN}.effective_port"},
    "Parse, segments": {"lien": f"URL({TEXT}).segments", "yarl": f"yarl({TEXT}).parts"},
    "Parse, all parameters": {
        "lien": f"URL({TEXT}).params.items()",
        "upa-url": f"list(upa({TEXT}).searchParams)",
        "yarl": f"list(yarl({TEXT}).query.items())",
    },
    "replace(host=), to text": {
        "lien": f"str({OWN}.replace(host='example.org'))",
        "upa-url": f"u = {UPA}.__copy__(); u.hostname = 'example.org'; u.href",
        "yarl": f"str({YARL}.with_host('example.org'))",
    },
    "replace(path=), to text": {
        "lien": f"str({OWN}.replace(path='/a b'))",
        "upa-url": f"u = {UPA}.__copy__(); u.pathname = '/a b'; u.href",
        "yarl": f"str({YARL}.with_path('/a b', keep_query=True))",
    },
    "replace(fragment=None), to text": {
        "lien": f"str({OWN}.replace(fragment=None))",
        "upa-url": f"u = {UPA}.__copy__(); u.hash = ''; u.href",
        "yarl": f"str({YARL}.with_fragment(None))",
    },
    "`/`, to text": {"lien": f"str({OWN} / 'a b')", "yarl": f"str({YARL} / 'a b')"},
    "parent, to text": {"lien": f"str({OWN}.parent)"},
    "build, to text": {
        "lien": f"str(URL.build(scheme='https', host='example.org', path='/a', fragment={TEXT}))",
        "yarl": f"str(yarl.build(scheme='https', host='example.org', path='/a', fragment={TEXT}))",
    },
    "add_params, to text": {
        "lien": f"str({OWN}.add_params(a='b c'))",
        "upa-url": f"u = {UPA}.__copy__(); u.searchParams.append('a', 'b c'); u.href",
        "yarl": f"str({YARL}.extend_query(a='b c'))",
    },
    "without_params, to text": {
        "lien": f"str({OWN}.without_params('id'))",
        "upa-url": f"u = {UPA}.__copy__(); u.searchParams.delete('id'); u.href",
        "yarl": f"str({YARL}.without_query_params('id'))",
    },
    "Params from a dict, to text": {
        "lien": f"str(Params({{'next': {TEXT}, 'page': '2'}}))",
        "upa-url": f"str(upa_params({{'next': {TEXT}, 'page': '2'}}))",
        "urllib": f"urllib.urlencode({{'next': {TEXT}, 'page': '2'}})",
    },
    "normalize": {"lien": f"{OWN}.normalize()"},
    "display": {"lien": f"{OWN}.display()", "yarl": f"{YARL}.human_repr()"},
    "redacted": {"lien": f"{OWN}.redacted()"},
    "same_site": {"lien": f"{OWN}.same_site({OWN})"},
    "URI join, to text": {
        "lien": f"str(URI({TEXT}).join('../a'))",
        "uritools": f"uritools.urijoin({TEXT}, '../a')",
    },
    "hosts.to_ascii": {
        "lien": f"hosts.to_ascii({IDN})",
        "can_ada": f"can_ada_idna({IDN})",
    },
    "hosts.to_unicode": {
        "lien": f"hosts.to_unicode({PUNYCODE})",
        "can_ada": f"can_ada_unidna({PUNYCODE}.encode())",
    },
    "hosts.registrable_domain": {
        "lien": f"hosts.registrable_domain({HOST})",
        "crup": f"crup_domain({HOST})",
    },
}
PARSERS = [NAMESPACE[name] for name in ("URL", "upa", "yarl", "can_ada")]


def values_of(text):
    host = URL(text).host
    derived = text.removeprefix("https://"), host, f"bücher.{host}", f"xn--bcher-kva.{host}"
    return text, *(parse(text) for parse in PARSERS), *derived


def run(inputs, wanted):
    texts = [text for text in inputs.with_queries() if is_plain(text)][:10_000]
    long = [text.replace("?", "/segment" * 150 + "?" + "name=value&" * 100) for text in texts[:500]]
    for size, chosen in (("", texts), (" (2 kB)", long)):
        items = list(map(values_of, chosen))
        for job, statements in JOBS.items():
            if wanted(job + size) and not (size and job.startswith("hosts")):
                yield race_statements(job + size, statements, items, NAMESPACE)


def is_plain(text):
    """Whether every statement above can take it."""
    is_domain = NAMESPACE["URI"].parse(text) and URL(text).registrable_domain
    return text.startswith("https://www.") and is_domain
