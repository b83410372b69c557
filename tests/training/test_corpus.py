import pytest

from cognate import CognateError
from training.corpus import Post, read_corpus

DUMP = """<?xml version="1.0" encoding="utf-8"?>
<posts>
  <row Id="1" Title="Map or Set?" Tags="&lt;java&gt;&lt;set&gt;" Body="&lt;p&gt;Which?&lt;/p&gt;" />
  <row Id="2" Title="Closures" Tags="&lt;javascript&gt;" Body="no" />
  <row Id="3" ParentId="2" Body="no" />
  <row Id="4" ParentId="1" Body="A &lt;code&gt;Set&amp;lt;E&amp;gt;&lt;/code&gt;
    &lt;pre&gt;x&lt;/pre&gt;" />
  <row Id="5" Title="Newer" Tags="|jvm|java|" Body="dump" />
</posts>
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_dump_gives_the_tagged_threads_without_code_blocks(tmp_path, encoding):
    (tmp_path / "Posts.xml").write_text(DUMP, encoding)
    assert list(read_corpus(tmp_path, "java")) == [
        Post("1", "Map or Set?"),
        Post("1", "Which?"),
        Post("1", "A `Set<E>`"),
        Post("5", "Newer"),
        Post("5", "dump"),
    ]


def test_a_dump_that_is_cut_short_is_named(tmp_path):
    (tmp_path / "Posts.xml").write_text(DUMP[:200])
    with pytest.raises(CognateError, match=r"Posts\.xml"):
        list(read_corpus(tmp_path, "java"))


def test_a_folder_without_posts_is_refused(tmp_path):
    with pytest.raises(CognateError, match="holds neither"):
        list(read_corpus(tmp_path, "java"))
