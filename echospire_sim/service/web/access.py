"""What a route asks for: the service, a caller of some role, and a rate limit."""

import hashlib
import ipaddress
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from limits import parse_many

from echospire_sim.api.errors import ForbiddenError, RateLimitError, UnauthorizedError
from echospire_sim.api.models.accounts import Role
from echospire_sim.api.models.common import HASH, MAX_NUMBER, WORD
from echospire_sim.service.accounts.logins import Caller, Claim
from echospire_sim.service.context import ServerContext
from echospire_sim.service.web.problems import documented

WordInPath = Annotated[str, Path(pattern=WORD)]
HashInPath = Annotated[str, Path(pattern=HASH)]
NumberInPath = Annotated[int, Path(ge=0, le=MAX_NUMBER)]

_BEARER = HTTPBearer(auto_error=False, description="The `access_token` from /api/v1/auth.")
# One subscriber has all the addresses under such a prefix.
_IPV6_PREFIX = 64


def route_group(name: str) -> APIRouter:
    return APIRouter(prefix=f"/{name}", tags=[name], responses=documented(400, 401, 403, 404, 409, 413, 422, 429, 503))


async def _service(request: Request) -> ServerContext:
    service: ServerContext = request.app.state.service
    return service


Service = Annotated[ServerContext, Depends(_service)]


async def _claim(request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> Claim:
    if bearer is None:
        raise UnauthorizedError("Send an access token, as Authorization: Bearer TOKEN.")
    claim = (await _service(request)).logins.claim(bearer.credentials)
    request.state.user_id = claim.user_id
    return claim


# For a call that asks the database about the login itself.
TokenClaim = Annotated[Claim, Depends(_claim)]


def _at_least(role: Role) -> Callable[..., Caller]:
    def caller(claim: TokenClaim, service: Service) -> Caller:
        found = service.logins.caller(claim)
        if not found.role.covers(role):
            raise ForbiddenError(f"This needs the role {role}, and yours is {found.role}.")
        return found

    return caller


Player = Annotated[Caller, Depends(_at_least(Role.PLAYER))]
Analyst = Annotated[Caller, Depends(_at_least(Role.ANALYST))]
Designer = Annotated[Caller, Depends(_at_least(Role.DESIGNER))]
SuperAdmin = Annotated[Caller, Depends(_at_least(Role.SUPER_ADMIN))]


def address_of(request: Request) -> str:
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        address = ipaddress.IPv6Address(host)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), _IPV6_PREFIX), strict=False))
    return host


def rate_limit(service: ServerContext, rates: str, *whose: Any) -> None:
    key = hashlib.sha256(ascii(whose).encode()).hexdigest()
    for rate in parse_many(rates):
        if seconds := math.ceil(service.cache.retry_after(rate, key)):
            raise RateLimitError(f"The limit is {rate}. Try again in {seconds} s.", seconds)
