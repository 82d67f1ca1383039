from pathlib import Path
from typing import Any

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    help = "Run from the project's folder. The texts of a package with no catalogue of its own go into the console's."

    def find_files(self, root: str) -> list[Any]:
        self.default_locale_path = str(Path("console/locale").resolve())
        return list(super().find_files(root))
