"""What belongs to an account and not to a hero: its purse, its unlocks and its place on the leaderboard."""

from uuid import UUID

from sqlalchemy import func, select

from echospire_sim.api.errors import ConflictError, ForbiddenError, existing
from echospire_sim.api.models.meta import LeaderboardFilter, LeaderboardRow, Purse, UnlockOffer
from echospire_sim.api.models.runs import ABANDONED, PLAYING
from echospire_sim.errors import typed_id
from echospire_sim.game.career import is_lasting, level_at, next_level_xp, why_cannot_buy
from echospire_sim.game.seeds import parse_seed
from echospire_sim.ruleset.content import Content
from echospire_sim.service.content.snapshots import Snapshots
from echospire_sim.service.play.heroes import locked_user
from echospire_sim.service.storage.database import Database, paged
from echospire_sim.service.storage.tables import StoredRun, User


class Meta:
    def __init__(self, database: Database, snapshots: Snapshots) -> None:
        self._database, self._snapshots = database, snapshots

    def purse(self, user_id: UUID) -> Purse:
        with self._database.reading() as session:
            return _purse(self._snapshots.published(session)[1], session.get_one(User, user_id))

    def buy(self, user_id: UUID, written: str) -> Purse:
        """Buying what is owned costs nothing, so a repeated request pays once."""
        with self._database.writing() as session:
            content, user, key = self._snapshots.published(session)[1], locked_user(session, user_id), typed_id(written)
            unlock = existing(content.pack.unlocks.get(key), "unlock")
            if key not in user.unlocks:
                if unlock.comes_with_level:
                    raise ForbiddenError(f"{key} is not for sale. Each hero is given it at level {unlock.xp_level}.")
                if (price := unlock.price) is None:
                    raise ForbiddenError(f"{key} is not for sale. It is won from a quest.")
                if barrier := why_cannot_buy(content, key, user.xp, user.currency):
                    raise ConflictError(barrier)
                user.currency, user.unlocks = user.currency - price, sorted([*user.unlocks, key])
            return _purse(content, user)

    def leaderboard(self, asked: LeaderboardFilter) -> list[LeaderboardRow]:
        """Each player's best run. A chosen seed can be practised, so such runs are ranked only against their like."""
        furthest = StoredRun.status != "win", StoredRun.tier.desc(), StoredRun.nodes_cleared.desc()
        ranking = *furthest, StoredRun.total_turns, StoredRun.updated_at
        rules = self._snapshots.get().pack.rules
        with self._database.reading() as session:
            entries = select(
                StoredRun.id, func.row_number().over(partition_by=StoredRun.user_id, order_by=ranking).label("place")
            ).where(
                StoredRun.verified,
                StoredRun.status.not_in([PLAYING, ABANDONED]),
                StoredRun.quest_id == typed_id(asked.quest or rules.default_quest),
                StoredRun.difficulty == typed_id(asked.difficulty or rules.default_difficulty),
                ~StoredRun.seed_chosen if asked.seed is None else StoredRun.seed == str(parse_seed(asked.seed)),
            )
            best = (entries.where(StoredRun.content == asked.content) if asked.content else entries).subquery()
            shown = [getattr(StoredRun, name) for name in LeaderboardRow.model_fields if name not in ("rank", "player")]
            query = select(User.name.label("player"), *shown).join_from(StoredRun, User)
            query = query.join(best, best.c.id == StoredRun.id)
            rows = session.execute(paged(query.where(best.c.place == 1).order_by(*ranking), asked))
            return [LeaderboardRow(rank=rank, **row._asdict()) for rank, row in enumerate(rows, asked.offset + 1)]


def _purse(content: Content, user: User) -> Purse:
    offers = [
        UnlockOffer(
            id=key,
            owned=key in user.unlocks,
            lasting=is_lasting(unlock),
            **unlock.model_dump(include={"name", "type", "faction", "price", "xp_level"}),
        )
        for key, unlock in content.pack.unlocks.items()
    ]
    level, next_at = level_at(content, user.xp), next_level_xp(content, user.xp)
    return Purse(xp=user.xp, level=level, next_level_xp=next_at, currency=user.currency, unlocks=offers)
