"""The tables in data/."""

import csv
from pathlib import Path

DATA = Path(__file__).with_name("data")


def read_table(name: str) -> list[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t"))
