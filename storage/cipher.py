"""AES-256-GCM under a ring of named keys. A sealed value reads `<key id>:<base64 of nonce and ciphertext>`."""

import base64
import os
import secrets
from functools import cache

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

KEY_BYTES = 32
NONCE_BYTES = 12


class CannotDecrypt(Exception):
    pass


def new_key() -> str:
    return f"{secrets.token_hex(4)}:{base64.b64encode(os.urandom(KEY_BYTES)).decode()}"


class KeyRing:
    """Seals with the first key and opens with any, so a new key can be put in front of the old ones."""

    def __init__(self, keys: str) -> None:
        self._ciphers: dict[str, AESGCM] = {}
        for entry in keys.split(","):
            key_id, _, encoded = entry.strip().partition(":")
            key = base64.b64decode(encoded)
            if len(key) != KEY_BYTES:
                raise ValueError(f"an encryption key must read <id>:<base64 of {KEY_BYTES} bytes>")
            self._ciphers[key_id] = AESGCM(key)
        self._current_id = next(iter(self._ciphers))

    def seal(self, text: str) -> str:
        nonce = os.urandom(NONCE_BYTES)
        ciphertext = self._ciphers[self._current_id].encrypt(nonce, text.encode(), None)
        return f"{self._current_id}:{base64.b64encode(nonce + ciphertext).decode()}"

    def open(self, sealed: str) -> str:
        key_id, _, encoded = sealed.partition(":")
        if key_id not in self._ciphers:
            raise CannotDecrypt(f"The encryption key {key_id} is missing from ELA_ENCRYPTION_KEYS.")
        payload = base64.b64decode(encoded)
        try:
            return self._ciphers[key_id].decrypt(payload[:NONCE_BYTES], payload[NONCE_BYTES:], None).decode()
        except InvalidTag:
            raise CannotDecrypt(f"A value does not match the encryption key {key_id}.") from None


@cache
def key_ring(keys: str) -> KeyRing:
    return KeyRing(keys)
