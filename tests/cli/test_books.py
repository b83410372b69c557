import json

from click.testing import CliRunner

from cognate.cli.main import cognate


def test_the_life_of_a_book(tmp_path):
    def books(*arguments):
        runner = CliRunner(env={"COGNATE_DATA_DIR": str(tmp_path / "data")})
        return runner.invoke(cognate, ["books", *arguments], catch_exceptions=False)

    (glossary := tmp_path / "words.csv").write_text("Term;Definition\nLeg;A stage of a voyage.\n")
    added = books("add", str(glossary), "--title", "Shipping", "--licence", "CC0")
    assert added.output == "Added Shipping (CC0) as words: 1 document, 1 term, 0 symbols.\n"
    assert books("update").output.startswith("Updated Shipping (CC0)")
    assert json.loads(books("list", "--json").output)["source"] == str(glossary)
    assert "Epirecipes Cookbook (MIT)" in books("list").output
    wrong = books("remove", "word", "words")
    assert wrong.exit_code == 1
    assert "The books are: words." in wrong.stderr
    assert wrong.stdout == "Removed Shipping.\n"
