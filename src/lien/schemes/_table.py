"""The table of schemes, as objects."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from lien._core.scheme_table import SCHEMES


@dataclass(frozen=True)
class Scheme:
    """What is known of a scheme.

    `is_secure` says that the scheme itself requires encryption. `kind` says whether it locates
    (URL) or names (URN). `iana_status` is None where no registration was confirmed.
    """

    name: str
    description: str = ""
    _: KW_ONLY
    description_fr: str = ""
    default_port: int | None = None
    is_secure: bool = False
    kind: Literal["URL", "URN"] = "URL"
    rfc: int | None = None
    iana_status: str | None = None


KNOWN = {
    name: Scheme(
        name,
        english,
        description_fr=french,
        default_port=port,
        is_secure=is_secure,
        kind="URN" if kind == "URN" else "URL",
        rfc=rfc,
        iana_status=status,
    )
    for name, port, is_secure, kind, rfc, status, english, french in SCHEMES
}


def table_key(name: str) -> str:
    return name.lower().removesuffix(":")


def info(name: str) -> Scheme | None:
    """What is known of a scheme, in any letter case, or None.

    >>> info("SFTP").default_port, info("sftp").is_secure
    (22, True)
    """
    return KNOWN.get(table_key(name))
