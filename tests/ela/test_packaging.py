"""The wheel must run without the checkout, its tests or its development tools."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]
PACKAGES = {path.parent.name for path in ROOT.glob("*/__init__.py")} - {"tests", "bench"}
FILES = {
    path
    for package in PACKAGES
    for path in (ROOT / package).rglob("*")
    if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
}


def normal(requirement):
    return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0].lower())


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_wheel_holds_every_file_of_every_package():
    in_wheel = {Path(file.path) for file in WheelBuilder(str(ROOT)).recurse_included_files()}

    assert FILES - in_wheel == set()
    assert {path.relative_to(ROOT).parts[0] for path in in_wheel} == PACKAGES
    assert {".mo", ".html", ".js", ".css", ".j2", ".toml", ".gift", ".md"} <= {path.suffix for path in in_wheel}


def test_everything_that_it_imports_is_a_declared_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared, providers = set(map(normal, project["dependencies"])), packages_distributions()
    imported = {name for path in FILES if path.suffix == ".py" for name in imported_by(path)}
    beside_scripts = {path.stem for path in FILES if path.parent.name == "confined"}  # which the sandbox runs
    outside = imported - PACKAGES - beside_scripts - sys.stdlib_module_names - {"_typeshed"}

    assert "django" in outside
    assert {name for name in outside if not declared & set(map(normal, providers.get(name, [])))} == set()
