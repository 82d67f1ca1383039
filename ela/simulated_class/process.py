"""The class has a process of its own, as it needs its own clock, settings and chat model."""

import os
import subprocess
import sys
import threading

NICENESS = 10
_ENVIRONMENT = {
    "REDIS_URL": "",  # so that its wake-ups reach no worker
    "ELA_LOG_LEVEL": "ERROR",  # a staged outage is nothing to warn of
}


class ClassProcess:
    """It ends when its standard input closes, which happens however the demo ends. Keep this object till then."""

    def start(self) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "ela.simulated_class"],
            stdin=subprocess.PIPE,
            env={**os.environ, **_ENVIRONMENT},
            start_new_session=True,  # Ctrl-C is for the demo
        )


def follow_the_demo() -> None:
    """In the child: give way to the demo, and end with it."""
    if sys.platform != "win32":
        os.nice(NICENESS)
    threading.Thread(target=_exit_with_the_demo, name="demo-watch", daemon=True).start()


def _exit_with_the_demo() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
