"""/heroes"""

from uuid import UUID

from echospire_sim.api.models.heroes import BoardQuest, HeroName, HeroSheet, NewHero
from echospire_sim.service.web.access import Player, Service, route_group

router = route_group("heroes")


@router.post("", status_code=201)
def create_hero(asked: NewHero, caller: Player, service: Service) -> HeroSheet:
    """Make a hero. A faction refuses the classes that it bans."""
    return service.heroes.create(caller.user_id, asked)


@router.get("")
def list_heroes(caller: Player, service: Service) -> list[HeroSheet]:
    """Your heroes, oldest first."""
    return service.heroes.all(caller.user_id)


@router.get("/{hero_id}")
def read_hero(hero_id: UUID, caller: Player, service: Service) -> HeroSheet:
    """One hero, with their level, what they have won, and their orders."""
    return service.heroes.one(caller.user_id, hero_id)


@router.patch("/{hero_id}")
def rename_hero(hero_id: UUID, asked: HeroName, caller: Player, service: Service) -> HeroSheet:
    """Change a hero's name."""
    return service.heroes.rename(caller.user_id, hero_id, asked.name)


@router.delete("/{hero_id}", status_code=204)
def delete_hero(hero_id: UUID, caller: Player, service: Service) -> None:
    """The account keeps the hero's runs, and all that they won."""
    service.heroes.retire(caller.user_id, hero_id)


@router.get("/{hero_id}/quests")
def quest_board(hero_id: UUID, caller: Player, service: Service) -> list[BoardQuest]:
    """The hero's tutorial, campaign, endgame and orders, with those that are open first."""
    return service.heroes.quest_board(caller.user_id, hero_id)
