"""Words that look as if there were something to say about them."""

import pytest

pytestmark = pytest.mark.usefixtures("no_encoder")

MODELS = """
    #- db.py
    class Model: ...
    class Field:
        def clean(self): ...
    class TextField(Field):
        def clean(self): ...
    class DateField(Field):
        def clean(self): ...
    #- app.py
    from typing import Union
    from db import Model, TextField
"""
CHAPTER = r"""
    #- wave/README.md
    The wave has amplitude $\alpha$ and radius $r$, where $\beta$ is the phase shift.
    #- wave/run.py
    import matplotlib.pyplot as plt
    def wave(alpha, beta, r): ...
"""


@pytest.mark.parametrize(
    "code",
    [
        "class Book(Model):\n        title = TextField()\n    Book().x = Book.ti‸tle",
        "class Book(Model):\n        title = TextField()\n        def f(self): self.ti‸tle",
        "for n in ra‸nge(3): ...",
        "@static‸method\n    def f(): ...",
        "def f(ch‸unk: bytes): ...",
        "from django.ht‸tp import HttpResponseRedirect",
        "import matplotlib.pyplot as plt\n    plt.le‸gend()",
        'ax.plot(x, line‸style="--")',
        "axes[0].set_xt‸icks([1])",
    ],
)
def test_silence(hover, code):
    assert hover(f"{MODELS}    {code}\n").is_silent


@pytest.mark.parametrize(
    "code",
    [
        "class Book(Model):\n        ti‸tle = TextField()",
        "class Book:\n        title = TextField()\n        def f(self): self.ti‸tle",
        "def f(ti‸tle: Union[TextField, None]): ...",
        "ti‸tle = name = TextField()",
    ],
)
def test_a_variable_that_does_hold_the_class(hover, code):
    assert [other.label for other in hover(f"{MODELS}    {code}\n").related] == ["DateField"]


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("wave(1, be‸ta=2)", "phase shift"),
        ('p["be‸ta"]', "phase shift"),
        ('p.get("be‸ta", 1)', "phase shift"),
        ('p = {"be‸ta": 1}', "phase shift"),
        ("plt.plot(x, al‸pha=0.5)", None),
        ('plt.title("be‸ta")', None),
        ('names = ["a", "be‸ta"]', None),
        ('if kind == "be‸ta": ...', None),
        ('plt.title(‸r"$x$")', None),
    ],
)
def test_a_symbol_or_a_word_spelt_like_one(hover, code, name):
    concepts = hover(f"{CHAPTER}    {code}\n").concepts
    assert next((concept.name for concept in concepts), None) == name


def test_a_class_on_an_imports_path_is_no_module(hover):
    assert hover("#- A.java\nimport java.util.Abstract‸Map.SimpleEntry;").subject


def test_a_variable_takes_only_the_concept_that_its_class_is(hover):
    java = "#- A.java\nclass {0} {{}}\nclass A {{ {0} thi‸ng; }}"
    assert hover(java.format("BloomFilter")).concepts[0].name == "Bloom filter"
    assert hover(java.format("BloomFilterListener")).is_silent
