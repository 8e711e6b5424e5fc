"""The signing key, and the token that makes the first SuperAdmin."""

import hmac
import os
import secrets
from pathlib import Path

from filelock import FileLock

from echospire_sim.service.settings import Settings

SETUP_TOKEN = "setup-token"
_KEY_BYTES = 32


def signing_key(settings: Settings) -> bytes:
    if settings.signing_key:
        return settings.signing_key.get_secret_value().encode()
    file = settings.data / "signing-key"
    with FileLock(settings.data / ".lock"):
        # A key that a crash cut short must not be signed with.
        if not file.exists() or file.stat().st_size < 2 * _KEY_BYTES:
            write_private(file, secrets.token_hex(_KEY_BYTES))
        return file.read_bytes()


def setup_token(key: bytes) -> str:
    """Every server that shares the key accepts it."""
    return hmac.new(key, b"the first SuperAdmin", "sha256").hexdigest()


def write_private(file: Path, text: str) -> None:
    with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as stream:
        stream.write(text)
