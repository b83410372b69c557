import random

import pytest
from msgspec import to_builtins

from cognate.index.builder import LibraryBuilder
from cognate.index.library import Role
from cognate.index.namespace import Unit
from cognate.languages.extraction import extract
from cognate.languages.registry import LANGUAGES

pytestmark = pytest.mark.usefixtures("no_encoder")


@pytest.fixture
def supertypes(project, indexed):
    def read(text):
        (view,) = indexed(project(text).root).snapshot.views.values()
        return {c.name: list(c.supertypes) for c in view.classpath.libraries[0].classes}

    return read


def test_python_imports_aliases_and_re_exports(supertypes):
    assert supertypes("""
        #- src/pkg/__init__.py
        from .inner import *
        #- src/pkg/inner/__init__.py
        from ._base import Base as Public
        #- src/pkg/inner/_base.py
        class Base:
            class Meta: ...
        #- app.py
        import pkg as p
        from collections import OrderedDict
        from missing.thing import Unknown
        Short = p.Public
        class A(Short, Unknown): ...
        class B(p.Public.Meta): ...
        class OrderedDict(OrderedDict): ...
    """) == {
        "app.A": ["pkg.inner._base.Base", "missing.thing.Unknown"],
        "app.B": ["pkg.inner._base.Base.Meta"],
        "app.OrderedDict": ["collections.OrderedDict"],
        "pkg.inner._base.Base": [],
        "pkg.inner._base.Base.Meta": [],
    }


def test_cycles_of_imports_and_inheritance_end(supertypes):
    assert supertypes("""
        #- a.py
        from b import *
        from b import Ghost
        class A(B, Ghost): ...
        #- b.py
        from a import *
        from a import Ghost
        class B(A): ...
    """) == {"a.A": ["b.B", "b.Ghost"], "b.B": ["a.A"]}


def test_two_packages_of_one_name_stay_apart(supertypes):
    assert set(
        supertypes("""
            #- one/app/__init__.py
            class A: ...
            #- two/app/__init__.py
            class A: ...
        """)
    ) == {"one.app.A", "two.app.A"}


def test_java_packages_wildcards_and_nesting(supertypes):
    assert supertypes("""
        #- p/Base.java
        package p;
        public class Base { public static class Node {} }
        #- p/Tree.java
        package p;
        import java.util.*;
        class Tree extends Base implements Map.Entry<A, B>, Runnable {
            class Leaf extends Base.Node {}
            class Twig extends Leaf {}
        }
    """) == {
        "p.Base": [],
        "p.Base.Node": [],
        "p.Tree": ["p.Base", "java.util.Map.Entry", "java.lang.Runnable"],
        "p.Tree.Leaf": ["p.Base.Node"],
        "p.Tree.Twig": ["p.Tree.Leaf"],
    }


def test_included_julia_files_share_their_package(supertypes):
    assert supertypes("""
        #- src/Pets.jl
        module Pets
        abstract type Animal end
        include("dogs.jl")
        end
        #- src/dogs.jl
        struct Dog <: Animal end
    """) == {"Pets.Animal": [], "Pets.Dog": ["Pets.Animal"]}


def test_a_workspace_class_replaces_the_packs(project, indexed):
    root = project("#- V.java\npackage java.util; public class Vector {}").root
    classpath = indexed(root).snapshot.views["java"].classpath
    assert classpath.find("java.util.Vector").location.path == str(root / "V.java")


@pytest.mark.parametrize("seed", range(10))
def test_rebuilding_equals_building(seed):
    dice, names, modules = random.Random(seed), "ABCD", ["m", "n", "p", "p.q", "p.A"]

    def module():
        a, b, c = dice.choices(names, k=3)
        other = dice.choice(modules)
        lines = [f"from {other} import {a} as {b}", f"import {other} as {a}", f"{a} = {b}.{c}"]
        lines += f"class {a}({b}): ...", f"class {c}({a}.{b}):\n class {a}: ...", f"x = {c}()"
        lines += [f"from {other} import *"] * (seed % 2)
        return extract(LANGUAGES["python"], "\n".join(dice.sample(lines, 3))).outline

    def builder():
        return LibraryBuilder("own", "python", Role.WORKSPACE, ())

    lasting, units = builder(), {}
    for _ in range(100):
        name = dice.choice(modules)
        units[name] = Unit(f"/{name}.py", name, module())
        units.pop(dice.choice([*modules, *"      "]), None)
        listed = [units[name] for name in sorted(units)]
        assert to_builtins(lasting.build(listed, [])) == to_builtins(builder().build(listed, []))


def test_python_modules_are_found_from_any_folder_that_a_project_runs_in(supertypes):
    found = supertypes("""
        #- service/src/shop.py
        class Cart: ...
        #- backend/api/__init__.py
        class Router: ...
        #- site/web/models.py
        class User: ...
        #- site/web/views/home.py
        from backend.api import Router
        from src.shop import Cart
        from web.models import User
        class Home(Router, Cart, User): ...
    """)
    assert found["site.web.views.home.Home"] == ["api.Router", "shop.Cart", "site.web.models.User"]


def test_an_inherited_member_class_is_known_inside_a_method(hover):
    found = hover("#- A.java\nclass A extends java.util.HashMap { void f() { En‸try e; } }")
    assert found.subject.name == "java.util.Map.Entry"
