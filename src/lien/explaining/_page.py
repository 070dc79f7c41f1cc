"""Explanations as HTML that needs no other file, runs no script and has no link."""

from __future__ import annotations

from collections.abc import Sequence

import jinja2

from lien.explaining import _rows, _visible
from lien.explaining._language import translations
from lien.explaining.explanation import Explanation


def page_html(explanations: Sequence[Explanation], lang: str, *, worksheet: bool = False) -> str:
    return _render("page.html", lang, explanations=explanations, worksheet=worksheet)


def notebook_html(found: Explanation) -> str:
    return _render("notebook.html", found.lang, found=found)


def _render(template: str, lang: str, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("lien.explaining"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        _=translations(lang).gettext,
        lang=lang,
        wording=_rows.Wording(lang),
        rows=_rows,
        text=_visible,
    )
    return environment.get_template(template).render(values)
