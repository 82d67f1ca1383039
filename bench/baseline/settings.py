"""Stock Django or, with the argument `stripped`, no middleware and the tutor's own pool of SQLite connections."""

import sys

from ela.settings import DATABASES, DEFAULT_AUTO_FIELD, MIDDLEWARE, SECRET_KEY

__all__ = ["DATABASES", "DEFAULT_AUTO_FIELD", "SECRET_KEY"]

ALLOWED_HOSTS = ["127.0.0.1"]
INSTALLED_APPS = ["bench.baseline", "django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions"]
ROOT_URLCONF = "bench.baseline.urls"
REST_FRAMEWORK = {"UNAUTHENTICATED_USER": None}

_IS_STRIPPED = "stripped" in sys.argv
MIDDLEWARE = [] if _IS_STRIPPED else [name for name in MIDDLEWARE if name.startswith("django.")]
if DATABASES["default"]["ENGINE"] == "storage.sqlite" and not _IS_STRIPPED:
    # A file of its own, since stock Django reads the whole schema again for every request.
    DATABASES["default"] |= {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{DATABASES['default']['NAME']}.baseline"}
