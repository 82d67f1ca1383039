"""The product's settings, cut off from the developer's own data, servers and models."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith(("ELA_", "OPENAI_", "MOODLE_")) or name in {"DATABASE_URL", "REDIS_URL"}:
        del os.environ[name]
os.environ["ELA_DATA_DIR"] = tempfile.mkdtemp(prefix="ela-tests-")
os.environ["ELA_CHAT_MODEL"] = "none"
os.environ["ELA_POLICY_MODE"] = "heuristic"  # only the tests of the policy draw lots
atexit.register(shutil.rmtree, os.environ["ELA_DATA_DIR"], ignore_errors=True)

from ela.settings import *  # noqa: E402, F403
from ela.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, as in the product: an in-memory database locks differently under threads.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
SERVESTATIC_AUTOREFRESH = True  # otherwise each new test client lists every static file
