from argparse import ArgumentParser
from collections import Counter
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from ela.management.base import ElaCommand, prepare_database
from storage import rotation
from storage.cipher import key_ring, new_key


class Command(ElaCommand):
    help = "Print a new encryption key, count the values under each key, or re-encrypt them all under the first."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["new", "status", "rotate"])

    def handle(self, *, action: str, **options: Any) -> None:
        if action == "new":
            self.stdout.write(new_key())
            return
        prepare_database()
        current, *older = known = key_ring(settings.ENCRYPTION_KEYS).key_ids
        counts = rotation.values_by_key()
        if missing := sorted(set(counts) - set(known)):
            raise CommandError(f"Some values need keys that ELA_ENCRYPTION_KEYS lacks: {', '.join(missing)}.")
        if action == "rotate":
            counts = self._rotate()
        self.stdout.write(f"Key {current} encrypts. Values: {counts[current]}.")
        for key_id in older:
            if counts[key_id]:
                self.stdout.write(f"Key {key_id} is still needed. Values: {counts[key_id]}.")
            else:
                self.stdout.write(f"Key {key_id} can go. Keep a copy for as long as you keep older backups.")
        if action == "rotate" and set(counts) - {current}:
            raise CommandError(f"Some values are under other keys. Check that every process has {current} first.")

    def _rotate(self) -> Counter[str]:
        unreadable = 0
        for model, fields in rotation.encrypted_columns().items():
            table, rows = model._meta.db_table, 0
            for pk, was_read in rotation.re_encrypt(model, fields):
                rows += was_read
                unreadable += not was_read
                if not was_read and unreadable == 1:
                    first_unreadable = f"row {pk} of {table}"
            if rows:
                self.progress(f"Rows re-encrypted in {table}: {rows}")
        if connection.vendor == "sqlite" and not rotation.drop_replaced_copies():
            raise CommandError("A long read, such as a backup, keeps old copies in the file. Run this again after it.")
        if unreadable:
            raise CommandError(
                f"Rows that do not match their key and were left as they are: {unreadable}, first {first_unreadable}."
            )
        return rotation.values_by_key()
