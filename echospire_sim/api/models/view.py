"""`Game.view()` and the mini-game's screen, described for the OpenAPI document."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from echospire_sim.api.models.common import Reply


class _Seen(Reply):
    # A field that the game gains must be described here before it can reach a player.
    model_config = ConfigDict(extra="forbid")


class SeenCard(_Seen):
    id: str
    cost: int
    upgraded: bool
    keywords: list[str]
    extra_damage: int
    # Left out unless the card has some.
    statuses: dict[str, int] = Field(default={}, exclude_if=lambda held: not held)


class _Body(_Seen):
    hp: int
    max_hp: int
    block: int
    statuses: dict[str, int]


class SeenHero(_Body):
    energy: int
    hand: list[str]
    gold: int
    relics: list[str]
    consumables: list[str]
    charge: int
    charge_needed: int
    cooldowns: dict[str, int]


class SeenAlly(_Body):
    id: str | None = None


class SeenConstruct(SeenAlly):
    target: int


class SeenIntent(_Seen):
    move: str
    damage: int
    hits: int
    block: int
    target: str
    buffs: Annotated[list[str], Field(description="The statuses that it may give its own side.")]
    debuffs: list[str]


class SeenEnemy(_Body):
    id: str
    intent: SeenIntent | None


class SeenPiles(_Seen):
    hand: list[SeenCard]
    draw: Annotated[list[str], Field(description="Sorted by id.")]
    draw_top: Annotated[list[str], Field(description="What is known of the top, in the order of drawing.")]
    draw_bottom: list[str]
    discard: list[str]
    exhaust: list[str]
    archive: list[str]
    board: list[str]


class SeenForecast(_Seen):
    target: int
    damage: Annotated[int, Field(description="Of all its hits together, before Block.")]
    hits: int
    pierces: Annotated[bool, Field(description="Whether it passes Block.")]
    block: Annotated[int, Field(description="That the hero gains.")]


class SeenPreviews(_Seen):
    """What each would do against each living enemy, as things stand. One that is aimed at a Construct has no rows."""

    hand: list[list[SeenForecast]]
    abilities: dict[str, list[SeenForecast]]
    consumables: list[list[SeenForecast]]


class SeenNode(_Seen):
    kind: str
    encounter: str | None
    links: list[int]


class SeenMap(_Seen):
    realm: str | None
    environments: list[str]
    place: str | None
    layer: int | None
    lane: int | None
    revealed: bool
    layers: Annotated[list[list[SeenNode | None]], Field(description="A fogged node is null.")]


class SeenOption(_Seen):
    id: str


class SeenWare(SeenOption):
    kind: str
    price: int
    taken: bool


class SeenOffer(_Seen):
    items: list[SeenCard | SeenWare | SeenOption]
    cause: Annotated[str | None, Field(description="The id of what asks for a pick.")] = None
    verb: str | None = None
    source: Annotated[str | None, Field(alias="from")] = None
    into: str | None = None
    left: int | None = None
    sales_left: int | None = None
    sale_prices: Annotated[list[int] | None, Field(description="In the order of the deck.")] = None
    splice_prices: dict[str, int] | None = None
    points: int | None = None


class _Board(_Seen):
    id: str
    turns_left: int
    pattern: str | None
    found: list[str]
    ruled_out: list[str]
    position: int


SlotState = Literal["open", "confirmed", "locked"]


class SeenBoard(_Board):
    slots: dict[str, SlotState]


class GameView(_Seen):
    decision: str
    outcome: str | None
    realm: int
    depth: int
    turn: int
    turn_limit: int | None
    hero: SeenHero
    enemies: Annotated[list[SeenEnemy], Field(description="The dead keep their places.")]
    constructs: list[SeenConstruct]
    vip: SeenAlly | None
    piles: SeenPiles
    previews: SeenPreviews | None
    deck: list[SeenCard]
    map: SeenMap
    offer: SeenOffer | None
    minigame: SeenBoard | None
    objectives: dict[str, bool]
    prompts: list[str] = Field(default=[], description="What a tutorial teaches during this turn of the fight.")


class Slot(_Seen):
    id: str
    state: SlotState
    hint: str | None


class MinigameState(_Board):
    step: Annotated[int, Field(description="Of the run.")]
    name: str
    type: str | None
    flavor_text: str | None
    hint: str | None
    turns: int
    slots: list[Slot]
    status: Literal["playing", "won", "lost"]
    effects: Annotated[list[str], Field(description="As `key:value`, once it has ended. They have been applied.")]
