import sys
from importlib import import_module

import pytest

from fetchwell.system.deferring import defer_package, deferring


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    files = {
        "__init__": "from harbour.heavy import Crane",
        "heavy": "class Crane:\n    reach = 40\nclass Fault(Exception): ...",
        "light": "from harbour import tables\nTIDE = tables.TIDE",
        "tables": "TIDE = 3",
        "user": "from harbour.heavy import Crane",
        "catcher": "from harbour.heavy import Crane, Fault",
    }
    (tmp_path / "harbour").mkdir()
    for name, source in files.items():
        (tmp_path / "harbour" / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    defer_package("harbour")
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] == "harbour"]:
        del sys.modules[name]


def test_a_package_is_initialised_only_for_a_name_of_its_own():
    assert import_module("harbour.light").TIDE == 3
    assert "harbour.heavy" not in sys.modules
    assert import_module("harbour").Crane.reach == 40
    assert not hasattr(import_module("harbour"), "Missing")


def test_a_deferred_name_loads_when_it_is_used():
    with deferring({"harbour.heavy": "Crane"}):
        user = import_module("harbour.user")
    assert "harbour.heavy" not in sys.modules
    assert user.Crane.reach == 40
    assert type(user.Crane()) is import_module("harbour.heavy").Crane


def test_a_deferred_class_serves_as_a_type_and_as_a_base():
    with deferring({"harbour.heavy": "Crane"}):
        crane = import_module("harbour.user").Crane
    real = import_module("harbour.heavy").Crane

    class Gantry(crane): ...

    assert crane | None == None | crane == real | None
    assert Gantry.__bases__ == (real,)
    assert isinstance(Gantry(), crane)
    assert not isinstance(40, crane)


def test_a_name_that_is_not_listed_is_the_real_one():
    with deferring({"harbour.heavy": "Crane"}):
        catcher = import_module("harbour.catcher")
    assert catcher.Fault is sys.modules["harbour.heavy"].Fault
