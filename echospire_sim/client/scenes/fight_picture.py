"""The picture of a fight: enemies with their intents, the hero, the VIP and Constructs."""

from textual.geometry import Size

from echospire_sim.api.models.view import GameView, SeenAlly, SeenConstruct, SeenEnemy, SeenHero
from echospire_sim.client.lookup import ContentLookup
from echospire_sim.client.scene import pressing, spot
from echospire_sim.client.text import BAD, BLANK, COOL, FAINT, GOLD, GOOD, KEY, STRONG, Part, Text, fitted, joined, text

Body = SeenEnemy | SeenAlly | SeenHero

_BAR, _LONGEST_NAME, _SHORT_NAME = 6, 20, 14
# What a fight needs besides its bodies, in rows: the bars, a title, a hand and something to read.
_OTHER_ROWS, _FEWEST_OTHER_ROWS = 17, 15


def damage_words(damage: int, hits: int) -> str:
    return f"{damage}" + f" in {hits} hits" * (hits > 1)


class FightPicture:
    def __init__(self, lookup: ContentLookup, view: GameView) -> None:
        self._lookup, self._view = lookup, view
        self.enemies = {place: enemy for place, enemy in enumerate(view.enemies) if enemy.hp}
        self.constructs = {construct.target: construct for construct in view.constructs}
        self._heroes: list[Body] = [view.hero, *filter(None, [view.vip])]
        self._is_cramped = False
        self.bodies: list[Body] = [*self.enemies.values(), *self._heroes, *view.constructs]

    def name(self, body: Body) -> str:
        if isinstance(body, SeenHero):
            return "You"
        kind = "enemies" if isinstance(body, SeenEnemy) else "constructs" if isinstance(body, SeenConstruct) else None
        return "VIP " * (kind is None) + self._lookup.name(body.id, kind)

    def picture(self, room: Size, aims_at: str | None = None) -> Text:
        """With rows to spare, each body gets more of them. With too few, bars and the names of moves give way."""
        self._is_cramped = False
        picture = self._draw(room, aims_at)
        self._is_cramped = picture.plain.count("\n") >= room.height - _FEWEST_OTHER_ROWS
        picture = self._draw(room, aims_at) if self._is_cramped else picture
        self._is_cramped = False
        return picture

    def _draw(self, room: Size, aims_at: str | None) -> Text:
        is_roomy = len(self.bodies) + len(self.enemies) <= room.height - _OTHER_ROWS
        rows = [self._enemy(place, room.width, is_roomy, aims_at == "enemies") for place in self.enemies]
        rows += [
            spot(self._spot(body), self._line(None, body, room.width, self._statuses(body))) for body in self._heroes
        ]
        constructs = [self._construct(place, room.width, is_roomy) for place in self.constructs]
        if aims_at == "constructs":
            constructs = [pressing(str(place + 1), row) for place, row in zip(self.constructs, constructs, strict=True)]
        return joined(rows + (constructs if is_roomy else _flowed(constructs, room.width)))

    def detail(self, body: Body) -> Text:
        lookup, lines = self._lookup, []
        if isinstance(body, SeenEnemy):
            if body.intent:
                lines.append(f"Intends {self._intent(body).plain}. Before any scaling: {self._move_text(body)}")
            lines.append(lookup.rules_text("enemies", body.id))
        elif isinstance(body, SeenConstruct):
            lines.append(lookup.rules_text("constructs", body.id or ""))
        elif isinstance(body, SeenAlly):
            lines.append(lookup.rules_text("encounters", self._view.map.place or ""))
        lines += [f"{lookup.name(key, 'statuses')} {stacks}." for key, stacks in body.statuses.items()]
        label = f"{body.hp}/{body.max_hp} HP, {body.block} Block"
        return lookup.explained(self.name(body), " ".join(filter(None, lines)), label)

    def _spot(self, body: Body) -> int:
        return next(number for number, other in enumerate(self.bodies) if other is body)

    def _enemy(self, place: int, width: int, is_roomy: bool, is_target: bool) -> Text:
        enemy = self.enemies[place]
        intent, statuses = self._intent(enemy), self._statuses(enemy)
        words = text((self._move_text(enemy, short=True), FAINT))
        if is_roomy and (statuses or words):
            under = text("  ", fitted(joined([statuses, words], "  "), max(width - 2, statuses.cell_length)))
            row = joined([self._line(place, enemy, width, intent), under])
        else:
            row = self._line(place, enemy, width, joined([intent, statuses], "  "), words)
        return spot(self._spot(enemy), pressing(str(place + 1), row) if is_target else row)

    def _construct(self, place: int, width: int, is_roomy: bool) -> Text:
        body = self.constructs[place]
        if is_roomy:
            words = text((self._lookup.content.short_texts.get(("constructs", body.id or ""), ""), FAINT))
            return spot(self._spot(body), self._line(place, body, width, self._statuses(body), words))
        name = fitted(self.name(body), _LONGEST_NAME).rstrip()
        parts: list[Part] = [(str(place + 1), KEY), name, (f"{body.hp}/{body.max_hp}", GOOD), _block(body)]
        return spot(self._spot(body), joined([*parts, self._statuses(body)], " "))

    def _line(self, place: int | None, body: Body, width: int, rest: Text, filler: Text = BLANK) -> Text:
        """`rest` wraps if it must, and `filler` is cut to the room that is left."""
        colour = BAD if isinstance(body, SeenEnemy) else GOOD
        bar = 0 if self._is_cramped else _BAR
        full = -(-bar * body.hp // body.max_hp)
        longest = max(text(self.name(other)).cell_length for other in self.bodies)
        names = min(longest, _SHORT_NAME if self._is_cramped else _LONGEST_NAME)
        vitals = max(_vitals(other).cell_length for other in self.bodies)
        start = text(
            fitted(("" if place is None else str(place + 1), KEY), 2),
            fitted((self.name(body), STRONG), names),
            (" " + "■" * full, colour),
            ("·" * (bar - full) + " ", FAINT),
            fitted(_vitals(body), vitals),
        )
        line = joined([start, rest], "  ")
        if line.cell_length > width:
            first = line.wrap(width)[0]
            return joined([first, *_indented(line[len(first) :], width)])
        return joined([line, filler], "  ").truncate(width, ellipsis=True)

    def _statuses(self, body: Body) -> Text:
        names = (f"{self._lookup.name(key, 'statuses')} {stacks}" for key, stacks in body.statuses.items())
        return text((", ".join(names), GOLD))

    def _move_text(self, enemy: SeenEnemy, short: bool = False) -> str:
        return self._lookup.move_text(enemy.id, enemy.intent.move, short) if enemy.intent else ""

    def _intent(self, enemy: SeenEnemy) -> Text:
        if not (intent := enemy.intent):
            return text(("no intent yet", FAINT))
        kind, _, place = intent.target.partition(":")
        victim = f"Construct {int(place) + 1}" if kind == "construct" else {"hero": "you", "vip": "VIP"}.get(kind, kind)
        attack = (f"{damage_words(intent.damage, intent.hits)} → {victim}", f"bold {BAD}") if intent.hits else None
        guard = (f"+{intent.block} Block", COOL) if intent.block else None
        move = fitted(self._lookup.name(intent.move), _LONGEST_NAME).rstrip()
        return joined([None if self._is_cramped and attack else move, attack, guard], " ")


def _block(body: Body) -> Text:
    return text((f"◆{body.block}", f"bold {COOL}")) if body.block else BLANK


def _vitals(body: Body) -> Text:
    return joined([f"{body.hp}/{body.max_hp}", _block(body)], " ")


def _indented(rest: Text, width: int) -> list[Text]:
    rest = rest[len(rest) - len(rest.plain.lstrip()) :]
    return [text("    ", line) for line in rest.wrap(max(1, width - 4))]


def _flowed(items: list[Text], width: int) -> list[Text]:
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_length + 3 + item.cell_length <= width:
            lines[-1] = text(lines[-1], "   ", item)
        else:
            lines.append(item)
    return lines
