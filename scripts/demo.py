"""Start the real server on examples/ and print what it says about a few names."""

import re
from pathlib import Path

from rich.console import Console
from rich.markdown import Markdown
from rich.panel import Panel

from stdio_client import Client

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
VISITS = {
    "library/src/shelf/Catalogue.java": ("ArrayList", "TreeMap", "levenshteinDistance", "tmp"),
    "shop/shop/orders.py": ("PercentageDiscount", "sku"),
    "epidemic/sir.py": ("gamma", "dt"),
    "epidemic/sir.jl": ("β",),
}


def main() -> None:
    console = Console(width=100)
    with Client() as client:
        client.initialize(EXAMPLES)
        uris = {name: client.open(EXAMPLES / name) for name in VISITS}
        client.wait_for_task("Indexing")
        client.wait_until_quiet(1)
        for name, words in VISITS.items():
            text = (EXAMPLES / name).read_text("utf-8")
            for word in words:
                before = text[: [*re.finditer(rf"\b{word}\b", text)][-1].start()].split("\n")
                answer = client.hover(uris[name], len(before) - 1, len(before[-1]))
                body = Markdown(answer or "*(no hover)*")
                console.print(Panel(body, title=f"{word} in {name}", title_align="left"))


if __name__ == "__main__":
    main()
