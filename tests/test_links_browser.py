"""Chromium resolves the links of tricky pages to the same URLs."""

import json
import re

import pytest
from chromium import dumped_dom

from lien import links, percent

# Each element gives the URL that the browser itself has worked out for it.
SCRIPT = rb"""<script>addEventListener("load", () => {
  const urls = [];
  for (const e of document.querySelectorAll("*")) {
    if (e.localName == "base") continue;
    if (e.hasAttribute("srcset")) urls.push(e.currentSrc);
    for (const name of e.getAttributeNames()) {
      if (name == "formaction") urls.push(e.formAction);
      if (/^(href|src|poster|action|cite|data)$/.test(name)) urls.push(e[name]);
    }
    const image = /^url\("(.*)"\)$/.exec(getComputedStyle(e).backgroundImage);
    if (image) urls.push(image[1]);
  }
  document.documentElement.setAttribute("data-urls", encodeURIComponent(JSON.stringify(urls)));
})</script>"""
PIXEL = b'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'
PAGES = {
    "entities.html": b"""<meta charset=utf-8><a href="?id=1&region=eu&amp;copy=2&copy&copy;&notit;">
        </a><a href=a&#x2F;b&#47c&#128;&lt></a><a href=" \r\n b\tc\r\n.html "></a>
        <A HREF=1 href=2></A>
        <a href="\\\\host.example\\a\\..\\b"></a><a href="HTTP://B\xc3\xbccher.example:80/%2e/\xff">""",
    "hidden.html": b"""<!-- <base href=http://no.example/> --><template><base href=/no/></template>
        <textarea><a href=no></textarea><script>"<!--<script></script><a href=no>"</script>
        <xmp><a href=no></xmp><a href=early></a><base href="https://base.example/v2/?q">
        <base href=/no/><a href=""></a><a href=#f></a>
        <a href=//other.example></a>
        <a href=https:x></a>
        <form action=../s><button formaction=?b></button></form><q cite=c></q>""",
    "media.html": b"""<meta charset=utf-8><img srcset=" ,w_1,h_1.svg 1x, b.svg 9x">
        <video poster="p q.png" src=v.webm></video><image src=i.png>
        <p style="background: url( &quot;a\\2e png?b&c&quot; )"></p>
        <style>/* url(no) */ i { background: URL( c\\ d.png ) }</style><i></i>""",
    "latin.html": b"<meta charset=iso-8859-1><a href='\xe9\x80?\xe9\x80&#x3b1;#\xe9'></a>",
    "japanese.html": b"<meta charset=shift_jis><a href='\x95\x5c?\x95\x5c&eacute;'></a>",
    "marked.html": b"\xef\xbb\xbf<meta charset=latin1><a href='?\xc3\xa9'></a>",
    "strict.xhtml": b"""<?xml version="1.0" encoding="ISO-8859-2"?>
        <html xmlns="http://www.w3.org/1999/xhtml"><head><title/><base href="b/"/></head><body>
        <textarea/><a href="\xb1?a&amp;\xb1"/><![CDATA[<a href="no"/>]]>
        <a href="a\n b"/></body></html>""",
}


@pytest.mark.parametrize("name", PAGES)
def test_same_urls_as_chromium(name, tmp_path):
    kind = "xml" if name.endswith(".xhtml") else "html"
    page = PAGES[name]
    page = page.replace(b"</body>", SCRIPT + b"</body>") if kind == "xml" else page + SCRIPT
    path = tmp_path / name
    path.write_bytes(page)
    (tmp_path / "w_1,h_1.svg").write_bytes(PIXEL)

    dom = dumped_dom(path.as_uri(), tmp_path)

    expected = json.loads(percent.decode(re.search('data-urls="(.*?)"', dom)[1]))
    found = links.find(page, path.as_uri(), kind=kind)
    assert expected
    # A browser shows only the candidate that it chose.
    assert [str(link.url) for link in found if link.text != "b.svg"] == expected
