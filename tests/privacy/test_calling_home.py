"""The tutor and its pages turn to no address but those that the operator has set."""

import json
import re
import shutil
from importlib.metadata import distributions
from itertools import takewhile
from pathlib import Path

import requests
from bs4 import BeautifulSoup
from django.contrib.staticfiles import finders

from bench.deployment import Deployment
from inference.models import embedder
from tests.console.staff import signed_in
from tests.end_to_end.conftest import Student

ELSEWHERE = r"""["']?(?:https?:)?//"""


def test_from_its_first_start_to_an_answer_it_reaches_only_the_chat_model(stub_model, tmp_path):
    embedder().embed(["Its one download comes before the watch."])
    shutil.copy(Path(__file__).with_name("watched.py"), tmp_path / "sitecustomize.py")
    log = tmp_path / "connections"
    left_on = {"ORT_DISABLE_TELEMETRY": "0", "HF_HUB_DISABLE_TELEMETRY": "0"}
    settings = {**stub_model.environment, **left_on, "PYTHONPATH": str(tmp_path), "CONNECTIONS_LOG": str(log)}

    with Deployment(tmp_path / "data", settings) as deployment:
        demo = deployment.start("demo", "--port", "0", "--no-class")
        banner = "".join(takewhile(lambda line: "Ctrl-C" not in line, demo.stdout))
        url, token = re.search(r"(http://127\.0\.0\.1:\d+)/chat#token=(\S+)", banner).groups()
        assert Student(url, token).ask("What is cost accounting?")["citations"]
        headers = {"Authorization": f"Bearer {token}", "Accept": "application/json, text/event-stream"}
        listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        assert "inputSchema" in requests.post(f"{url}/mcp", json=listing, headers=headers).text

    seen = {tuple(json.loads(line)) for line in log.read_text().splitlines()}
    assert seen - {("telemetry off", "huggingface_hub", "1")} == {
        ("address", "127.0.0.1", stub_model.server_port),
        ("telemetry off", "onnxruntime", "1"),
    }


def test_the_traces_of_the_mcp_library_have_no_exporter():
    assert {each.name for each in distributions() if "opentelemetry" in each.name} <= {"opentelemetry-api"}


def test_pages_load_only_the_tutors_own_files(client, teacher):
    pages = [client.get("/chat"), client.get("/admin/login/"), signed_in(teacher).get("/admin/", follow=True)]

    for page in pages:
        tags = BeautifulSoup(page.text, "html.parser").select("[src], link[href]")
        addresses = [tag.get("src") or tag["href"] for tag in tags]
        assert addresses
        assert [each for each in addresses if re.match(ELSEWHERE, each)] == []


def test_no_stylesheet_script_or_template_loads_from_elsewhere():
    static = [Path(storage.path(name)) for finder in finders.get_finders() for name, storage in finder.list([])]
    templates = list(Path(__file__).parents[2].glob("[!.]*/templates/**/*.html"))
    loading = re.compile(rf"(?:url\(|@import |\bsrc=|<link[^>]+href=|import\(|fetch\(|\bfrom (?=['\"])){ELSEWHERE}")
    files = [path for path in static + templates if path.suffix in {".css", ".js", ".html"}]

    assert len(files) > 100
    assert [(path.name, found[0]) for path in files if (found := loading.search(path.read_text()))] == []
