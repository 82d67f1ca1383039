"""What can be checked of the Moodle plugin without a Moodle."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[2]
PLUGIN = ROOT / "moodle_plugin"


def found_in(paths, pattern):
    return {match for path in paths for match in re.findall(pattern, path.read_text(encoding="utf-8"))}


def strings(language):
    return dict(found_in([PLUGIN / "lang" / language / "local_elatutor.php"], r"\$string\['([^']+)'\] = '(.*)';"))


def test_the_zip_holds_the_whole_plugin_in_a_folder_named_after_it(tmp_path):
    subprocess.run(["make", "--silent", "plugin", f"DIST={tmp_path}", f"PYTHON={sys.executable}"], cwd=ROOT, check=True)

    with ZipFile(tmp_path / "local_elatutor.zip") as archive:
        packed = {entry.filename for entry in archive.infolist() if not entry.is_dir()}
    assert "elatutor/version.php" in packed
    assert packed == {f"elatutor/{path.relative_to(PLUGIN).as_posix()}" for path in PLUGIN.rglob("*") if path.is_file()}


def test_english_and_spanish_have_the_same_strings_with_the_same_placeholders():
    english, spanish = ({key: "{$a}" in text for key, text in strings(code).items()} for code in ("en", "es"))

    assert "pluginname" in english
    assert english == spanish


def test_every_string_that_the_code_names_exists():
    named = found_in(PLUGIN.rglob("*.php"), r"(?:_string|moodle_exception)\('(\w+)', 'local_elatutor'")

    assert "pluginname" in named
    assert named <= strings("en").keys()


def test_the_services_hold_every_function_that_the_client_calls():
    function = r"""["']((?:core|mod|gradereport|local)_\w+_(?:get|notify)_\w+)["']"""
    called = found_in((ROOT / "moodle_client").rglob("*.py"), function)

    assert "local_elatutor_get_access" in called
    assert called <= found_in([PLUGIN / "db/services.php"], function)


def test_neither_account_may_see_what_is_hidden_or_ignore_restrictions():
    granted = found_in([PLUGIN / "classes/account.php"], r"'\w+/\w+:(\w+)'")

    assert "accessallgroups" in granted
    assert not [name for name in granted if "hidden" in name or "ignore" in name]


@pytest.mark.skipif(not shutil.which("php"), reason="PHP is not installed")
def test_every_php_file_parses():
    parse = (
        "foreach (array_slice($argv, 1) as $path) { echo $path; token_get_all(file_get_contents($path), TOKEN_PARSE); }"
    )

    result = subprocess.run(["php", "-r", parse, *PLUGIN.rglob("*.php")], capture_output=True, text=True, check=False)

    assert result.returncode == 0, result.stdout + result.stderr
