"""Django settings. Embedded and campus set-ups differ only in what `Config` reads from the environment."""

import os
import secrets
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext

from console import theme
from ela.config import Config
from ela.generated_secrets import kept_secret
from ela.production import refuse_unsafe
from storage.cipher import key_ring, new_key

django_stubs_ext.monkeypatch()  # lets admin classes take type parameters

config = Config(_secrets_dir=os.environ.get("ELA_SETTINGS_DIR") or None)
if config.production:
    refuse_unsafe(config)

DATA_DIR = config.data_dir.expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
SECRET_KEY = config.secret_key or kept_secret(DATA_DIR / "secrets", "secret_key", lambda: secrets.token_urlsafe(50))
ENCRYPTION_KEYS = config.encryption_keys or kept_secret(DATA_DIR / "secrets", "encryption_keys", new_key)
key_ring(ENCRYPTION_KEYS)  # a malformed key fails now, not at the first message
ALLOWED_HOSTS = [*config.allowed_hosts, *filter(None, [urlsplit(config.public_url).hostname])]
TRUSTED_PROXIES = config.trusted_proxies  # uvicorn takes the scheme and the client's address from these alone
METRICS_TOKEN = config.metrics_token

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = config.production
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]  # asked from behind the proxy too
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if config.production else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = True
SILENCED_SYSTEM_CHECKS = ["security.W021"]  # HSTS preloading is for the owner of the institution's whole domain

REDIS_URL = config.redis_url
MOODLE_URL = config.moodle_url
MOODLE_TOKEN = config.moodle_token.strip()
MOODLE_CONTENT_TOKEN = config.moodle_content_token.strip()
SYNC_MINUTES = config.sync_minutes
BACKGROUND_CALLS = config.background_calls
MESSAGES_PER_MINUTE = config.messages_per_minute
MESSAGES_PER_DAY = config.messages_per_day
RETENTION_DAYS = config.retention_days
RECORD_DAYS = max(config.record_days, config.retention_days)
TRACE_DAYS = config.trace_days
UPLOAD_MEGABYTES = config.upload_megabytes
UPLOAD_STORAGE_MEGABYTES = config.upload_storage_megabytes
POLICY_MODE = config.policy_mode
MCP_SERVERS = config.mcp_servers
AUDIT_DAYS = config.audit_days
WORKER_THREADS = config.worker_threads
MAX_OPEN_TURNS = config.max_open_turns
LEASE_SECONDS = config.lease_seconds
DRAIN_SECONDS = config.drain_seconds
HEARTBEAT_FILE = config.heartbeat_file

PUBLIC_URL = config.public_url.rstrip("/")
DEFAULT_FROM_EMAIL = config.email_from
EMAIL_HOST, EMAIL_PORT = config.smtp_host, config.smtp_port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = config.smtp_user, config.smtp_password
EMAIL_USE_TLS, EMAIL_USE_SSL = config.smtp_security == "starttls", config.smtp_security == "tls"
EMAIL_TIMEOUT = LEASE_SECONDS / 2

database: dict[str, Any] = (
    dict(dj_database_url.parse(config.database_url))
    if config.database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "ela.sqlite3"}
)
if database["ENGINE"] == "django.db.backends.sqlite3":
    database["ENGINE"] = "storage.sqlite"
    # A deferred transaction that starts to write fails at once when another writer is active; an immediate one waits.
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
    }
else:
    # Left to itself, the pool doubles its pause for five minutes, and so comes back long after the database.
    pool = {"min_size": 1, "max_size": config.database_pool, "timeout": 10, "reconnect_timeout": 5}
    database.setdefault("OPTIONS", {})["pool"] = pool
DATABASES = {"default": database}
# Each process keeps its own short-lived answers from Moodle.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "ela",
    "console",
    "chat",
    "orchestrator",
    "rl",
    "toolbox",
    "learners",
    "knowledge",
    "courses",
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "chat.compression.compress_static_text",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "console.frame.body_limits.RefuseLongBodies",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
API_MIDDLEWARE = [  # it has no sessions, forms or static files
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "ela.urls"
LOGIN_REDIRECT_URL = "admin:index"  # the theme's sign-in form leaves out Django's own "next"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

UNFOLD = theme.UNFOLD

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True  # served straight from the packages, with no collectstatic step

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
FORMAT_MODULE_PATH = "console.formats"
TIME_ZONE = "UTC"
USE_TZ = True

DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024  # holds the longest message even with every character escaped

REST_FRAMEWORK = {
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "chat.api.problems.handle_exception",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "ENUM_NAME_OVERRIDES": {"AidKindEnum": ["summary", "example", "exercise", "check"]},
    "TITLE": "ELA Tutor",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_REQUEST": True,
}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    # A web request must not wait on a broker that is down: the sweep sends what is lost.
    {"socket_connect_timeout": 1, "socket_timeout": 5, "max_retries": 0} if REDIS_URL else {}
)
CELERY_BROKER_TRANSPORT = None if REDIS_URL else "storage.memory_broker:Transport"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Polling acknowledges only between polls, so a prefetch limit would stall the in-process worker.
CELERY_WORKER_PREFETCH_MULTIPLIER = 4 if REDIS_URL else 0

_in_depth = config.log_level == "DEBUG"  # only then are exceptions and libraries quoted
_log_format = config.log_format or ("json" if config.production else "plain")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "ela.logs.JsonLines"},
        "plain": {"()": "ela.logs.PlainLines"},
        "whole": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "whole" if _in_depth else _log_format}},
    "root": {"handlers": ["stderr"], "level": config.log_level},
    "loggers": {
        "django": {"handlers": [], "level": config.log_level},
        "django.request": {"level": "ERROR"},  # a refused request is the client's business
        "openai": {"level": "WARNING"},  # its debug lines hold whole prompts
        # At INFO these have a line for every task or request.
        **{name: {"level": "WARNING"} for name in ("celery", "httpx2", "mcp") if config.log_level == "INFO"},
    },
}
