"""The kinds of change that a policy's log records, and finding them between two versions of its settings."""

from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from typing import Any


class Action(StrEnum):
    MODE = auto()
    FREEZE = auto()
    UNFREEZE = auto()
    SETTING = auto()
    PIN = auto()
    UNPIN = auto()
    BAN = auto()
    ALLOW = auto()
    SNAPSHOT = auto()
    RESTORE = auto()
    RESET = auto()
    AGE = auto()
    GUARD = auto()


TUNING = ("trial_cap", "shares_evidence", "gate_feedback", "gate_margin")
SETTINGS = ("mode", "frozen", "pins", "bans", *TUNING)


def changes_between(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[tuple[Action, dict[str, Any]]]:
    if new["mode"] != old["mode"]:
        yield Action.MODE, {"mode": new["mode"]}
    if new["frozen"] != old["frozen"]:
        yield Action.FREEZE if new["frozen"] else Action.UNFREEZE, {}
    for name in TUNING:
        if new[name] != old[name]:
            yield Action.SETTING, {"setting": name, "value": new[name]}
    was, now = _rules(old), _rules(new)
    for action, intent, strategy in sorted(was - now):
        yield Action.UNPIN if action is Action.PIN else Action.ALLOW, {"intent": intent, "strategy": strategy}
    for action, intent, strategy in sorted(now - was):
        yield action, {"intent": intent, "strategy": strategy}


def _rules(settings: Mapping[str, Any]) -> set[tuple[Action, str, str]]:
    pins = {(Action.PIN, intent, strategy) for intent, strategy in settings["pins"].items()}
    bans = (ban.split(":") for ban in settings["bans"])
    return pins | {(Action.BAN, intent, strategy) for intent, strategy in bans}
