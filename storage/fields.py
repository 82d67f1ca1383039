"""The field types for personal text, files and secrets."""

from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.exceptions import FieldError
from django.db import models
from django.db.models.lookups import Exact

from storage.cipher import DIGEST_LENGTH, key_ring

if TYPE_CHECKING:
    _TextField = models.TextField[str, str]
    _BinaryField = models.BinaryField[bytes, bytes]
    _CharField = models.CharField[str, str]
else:
    _TextField = models.TextField
    _BinaryField = models.BinaryField
    _CharField = models.CharField


class Encrypted:
    """What backups and key rotation know an encrypted column by."""

    key_id_starts_at = 0

    def key_id_of(self, stored: str | bytes) -> str:
        rest = stored[self.key_id_starts_at :]
        return rest.partition(":")[0] if isinstance(rest, str) else rest.partition(b":")[0].decode(errors="replace")


class EncryptedTextField(Encrypted, _TextField):
    """Text that is encrypted in the database. Empty text stays empty."""

    def get_prep_value(self, value: Any) -> Any:
        text = super().get_prep_value(value)
        return key_ring(settings.ENCRYPTION_KEYS).seal(text) if text else text

    def from_db_value(self, value: str | None, *_: object) -> str | None:
        return key_ring(settings.ENCRYPTION_KEYS).open(value) if value else value

    def get_lookup(self, lookup_name: str) -> Any:
        if lookup_name == "exact":
            return _IsEmpty
        return super().get_lookup(lookup_name) if lookup_name == "isnull" else None


class EncryptedBinaryField(Encrypted, _BinaryField):
    """Bytes that are encrypted in the database."""

    def get_prep_value(self, value: Any) -> Any:
        data = super().get_prep_value(value)
        return key_ring(settings.ENCRYPTION_KEYS).seal_bytes(bytes(data)) if data else data

    def from_db_value(self, value: bytes | None, *_: object) -> bytes | None:
        return key_ring(settings.ENCRYPTION_KEYS).open_bytes(bytes(value)) if value else value

    def get_lookup(self, lookup_name: str) -> Any:
        return super().get_lookup(lookup_name) if lookup_name == "isnull" else None


class EncryptedNameField(Encrypted, _CharField):
    """Encrypted text that a filter can find whole, in any case, by a keyed digest in front. It has no order."""

    key_id_starts_at = DIGEST_LENGTH

    def get_internal_type(self) -> str:
        return "TextField"  # `max_length` is of the name

    def get_prep_value(self, value: Any) -> Any:
        name, ring = super().get_prep_value(value), key_ring(settings.ENCRYPTION_KEYS)
        return ring.digests(name.lower())[0] + ring.seal(name) if name else name

    def from_db_value(self, value: str | None, *_: object) -> str | None:
        return key_ring(settings.ENCRYPTION_KEYS).open(value[DIGEST_LENGTH:]) if value else value

    def get_lookup(self, lookup_name: str) -> Any:
        if lookup_name in {"exact", "iexact"}:
            return _SameName
        return super().get_lookup(lookup_name) if lookup_name == "isnull" else None


class NameDigest(models.Func):
    """For a unique constraint on an `EncryptedNameField`, whose index then serves its filters too."""

    template = f"SUBSTR(%(expressions)s, 1, {DIGEST_LENGTH})"
    output_field = models.TextField()


class _IsEmpty(Exact):
    def get_prep_lookup(self) -> Any:
        if self.rhs not in ("", None):
            raise FieldError("Equal texts never encrypt alike, so this filter would silently match nothing.")
        return self.rhs


class _SameName(models.Lookup[Any]):
    lookup_name = "exact"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        if not isinstance(self.rhs, str):
            raise TypeError("An encrypted name can be compared only with a string.")
        column, parameters = compiler.compile(NameDigest(self.lhs))
        digests = key_ring(settings.ENCRYPTION_KEYS).digests(self.rhs.lower())  # a rotation may be under way
        return f"{column} IN ({', '.join(['%s'] * len(digests))})", [*parameters, *digests]
