"""What a file is, judged by its relative path alone."""

import re

MEGABYTE = 1_000_000
FORMAT_NAMES = (
    "Markdown, MyST, reStructuredText, notebooks, LaTeX, HTML, PDF and plain text, "
    "and glossaries in CSV or YAML"
)


def is_document(name: str) -> bool:
    """Whether a workspace's file is prose or a glossary, rather than data or a template."""
    folders, stem, suffix = _parts(name)
    if _FORMATS.get(suffix) in ("html", "plain"):
        written = _PROSE_NAME.match(stem) if suffix == "txt" else None
        if not (written or names_glossary(stem) or not _PROSE_FOLDERS.isdisjoint(folders)):
            return False
    return is_book_file(name)


def is_book_file(name: str) -> bool:
    """Likewise inside a folder that is known to be a book."""
    folders, stem, suffix = _parts(name)
    format_name = _FORMATS.get(suffix)
    if format_name in ("delimited", "yaml_glossary"):
        return names_glossary(stem) or (folders[-1:], stem) == ([".contextive"], "definitions")
    if format_name in ("html", "plain", "pdf") and not _ASSET_FOLDERS.isdisjoint(folders):
        return False
    return (
        format_name is not None
        and not _BOILERPLATE.fullmatch(stem)
        and _BOILERPLATE_FOLDERS.isdisjoint(folders)
    )


def format_of(name: str) -> str | None:
    """The module under `formats` that reads the file."""
    return _FORMATS.get(_parts(name)[2])


def size_limit(name: str) -> int:
    """In bytes. PDFs and notebooks are mostly pictures, which are not read."""
    return {"pdf": 256, "notebook": 64, "latex": 4}.get(format_of(name) or "", 8) * MEGABYTE


def names_glossary(words: str) -> bool:
    """Whether a file's name or a heading announces a glossary."""
    return bool(_GLOSSARY.search(words)) and not _GUIDE.search(words)


_FORMATS = {
    **dict.fromkeys(("md", "markdown", "mdx", "myst", "rmd", "qmd", "jmd"), "markdown"),
    **dict.fromkeys(("rst", "rest"), "restructured"),
    "ipynb": "notebook",
    **dict.fromkeys(("tex", "ltx"), "latex"),
    **dict.fromkeys(("html", "htm", "xhtml"), "html"),
    "pdf": "pdf",
    "txt": "plain",
    **dict.fromkeys(("csv", "tsv"), "delimited"),
    **dict.fromkeys(("yml", "yaml"), "yaml_glossary"),
}
_GLOSSARY = re.compile(
    r"gloss?[aá]r|glossaire|terminology|ubiquitous.language|nomenclature|jargon"
    r"|^(?:[\d.]+ )?(?:(?:key|list.of|domain|business|project|common).)?"
    r"(?:terms|definitions|acronyms|abbreviations|terms.and.definitions|domain.language)$",
    re.IGNORECASE,
)
_GUIDE = re.compile(
    r"\b(?:defining|using|writing|creating|adding|editing|managing|setting|about|how|guide)\b"
    r"|glossaries|glossary (?!of|for|and|terms)[a-z]{5}",
    re.IGNORECASE,
)
"""A page about glossaries is not one."""
_BOILERPLATE = re.compile(
    r"(?:licen[sc]e|copying|copyright|change-?log|requirements|constraints)(?:[-_.].*)?"
    r"|.*[-_.](?:licen[sc]e|requirements)|changes|history|news|release.?notes|authors|notice"
    r"|contributors|contributing|code.of.conduct|pull.request.template|cmakelists|robots"
    r"|spelling.wordlist|genindex|py-modindex|404|\..*"
)
_BOILERPLATE_FOLDERS = frozenset(
    """.github .ipynb_checkpoints __macosx _build _site changelog changelog.d changelogs licenses
    contributing newsfragments node_modules release-notes release_notes releasenotes releases
    site-packages whats_new whatsnew""".split()  # noqa: SIM905
)
_ASSET_FOLDERS = frozenset(
    """_images _includes _layouts _modules _sources _static _templates _theme _themes apidocs assets
    data fig figs figures fixtures htmlcov images img javadoc layouts plots requirements static
    templates test testdata tests theme themes""".split()  # noqa: SIM905
)
_PROSE_FOLDERS = frozenset({"book", "chapters", "doc", "docs", "documentation", "manual", "notes"})
_PROSE_NAME = re.compile(r"readme|notes|notation|paper|manual|chapter|description|theory")


def _parts(name: str) -> tuple[list[str], str, str]:
    *folders, file = name.lower().replace("\\", "/").split("/")
    stem, dot, suffix = file.rpartition(".")
    return folders, stem, suffix if dot else ""
