"""A Legend's orders: one template, tier and seed at a time, which follow from the hero's secret and history."""

import hmac
from typing import NamedTuple

from echospire_sim.api.errors import ForbiddenError
from echospire_sim.api.models.runs import NewRun
from echospire_sim.errors import InputError
from echospire_sim.game.career import draw_orders, next_orders_tier, why_quest_locked
from echospire_sim.game.setup import RunSpec
from echospire_sim.ruleset.content import Content
from echospire_sim.service.play.quest_access import quests_for
from echospire_sim.service.storage.tables import StoredHero


class IssuedOrders(NamedTuple):
    number: int = 1
    tier: int = 1
    # None until it is drawn.
    quest: str | None = None
    previous: str | None = None
    # The runs that have been begun on it.
    attempts: int = 0


def current_orders(content: Content, hero: StoredHero) -> IssuedOrders | None:
    """A template that was drawn is kept for as long as the content can issue it to this hero."""
    issued = IssuedOrders(**hero.orders or {})
    weights = {
        key: weight
        for key in quests_for(content, hero)
        if (weight := content.pack.quests[key].orders_weight) and not why_quest_locked(content, key, hero.xp, hero.won)
    }
    if issued.quest in weights:
        return issued
    if not weights:
        return None
    weights = {key: weight for key, weight in weights.items() if key != issued.previous} or weights
    return issued._replace(quest=draw_orders(weights, _roll(hero, issued, "template")))


def take_orders(content: Content, hero: StoredHero, spec: RunSpec, asked: NewRun) -> tuple[RunSpec, int, bool]:
    """The run at their tier, their seed, and whether an abandoned attempt has shown that to the player."""
    issued = current_orders(content, hero)
    if issued is None:
        raise ForbiddenError(f"{spec.quest_id} is played only as orders, and this hero has none yet.")
    if spec.quest_id != issued.quest or ("tier" in asked.model_fields_set and asked.tier != issued.tier):
        raise ForbiddenError(f"This hero's orders are {issued.quest} at tier {issued.tier}. Give that quest and tier.")
    if asked.seed is not None:
        raise InputError("seed: orders come with their own. Leave it out.")
    hero.orders = issued._replace(attempts=issued.attempts + 1)._asdict()
    return spec._replace(tier=issued.tier), _roll(hero, issued, "seed"), issued.attempts > 0


def check_not_orders(content: Content, spec: RunSpec) -> None:
    """For an upload. Whoever has learnt the seed of their orders could try them offline until they won."""
    if content.pack.quests[spec.quest_id or ""].is_template:
        raise ForbiddenError(f"{spec.quest_id} is played only as orders, which are taken online and played there.")


def close_orders(content: Content, hero: StoredHero, is_won: bool) -> None:
    last = IssuedOrders(**hero.orders or {})
    tier = next_orders_tier(content, last.tier, is_won)
    hero.orders = IssuedOrders(last.number + 1, tier, previous=last.quest)._asdict()


def store_orders(content: Content, hero: StoredHero) -> None:
    """Stores a template once it can be drawn, so that a later level or a new template does not draw it again."""
    if not IssuedOrders(**hero.orders or {}).quest and (issued := current_orders(content, hero)):
        hero.orders = issued._asdict()


def _roll(hero: StoredHero, issued: IssuedOrders, purpose: str) -> int:
    """Keyed, so that the seeds of past orders tell nothing of the next."""
    return int.from_bytes(hmac.digest(hero.secret.encode(), f"{purpose} {issued.number}".encode(), "sha256")[:8])
