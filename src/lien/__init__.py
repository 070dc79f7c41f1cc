"""Parse, check, explain and edit URLs: as right as a browser, lossless and fast."""

from lien import hosts, percent
from lien.errors import InvalidURL
from lien.params import Params
from lien.url import URI, URL

__all__ = ["URI", "URL", "InvalidURL", "Params", "check", "explain", "hosts", "percent"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lien.explaining import check, explain
else:

    def __getattr__(name):
        """Load the rest on first use, so that `import lien` stays quick."""
        if name in ("columns", "links", "schemes"):
            from importlib import import_module

            return import_module(f"lien.{name}")
        if name not in ("check", "explain"):
            raise AttributeError(f"module 'lien' has no attribute {name!r}")
        from lien import explaining

        function = globals()[name] = getattr(explaining, name)
        return function

    def __dir__():
        return sorted({*globals(), *__all__})
