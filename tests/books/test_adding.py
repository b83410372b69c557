import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cognate import CognateError
from cognate.books import selection
from cognate.books.added import added_books_stamp, load_added_books
from cognate.books.adding import add_book, remove_book, update_book
from cognate.books.catalogue import CATALOGUE
from cognate.books.shelf import list_books
from cognate.books.sources import resolve, wanted_books


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("COGNATE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    (tmp_path / "gitconfig").write_text("[user]\nname = Test\nemail = test@example.org\n")
    return tmp_path / "data"


@pytest.fixture
def book(tmp_path):
    folder = tmp_path / "Café book"
    (folder / "_chapters").mkdir(parents=True)
    (folder / "README.md").write_text("# Shipping\n\nA book.")
    (folder / "LICENSE").write_text("Creative Commons Attribution-ShareAlike 4.0 International")
    (folder / "_chapters" / "glossary.md").write_text("**Leg**: A stage of a voyage.")
    return folder


def commit(folder):
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Write"]):
        subprocess.run(["git", *arguments], cwd=folder, check=True)


def definitions():
    books = load_added_books()
    return [term.definition for b in books for document in b.documents for term in document.terms]


def test_add_update_and_remove(book, data):
    stamps = {added_books_stamp()}
    entry = add_book(str(book)).entry
    assert (entry.name, entry.title, entry.licence) == ("café-book", "Shipping", "CC BY-SA 4.0")
    stamps.add(added_books_stamp())
    (book / "_chapters" / "glossary.md").write_text("**Leg**: A hop.")
    assert definitions() == ["A stage of a voyage."]
    update_book("Shipping")
    assert definitions() == ["A hop."]
    stamps.add(added_books_stamp())
    remove_book("café-book")
    assert len(stamps | {added_books_stamp()}) == 4
    assert not list_books() and not list((data / "books").iterdir())
    assert (book / "README.md").exists()


def test_a_book_outlives_its_source_and_a_damaged_reading(book, data):
    add_book(str(book))
    shutil.rmtree(book)
    with pytest.raises(CognateError, match="no file or folder"):
        update_book("café-book")
    (reading,) = data.glob("books/*/documents.msgpack")
    reading.write_bytes(reading.read_bytes().replace(b"voyage", b"damage"))
    assert definitions() == ["A stage of a voyage."]


def test_a_failed_second_reading_is_not_kept(book, data, monkeypatch):
    add_book(str(book))
    next(data.glob("books/*/documents.msgpack")).unlink()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", str(data / "absent"))
        assert definitions() == []
    assert definitions() == ["A stage of a voyage."]


def test_a_bad_file_loses_only_itself_and_alone_adds_nothing(book):
    (book / "broken.pdf").write_bytes(b"nonsense")
    (book / "notes.docx").write_bytes(b"PK")
    with pytest.raises(CognateError, match="format is unknown"):
        add_book(str(book / "notes.docx"))
    assert list_books() == []
    assert add_book(str(book)).skipped == (
        "Cannot read broken.pdf: it is damaged, or is not a PDF.",
    )


@pytest.mark.parametrize("filters", ["true", "false"])
def test_a_catalogue_book_comes_from_its_repository(book, tmp_path, filters):
    commit(book)
    with (tmp_path / "gitconfig").open("a") as settings:
        settings.write(f'[url "{book.as_uri()}"]\ninsteadOf = {CATALOGUE[0].url}\n')
        settings.write(f"[uploadpack]\nallowFilter = {filters}\nallowAnySHA1InWant = true\n")
    entry = add_book("Epirecipes").entry
    assert (entry.title, entry.documents, entry.url) == ("Epirecipes Cookbook", 1, CATALOGUE[0].url)
    assert definitions() == ["A stage of a voyage."]


@pytest.mark.parametrize("by_url", [False, True])
def test_nothing_is_run_and_no_link_is_followed(book, tmp_path, data, by_url):
    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "glossary.md").write_text("**Diary**: Private words.")
    (book / "glossary.md").symlink_to(tmp_path / "private" / "glossary.md")
    (book / "more").symlink_to(tmp_path / "private")
    (book / "loop").symlink_to(book)
    (book / ".gitattributes").write_text("*.md filter=mark")
    commit(book)
    with (tmp_path / "gitconfig").open("a") as settings:
        settings.write(f'[filter "mark"]\nsmudge = touch {tmp_path}/ran\n')
    add_book(book.as_uri() if by_url else str(book))
    assert definitions() == ["A stage of a voyage."]
    assert not (tmp_path / "ran").exists()
    assert {path.name for path in data.glob("books/*/*/**/*.*")} == {"README.md", "glossary.md"}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("ext::sh -c true", "not an https"),
        ("ssh://-oProxyCommand=true/book", "not an https"),
        ("https://name:secret@example.org/book.pdf", "^https://example.org/book.pdf is a file"),
        ("epirecipe", "catalogue .epirecipes"),
        ("", "catalogue"),
    ],
)
def test_sources_that_are_refused_before_anything_is_fetched(source, message):
    with pytest.raises(CognateError, match=message):
        resolve(source)


def test_a_missing_repository_gives_gits_reason(tmp_path):
    with pytest.raises(CognateError, match=r"Cannot fetch .*not appear to be a git repository"):
        add_book((tmp_path / "absent").as_uri())


def test_translations_builds_and_escaping_names_are_left_out():
    names = [
        "en/a.md",
        "fr/a.md",
        "README.md",
        "README-ja.md",
        "b.tex",
        "b.pdf",
        "../c.md",
        "a/.git/d.md",
        "C:e.md",
    ]
    listing = resolve("d2l").listing
    assert list(selection.book_files(names, listing)) == ["README.md", "b.tex", "en/a.md"]


def test_a_team_cannot_name_a_path_outside_its_workspace(book, tmp_path):
    (book / "out").symlink_to(tmp_path)
    commit(book)
    outside = [".git", "..", "out", str(tmp_path), "~", tmp_path.as_uri(), "..\\data"]
    add_book(str(book / "README.md"))
    wanted = wanted_books(["d2l", "README.md", "_chapters", "git@example.org:a/b", *outside], book)
    assert wanted.missing == ("d2l", str(book / "_chapters"), "git@example.org:a/b")
    assert len(wanted.problems) == len(outside)


def test_books_added_at_once_are_all_kept(book):
    files = [book / "README.md", book / "_chapters" / "glossary.md"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(add_book, map(str, files)))
    assert {entry.name for entry in list_books()} == {"readme", "glossary"}


@pytest.mark.parametrize("stage", ["Copying", "Reading"])
def test_a_kill_changes_nothing_and_the_next_change_tidies_up(book, data, stage):
    add_book(str(book))
    (book / "_chapters" / "glossary.md").write_text("**Leg**: A hop.")
    script = (
        "import os; from cognate.books.adding import update_book;"
        f"update_book('café-book', lambda s, done, total: s == {stage!r} and done and os._exit(9))"
    )
    assert subprocess.run([sys.executable, "-c", script], env=os.environ).returncode == 9
    assert definitions() == ["A stage of a voyage."]
    (data / "books" / "the user's own").mkdir()
    remove_book("café-book")
    assert [path.name for path in (data / "books").iterdir()] == ["the user's own"]


def test_the_first_format_of_the_list_still_opens(data):
    folder = data / "books" / "ship-0123456789abcdef" / "ship"
    folder.mkdir(parents=True)
    (folder / "glossary.md").write_text("**Leg**: A hop.")
    entry = {"name": "ship", "title": "Ship", "source": "/ship", "folder": folder.parent.name}
    (data / "books.json").write_text(json.dumps({"format": 1, "books": [entry]}), "utf-8-sig")
    assert definitions() == ["A hop."]
    assert Path(load_added_books()[0].documents[0].path).parent == folder


@pytest.mark.parametrize(("text", "message"), [("{", "Mend it"), ('{"format": 99}', "Upgrade")])
def test_a_list_that_cannot_be_read_is_never_overwritten(book, data, text, message):
    data.mkdir()
    (data / "books.json").write_text(text)
    with pytest.raises(CognateError, match=message):
        add_book(str(book))
    assert (data / "books.json").read_text() == text
    assert load_added_books() == []
