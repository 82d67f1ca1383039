import hashlib
from datetime import datetime

from django.db import models
from django.utils import timezone


class SpentNonce(models.Model):
    """A single-use value that has been used, kept until it would have expired anyway."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def spend(cls, value: str, expires_at: datetime) -> bool:
        """True the first time only."""
        cls.objects.filter(expires_at__lt=timezone.now()).delete()
        digest = hashlib.sha256(value.encode()).hexdigest()
        return cls.objects.get_or_create(digest=digest, defaults={"expires_at": expires_at})[1]
