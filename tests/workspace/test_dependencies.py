import struct
import sys
import zipfile

import pytest

from cognate import CognateError
from cognate.languages.facts import Trait
from cognate.workspace.dependencies.build_files import Artifact, named_artifacts

pytestmark = pytest.mark.usefixtures("no_encoder")

SITE = ".venv/lib/python3.11/site-packages"
PACKAGES = f"""
    #- .venv/pyvenv.cfg
    #- {SITE}/forest/__init__.py
    raise SystemExit("never run")
    from ._trees import Oak, plant
    from shrubs import Holly
    #- {SITE}/forest/_trees.py
    class Oak: ...
    def plant():
        return Oak()
    #- {SITE}/shrubs.py
    class Holly: ...
    #- {SITE}/unused/__init__.py
    class Unused: ...
"""
POM = """<project xmlns="http://maven.apache.org/POM/4.0.0">
  <properties><zoo.version>1.0</zoo.version></properties>
  <dependencies><dependency>
    <groupId>org.zoo</groupId><artifactId>animals</artifactId><version>${zoo.version}</version>
  </dependency></dependencies></project>"""


def class_file(name, parent, method):
    texts = [name, parent, method, "(Lzoo/Food;)V"]
    pool = b"".join(struct.pack(">BH", 1, len(text)) + text.encode() for text in texts)
    pool += struct.pack(">BHBH", 7, 1, 7, 2) + struct.pack(">Bq", 5, 0)
    body = struct.pack(">11H", 0x0401, 5, 6, 0, 0, 1, 0x0001, 3, 4, 0, 0)
    return b"\xca\xfe\xba\xbe" + struct.pack(">3H", 0, 61, 9) + pool + body


@pytest.fixture
def maven(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))

    def install(name, entries):
        folder = tmp_path / ".m2/repository/org/zoo/animals/1.0"
        folder.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(folder / name, "w") as jar:
            for entry, content in entries.items():
                jar.writestr(entry, content)
        return folder / name

    return install


def dependencies(workspace):
    (view,) = workspace.snapshot.views.values()
    return [library.name for library in view.classpath.libraries if library.role == "dependency"]


def test_imported_packages_are_read_from_the_environments_folder(project, indexed):
    root = project(PACKAGES + "    #- app.py\n    from forest import Holly").root
    assert dependencies(indexed(root)) == ["forest", "shrubs"]
    assert dependencies(indexed(root, {"dependencies": False})) == []


def test_a_class_of_a_package_is_found_by_its_public_name(hover):
    found = hover(PACKAGES + "    #- app.py\n    import forest\n    forest.O‸ak()")
    assert found.subject.name == "forest._trees.Oak"


@pytest.mark.parametrize(
    "code", ["tr‸ee = plant()", "for tr‸ee in [plant()]: ...", "row = [Oak()]\n    tr‸ee = row[0]"]
)
def test_jedi_types_what_syntax_cannot(hover, code):
    found = hover(f"{PACKAGES}    #- app.py\n    from forest._trees import *\n    {code}")
    assert found.subject.name == "forest._trees.Oak"


@pytest.mark.parametrize(("trusted", "expected"), [(True, ["msgspec"]), (False, [])])
def test_an_interpreter_runs_only_with_trust(project, indexed, trusted, expected):
    root = project("#- app.py\nimport msgspec").root
    assert dependencies(indexed(root, {"python": sys.executable}, trusted=trusted)) == expected


def test_an_untrusted_environment_cannot_lead_outside(project, indexed, tmp_path):
    root = project("#- .venv/pyvenv.cfg\n#- app.py\nimport secret").root
    (outside := tmp_path / "lib/python3/site-packages").mkdir(parents=True)
    (outside / "secret.py").write_text("class Secret: ...")
    (root / ".venv/lib").symlink_to(tmp_path / "lib")
    assert dependencies(indexed(root)) == []
    assert dependencies(indexed(root, trusted=True)) == ["secret"]


def test_a_binary_jar_gives_names_supertypes_and_members(hover, maven):
    maven("animals-1.0.jar", {"zoo/Lion.class": class_file("zoo/Lion", "zoo/Cat", "roar")})
    lion = hover(f"#- pom.xml\n{POM}\n#- A.java\nimport zoo.*; class A {{ Li‸on a; }}").subject
    assert (lion.name, lion.supertypes, lion.methods) == ("zoo.Lion", ("zoo.Cat",), ("roar",))
    assert lion.traits == Trait.ABSTRACT
    assert lion.location.url == "https://javadoc.io/doc/org.zoo/animals/1.0/zoo/Lion.html"


def test_a_sources_jar_is_preferred_and_stays_in_its_folder(hover, maven, tmp_path_factory):
    maven("animals-1.0.jar", {})
    source = "package zoo; /** A big cat. */ public class Lion {}"
    maven("animals-1.0-sources.jar", {"zoo/Lion.java": source, "../../Out.java": "class Out {}"})
    lion = hover(f"#- pom.xml\n{POM}\n#- A.java\nimport zoo.Lion; class A {{ Li‸on a; }}").subject
    assert lion.summary == "A big cat."
    assert not list(tmp_path_factory.getbasetemp().rglob("Out.java"))


def test_an_old_release_of_the_workspace_is_no_dependency(project, indexed, maven):
    names = "Lion", "Tiger", "Dodo"
    maven("animals-1.0.jar", {f"zoo/{n}.class": class_file(f"zoo/{n}", "C", "eat") for n in names})
    code = "#- Lion.java\npackage zoo; class Lion {}"
    assert dependencies(indexed(project(f"#- pom.xml\n{POM}\n{code}").root)) == ["org.zoo:animals"]
    assert dependencies(indexed(project(f"{code} class Tiger {{}}").root)) == []


def test_a_damaged_jar_is_named(project, indexed, maven):
    maven("animals-1.0.jar", {}).write_text("half a download")
    workspace = indexed(project(f"#- pom.xml\n{POM}\n#- A.java\nclass A {{}}").root)
    assert workspace.listener.messages == [
        "Skipped the dependency org.zoo:animals: it is damaged, or not a jar."
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pom.xml", POM),
        (
            "build.gradle",
            "ext.v = '1.0'\n// api 'a:b:1'\napi \"org.zoo:animals:$v\"\napi '../x:y:1'",
        ),
        ("build.gradle.kts", 'api(group = "org.zoo", name = "animals", version = "1.0")'),
        (
            "libs.versions.toml",
            '[versions]\nz = "1.0"\n[libraries]\na = {module="org.zoo:animals", version.ref="z"}',
        ),
    ],
)
def test_build_files(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8-sig")
    assert named_artifacts(tmp_path / name) == [Artifact("org.zoo", "animals", "1.0")]


@pytest.mark.parametrize(
    "text", ["a = " + "[" * 3000, '[libraries]\na = { module = "a:b", version.ref = [1] }']
)
def test_a_malformed_catalogue_is_named(tmp_path, text):
    (tmp_path / "libs.versions.toml").write_text(text)
    with pytest.raises(CognateError, match="malformed"):
        named_artifacts(tmp_path / "libs.versions.toml")


def test_a_long_build_file_is_read(tmp_path):
    text = "\n" * 500_000 + "api 'a:b:1'\n'c:" + "d" * 500_000 + "\n'e:f:" + "1" * 500_000
    (tmp_path / "build.gradle").write_text(text)
    assert named_artifacts(tmp_path / "build.gradle") == [Artifact("a", "b", "1")]


def test_a_name_too_long_for_a_file_loses_only_itself(project, indexed):
    root = project(f"{PACKAGES}    #- app.py\n    import shrubs, {'a' * 300}").root
    assert dependencies(indexed(root)) == ["shrubs"]


def test_jedi_does_not_follow_a_workspace_outside(project, indexed, tmp_path):
    (tmp_path / "secret.py").write_text("class Secret: ...")
    root = project(f"""
        #- app.py
        import sys
        sys.path.insert(0, {str(tmp_path)!r})
        import secret, inside
        hidden, known = secret.Secret(), inside.Known()
        #- inside.py
        class Known: ...
    """).root
    snapshot = indexed(root).snapshot
    source = snapshot.sources.at(str(root / "app.py"))
    answers = [snapshot.inference.class_of(source, variable) for variable in source.definitions]
    assert ["" if a.exception() else a.result() for a in answers] == ["", "inside.Known"]


def test_an_exported_class_offers_no_doubtful_inner_one(hover):
    def offered(exports):
        found = hover(f"""
            #- .venv/pyvenv.cfg
            #- {SITE}/orm/__init__.py
            {exports}
            #- {SITE}/orm/tree.py
            class Node:
                def add(self): ...
            #- {SITE}/orm/query.py
            from orm.tree import Node
            class Condition(Node):
                def check(self): ...
            #- {SITE}/orm/sql.py
            from orm.tree import Node
            class Where(Node):
                def as_sql(self): ...
            #- app.py
            from orm.query import Con‸dition
        """)
        return [other.label for other in found.related]

    assert offered("from .query import Condition; from .sql import Where") == ["Where"]
    assert offered("from .query import Condition") == []
