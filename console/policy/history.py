"""The log of changes to a policy, in sentences."""

from django.template.defaultfilters import yesno
from django.utils.formats import localize
from django.utils.translation import gettext_lazy as _

from console.policy import words
from rl.changes import Action
from rl.models import PolicyChange

_SENTENCES = {
    Action.MODE: _("Set the mode to “%(mode)s”."),
    Action.FREEZE: _("Froze learning."),
    Action.UNFREEZE: _("Resumed learning."),
    Action.SETTING: _("Set “%(setting)s” to %(value)s."),
    Action.PIN: _("Pinned “%(strategy)s” for “%(intent)s”."),
    Action.UNPIN: _("Unpinned “%(strategy)s” for “%(intent)s”."),
    Action.BAN: _("Banned “%(strategy)s” for “%(intent)s”."),
    Action.ALLOW: _("Allowed “%(strategy)s” again for “%(intent)s”."),
    Action.SNAPSHOT: _("Saved snapshot %(snapshot)s."),
    Action.RESTORE: _("Restored snapshot %(restored)s. What it replaced is snapshot %(snapshot)s."),
    Action.RESET: _("Reset what was learnt. It is kept as snapshot %(snapshot)s."),
    Action.AGE: _("Forgot the reactions to old answers. They are kept in snapshot %(snapshot)s."),
    Action.GUARD: _("Went back to the usual ways: learning got about %(loss)s fewer good reactions in 100."),
}
_LABELS = {"mode": words.MODES, "setting": words.SETTINGS, "intent": words.INTENTS, "strategy": words.STRATEGIES}


def in_words(change: PolicyChange) -> str:
    details = {
        name: yesno(value) if isinstance(value, bool) else _LABELS.get(name, {}).get(value) or localize(value)
        for name, value in change.details.items()
    }
    return str(_SENTENCES[Action(change.action)] % details)
