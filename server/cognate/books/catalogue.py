"""Open textbooks that can be added by name. Each is fetched from its home."""

from msgspec import Struct


class Listing(Struct, frozen=True):
    name: str
    title: str
    licence: str
    url: str
    folder: str = ""
    """Where in the repository the text is."""
    parts: tuple[str, ...] = ()
    """The files and folders in it that belong to the book; empty for all."""


CATALOGUE = (
    Listing(
        "epirecipes",
        "Epirecipes Cookbook",
        "MIT",
        "https://github.com/epirecipes/epicookbook",
        "_chapters",
    ),
    Listing(
        "open-data-structures",
        "Open Data Structures",
        "CC BY 2.5 CA",
        "https://github.com/patmorin/ods",
        "latex",
    ),
    Listing(
        "opendsa",
        "OpenDSA",
        "MIT",
        "https://github.com/OpenDSA/OpenDSA",
        "RST/en",
        (
            *("Glossary.rst", "AlgAnal", "Background", "Binary", "Bounds", "Design", "Files"),
            *("General", "Graph", "Hashing", "Indexing", "List", "MemManage", "NP"),
            *("SearchStruct", "Searching", "Sorting", "Spatial"),
        ),
    ),
    Listing(
        "cp-algorithms",
        "Algorithms for Competitive Programming",
        "CC BY-SA 4.0",
        "https://github.com/cp-algorithms/cp-algorithms",
        "src",
    ),
    Listing(
        "computer-networks",
        "Computer Networks: A Systems Approach",
        "CC BY 4.0",
        "https://github.com/SystemsApproach/book",
    ),
    Listing(
        "d2l",
        "Dive into Deep Learning",
        "CC BY-SA 4.0",
        "https://github.com/d2l-ai/d2l-en",
    ),
    Listing(
        "openintro-statistics",
        "OpenIntro Statistics",
        "CC BY-SA 3.0",
        "https://github.com/OpenIntroStat/openintro-statistics",
    ),
    Listing(
        "cloud-native-glossary",
        "Cloud Native Glossary",
        "CC BY 4.0",
        "https://github.com/cncf/glossary",
        "content/en",
    ),
    Listing(
        "glosario",
        "Glosario",
        "CC BY 4.0",
        "https://github.com/carpentries/glosario",
        parts=("glossary.yml",),
    ),
)
