"""PDF: paragraphs, headings and tables recovered from where the lines stand."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

import pypdfium2
from pypdfium2 import raw

from cognate import CognateError
from cognate.books.draft import END, Draft, unmarked
from cognate.books.formats.pdf_lines import Line, lines_of
from cognate.books.records import Block

MAX_PAGES = 5000


def read(data: bytes, draft: Draft) -> None:
    pages = _without_running_heads(_pages(data))
    lines = [(number, line) for number, page in enumerate(pages) for line in page]
    if not lines:
        return
    sizes: Counter[float] = Counter()
    for _, line in lines:
        sizes[round(line.size, 1)] += len(_plain(line))
    body = sizes.most_common(1)[0][0]
    steps = Counter(round(a.baseline - b.baseline) for p in pages for a, b in pairwise(p))
    leading = next((s for s, _ in steps.most_common() if body <= s <= 2.5 * body), 1.2 * body)
    words = {word for _, line in lines for word in _WHOLE_WORD.findall(_plain(line).lower())}
    for page, group in _groups(lines, leading):
        _add(group, _joined(group, words), page, body, draft)


def _pages(data: bytes) -> list[list[Line]]:
    pages, pictured = [], 0
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise CognateError(f"it has {len(document):,} pages; the limit is {MAX_PAGES:,}")
            for page in document:
                pages.append(lines_of(page))
                if sum(len(_plain(line)) for line in pages[-1]) < 40:
                    pictured += any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
                page.close()
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise CognateError(
            "it is protected by a password" if locked else "it is damaged, or is not a PDF"
        ) from error
    if pictured > 0.8 * len(pages):
        raise CognateError(
            "it is a scanned PDF, with pictures of pages and no text; "
            "give it a text layer with an OCR program such as ocrmypdf"
        )
    return pages


def _without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    def shape(line: Line) -> tuple[str, int]:
        return re.sub(r"[\d\s]+", "", _plain(line)), round(line.size)

    edges = Counter(shape(line) for page in pages for line in {*page[:1], *page[-1:]})

    def is_running(line: Line) -> bool:
        numbered = len(line.cells) == 2 and any(unmarked(c).isdigit() for c in line.cells)
        repeated = edges[shape(line)] >= 3 and not _plain(line).endswith(".")
        return not shape(line)[0] or repeated or (numbered and line.style != "bold")

    return [
        [x for i, x in enumerate(page) if not (i in (0, len(page) - 1) and is_running(x))]
        for page in pages
    ]


_BULLET = re.compile(r"(?:[•◦▪‣·\uf0b7]|[-–*] |\(?(?:\d{1,2}|[a-h])[.)] )\s*")
_SECTION_NUMBER = re.compile(r"(?:\d+|[A-Z](?=\.))(?:\.\d+)*\.?\s+")


def _groups(lines: Sequence[tuple[int, Line]], leading: float) -> Iterator[tuple[int, list[Line]]]:
    """The lines of each paragraph, heading or table, which may run on to the next page."""
    page, group = lines[0][0], [lines[0][1]]
    for number, line in lines[1:]:
        if _starts_anew(line, group, leading):
            yield page, group
            page, group = number, []
        group.append(line)
    yield page, group


def _starts_anew(line: Line, group: Sequence[Line], leading: float) -> bool:
    above = group[-1]
    step = above.baseline - line.baseline
    if _is_row(above) and _is_row(line):
        return not 0 < step < 2.5 * leading
    ended = _plain(above).endswith((".", "?", "!", ":"))
    room = (max(line.right, group[0].right) - above.right) / max(line.size, 1)
    short = room > 4
    indented = line.left - above.left > 0.8 * line.size
    leaves_table = len(group) > 1 and _is_row(above) and _is_row(group[-2]) and not indented
    restyled = line.style != above.style and (
        "code" in (line.style, above.style) or above.style == "bold"
    )
    return (
        abs(line.size - above.size) > 0.08 * above.size
        or step > 1.25 * max(leading, 1.2 * above.size)
        or leaves_table
        or (ended and (step < 0 or short or indented))
        or (short and restyled)
        or (room > 10 and len(group) == 1 and _plain(line)[:1].isupper())
        or ((ended or short) and (_is_row(line) or bool(_BULLET.match(_plain(line)))))
    )


def _add(group: Sequence[Line], text: str, page: int, body: float, draft: Draft) -> None:
    plain = unmarked(text)
    first = group[0]
    if all(line.style == "code" for line in group):
        draft.add(Block.CODE, "\n".join(_plain(line).replace("`", "") for line in group), page)
    elif (
        (first.size > 1.12 * body or (first.style == "bold" and _is_bold_title(group, plain, body)))
        and len(plain) < 150
        and re.search(r"[^\W\d]{3}", plain)
    ):
        number = _SECTION_NUMBER.match(plain)
        draft.heading(-round(first.size * 2), plain[number.end() if number else 0 :])
    elif sum(map(_is_row, group)) >= max(2, 0.6 * len(group)):
        rows: list[list[str]] = []
        for line in group:
            if _is_row(line) or not rows:
                rows.append(list(line.cells))
            else:
                rows[-1][-1] += f" {line.cells[0]}"
        for index, cells in enumerate(rows):
            titles = index == 0 and all(unmarked(cell)[:2].istitle() for cell in cells)
            draft.row(Block.HEADER if titles and "$" not in cells[0] else Block.ROW, cells, page)
    elif "=" in plain and len(re.findall(r"[^\W\d_]{4,}", re.sub(r"\$[^$]*\$", "", plain))) < 1:
        draft.add(Block.MATH, plain.replace("$", ""), page)
    elif bullet := _BULLET.match(text):
        draft.add(Block.ITEM, text[bullet.end() :], page)
    elif re.search(r"[^\W\d]{2}", plain) and ". . . ." not in plain:
        draft.add(Block.PARAGRAPH, text, page)


def _is_bold_title(group: Sequence[Line], text: str, body: float) -> bool:
    return len(group) == 1 and group[0].size > 0.95 * body and not text.endswith((".", ":", ","))


def _is_row(line: Line) -> bool:
    return len(line.cells) > 1 and not _BULLET.fullmatch(line.cells[0] + " ")


def _plain(line: Line) -> str:
    return unmarked(" ".join(line.cells))


_BROKEN_PHRASE = re.compile(rf"([\ufdd1\ufdd2])([^\ufdd0-\ufdd4]*){END}\n\1")
_BROKEN_WORD = re.compile(r"\b([A-Za-z]+)-\n([a-z]+)")
_WHOLE_WORD = re.compile(r"(?<= )[a-z]++(?:-[a-z]+)?(?!-$)")


def _joined(group: Sequence[Line], words: Container[str]) -> str:
    """The document's other `words` tell a compound's hyphen from the typesetter's."""

    def mended(match: re.Match[str]) -> str:
        start, end = match[1].lower(), match[2]
        both_words = min(len(start), len(end)) > 3 and start in words and end in words
        compound = f"{start}-{end}" in words or (both_words and start + end not in words)
        return f"{match[1]}{'-' * compound}{end}"

    text = _BROKEN_PHRASE.sub("\\1\\2\n", "\n".join(" ".join(line.cells) for line in group))
    return _BROKEN_WORD.sub(mended, text).replace("-\n", "-").replace("\n", " ")
