"""Bytes to text, and the one form of text that the rest of Cognate sees."""

import logging

# It warns of replaced characters for every empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes) -> str:
    """Read a file saved as UTF-8, UTF-16 with its mark, or Windows Latin-1."""
    from bs4.dammit import UnicodeDammit

    reading = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    return normalise(reading.unicode_markup or "")


def normalise(text: str) -> str:
    """Drop a byte-order mark and end every line with a line feed."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
