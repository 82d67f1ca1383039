"""Indexing in a process of its own, for a worker that also answers turns.

In a thread it would take turns with the chat at Python's interpreter lock, whatever its priority.
"""

import os
import signal
import subprocess
import sys

import django

from ela.children import exit_with_parent, give_way


def index_apart(job_id: int) -> bool:
    """Run the job and wait for it. False if its process died, in which case the sweep finds the job."""
    threads = max(1, (os.cpu_count() or 1) - 1)
    environment = {"ELA_EMBEDDING_THREADS": str(threads), "OPENBLAS_NUM_THREADS": "1", **os.environ}
    command = [sys.executable, "-P", "-m", __name__, str(job_id)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=environment) as child:
        return child.wait() == 0


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the worker
    exit_with_parent()
    django.setup()
    from orchestrator.jobs.running import run_job  # its models need Django set up

    give_way()
    run_job(int(sys.argv[1]))
    os._exit(0)  # Python would wait for a node that has timed out


if __name__ == "__main__":
    main()
