"""`lien site migrate`, and that running it again changes nothing."""

import hashlib
from base64 import b64encode

import pytest
from click.testing import CliRunner
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lien import links
from lien.cli.site import command

OLD = "https://old.example/"


def migrate(folder, old, new, *options):
    result = CliRunner().invoke(
        command, ["migrate", str(folder), "--from", old, "--to", new, "--write", *options]
    )
    assert result.exit_code == 0, result.output
    return result.stderr


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        (
            OLD,
            "https://new.example/",
            {
                "HTTP://OLD.example:80/é?a&amp;b#c": "https://new.example/é?a&amp;b#c",
                "//old.example/a.html": "//new.example/a.html",
                **dict.fromkeys(["/a.html", "../gone", "#x", "https://old.example.net/"]),
                **dict.fromkeys(["https://old.example:8443/", "https://old.example@b.example/"]),
                "https://b.example/?u=https://old.example/": None,
            },
        ),
        (
            "http://old.example/",
            OLD,
            {"http://old.example/gone": OLD + "gone", "//old.example/": None, OLD: None},
        ),
        (
            OLD + "blog",
            "https://new.example/",
            {
                "/blog/a.html": "/a.html",
                OLD + "blog": "https://new.example/",
                OLD + "blogger": None,
                "../a.html": None,
                "/shop": OLD + "shop",
                "/": OLD,
                "../../shop": OLD + "shop",
                "/blog/gone": "https://new.example/gone",
            },
        ),
        (
            OLD,
            OLD + "v1/",
            {"/": "/v1/", "/gone": "/v1/gone", OLD + "a.html": OLD + "v1/a.html", "../": None},
        ),
        # `/d/` is a page of both sites, so only a relative link is beyond doubt.
        (OLD, OLD + "d/", {"/": "../", "/d/": "/d/d/", "/a.html": "/d/a.html"}),
        (OLD + "d/", OLD, {"/d/d/": "./", "/d/a.html": "/a.html"}),
    ],
)
def test_links_move_once(tmp_path, old, new, changes):
    def page(links):
        return "<meta charset=utf-8>" + "".join(f'\n<a href="{link}">' for link in links)

    make(tmp_path, {"index.html": "", "a.html": "", "d/index.html": page(changes)})
    migrate(tmp_path, old, new)
    expected = page(after or before for before, after in changes.items())
    assert (tmp_path / "d/index.html").read_text(encoding="utf-8") == expected
    assert "Nothing to change." in migrate(tmp_path, old, new)


@pytest.mark.parametrize(
    ("before", "after"), [("/blog/", "/"), (OLD + "blog/", "https://new.example/")]
)
def test_a_base_moves_and_its_links_follow(tmp_path, before, after):
    make(tmp_path, {"index.html": f"<a href=gone><base href={before}>"})
    for _ in range(2):
        migrate(tmp_path, OLD + "blog/", "https://new.example/")
        assert (tmp_path / "index.html").read_text() == f"<a href=gone><base href={after}>"


def test_a_base_outside_the_prefix(tmp_path):
    make(tmp_path, {"index.html": "<base href=/><a href=blog/><a href=shop>"})
    for _ in range(2):
        migrate(tmp_path, OLD + "blog/", "https://new.example/")
        expected = f"<base href={OLD}><a href=https://new.example/><a href=shop>"
        assert (tmp_path / "index.html").read_text() == expected


def test_a_page_that_may_have_moved_already_is_listed(tmp_path):
    make(tmp_path, {"index.html": "\n<a href=/>"})
    messages = migrate(tmp_path, OLD + "blog/", "https://new.example/")
    assert messages == "index.html:2: 1 link taken as already moved: /\nNothing to change.\n"


def test_every_kind_of_file_with_mentions_and_redirects(tmp_path):
    linked = {
        "index.html": "<meta property=og:url content={0}><img srcset='{0}a 1x, {0}b 2x'>",
        "é.css": "@import '{0}a.css';",
        "sitemap.xml": "<urlset><url><loc>{0}?a&amp;b</loc></url></urlset>",
        "feed.atom": f"<feed>\n<id>{OLD}</id>" + "<link href='{0}'/></feed>",
    }
    mentioned = {
        "a.js": r'get("https:\/\/old.example\/api"); get("//old.example.net/", "bold.example")',
        ".htaccess": "\nRewriteCond %{HTTP_HOST} ^www\\.old\\.example$",
    }
    site, redirects, new = tmp_path / "site", tmp_path / "map.tsv", "https://new.example/"
    make(site, {name: text.format(OLD) for name, text in linked.items()} | mentioned)

    messages = migrate(site, OLD, new, "--redirects", str(redirects))

    for name, text in (
        {name: text.format(new) for name, text in linked.items()} | mentioned
    ).items():
        assert (site / name).read_text(encoding="utf-8") == text
    assert messages.splitlines() == [
        f"feed.atom:2: not changed: {OLD}",
        r".htaccess:2: not changed: www\.old\.example",
        r"a.js:1: not changed: https:\/\/old.example\/api",
        "Changed 6 links in 4 files.",
    ]
    paths = ["a.js", "feed.atom", "", "index.html", "sitemap.xml", "%C3%A9.css"]
    assert redirects.read_text() == "".join(f"{OLD}{path}\t{new}{path}\n" for path in paths)


def test_a_new_subdomain_is_no_mention_of_the_old_host(tmp_path):
    make(tmp_path, {"a.html": f"<a href={OLD}>"})
    assert migrate(tmp_path, OLD, "https://www.old.example/") == "Changed 1 link in 1 file.\n"


FOLDERS = st.sampled_from(["", "d/", "v/", "d/d/"])
ADDRESSES = st.builds("https://{}.example/{}".format, st.sampled_from(["old", "new"]), FOLDERS)
REFERENCES = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "../", "../../", "/", "//old.example/", OLD]),
    FOLDERS,
    st.sampled_from(["", "a.html", "gone?q#f"]),
)


@settings(max_examples=100)
@given(FOLDERS, ADDRESSES, st.lists(REFERENCES, min_size=1, max_size=8))
def test_links_to_files_follow_them_and_move_once(tmp_path_factory, prefix, new, references):
    old = OLD + prefix
    assume(old != new)
    folder = tmp_path_factory.mktemp("site")
    page = "".join(f'<a href="{reference}">' for reference in references)
    files = {"index.html": "", "a.html": "", "d/index.html": page}
    make(folder, files)

    messages = migrate(folder, old, new)

    before = links.find(page, old + "d/index.html")
    after = links.find((folder / "d/index.html").read_text(), new + "d/index.html")
    for old_link, new_link in zip(before, after, strict=True):
        name = str(old_link.url).removeprefix(old)
        if name in files or name + "index.html" in files:
            assert str(new_link.url) == new + name
        elif not str(old_link.url).startswith(old) and "taken as already moved" not in messages:
            assert new_link.url == old_link.url
    assert "Nothing to change." in migrate(folder, old, new)


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        (OLD, OLD + "d/", ["/d/", "/d/intro", "/d/a.html"], ["/d/d/", "/d/d/intro", "/d/a.html"]),
        (OLD + "b/", "https://b.example/", ["/", OLD + "b/gone"], [OLD, "https://b.example/gone"]),
    ],
)
def test_one_old_link_settles_the_doubts_of_its_page(tmp_path, old, new, before, after):
    def page(links):
        return "".join(map("<a href='{}'>".format, links))

    make(tmp_path, {"index.html": page(before), "a.html": "", "d/index.html": ""})
    for _ in range(2):
        migrate(tmp_path, old, new)
        assert (tmp_path / "index.html").read_text() == page(after)


@pytest.mark.parametrize(
    "mention",
    [
        r"https:\u002F\u002Fold.example\u002Fblog\u002Fz",
        r"x\nold.example/blog",
        "see%20old.example%2Fblog",
        "https%253A%252F%252Fold.example%252Fblog",
        "https:&#x2F;&#x2F;old.example&#x2F;blog&#x2F;a",
    ],
)
def test_an_escaped_mention_is_listed(tmp_path, mention):
    make(tmp_path, {"index.html": "", "a.js": f"{mention}\n{mention.replace('blog', 'blogger')}"})
    first, last = migrate(tmp_path, OLD + "blog", "https://new.example/").splitlines()
    assert (first.startswith("a.js:1: not changed: "), last) == (True, "Nothing to change.")


@pytest.mark.parametrize(
    "feed",
    [
        '<?xml version="1.0"?>\n<rss version="2.0"><channel><link>{}</link></channel></rss>',
        '<!-- a > b --><!DOCTYPE rss SYSTEM "a.dtd"><rss><channel><link>{}</link></channel></rss>',
        '<rdf:RDF xmlns:rdf="urn:x:rdf"><channel><link>{}</link></channel></rdf:RDF>',
    ],
)
def test_a_feed_saved_as_a_page(tmp_path, feed):
    make(tmp_path, {"feed/index.html": feed.format(OLD)})
    migrate(tmp_path, OLD, "https://new.example/")
    assert (tmp_path / "feed/index.html").read_text() == feed.format("https://new.example/")


def test_the_redirect_map_replaces_only_an_earlier_one(tmp_path):
    make(tmp_path, {"index.html": "", "_redirects": "/old /new 301\n"})
    arguments = ["migrate", str(tmp_path), "--from", OLD, "--to", "new.example", "--redirects"]
    assert CliRunner().invoke(command, [*arguments, str(tmp_path / "_redirects")]).exit_code == 2
    assert (tmp_path / "_redirects").read_text() == "/old /new 301\n"
    for _ in range(2):
        result = CliRunner().invoke(command, [*arguments, str(tmp_path / "map.tsv")])
        assert (result.exit_code, result.stderr) == (0, "Nothing to change.\n")


@pytest.mark.parametrize("algorithm", ["sha256", "sha384", "sha512"])
def test_a_style_sheet_with_an_integrity_hash_stays_valid(tmp_path, algorithm):
    css = "a{background:url(/a.png)}"
    digest = b64encode(hashlib.new(algorithm, css.encode()).digest()).decode().replace("+", "&#43;")
    page = f'<link rel=stylesheet href=/z.css integrity="{algorithm}-{digest}">'
    make(tmp_path, {"index.html": page, "z.css": css, "free.css": css + "\n", "a.png": ""})
    assert "z.css: not changed, as index.html" in migrate(tmp_path, OLD, OLD + "blog/")
    assert (tmp_path / "z.css").read_text() == css
    assert "/blog/a.png" in (tmp_path / "free.css").read_text()


@pytest.mark.parametrize(
    "name", ["a.css?ver=6.1", "a.css?ver=6.1.css", "index.html?p=1", "?p.html"]
)
def test_the_names_that_wget_gives(tmp_path, name):
    text = "a{{background:url({})}}" if "css" in name else "<a href={}>"
    make(tmp_path, {name: text.format(OLD)})
    migrate(tmp_path, OLD, "https://new.example/")
    assert (tmp_path / name).read_text() == text.format("https://new.example/")


def test_json_that_wget_named_as_a_page_is_not_rewritten(tmp_path):
    files = {
        "i.html": "",
        "index.html?rest_route=1": '{"a": "<a href=\\"https://old.example/a\\">"}',
    }
    make(tmp_path, files)
    assert "not changed: https://old.example/a" in migrate(tmp_path, OLD, "new.example/blog/")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_paths_that_a_new_prefix_breaks_are_listed(tmp_path):
    script = 'fetch("/a.png?v=1"); split("/"); get("/api");\nx = {"a": "\\/a.png"}'
    make(tmp_path, {"i.html": '<img data-src="/a.png" src="/a.png">', "a.js": script, "a.png": ""})
    assert "not changed" not in migrate(tmp_path, OLD, "https://new.example/")
    assert migrate(tmp_path, OLD, OLD + "blog/").splitlines()[:-1] == [
        "i.html:1: not changed: /a.png",
        "a.js:1: not changed: /a.png",
        "a.js:2: not changed: \\/a.png",
    ]
