"""The Django project: settings, URLs, the ASGI and Celery applications, and the `ela` command."""

import gc
import os
import sys

# Turns run side by side, so NumPy's own pool of threads would only spin on the cores that they need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# At Python's 700, the collector slows starting up, migrating and every turn.
gc.set_threshold(20_000)
# Each thread that waits for the interpreter wakes this often to ask for it. At 5 ms, a hundred of them fill a core.
sys.setswitchinterval(0.02)
