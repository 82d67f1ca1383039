"""An embedded site moves to a real PostgreSQL, and back."""

from contextlib import ExitStack

import psycopg
import pytest

from bench import servers
from bench.deployment import Deployment
from storage.cipher import new_key
from tests.backup.support import contents, ela
from tests.end_to_end.conftest import Student
from tests.privacy.busy_course import use_everything

IN_ONE_PROCESS = "from django.core.management import call_command\nfor step in {steps}: call_command(*step)"


@pytest.fixture
def postgresql():
    with ExitStack() as stack:
        try:
            url = stack.enter_context(servers.postgresql())
        except servers.NotInstalled as missing:
            pytest.skip(str(missing))
        yield url


def test_a_site_moves_to_postgresql_and_back(transactional_db, course, material, model, postgresql, settings, tmp_path):
    token = use_everything(course, model).token
    before, head, keys = contents(), ela("audit", "verify").strip(), settings.ENCRYPTION_KEYS
    ela("backup", tmp_path / "embedded.zip")

    with Deployment(tmp_path / "campus", {"DATABASE_URL": postgresql, "ELA_ENCRYPTION_KEYS": keys}) as campus:
        campus.run("restore", tmp_path / "embedded.zip")
        with psycopg.connect(postgresql) as database:
            tables = before.keys() - {"last ids"}
            counts = {name: database.execute(f'SELECT COUNT(*) FROM "{name}"').fetchone()[0] for name in tables}
        assert counts == {name: len(before[name]) for name in tables}

        campus.environment["ELA_ENCRYPTION_KEYS"] = f"{(key := new_key())},{keys}"
        steps = [["backup", str(tmp_path / "campus.zip")], ["keys", "rotate"], ["audit", "verify", head]]
        said = campus.run("shell", "-c", IN_ONE_PROCESS.format(steps=steps))
        assert ("can go" in said, said.endswith(head)) == (True, True)
        Deployment(tmp_path / "back", {"ELA_ENCRYPTION_KEYS": keys}).run("restore", tmp_path / "campus.zip")
        assert contents(tmp_path / "back" / "ela.sqlite3") == before

        campus.environment["ELA_ENCRYPTION_KEYS"] = key
        campus.serve()
        assert Student(campus.url, token).ask("What is a fixed cost?")["citations"]
