"""A hint in words: what to do, the keys that do it, and its reason."""

from collections.abc import Sequence

from echospire_sim.api.models.runs import Hint, NamedAction
from echospire_sim.client.lookup import ContentLookup
from echospire_sim.client.scene import Choice
from echospire_sim.client.scenes.menus import ways_to
from echospire_sim.formatting import rounded
from echospire_sim.game.actions import action_words


def hint_text(hint: Hint, lookup: ContentLookup, offered: Sequence[Choice]) -> str:
    def words(action: NamedAction) -> str:
        return action_words(action, lambda key: lookup.name(key, "cards"))

    keys = ", then ".join(choice.key or "Enter" for choice in next(ways_to(hint.action, offered)))
    advice = f"Hint from {hint.policy}: {words(hint.action)}. Press {keys}."
    if hint.win_chance is None:
        return advice
    reason = [f"Win chance: {_percent(hint.win_chance, is_rough=not hint.is_trained)}."]
    for rival in hint.rivals:
        # Two nodes of one kind, or two copies of a card that differ, have the same name.
        instead = "choose the other" if words(rival.action) == words(hint.action) else words(rival.action)
        chance = _percent(rival.win_chance) + ", which may be better" * (rival.win_chance > hint.win_chance)
        reason.append(f"If you {instead}: {'too close to call' if rival.is_close else chance}.")
    reason += ["Expert has not trained on this content."] * (not hint.is_trained)
    return f"{advice}\n{' '.join(reason)}"


def _percent(chance: float, is_rough: bool = False) -> str:
    """An estimate is never a certainty."""
    points = rounded(chance, 0, 100)
    return f"{'nearly ' if points in (0, 100) else 'roughly ' * is_rough}{points}%"
