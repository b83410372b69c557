from cognate.index.classpath import Classpath
from training.related.mining import reference_sections, see_also
from training.sources import read_library


def test_a_manual_groups_classes_by_heading(project):
    root = project("""
        #- kit.py
        class Form: ...
        class Text: ...
        class Date: ...
        class Min: ...
        class Max: ...
        #- manual/api.rst
        API
        ===
        .. currentmodule:: kit
        .. autoclass:: Form

        Fields
        ------
        Text
        ~~~~
        .. class:: Text(size)

        Date
        ~~~~
        .. autoclass:: kit.Date

        Validators
        ----------
        .. autosummary::
           :toctree: api

           Min
           ~kit.Max
    """).root
    classpath = Classpath("python", [read_library("kit", "python", root)], {})
    assert reference_sections(classpath, root / "manual") == {
        "kit.Text": {"kit.Date"},
        "kit.Date": {"kit.Text"},
        "kit.Min": {"kit.Max"},
        "kit.Max": {"kit.Min"},
    }


def test_javadoc_references_to_collaborators_are_dropped(project):
    root = project("""
        #- Codecs.java
        /** Reads.
         * @see XmlReader
         * @see Options
         */
        class JsonReader {}
        class XmlReader {}
        class Options {}
    """).root
    classpath = Classpath("java", [read_library("codecs", "java", root)], {})
    assert see_also(classpath) == {"JsonReader": {"XmlReader"}}
