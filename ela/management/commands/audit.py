import re
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import CommandError

from ela.management.base import ElaCommand
from toolbox import audit


def noted_head(text: str) -> tuple[int, str]:
    if not (match := re.fullmatch(r"([1-9]\d{0,18}):([0-9a-f]{64})", text.strip().lower())):
        raise ArgumentTypeError("give it as this command printed it: a number, a colon and 64 hexadecimal digits")
    return int(match[1]), match[2]


class Command(ElaCommand):
    help = "Verify the log of accesses to learner data, and print its head, to be noted outside the database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["verify"])
        parser.add_argument("noted", nargs="?", type=noted_head, metavar="HEAD", help="a head that it printed earlier")

    def handle(self, *, noted: tuple[int, str] | None, **options: Any) -> None:
        try:
            head = audit.verify(dict([noted]) if noted else None)
        except audit.BrokenChain as error:
            raise CommandError(f"The chain is broken. {error}") from error
        # Passing would let a forger escape the comparison by claiming that the entry had expired.
        if noted and noted[0] <= head.pruned_number and noted != (head.pruned_number, head.pruned_digest):
            raise CommandError(f"Entry {noted[0]} is no longer kept, so it cannot be compared. Give a later head.")
        if not head.last_number:
            self.progress("The log is empty.")
            return
        self.progress(f"The chain holds. Entries: {head.last_number - head.pruned_number}. Note its head elsewhere.")
        self.stdout.write(str(head))
