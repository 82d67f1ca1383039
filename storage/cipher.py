"""AES-256-GCM under a ring of named keys. A sealed value reads `<key id>:<base64 of nonce and ciphertext>`."""

import base64
import hmac
import os
import secrets
from functools import cache

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

KEY_BYTES = 32
NONCE_BYTES = 12
LONGEST_KEY_ID = 64
DIGEST_LENGTH = 32


class CannotDecrypt(Exception):
    pass


def new_key() -> str:
    return f"{secrets.token_hex(4)}:{base64.b64encode(os.urandom(KEY_BYTES)).decode()}"


class KeyRing:
    """Seals with the first key and opens with any, so a new key can be put in front of the old ones."""

    def __init__(self, keys: str) -> None:
        self._ciphers: dict[str, AESGCM] = {}
        self._digest_keys: list[bytes] = []
        for entry in keys.split(","):
            key_id, _, encoded = entry.strip().partition(":")
            key = base64.b64decode(encoded)
            if len(key) != KEY_BYTES or len(key_id.encode()) > LONGEST_KEY_ID:
                raise ValueError(f"an encryption key must read <short id>:<base64 of {KEY_BYTES} bytes>")
            if key_id in self._ciphers:
                raise ValueError(f"two encryption keys have the id {key_id}")
            self._ciphers[key_id] = AESGCM(key)
            self._digest_keys.append(hmac.digest(key, b"look-up digest", "sha256"))
        self.key_ids = list(self._ciphers)
        self._current_id = self.key_ids[0]

    def digests(self, text: str) -> list[str]:
        """One for each key, in their order. Without a key, nobody can test a guess at the text."""
        return [hmac.digest(key, text.encode(), "sha256").hex()[:DIGEST_LENGTH] for key in self._digest_keys]

    def seal(self, text: str) -> str:
        return f"{self._current_id}:{base64.b64encode(self._encrypt(text.encode())).decode()}"

    def open(self, sealed: str) -> str:
        key_id, _, encoded = sealed.partition(":")
        return self._decrypt(key_id, base64.b64decode(encoded)).decode()

    def seal_bytes(self, data: bytes) -> bytes:
        """The same form without the base64, which would add a third to a file."""
        return f"{self._current_id}:".encode() + self._encrypt(data)

    def open_bytes(self, sealed: bytes) -> bytes:
        key_id, _, payload = sealed.partition(b":")
        return self._decrypt(key_id.decode(), payload)

    def _encrypt(self, data: bytes) -> bytes:
        nonce = os.urandom(NONCE_BYTES)
        return nonce + self._ciphers[self._current_id].encrypt(nonce, data, None)

    def _decrypt(self, key_id: str, payload: bytes) -> bytes:
        if key_id not in self._ciphers:
            raise CannotDecrypt(f"The encryption key {key_id} is missing from ELA_ENCRYPTION_KEYS.")
        try:
            return self._ciphers[key_id].decrypt(payload[:NONCE_BYTES], payload[NONCE_BYTES:], None)
        except InvalidTag:
            raise CannotDecrypt(f"A value does not match the encryption key {key_id}.") from None


@cache
def key_ring(keys: str) -> KeyRing:
    return KeyRing(keys)
