"""Sentences to triples, with spaCy. Only worker processes and training import this."""

from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from cognate import CognateError
from cognate.concepts.graph.cleaning import SPAN
from cognate.concepts.graph.triples import triples_of
from cognate.store.models import MODELS

PLACEHOLDER = "X"


def parse_triples(pipeline_name: str, sentences: list[str]) -> list[list[tuple[str, str, str]]]:
    """The triples of each sentence. An empty name stands for the pipeline that ships with us."""
    pipeline = _load(pipeline_name)
    parsed = pipeline.pipe((tokenise(pipeline, sentence) for sentence in sentences), batch_size=64)
    return [list(dict.fromkeys(triples_of(sentence))) for sentence in parsed]


def tokenise(pipeline: Language, sentence: str) -> Doc:
    """One unparsed sentence. `user_data` maps each placeholder's index to the span it hides."""
    words: list[str] = []
    spaces: list[bool] = []
    hidden: dict[str, str] = {}
    pieces = SPAN.split(sentence)
    for index, piece in enumerate(pieces):
        if index % 2:
            hidden[str(len(words))] = piece
            words.append(PLACEHOLDER)
            spaces.append(pieces[index + 1].startswith(" "))
        else:
            for token in pipeline.make_doc(piece.lstrip()):
                if not token.is_space:
                    words.append(token.text)
                    spaces.append(bool(token.whitespace_))
    starts: list[bool | int | None] = [index == 0 for index in range(len(words))]
    return Doc(pipeline.vocab, words, spaces, sent_starts=starts, user_data=hidden)


@cache
def _load(name: str) -> Language:
    """A bare name is never looked for in the current folder, which may be an untrusted one."""
    is_folder = Path(name).is_absolute() and Path(name, "config.cfg").is_file()
    if name and not is_folder and not spacy.util.is_package(name):
        raise CognateError(f'the spaCy pipeline "{name}" is not installed.')
    pipeline = spacy.load(name or MODELS / "parser", exclude=["ner", "lemmatizer"])
    if not {"tagger", "parser"} <= set(pipeline.pipe_names):
        raise CognateError(f'the spaCy pipeline "{name}" lacks a tagger or a parser.')
    return pipeline
