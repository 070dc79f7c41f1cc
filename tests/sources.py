"""Make `import lien` load the .py files, even where compiled modules stand beside them."""

import sys
from importlib import machinery, util


def import_sources_only():
    assert "lien" not in sys.modules
    folder = util.find_spec("lien").submodule_search_locations[0]
    find_sources = machinery.FileFinder.path_hook((machinery.SourceFileLoader, [".py"]))

    def hook(path):
        if not path.startswith(folder):
            raise ImportError
        return find_sources(path)

    sys.path_hooks.insert(0, hook)
    sys.path_importer_cache.clear()
