"""A login that outlives the program, in a file that only its user can read."""

from pathlib import Path
from typing import Any, Literal

import httpx2
from pydantic import BaseModel

from echospire_sim.api.client.connection import Connection
from echospire_sim.api.models.accounts import Tokens
from echospire_sim.files.writing import write_whole


class _Login(BaseModel):
    format: Literal[1] = 1
    tokens: Tokens


class SavedConnection(Connection):
    def __init__(self, http: httpx2.AsyncClient, file: Path) -> None:
        self._file = file
        super().__init__(http, self._read(), self._write)

    async def send(self, method: str, path: str, body: Any = None, /, **query: Any) -> httpx2.Response:
        # Another window may have renewed the tokens, and using the old pair again would end the login of both.
        # An equal pair stays the same object, by which a renewal knows that no other came first.
        if (kept := self._read()) != self.tokens:
            self.tokens = kept
        return await super().send(method, path, body, **query)

    def _read(self) -> Tokens | None:
        try:
            return _Login.model_validate_json(self._file.read_bytes()).tokens
        except (OSError, ValueError):
            return None

    def _write(self, tokens: Tokens | None) -> None:
        if tokens is None:
            self._file.unlink(missing_ok=True)
            return
        # The folder guards the file until it has its own mode.
        self._file.parent.chmod(0o700)
        write_whole(self._file, _Login(tokens=tokens).model_dump_json().encode(), durable=True)
        self._file.chmod(0o600)
