"""/meta"""

from typing import Annotated

from fastapi import Query

from echospire_sim.api.models.meta import Contest, Purse, Standing
from echospire_sim.service.web.access import Player, TheService, WordInPath, group

router = group("meta")


@router.get("")
def read_purse(caller: Player, service: TheService) -> Purse:
    """Your XP, level and currency, and every unlock with its price and whether you own it."""
    return service.meta.purse(caller.user_id)


@router.post("/unlocks/{unlock_id}")
def buy_unlock(unlock_id: WordInPath, caller: Player, service: TheService) -> Purse:
    """Buy an unlock, if you have its level. One that you own costs nothing."""
    return service.meta.buy(caller.user_id, unlock_id)


@router.get("/leaderboard")
def leaderboard(asked: Annotated[Contest, Query()], _: Player, service: TheService) -> list[Standing]:
    """Each player's best verified run: a win first, then the higher tier, more nodes, and fewer turns."""
    return service.meta.leaderboard(asked)
