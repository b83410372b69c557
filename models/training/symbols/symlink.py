"""Readings of Symlink's paragraphs (SemEval-2022 task 12), judged by its annotators' links."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from cognate.books.records import Block, Passage
from cognate.books.symbols.candidates import candidates
from cognate.books.symbols.formulas import subjects

Example = tuple[tuple[str, ...], bool]


def symlink_examples(file: Path) -> Iterator[Example]:
    """A reading is right when its head noun is in a description linked to its symbol."""
    for paragraph in json.loads(file.read_text("utf-8")).values():
        entities, described = paragraph["entity"], defaultdict(list)
        for link in paragraph["relation"].values():
            ends = [entities.get(link[end]) for end in ("arg0", "arg1")]
            if link["label"] in ("Direct", "Count") and all(ends):
                for subject in subjects(ends[1]["text"].strip("$ ")):
                    described[subject.spelling].append(ends[0]["text"].lower())
        if described:
            passage = Passage(_as_prose(paragraph["text"]), Block.PARAGRAPH, (), 0)
            for reading, _, _, features in candidates([passage]):
                words = [word.lower() for word in reading.name.words]
                key = words[-1] if reading.rule in ("count", "event") else reading.name.head[:-1]
                yield features, any(key in text for text in described[reading.subject.spelling])


_DISPLAY = re.compile(
    r"\\begin\{(equation|align|eqnarray)\*?\}(.*?)\\end\{\1\*?\}|\$\$(.*?)\$\$", re.S
)
_MARKUP = re.compile(r"(\$[^$]*\$)|\\ ?(?:cite|ref|eqref|label)\w*\{[^{}]*\}|\\ ?[A-Za-z]+|[{}~]")


def _as_prose(latex: str) -> str:
    text = _DISPLAY.sub(lambda match: f"${(match[2] or match[3] or '').replace('$', '')}$", latex)
    text = _MARKUP.sub(lambda match: match[1] or " ", text)
    return re.sub(r" (?=[.,)])|(?<=\() ", "", " ".join(text.split()))
