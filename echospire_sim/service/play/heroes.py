"""Heroes, and the quest board that each of them sees."""

from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import Session

from echospire_sim.api.errors import ConflictError, existing
from echospire_sim.api.models.heroes import BoardQuest, HeroSheet, NewHero, Orders
from echospire_sim.api.models.runs import PLAYING
from echospire_sim.errors import InputError
from echospire_sim.formatting import listed
from echospire_sim.game.career import level_at, level_unlocks, next_level_xp, why_quest_locked
from echospire_sim.game.setup import ban_message
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.entries import NO_FACTION
from echospire_sim.service.content.snapshots import Snapshots
from echospire_sim.service.play.orders import current_orders
from echospire_sim.service.play.quest_access import highest_tier, quests_for
from echospire_sim.service.storage.database import Database, row_count
from echospire_sim.service.storage.tables import StoredHero, StoredRun, User

MAX_HEROES = 100


def own_hero(session: Session, user_id: UUID, hero_id: UUID) -> StoredHero:
    return existing(session.scalar(select(StoredHero).filter_by(id=hero_id, user_id=user_id, retired=False)), "hero")


def locked_user(session: Session, user_id: UUID) -> User:
    """Whatever changes a player's heroes, runs or purse takes this lock first."""
    return session.get_one(User, user_id, with_for_update=True)


def check_idle(session: Session, hero: StoredHero) -> None:
    if run_id := session.scalar(select(StoredRun.id).filter_by(user_id=hero.user_id, hero_id=hero.id, status=PLAYING)):
        raise ConflictError(f"This hero is on the run {run_id}. Finish or abandon it first.")


class Heroes:
    def __init__(self, database: Database, snapshots: Snapshots) -> None:
        self._database, self._snapshots = database, snapshots

    def create(self, user_id: UUID, asked: NewHero) -> HeroSheet:
        content = self._snapshots.get()
        if asked.faction == NO_FACTION not in content.pack.factions:
            raise InputError(f"faction: is needed. Choose one of: {listed([*content.pack.factions])}.")
        pair = content.find("classes", asked.class_id, "class"), content.find("factions", asked.faction, "faction")
        if banned := ban_message(content, *pair):
            raise InputError(f"faction: {banned}")
        hero = StoredHero(user_id=user_id, name=asked.name, class_id=pair[0], faction_id=pair[1])
        if not quests_for(content, hero):
            raise InputError(f"faction: {pair[1]} has no quests for a hero. Start a run with no hero instead.")
        with self._database.writing() as session:
            locked_user(session, user_id)
            if row_count(session, StoredHero.user_id == user_id, ~StoredHero.retired) >= MAX_HEROES:
                raise ConflictError(f"An account may have {MAX_HEROES} heroes. Delete one first.")
            session.add(hero)
        return _sheet(content, hero)

    def all(self, user_id: UUID) -> list[HeroSheet]:
        content, query = self._snapshots.get(), select(StoredHero).filter_by(user_id=user_id, retired=False)
        with self._database.reading() as session:
            return [_sheet(content, hero) for hero in session.scalars(query.order_by(StoredHero.created_at))]

    def one(self, user_id: UUID, hero_id: UUID) -> HeroSheet:
        content = self._snapshots.get()
        with self._database.reading() as session:
            return _sheet(content, own_hero(session, user_id, hero_id))

    def rename(self, user_id: UUID, hero_id: UUID, name: str) -> HeroSheet:
        with self._database.writing() as session:
            own_hero(session, user_id, hero_id).name = name
        return self.one(user_id, hero_id)

    def retire(self, user_id: UUID, hero_id: UUID) -> None:
        """The account keeps the hero's runs, and all that they won."""
        with self._database.writing() as session:
            locked_user(session, user_id)
            hero = own_hero(session, user_id, hero_id)
            check_idle(session, hero)
            hero.retired = True

    def quest_board(self, user_id: UUID, hero_id: UUID) -> list[BoardQuest]:
        content, board = self._snapshots.get(), []
        with self._database.reading() as session:
            hero = own_hero(session, user_id, hero_id)
        for key in quests_for(content, hero):
            if not content.pack.quests[key].is_template:
                tier = 0 if why_quest_locked(content, key, hero.xp, hero.won) else highest_tier(content, hero, key)
                status = "locked" if not tier else "won" if key in hero.won else "open"
                board.append(_board_quest(content, key, status, tier))
        if orders := _orders(content, hero):
            board.append(_board_quest(content, orders.quest, "open", orders.tier))
        return sorted(board, key=lambda quest: ("open", "locked", "won").index(quest.status))


def _sheet(content: Content, hero: StoredHero) -> HeroSheet:
    level = level_at(content, hero.xp)
    worked_out = {
        "level": level,
        "next_level_xp": next_level_xp(content, hero.xp),
        "level_unlocks": level_unlocks(content, hero.faction_id, level),
        "legend": any(key in hero.unlocks for key, each in content.pack.unlocks.items() if each.type == "legend"),
        "orders": _orders(content, hero),
    }
    stored = {name: getattr(hero, name) for name in HeroSheet.model_fields.keys() - worked_out.keys()}
    return HeroSheet.model_validate(stored | worked_out)


def _orders(content: Content, hero: StoredHero) -> Orders | None:
    if not (issued := current_orders(content, hero)):
        return None
    faction = content.pack.factions[hero.faction_id]
    return Orders.model_validate(issued._asdict() | {"issued_by": faction.leader or faction.name})


def _board_quest(content: Content, key: str, status: str, tier: int) -> BoardQuest:
    about = content.pack.quests[key].model_dump(include={"name", "mode", "campaign", "story", "after", "xp_level"})
    return BoardQuest.model_validate(about | {"id": key, "status": status, "highest_tier": tier})
