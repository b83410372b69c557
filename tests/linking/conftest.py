import pytest

from cognate.index.builder import LibraryBuilder
from cognate.index.classpath import Classpath
from cognate.index.layout import place
from cognate.index.library import Role
from cognate.index.packs import load_pack
from cognate.languages.extraction import extract
from cognate.languages.registry import LANGUAGES


@pytest.fixture
def indexed(tmp_path):
    """The classpath and units of some files, above their language's pack."""

    def build(language, files=None):
        pack, _ = load_pack(language)
        roots = (str(tmp_path),)
        outlines = {
            str(tmp_path / name): extract(LANGUAGES[language], text).outline
            for name, text in (files or {}).items()
        }
        units = place(language, roots, outlines)
        library = LibraryBuilder("own", language, Role.WORKSPACE, roots).build(units, [pack])
        return Classpath(language, [library, pack], {}), units

    return build
