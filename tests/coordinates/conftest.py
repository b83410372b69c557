import pytest

from cognate.index.classpath import Classpath
from cognate.index.packs import load_pack
from training.sources import read_library


@pytest.fixture
def classpath(project):
    """Some files before their language's pack, and not embedded."""

    def build(language, files):
        root = project("".join(f"#- {name}\n{text}\n" for name, text in files.items())).root
        packs = dict(filter(None, [load_pack(language)]))
        own = read_library("own", language, root, list(packs))
        return Classpath(language, [own, *packs], packs)

    return build
