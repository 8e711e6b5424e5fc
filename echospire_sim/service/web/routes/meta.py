"""/meta"""

from typing import Annotated

from fastapi import Query

from echospire_sim.api.models.meta import LeaderboardFilter, LeaderboardRow, Purse
from echospire_sim.service.web.access import Player, Service, WordInPath, route_group

router = route_group("meta")


@router.get("")
def read_purse(caller: Player, service: Service) -> Purse:
    """Your XP, level and currency, and every unlock with its price and whether you own it."""
    return service.meta.purse(caller.user_id)


@router.post("/unlocks/{unlock_id}")
def buy_unlock(unlock_id: WordInPath, caller: Player, service: Service) -> Purse:
    """Buy an unlock, if you have its level. One that you own costs nothing."""
    return service.meta.buy(caller.user_id, unlock_id)


@router.get("/leaderboard")
def leaderboard(asked: Annotated[LeaderboardFilter, Query()], _: Player, service: Service) -> list[LeaderboardRow]:
    """Each player's best verified run: a win first, then the higher tier, more nodes, and fewer turns."""
    return service.meta.leaderboard(asked)
