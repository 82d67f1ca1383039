from typing import Any

from django.core.management.commands import migrate

from storage.schema import create_if_empty

_UNUSUAL = ("app_label", "fake", "plan", "check_unapplied", "prune")


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if not any(options[name] for name in _UNUSUAL):
            create_if_empty()
        super().handle(*args, **options)
