"""The end screen: a run's figures, and what its quest pays for them."""

from typing import Any

from echospire_sim.core.limits import NONE
from echospire_sim.core.runtime.records import first
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, Outcome
from echospire_sim.game.seeds import seed_code
from echospire_sim.ruleset.content import Content

_RUN_FIGURES = ("decisions", "total_turns", "realms_completed", "nodes_cleared", "minigames_played", "minigames_won")


def objectives(game: Game, rules: Rules, symbols: list[str]) -> dict[str, bool]:
    """Whether each of the quest's objectives has been met."""
    if game.setup.quest == NONE:
        return {}
    rows = rules.quests[game.setup.quest].objectives
    return {
        symbols[rules.objectives[row].symbol]: bool(game.run.progress.objectives_met >> number & 1)
        for number, row in enumerate(range(rows.first, rows.end))
    }


def summarise(game: Game, content: Content) -> dict[str, Any]:
    ledger, setup, rules = game.ledger, game.setup, content.rules
    fights = first(ledger.combats, ledger.combat_count) + [ledger.combat] * game.fight.board.active
    held = [rules.auras[aura.definition] for aura in first(game.fight.auras, game.fight.aura_count)]

    def id_of(kind: str, row: int) -> str | None:
        return None if row == NONE else list(content.rows[kind])[row]

    return {
        "class": id_of("classes", setup.hero_class),
        "faction": id_of("factions", setup.faction),
        "quest": id_of("quests", setup.quest),
        "difficulty": id_of("difficulties", setup.difficulty),
        "tier": setup.tier + 1,
        "seed": str(game.run.seed),
        "seed_code": seed_code(game.run.seed),
        "outcome": None if ledger.run.outcome == Outcome.PLAYING else Outcome(ledger.run.outcome).word,
        **{name: getattr(ledger.run, name) for name in _RUN_FIGURES},
        "damage_dealt": sum(fight.damage_dealt for fight in fights),
        "damage_taken": sum(fight.damage_received for fight in fights),
        "cards_played": sum(fight.cards_played for fight in fights),
        "cards_exhausted": sum(row.exhausted for row in first(ledger.cards, ledger.card_count)),
        "relics": [content.symbols[aura.symbol] for aura in held if aura.is_relic],
        "objectives": objectives(game, rules, content.symbols),
        **_earned(game, content, id_of("quests", setup.quest)),
    }


def _earned(game: Game, content: Content, quest_id: str | None) -> dict[str, Any]:
    if quest_id is None:
        return {"xp": 0, "currency": 0, "unlocked": []}
    quest, won = content.pack.quests[quest_id], game.ledger.run.outcome == Outcome.WIN
    met = [
        objective for number, objective in enumerate(quest.objectives) if game.run.progress.objectives_met >> number & 1
    ]

    def total(kind: str) -> int:
        base = game.ledger.run.nodes_cleared * getattr(quest.rewards, f"{kind}_per_node")
        base += sum(getattr(source, kind) for source in met + [quest.rewards] * won)
        return int(base * (100 + game.setup.tier * quest.reward_percent_per_tier) // 100)

    return {"xp": total("xp"), "currency": total("currency"), "unlocked": list(quest.rewards.unlocks) if won else []}


def outcome_of(game: Game) -> str | None:
    return Outcome(game.ledger.run.outcome).word if game.decision == Decision.OVER else None
