"""One login to one server: its requests, their errors, and the renewal of its tokens."""

import asyncio
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from http import HTTPStatus
from typing import Any, TypeVar, cast

import httpx2
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from echospire_sim.api.models.accounts import Account, Tokens
from echospire_sim.api.models.common import FieldFault

Shape = TypeVar("Shape")


class RefusedError(Exception):
    """The server answered, and did nothing."""

    def __init__(
        self, status: int, detail: str, problems: Sequence[str] = (), fields: Sequence[FieldFault] = ()
    ) -> None:
        super().__init__(detail)
        self.status, self.problems, self.fields = status, problems or [detail], fields


class LoggedOutError(RefusedError):
    """Only logging in again will help."""


class UnreachableError(Exception):
    """No answer came, so what was asked may or may not have been done."""


class Connection:
    """`http` has the server as its base URL. A refresh token works once, so `on_tokens` must keep each new pair."""

    def __init__(
        self,
        http: httpx2.AsyncClient,
        tokens: Tokens | None = None,
        on_tokens: Callable[[Tokens | None], None] = lambda _: None,
    ) -> None:
        self.http, self.tokens, self._on_tokens = http, tokens, on_tokens
        self._renewing = asyncio.Lock()

    async def log_in(self, name: str, password: str) -> None:
        await self._begin("auth/login", name=name, password=password)

    async def sign_up(self, name: str, password: str) -> None:
        await self._begin("auth/signup", name=name, password=password)

    async def set_up(self, name: str, password: str, token: str) -> None:
        await self._begin("auth/setup", name=name, password=password, token=token)

    async def log_out(self) -> None:
        try:
            await self.send("POST", "auth/logout")
        finally:
            self._keep(None)

    async def me(self) -> Account:
        return await self.ask(Account, "GET", "auth/me")

    async def change_password(self, password: str, new_password: str) -> None:
        await self.send("POST", "auth/password", {"password": password, "new_password": new_password})

    async def ask(self, shape: type[Shape], method: str, path: str, body: Any = None, /, **query: Any) -> Shape:
        response = await self.send(method, path, body, **query)
        try:
            # A later server may send more. Some shapes are also the server's own, where it forbids that.
            return cast(Shape, _adapter(cast(Any, shape)).validate_json(response.content, extra="ignore"))
        except ValidationError:
            raise UnreachableError(f"{self.http.base_url} did not answer as an EchoSpire server does.") from None

    async def send(self, method: str, path: str, body: Any = None, /, **query: Any) -> httpx2.Response:
        """`body` is bytes or anything that makes JSON. A query's None is left out."""
        used = self.tokens
        response = await self._request(method, path, body, query, used)
        if response.status_code == HTTPStatus.UNAUTHORIZED and used:
            await self._renew(used)
            response = await self._request(method, path, body, query, self.tokens)
        return _accepted(response, LoggedOutError)

    async def _begin(self, path: str, **body: str) -> None:
        response = _accepted(await self._request("POST", path, body, {}, None), RefusedError)
        self._keep(Tokens.model_validate_json(response.content))

    async def _renew(self, expired: Tokens) -> None:
        async with self._renewing:
            if self.tokens is expired:
                try:
                    # A caller that is cancelled here would lose the only token that still works.
                    await asyncio.shield(self._begin("auth/refresh", refresh_token=expired.refresh_token))
                except RefusedError as error:
                    if error.status != HTTPStatus.UNAUTHORIZED:
                        raise
                    self._keep(None)

    def _keep(self, tokens: Tokens | None) -> None:
        self.tokens = tokens
        self._on_tokens(tokens)

    async def _request(
        self, method: str, path: str, body: Any, query: Mapping[str, Any], tokens: Tokens | None
    ) -> httpx2.Response:
        sent: dict[str, Any] = {"content": body} if isinstance(body, bytes) else {"json": to_jsonable_python(body)}
        params = {name: str(value) for name, value in query.items() if value is not None}
        headers = {"Authorization": f"Bearer {tokens.access_token}"} if tokens else {}
        try:
            return await self.http.request(method, f"/api/v1/{path}", params=params, headers=headers, **sent)
        except httpx2.RequestError as error:
            cause = str(error) or "it timed out"
            raise UnreachableError(f"{self.http.base_url} cannot be reached: {cause}.") from None


def _accepted(response: httpx2.Response, unauthorized: type[RefusedError]) -> httpx2.Response:
    if response.is_success:
        return response
    is_ours = response.headers.get("content-type") == "application/problem+json"
    if not is_ours or response.is_server_error:
        cause = response.json()["detail"] if is_ours else f"It answered {response.status_code}."
        raise UnreachableError(f"The server is not working. {cause}")
    problem, status = response.json(), response.status_code
    refusal = unauthorized if status == HTTPStatus.UNAUTHORIZED else RefusedError
    # A person filled in a form, and sent no body.
    detail, *problems = (re.sub(r"(?m)^body\.", "", text) for text in (problem["detail"], *problem["problems"]))
    raise refusal(status, detail, problems, [*map(FieldFault.model_validate, problem["fields"])])


_adapter = cache(TypeAdapter)
