"""Parse, check, explain and edit URLs: as right as a browser, lossless and fast."""

from lien import hosts, percent
from lien.errors import InvalidURL
from lien.params import Params
from lien.url import URI, URL

__all__ = ["URI", "URL", "InvalidURL", "Params", "hosts", "percent"]
