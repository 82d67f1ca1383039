"""The field types for personal text, files and secrets."""

from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models

from storage.cipher import key_ring

if TYPE_CHECKING:
    _TextField = models.TextField[str, str]
    _BinaryField = models.BinaryField[bytes, bytes]
else:
    _TextField = models.TextField
    _BinaryField = models.BinaryField


class EncryptedTextField(_TextField):
    """Text that is encrypted in the database. Empty text stays empty."""

    def get_prep_value(self, value: Any) -> Any:
        text = super().get_prep_value(value)
        return key_ring(settings.ENCRYPTION_KEYS).seal(text) if text else text

    def from_db_value(self, value: str | None, *_: object) -> str | None:
        return key_ring(settings.ENCRYPTION_KEYS).open(value) if value else value

    def get_lookup(self, lookup_name: str) -> Any:
        # Equal texts never encrypt alike, so a filter would silently match nothing.
        return super().get_lookup(lookup_name) if lookup_name == "isnull" else None


class EncryptedBinaryField(_BinaryField):
    """Bytes that are encrypted in the database."""

    def get_prep_value(self, value: Any) -> Any:
        data = super().get_prep_value(value)
        return key_ring(settings.ENCRYPTION_KEYS).seal_bytes(bytes(data)) if data else data

    def from_db_value(self, value: bytes | None, *_: object) -> bytes | None:
        return key_ring(settings.ENCRYPTION_KEYS).open_bytes(bytes(value)) if value else value

    def get_lookup(self, lookup_name: str) -> Any:
        return super().get_lookup(lookup_name) if lookup_name == "isnull" else None
