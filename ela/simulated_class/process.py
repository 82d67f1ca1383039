"""The class has a process of its own, as it needs its own clock, settings and chat model."""

import os
import subprocess
import sys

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
