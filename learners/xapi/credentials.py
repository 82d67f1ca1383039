"""The key and secret with which a sender signs in."""

import hashlib
import secrets

from learners.models.xapi import XapiCredential


def issue(credential: XapiCredential) -> str:
    """Save a new credential. Returns its secret, which cannot be read again."""
    secret = secrets.token_urlsafe(32)
    credential.key, credential.digest = f"xapi_{secrets.token_hex(8)}", _digest(secret)
    credential.full_clean()
    credential.save()
    return secret


def credential_for(key: str, secret: str) -> XapiCredential | None:
    """Unless it is unknown or revoked."""
    valid = XapiCredential.objects.select_related("course__site").filter(revoked=False, digest=_digest(secret))
    return next((credential for credential in valid if credential.key == key), None)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
