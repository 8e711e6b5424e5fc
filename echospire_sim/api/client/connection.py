"""One login to one server: its requests, their errors, and the renewal of its tokens."""

import asyncio
from collections.abc import Callable, Mapping
from functools import cache
from http import HTTPStatus
from typing import Any, TypeVar, cast

import httpx2
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from echospire_sim.api import errors
from echospire_sim.api.models.accounts import Account, Tokens
from echospire_sim.api.models.common import Problem
from echospire_sim.errors import dotted

Shape = TypeVar("Shape")
_KINDS = (errors.UnauthorizedError, errors.NotFoundError, errors.ConflictError, errors.InvalidError)
_REFUSALS: dict[int, type[errors.RefusedError]] = {kind.status: kind for kind in _KINDS}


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
            raise errors.UnreachableError(f"{self.http.base_url} did not answer as an EchoSpire server does.") from None

    async def send(self, method: str, path: str, body: Any = None, /, **query: Any) -> httpx2.Response:
        """`body` is bytes or anything that makes JSON. A query's None is left out."""
        used = self.tokens
        response = await self._request(method, path, body, query, used)
        if response.status_code == HTTPStatus.UNAUTHORIZED and used:
            await self._renew(used)
            response = await self._request(method, path, body, query, self.tokens)
        try:
            return _accepted(response)
        except errors.UnauthorizedError as error:
            raise errors.LoggedOutError(str(error)) from None

    async def _begin(self, path: str, **body: str) -> None:
        response = _accepted(await self._request("POST", path, body, {}, None))
        self._keep(Tokens.model_validate_json(response.content))

    async def _renew(self, expired: Tokens) -> None:
        async with self._renewing:
            if self.tokens is expired:
                try:
                    # A caller that is cancelled here would lose the only token that still works.
                    await asyncio.shield(self._begin("auth/refresh", refresh_token=expired.refresh_token))
                except errors.UnauthorizedError:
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
            raise errors.UnreachableError(f"{self.http.base_url} cannot be reached: {cause}.") from None


def _accepted(response: httpx2.Response) -> httpx2.Response:
    if response.is_success:
        return response
    is_ours = response.headers.get("content-type") == "application/problem+json"
    if not is_ours or response.is_server_error:
        cause = response.json()["detail"] if is_ours else f"It answered {response.status_code}."
        raise errors.UnreachableError(f"The server is not working. {cause}")
    problem = Problem.model_validate(response.json())
    # A person filled in a form, and knows nothing of a body.
    faults = [f"{dotted((*fault.path[1:],)) or fault.path[0]}: {fault.message}." for fault in problem.inputs]
    kind = _REFUSALS.get(problem.status, errors.RefusedError)
    error = kind("\n".join(faults) or problem.detail, faults or problem.problems, problem.fields, problem.inputs)
    error.status = problem.status
    raise error


_adapter = cache(TypeAdapter)
