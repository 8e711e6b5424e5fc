"""/auth"""

from fastapi import Request

from echospire_sim.api.models import accounts
from echospire_sim.service.providers.bus import Notification
from echospire_sim.service.web.access import Player, Service, address_of, rate_limit, route_group

router = route_group("auth")

SIGN_UPS = "200/hour"
LOGINS_FROM_AN_ADDRESS = "120/minute"
# One address can use up only part of a name's tries, and so cannot lock its owner out.
GUESSES_FROM_AN_ADDRESS, GUESSES = "10/minute; 100/hour", "500/hour"
REFRESHES = "600/minute"


@router.post("/signup", status_code=201)
def sign_up(asked: accounts.SignUp, request: Request, service: Service) -> accounts.Tokens:
    """Make a Player's account, and log in to it."""
    rate_limit(service, SIGN_UPS, "signup", address_of(request))
    return service.users.sign_up(asked)


@router.post("/setup", status_code=201)
def set_up(asked: accounts.FirstAdmin, request: Request, service: Service) -> accounts.Tokens:
    """Make the first SuperAdmin. It works once."""
    rate_limit(service, GUESSES_FROM_AN_ADDRESS, "setup", address_of(request))
    return service.users.set_up(asked)


@router.post("/login")
def log_in(asked: accounts.Credentials, request: Request, service: Service) -> accounts.Tokens:
    """Get an access token and a refresh token."""
    rate_limit(service, LOGINS_FROM_AN_ADDRESS, "login", address_of(request))
    rate_limit(service, GUESSES_FROM_AN_ADDRESS, "login", address_of(request), accounts.folded(asked.name))
    rate_limit(service, GUESSES, "name", accounts.folded(asked.name))
    return service.users.log_in(asked)


@router.post("/refresh")
def refresh(asked: accounts.Refresh, request: Request, service: Service) -> accounts.Tokens:
    """Trade a refresh token for a new pair. Using one twice ends the login."""
    rate_limit(service, REFRESHES, "refresh", address_of(request))
    return service.logins.refresh(asked.refresh_token)


@router.post("/logout", status_code=204)
def log_out(caller: Player, service: Service) -> None:
    """End this login, and with it both tokens."""
    service.logins.end(caller)
    service.bus.notify(Notification.ACCESS_CHANGED)


@router.post("/password", status_code=204)
def change_password(asked: accounts.PasswordChange, caller: Player, service: Service) -> None:
    """Change your password, and end your other logins."""
    rate_limit(service, GUESSES_FROM_AN_ADDRESS, "password", caller.user_id)
    service.users.change_password(caller, asked)
    service.bus.notify(Notification.ACCESS_CHANGED)


@router.get("/me")
def my_account(caller: Player, service: Service) -> accounts.Account:
    """Your name and role."""
    return service.users.account(caller.user_id)
