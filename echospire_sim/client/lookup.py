"""Names, rules text and help, looked up in a run's own content."""

import re
from collections import Counter
from functools import cached_property, lru_cache

from echospire_sim.api.models.view import SeenCard
from echospire_sim.authoring.reference import glossary
from echospire_sim.client.text import COOL, FAINT, STRONG, Text, joined, text
from echospire_sim.ruleset.compile.rules_text import SHOWN_KEYWORDS
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.entries import NO_FACTION

# What a body's statuses and the causes of a pick may be.
_LASTING_KINDS = ("statuses", "cards", "relics", "consumables", "services", "environments")


class ContentLookup:
    def __init__(self, content: Content) -> None:
        self.content, self.pack = content, content.pack

    def name(self, key: str | None, kind: str | None = None) -> str:
        """Entries of different kinds may share an id, so give the kind where it is known."""
        entry = getattr(self.pack, kind).get(key) if kind else None
        return str(entry.name) if entry else self.content.names.get(key or "", key or "")

    def pair_name(self, class_id: str, faction_id: str) -> str:
        hero = self.name(class_id, "classes")
        return hero if faction_id == NO_FACTION else f"{hero}, {self.name(faction_id, 'factions')}"

    def rules_text(self, *path: str | int) -> str:
        return self.content.texts.get(path, "")

    def meaning(self, key: str) -> str:
        """Of a status, an option, an ability such as `CLASS.innate`, or whatever else has this id."""
        if key in self.pack.statuses and not self.rules_text("statuses", key):
            return "It does nothing by itself. Other effects read its stacks."
        owner, _, part = key.partition(".")
        paths = [(kind, owner, part) for kind in ("classes", "factions")] + [(kind, key) for kind in _LASTING_KINDS]
        return next(filter(None, (self.rules_text(*path) for path in paths)), self.content.option_texts.get(key, ""))

    def move_text(self, enemy: str, move: str, short: bool = False) -> str:
        """A move's rows are written in the same order as its texts."""
        content = self.content
        span = content.rules.units[content.rows["enemies"][enemy]].moves
        symbols = [content.symbols[content.rules.moves[row].symbol] for row in range(span.first, span.end)]
        paths = [path for path in content.texts if path[:3] == ("enemies", enemy, "moves")]
        texts = content.short_texts if short else content.texts
        found = (texts[path] for key, path in zip(symbols, paths, strict=True) if key == move)
        return " Or: ".join(filter(None, dict.fromkeys(found)))

    def printed(self, key: str, upgraded: bool = False) -> SeenCard:
        """A card of which the view gives only the id."""
        card = self.pack.cards[key]
        cost = card.upgrade.cost if upgraded and card.upgrade and card.upgrade.cost is not None else card.cost
        return SeenCard(id=key, cost=cost, upgraded=upgraded, keywords=[], extra_damage=0)

    def cost(self, card: SeenCard) -> str:
        return "X" if self.pack.cards[card.id].x_cost else str(card.cost)

    def card_name(self, card: SeenCard) -> str:
        return self.name(card.id, "cards") + "+" * card.upgraded

    def card_text(self, card: SeenCard) -> str:
        words = (card.upgraded and self.rules_text("cards", card.id, "upgrade")) or self.rules_text("cards", card.id)
        entry = self.pack.cards[card.id]
        # An upgrade's row follows its card's.
        row = self.content.rules.cards[self.content.rows["cards"][card.id] + bool(card.upgraded and entry.upgrade)]
        printed = {keyword.word for keyword in SHOWN_KEYWORDS if row.keywords & keyword}
        gained = [f"{word.title()}." for word in card.keywords if word not in (*printed, *self.pack.keywords, "x_cost")]
        gained += [f"It has {stacks} {self.name(key, 'statuses')}." for key, stacks in card.statuses.items()]
        spliced = [f"Splice: +{card.extra_damage} on each hit."] * bool(card.extra_damage)
        return " ".join([words, *gained, *spliced]).strip()

    def card_detail(self, card: SeenCard) -> Text:
        entry = self.pack.cards[card.id]
        upgraded = self.printed(card.id, upgraded=True)
        upgrade = f"Upgraded, for {self.cost(upgraded)} Energy: {self.card_text(upgraded)}"
        return self.explained(
            self.card_name(card),
            self.card_text(card),
            f"{entry.rarity.title()} {entry.type.title()}, {self.cost(card)} Energy",
            upgrade if entry.upgrade and not card.upgraded else None,
            entry.flavor,
        )

    def entry_detail(self, kind: str, key: str) -> Text:
        entry = getattr(self.pack, kind)[key]
        return self.explained(
            entry.name, self.rules_text(kind, key), getattr(entry, "rarity", "").title(), entry.flavor
        )

    def deck_list(self, cards: dict[str, int]) -> str:
        return self._tally(cards, "cards")

    def enemy_list(self, encounter: str) -> str:
        return self._tally(Counter(self.pack.encounters[encounter].enemies), "enemies")

    def _tally(self, counts: dict[str, int], kind: str) -> str:
        return ", ".join(self.name(key, kind) + f" ×{count}" * (count > 1) for key, count in counts.items())

    def explained(self, title: str, words: str, label: str = "", *asides: str | None) -> Text:
        """With the meaning of each keyword, status, card and relic that the words name."""
        known = self._mentionable
        named = [name for name in self.mentions(words) if name != title and f"({name}:" not in words]
        return joined(
            [
                joined([(title, STRONG), (label, FAINT)], "  "),
                words,
                *(text((name, COOL), ": ", known[name]) for name in named),
                *((aside, FAINT) for aside in asides if aside),
            ]
        )

    def mentions(self, words: str) -> list[str]:
        found = (name if name in self._mentionable else name.title() for name in self._mention.findall(words))
        return list(dict.fromkeys(found))

    def node_meaning(self, kind: str) -> str:
        return self._sentences(glossary.NODES[kind])

    @cached_property
    def keywords(self) -> dict[str, str]:
        """The meaning of each word of the rules, and of each status, by name."""
        words = {word.title(): meaning for word, meaning in glossary.KEYWORDS.items()} | glossary.TERMS
        statuses = {self.name(key, "statuses"): self.meaning(key) for key in self.pack.statuses}
        own = {keyword.name: self.rules_text("keywords", key) for key, keyword in self.pack.keywords.items()}
        # Where a keyword and a status share a name, both are explained.
        statuses |= {name: f"{text} {statuses.get(name, '')}".strip() for name, text in own.items()}
        return statuses | {word: self._sentences(meaning) for word, meaning in words.items()}

    @cached_property
    def _mentionable(self) -> dict[str, str]:
        entries = {
            entry.name: self.rules_text(kind, key)
            for kind in ("consumables", "relics", "cards")
            for key, entry in getattr(self.pack, kind).items()
        }
        return entries | self.keywords

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        # Rules text writes these verbs in lower case within a sentence.
        names = sorted([*self._mentionable, "exhaust", "mutate", "vent"], key=len, reverse=True)
        return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?:s|e?d)?(?!\w)")

    def _sentences(self, *sentences: str | None) -> str:
        def number(found: re.Match[str]) -> str:
            return f"{getattr(self.pack.rules, found[1])}{'%' * found[1].endswith('percent')}"

        return re.sub(r"`rules\.(\w+)`", number, " ".join(f"{sentence}." for sentence in sentences if sentence))


@lru_cache(maxsize=4)
def lookup_for(content: Content) -> ContentLookup:
    return ContentLookup(content)
