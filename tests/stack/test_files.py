import re
import subprocess

import yaml
from prometheus_client.parser import text_string_to_metric_families

from ela.config import Config
from tests.stack.processes import ROOT, SERVICES


def test_every_service_is_unprivileged_and_checked_and_only_the_proxy_is_published():
    stages = re.split(r"^FROM \S+ AS ", (ROOT / "Dockerfile").read_text(), flags=re.MULTILINE)
    with_a_user = {stage.split()[0] for stage in stages if "\nUSER 10001" in stage}

    for name, service in SERVICES.items():
        assert service.get("user") in ("postgres", "redis") or service["build"]["target"] in with_a_user, name
        assert service["restart"] == "no" or service["healthcheck"]["test"], name
        assert ("ports" in service) == (name == "proxy")


def test_docker_waits_longer_than_draining_takes():
    for name in ("web", "chat-worker", "indexing-worker"):
        grace = int(SERVICES[name]["stop_grace_period"].removesuffix("s"))
        assert grace >= Config.model_fields["drain_seconds"].default + 5


def test_passwords_are_made_once_and_differ(tmp_path):
    def make():
        subprocess.run([ROOT / "deploy/make-passwords", tmp_path, "db", "redis"], check=True)
        return {path.name: path.read_text() for path in tmp_path.iterdir()}

    first = make()

    assert make() == first
    assert len({first["postgresql_password"], first["redis_password"]}) == 2
    assert re.fullmatch(r"postgresql://ela:[0-9a-f]{48}@db/ela", Config(_secrets_dir=tmp_path).database_url)


def test_the_alerts_and_the_docs_name_the_metrics_that_exist(db, client, settings):
    settings.METRICS_TOKEN = "secret"
    text = client.get("/metrics", headers={"Authorization": "Bearer secret"}).text
    given = {family.name for family in text_string_to_metric_families(text)} | {"ela_processes"}  # only with Redis
    rules = yaml.safe_load((ROOT / "deploy/alerts.yaml").read_text())["groups"][0]["rules"]

    assert {name for rule in rules for name in re.findall(r"ela_\w+", rule["expr"])} <= given
    assert set(re.findall(r"`(ela_\w+)", (ROOT / "docs/monitoring.md").read_text())) == given
