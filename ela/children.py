"""For a child process that works in the background."""

import os
import sys
import threading

NICENESS = 10


def give_way() -> None:
    """On Linux this holds for the calling thread and those that it starts afterwards."""
    if sys.platform != "win32":
        os.nice(NICENESS)


def exit_with_parent() -> None:
    """The parent holds a pipe to standard input, which closes however the parent ends."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()
