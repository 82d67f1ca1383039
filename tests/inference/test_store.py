from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

from inference.errors import ModelUnavailable
from inference.local_models import local_model
from inference.status import ProgressLines
from inference.store import Recipe, obtain


def shout(source, target):
    (target / "model").write_text((source / "weights").read_text().upper())


RECIPE = Recipe("tiny", "owner/tiny", ["weights"], shout)


@pytest.fixture(autouse=True)
def downloads(monkeypatch):
    names = []

    def download(repository, name, *, local_dir, dry_run=False, tqdm_class=None):
        if not dry_run:
            names.append(name)
            (local_dir / name).parent.mkdir(parents=True, exist_ok=True)
            with tqdm_class(total=4_000_000, initial=2_000_000):
                (local_dir / name).write_text("abc")
        return SimpleNamespace(filename=name, file_size=4_000_000)

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    return names


def fetch(folder, recipe=RECIPE):
    return obtain(recipe, folder, ProgressLines("Tiny"))


def files(folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]


def test_it_shows_size_and_progress_and_keeps_only_the_result(tmp_path, capsys):
    assert (fetch(tmp_path) / "model").read_text() == "ABC"
    assert files(tmp_path) == ["model"]
    assert "Tiny: Downloading. 2 of 4 MB" in capsys.readouterr().err


def test_callers_at_the_same_time_share_one_download(tmp_path, downloads):
    with ThreadPoolExecutor(4) as pool:
        folders = set(pool.map(fetch, [tmp_path] * 4))

    assert (folders, downloads) == ({tmp_path / "tiny"}, ["weights"])


def test_an_interrupted_conversion_is_never_used_and_leaves_nothing_after_the_next(tmp_path):
    def interrupted(source, target):
        (target / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(tmp_path, replace(RECIPE, convert=interrupted))

    assert (fetch(tmp_path) / "model").read_text() == "ABC"
    assert files(tmp_path) == ["model"]


def test_weights_that_cannot_be_converted_are_discarded(tmp_path):
    with pytest.raises(ModelUnavailable, match="owner/tiny"):
        fetch(tmp_path, replace(RECIPE, convert=lambda source, target: int("damaged")))

    assert files(tmp_path) == []


def test_a_gguf_from_the_hub_is_kept_as_it_is(tmp_path):
    model = local_model("hf:owner/repo/q4/tiny.gguf", tmp_path)

    model.fetch(ProgressLines("Tiny"))

    assert (model.name, model.path.read_text()) == ("tiny", "abc")
