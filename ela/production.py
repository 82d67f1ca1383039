"""Settings that a site with real students must not run with."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from ela.config import LOOPBACK_NAMES, Config

SHORTEST_SECRET_KEY = 50
SHORTEST_TOKEN = 32
FEWEST_DIFFERENT_CHARACTERS = 8


def refuse_unsafe(config: Config) -> None:
    if faults := list(_faults(config)):
        raise ImproperlyConfigured(f"ELA_PRODUCTION is on, so {'; '.join(faults)}.")


def _faults(config: Config) -> Iterator[str]:
    if not config.public_url.startswith("https://"):
        yield "ELA_PUBLIC_URL must be an https address"
    if "*" in config.allowed_hosts:
        yield "ELA_ALLOWED_HOSTS must name its hosts"
    if any(proxy == "*" or proxy.endswith("/0") for proxy in config.trusted_proxies):
        yield "ELA_TRUSTED_PROXIES must not take in every address"
    for name, secret, shortest in [
        ("ELA_SECRET_KEY", config.secret_key, SHORTEST_SECRET_KEY),
        ("ELA_METRICS_TOKEN", config.metrics_token, SHORTEST_TOKEN),
    ]:
        if secret and _is_weak(secret, shortest):
            yield f"{name} must be at least {shortest} random characters"
    if config.log_level == "DEBUG":
        yield "ELA_LOG_LEVEL must not be DEBUG, which logs what people write"
    if config.smtp_password and config.smtp_security == "none" and config.smtp_host not in LOOPBACK_NAMES:
        yield "ELA_SMTP_SECURITY must protect ELA_SMTP_PASSWORD"
    moodle = urlsplit(config.moodle_url)
    if moodle.scheme == "http" and moodle.hostname not in LOOPBACK_NAMES:
        yield "MOODLE_URL must be an https address, as the tokens are sent to it"


def _is_weak(secret: str, shortest: int) -> bool:
    is_djangos_sample = secret.startswith("django-insecure-")
    return len(secret) < shortest or len(set(secret)) < FEWEST_DIFFERENT_CHARACTERS or is_djangos_sample
