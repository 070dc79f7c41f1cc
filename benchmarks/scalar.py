"""One URL at a time, from Python."""

import urllib.parse

import ada_url
import can_ada
import crup
import tldextract
import upa_url
import uritools
import w3lib.url
import yarl
from timing import race_statements

from lien import URI, URL, Params, hosts, percent

NAMESPACE = {
    "URL": URL,
    "URI": URI,
    "Params": Params,
    "hosts": hosts,
    "encode": percent.encode,
    "decode": percent.decode,
    "can_ada": can_ada.parse,
    "can_ada_params": can_ada.URLSearchParams,
    "can_ada_idna": can_ada.idna_encode,
    "can_ada_unidna": can_ada.idna_decode,
    "crup": crup.parse,
    "crup_domain": crup.extract_domain,
    "upa": upa_url.URL,
    "upa_params": upa_url.URLSearchParams,
    "ada": ada_url.URL,
    "ada_join": ada_url.join_url,
    "yarl": yarl.URL,
    "urllib": urllib.parse,
    "urlsplit": urllib.parse.urlsplit,
    "quote": urllib.parse.quote,
    "unquote": urllib.parse.unquote,
    "uritools": uritools,
    "urisplit": uritools.urisplit,
    "w3lib": w3lib.url,
    "tldextract": tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None),
}
PARSE = {
    "lien": "URL(x)",
    "can_ada": "can_ada(x)",
    "crup": "crup(x)",
    "upa-url": "upa(x)",
    "ada-url": "ada(x)",
    "yarl": "yarl(x)",
    "urllib": "urlsplit(x)",
}


def jobs(inputs):
    """Each job's name, target, statements, and a function that gives its items."""
    real = inputs.real.copy
    yield "Parse real URLs", 3, PARSE, real
    yield "Parse URLs that need repair", 2, PARSE, inputs.needing_repair
    yield "Parse with an international host", 2, without_urllib(PARSE), inputs.international
    three_fields = {
        "lien": "u = URL(x); u.host; u.path; u.query",
        "can_ada": "u = can_ada(x); u.hostname; u.pathname; u.search",
        "crup": "u = crup(x); u.hostname; u.path; u.query",
        "upa-url": "u = upa(x); u.hostname; u.pathname; u.search",
        "ada-url": "u = ada(x); u.hostname; u.pathname; u.search",
        "yarl": "u = yarl(x); u.raw_host; u.raw_path; u.raw_query_string",
        "urllib": "u = urlsplit(x); u.hostname; u.path; u.query",
    }
    yield "Parse, read host, path and query", 2, three_fields, real
    resolve = {
        "lien": "str(URL(x[1], x[0]))",
        "upa-url": "upa(x[1], x[0]).href",
        "can_ada": "(can_ada(x[0]) + x[1]).href",
        "ada-url": "ada_join(x[0], x[1])",
        "yarl": "str(yarl(x[0]).join(yarl(x[1])))",
        "urllib": "urllib.urljoin(x[0], x[1])",
    }
    yield "Resolve a reference, to text", 3, resolve, inputs.references
    domain = {
        "lien": "URL(x).registrable_domain",
        "crup": "crup(x).domain",
        "tldextract": "tldextract(x).top_domain_under_public_suffix",
    }
    yield "Parse, registrable domain", 3, domain, real
    parameter = {
        "lien": "URL(x).params.get('id')",
        "can_ada": "can_ada_params(can_ada(x).search).get('id')",
        "upa-url": "upa(x).searchParams.get('id')",
        "yarl": "yarl(x).query.get('id')",
        "urllib": "urllib.parse_qs(urlsplit(x).query).get('id')",
    }
    yield "Parse, read one parameter", 2, parameter, inputs.with_queries
    encode = {"lien": "encode(x)", "urllib": "quote(x, '')"}
    yield "Percent-encode", 5, encode, inputs.plain_texts
    yield "Percent-decode", 5, {"lien": "decode(x)", "urllib": "unquote(x)"}, inputs.encoded_texts
    rfc = {"lien": "URI(x)", "uritools": "urisplit(x)"}
    yield "RFC 3986 parse", 5, rfc, lambda: [text for text in inputs.real if URI.parse(text)]
    set_parameter = {
        "lien": "str(URL(x).with_params(page=2))",
        "upa-url": "u = upa(x); u.searchParams.set('page', '2'); u.href",
        "yarl": "str(yarl(x).update_query(page=2))",
    }
    yield "Parse, set one parameter, to text", 2, set_parameter, inputs.with_queries
    clean = {"lien": "str(URL(x).clean())", "w3lib": "w3lib.canonicalize_url(x)"}
    yield "Parse, clean, to text", 30, clean, real
    yield "Parse, clean, to text (long queries)", 30, clean, inputs.with_queries


def without_urllib(statements):
    """urllib leaves a host as it is, so it does not do this job."""
    return {name: statement for name, statement in statements.items() if name != "urllib"}


def run(inputs, wanted):
    for job, target, statements, items in jobs(inputs):
        if wanted(job):
            yield race_statements(job, statements, items(), NAMESPACE, target)
