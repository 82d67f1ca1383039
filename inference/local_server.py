"""The local model's own process: fetch the model, serve it on loopback, and end when standard input does.

It reads one `Order` and writes one `Report` a line. Apart from its host, it cannot crash it or hold its GIL,
and the host's end, however it comes, closes the pipe.
"""

import os
import sys
import threading
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from inference.errors import ModelUnavailable
from inference.local_models import local_model

SLOTS = 2  # paired agents run side by side


class Order(BaseModel):
    reference: str
    model_dir: Path
    window: int
    key: str


class Report(BaseModel):
    state: Literal["fetching", "loading", "ready", "failed"]
    detail: str
    done_bytes: int = 0
    total_bytes: int = 0
    url: str = ""


def _serve(path: Path, order: Order) -> Any:
    # OpenMP threads that spin while they wait starve each other as soon as anything else wants a core.
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")
    import xllamacpp  # native code that only this process should load

    params = xllamacpp.CommonParams()
    params.model.path = str(path)
    params.n_parallel = SLOTS
    params.n_ctx = order.window * SLOTS
    params.cache_ram_mib = 256
    params.enable_reasoning = 0  # on a CPU it would take minutes
    params.verbosity = 1  # errors only
    # Repetition penalties also count the prompt, and so alter figures and names quoted from it.
    params.sampling.penalty_repeat, params.sampling.dry_multiplier = 1.0, 0.0

    params.hostnames, params.port = ["127.0.0.1"], 0
    params.api_keys = [order.key]
    params.offline = True
    params.ui = params.endpoint_slots = params.cors_credentials = False
    params.cors_origins, params.cors_origins_explicit = "", True
    return xllamacpp.Server(params)


def _exit_with_host() -> None:
    sys.stdin.read()
    os._exit(0)


def main() -> None:
    order = Order.model_validate_json(sys.stdin.readline())
    threading.Thread(target=_exit_with_host, daemon=True).start()
    reports = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever a library prints is not a report

    def send(report: Report) -> None:
        print(report.model_dump_json(), file=reports, flush=True)

    def progress(detail: str, done_bytes: int, total_bytes: int) -> None:
        send(Report(state="fetching", detail=detail, done_bytes=done_bytes, total_bytes=total_bytes))

    try:
        model = local_model(order.reference, order.model_dir)
        model.fetch(progress)
        send(Report(state="loading", detail="Loading."))
        server = _serve(model.path, order)
    except ModelUnavailable as error:
        send(Report(state="failed", detail=str(error)))
    except ImportError as error:
        send(Report(state="failed", detail=f"A library that the local model needs is missing: {error}"))
    except RuntimeError:
        send(Report(state="failed", detail="The model could not be loaded. Is its file a whole GGUF?"))
    else:
        send(Report(state="ready", detail="Ready.", url=f"{server.listening_address}/v1"))
        threading.Event().wait()
    os._exit(1)  # a normal exit would wait for the thread that is reading standard input


if __name__ == "__main__":
    main()
