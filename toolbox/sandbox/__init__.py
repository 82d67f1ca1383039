"""Trust level B: programs run confined by bubblewrap, or not at all."""

from domain.programs import Stop
from toolbox.sandbox.confining import Limits, NoSandbox, confined, why_unavailable
from toolbox.sandbox.running import Busy, Finished, run_script

__all__ = ["Busy", "Finished", "Limits", "NoSandbox", "Stop", "confined", "run_script", "why_unavailable"]
