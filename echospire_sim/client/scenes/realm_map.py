"""The realm's map, from left to right, with its fog."""

from textual.geometry import Size

from echospire_sim.api.models.view import SeenNode
from echospire_sim.client.scene import Scene, numbered, pressing, spot
from echospire_sim.client.scenes.menus import MenuRow, lined_up
from echospire_sim.client.storage.run import ClientRun
from echospire_sim.client.text import BAD, COOL, FAINT, GOLD, GOOD, KEY, STRONG, Text, fitted, joined, paragraphs, text

NODE_LOOKS = {
    "skirmish": ("Fight", "$foreground"),
    "protection": ("Guard", "$foreground"),
    "elite": ("Elite", BAD),
    "boss": ("Boss", f"bold {BAD}"),
    "anomaly": ("Event", COOL),
    "sanctuary": ("Rest", GOOD),
    "shop": ("Shop", GOLD),
    "anchor": ("Rift", COOL),
}
_NODE, _GAP = 6, 4
# Paths are drawn in Braille dots, two by four to a cell, since box lines would join where paths only pass.
_BRAILLE, _DOTS = 0x2800, ((1, 2, 4, 64), (8, 16, 32, 128))


class MapChart:
    def __init__(self, run: ClientRun) -> None:
        self._run, self._map = run, run.now.view.map
        # Those that travel to the next layer, by lane.
        self.keys: dict[int, str] = {}
        pack = run.lookup.pack
        length = len(pack.maps[pack.quests[run.plan.quest].realms[run.now.view.realm - 1].map].layers)
        fog: list[list[SeenNode | None]] = [[None]] * (length - len(self._map.layers))
        self._layers = self._map.layers + fog
        self._here = -1 if self._map.layer is None else self._map.layer
        self._height = 2 * max(map(len, self._layers)) - 1
        lanes = [event["lane"] for event in run.history if event["kind"] == "node"]
        self._trail = dict(enumerate(lanes[len(lanes) - self._here - 1 :]))
        self._spots = {
            (layer, lane): node for layer, nodes in enumerate(self._layers) for lane, node in enumerate(nodes) if node
        }

    @property
    def spots(self) -> list[Text]:
        return [*map(self.detail, self._spots.values())]

    def detail(self, node: SeenNode) -> Text:
        lookup = self._run.lookup
        title = text((NODE_LOOKS[node.kind][0], STRONG), (f"  {node.kind.title()}", FAINT))
        if not node.encounter:
            return joined([title, lookup.node_meaning(node.kind)])
        foes = f"{lookup.name(node.encounter, 'encounters')}: {lookup.enemy_list(node.encounter)}."
        return joined(
            [title, f"{lookup.node_meaning(node.kind)} {foes}", lookup.rules_text("encounters", node.encounter)]
        )

    def ahead(self, room: Size) -> Text:
        """As many layers as fit, from where the hero stands."""
        fit = _layers_within(room.width)
        start = max(0, min(self._here, len(self._layers) - fit))
        more = len(self._layers) - start - fit
        return joined([self._title(), self._band(start, fit), (f"and {more} more; m shows all" * (more > 0), FAINT)])

    def whole(self, room: Size) -> Text:
        fit = _layers_within(room.width)
        bands = [self._band(start, fit) for start in range(0, len(self._layers), max(1, fit - 1))[: self._bands(fit)]]
        legend = [text(fitted(look, _NODE), self._run.lookup.node_meaning(kind)) for kind, look in NODE_LOOKS.items()]
        return paragraphs(self._title(), *bands, joined([*legend, ("░░░░░ Fog.  @ You.  ✓ Cleared.", FAINT)]))

    def _bands(self, fit: int) -> int:
        """Each begins with the layer that ended the last, so that no path is left out."""
        return max(1, -(-(len(self._layers) - 1) // max(1, fit - 1)))

    def _title(self) -> Text:
        lookup = self._run.lookup
        name = lookup.name(self._map.realm, "realms") or lookup.name(self._run.plan.quest, "quests")
        environments = ", ".join(lookup.name(key, "environments") for key in self._map.environments)
        return joined([(name, STRONG), (self._danger(), FAINT), (environments, GOLD)], "  ")

    def _danger(self) -> str:
        """Who holds the realm, and how its enemies compare."""
        lookup, view = self._run.lookup, self._run.now.view
        realm = lookup.pack.realms.get(self._map.realm or "")
        holder = f"held by {lookup.name(realm.faction, 'factions')}, " if realm and realm.faction else ""
        return f"{holder}danger {lookup.pack.quests[self._run.plan.quest].realms[view.realm - 1].hp_percent}%"

    def _band(self, start: int, count: int) -> Text:
        rows = [Text()] * self._height
        shown = range(start, min(start + count, len(self._layers)))
        for layer in shown:
            nodes = {self._row(layer, lane): self._node(layer, lane) for lane in range(len(self._layers[layer]))}
            paths = self._paths(layer) if layer + 1 in shown else [""] * self._height
            rows = [text(row, fitted(nodes.get(y, ""), _NODE), (paths[y], FAINT)) for y, row in enumerate(rows)]
        return joined(rows)

    def _row(self, layer: int, lane: int) -> int:
        return 2 * lane + (self._height + 1) // 2 - len(self._layers[layer])

    def _node(self, layer: int, lane: int) -> Text:
        if not (node := self._layers[layer][lane]):
            return text((" ░░░░░", FAINT))
        word, colour = NODE_LOOKS[node.kind]
        if layer <= self._here:
            mark = " " if self._trail.get(layer) != lane else "@" if layer == self._here else "✓"
            label = text((mark + word, "bold reverse" if mark == "@" else FAINT))
        elif layer == self._here + 1 and lane in self.keys:
            label = pressing(self.keys[lane], text((self.keys[lane], KEY), (word, f"underline {colour}")))
        else:
            label = text(" ", (word, colour))
        return spot(list(self._spots).index((layer, lane)), label)

    def _paths(self, layer: int) -> list[str]:
        cells, last = [[0] * _GAP for _ in range(self._height)], 2 * _GAP - 1
        for lane, node in enumerate(self._layers[layer]):
            for link in node.links if node and layer + 1 < len(self._map.layers) else ():
                top, rise = 4 * self._row(layer, lane) + 2, 4 * (self._row(layer + 1, link) - self._row(layer, lane))
                for step in range((steps := max(last, abs(rise))) + 1):
                    x, y = round(last * step / steps), top + round(rise * step / steps)
                    cells[y // 4][x // 2] |= _DOTS[x % 2][y % 4]
        return ["".join(chr(_BRAILLE + dots) if dots else " " for dots in row) for row in cells]


def route_scene(run: ClientRun) -> Scene:
    realm, chart = run.now.view.map, MapChart(run)
    rows = []
    for action in run.now.actions:
        node = realm.layers[0 if realm.layer is None else realm.layer + 1][action.index or 0]
        assert node
        words = run.lookup.enemy_list(node.encounter) if node.encounter else run.lookup.node_meaning(node.kind)
        cells = NODE_LOOKS[node.kind], run.lookup.name(node.encounter, "encounters"), words
        rows.append(MenuRow(cells, action, chart.detail(node)))
    choices = numbered(lined_up(rows))
    chart.keys = {choice.value.index: choice.key for choice in choices}
    return Scene(text("Where to?"), choices, chart.ahead, commands=(), spots=chart.spots)


def _layers_within(width: int) -> int:
    return max(2, (width + _GAP) // (_NODE + _GAP))
