import pytest
from django.core.exceptions import ImproperlyConfigured
from pydantic import ValidationError

from bench.deployment import Deployment
from ela.config import Config
from ela.production import refuse_unsafe

SAFE = {"ELA_PRODUCTION": "true", "ELA_PUBLIC_URL": "https://tutor.example.edu"}


def test_production_passes_djangos_deployment_checks(tmp_path):
    assert "no issues" in Deployment(tmp_path, SAFE).run("check", "--deploy", "--fail-level", "WARNING")


def test_an_unsafe_setting_stops_the_start_in_one_line_without_its_value(tmp_path):
    result = Deployment(tmp_path, SAFE | {"ELA_SECRET_KEY": "hunter2"}).attempt("serve", "--port", "0")

    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "ELA_SECRET_KEY" in result.stderr
    assert "hunter2" not in result.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ELA_PUBLIC_URL", ""),
        ("ELA_PUBLIC_URL", "http://tutor.example.edu"),
        ("ELA_ALLOWED_HOSTS", "tutor.example.edu,*"),
        ("ELA_TRUSTED_PROXIES", "*"),
        ("ELA_TRUSTED_PROXIES", "10.0.0.1,0.0.0.0/0.0.0.0"),
        ("ELA_SECRET_KEY", "ab" * 40),
        ("ELA_METRICS_TOKEN", "prometheus"),
        ("ELA_LOG_LEVEL", "debug"),
        ("ELA_SMTP_SECURITY", "none"),
        ("MOODLE_URL", "http://moodle.example.edu"),
    ],
)
def test_production_refuses(monkeypatch, name, value):
    for safe in (SAFE | {"ELA_SMTP_HOST": "mail.example.edu", "ELA_SMTP_PASSWORD": "secret"}).items():
        monkeypatch.setenv(*safe)
    refuse_unsafe(Config())

    monkeypatch.setenv(name, value)

    with pytest.raises(ImproperlyConfigured, match=name):
        refuse_unsafe(Config())


def test_a_proxy_must_be_given_by_its_address():
    with pytest.raises(ValidationError):
        Config(trusted_proxies="proxy")
