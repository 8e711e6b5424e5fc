"""Makes a build at random, changes one a little, and keeps both to what a run could hold."""

from echospire_sim.core.jit import inline_kernel, kernel
from echospire_sim.core.legal import ABILITIES
from echospire_sim.core.limits import NONE
from echospire_sim.core.rng import below, next_word
from echospire_sim.core.run.shop import SPLICES, takes_splice
from echospire_sim.core.tables import Rules
from echospire_sim.studies.hunt.kits import KitPiece, holds_kit, is_same_item, remove_part, size_of
from echospire_sim.studies.hunt.records import TOP_RANK, Hunt

MOST_CARDS = 8
MOST_RELICS = 40
USUAL_TURNS = 3
MOST_TURNS = 12


@inline_kernel
def _one_in(hunt: Hunt, chances: int) -> bool:
    return below(hunt.stream, chances) == 0


@inline_kernel
def _some_rank(hunt: Hunt) -> int:
    return 1 + below(hunt.stream, TOP_RANK)


@kernel
def new_build(hunt: Hunt, rules: Rules) -> None:
    build = hunt.build
    if not hunt.frozen:
        build.kit.count = 0
        for _ in range(2 + below(hunt.stream, 4)):
            _add_card(hunt, rules)
        _deal_relics(hunt)
    _change_foes(hunt)
    _change_manner(hunt)
    pilot = build.pilot
    pilot.luck = next_word(hunt.stream)
    pilot.turns = MOST_TURNS if _one_in(hunt, 16) else USUAL_TURNS
    pilot.spare = below(hunt.stream, 6) if _one_in(hunt, 16) else 0
    pilot.keeps = next_word(hunt.stream)
    pilot.strangers = next_word(hunt.stream)
    pilot.answers = next_word(hunt.stream)
    for position in range(build.kit.count):
        build.kit.parts[position].rank = _some_rank(hunt)
    for ability in range(ABILITIES):
        pilot.abilities[ability] = 0 if _one_in(hunt, 3) else _some_rank(hunt)
    # In a thin deck they are mostly ballast, which is best left in the hand.
    plays_starters = not hunt.terms.thins or _one_in(hunt, 4)
    for slot in range(hunt.starter_count):
        pilot.starters[slot] = _some_rank(hunt) if plays_starters else 0


@kernel
def change_build(hunt: Hunt, rules: Rules) -> None:
    hunt.build.pilot.luck = next_word(hunt.stream)
    if hunt.frozen or (not hunt.terms.by_policy and _one_in(hunt, 3)):
        _change_play(hunt)
        return
    kit = hunt.build.kit
    roll, position = below(hunt.stream, 12), _some_card(hunt)
    if roll < 5 and position != NONE:
        remove_part(kit, position)
    if 1 <= roll < 8:
        _add_card(hunt, rules)
    elif roll == 8 and position != NONE:
        _add(hunt, kit.parts[position])
    elif roll == 9 and position != NONE:
        _refit(hunt, rules, kit.parts[position])
    elif roll == 10:
        _deal_relics(hunt)
    elif roll == 11:
        _change_foes(hunt)


@kernel
def _change_play(hunt: Hunt) -> None:
    pilot, position = hunt.build.pilot, _some_card(hunt)
    roll, rank = below(hunt.stream, 12), 0 if _one_in(hunt, 3) else _some_rank(hunt)
    if roll < 4 and position != NONE:
        hunt.build.kit.parts[position].rank = rank
    elif roll < 6:
        pilot.starters[below(hunt.stream, hunt.starter_count)] = rank
    elif roll == 6:
        pilot.abilities[below(hunt.stream, ABILITIES)] = rank
    elif roll == 7:
        _change_manner(hunt)
    elif roll == 8:
        pilot.keeps = next_word(hunt.stream)
    elif roll == 9:
        pilot.strangers = next_word(hunt.stream)
    elif roll == 10:
        pilot.answers = next_word(hunt.stream)
    else:
        _change_foes(hunt)


@kernel
def _change_manner(hunt: Hunt) -> None:
    pilot = hunt.build.pilot
    pilot.weight = 0 if _one_in(hunt, 3) else 8
    pilot.noise = 24 if _one_in(hunt, 4) else 0


@kernel
def _change_foes(hunt: Hunt) -> None:
    """A loop seldom cares whom it is played against, so it mostly meets the first foes: the plain target."""
    if not hunt.foes_frozen:
        is_plain = hunt.terms.thins and not _one_in(hunt, 8)
        hunt.build.foes = 0 if is_plain else below(hunt.stream, hunt.foes_count)


@kernel
def _some_card(hunt: Hunt) -> int:
    kit = hunt.build.kit
    found, seen = NONE, 0
    for position in range(kit.count):
        if not kit.parts[position].is_relic:
            seen += 1
            found = position if _one_in(hunt, seen) else found
    return found


@kernel
def _add(hunt: Hunt, part: KitPiece) -> bool:
    """Unless the build already has as many as it may."""
    kit = hunt.build.kit
    copies = alike = 0
    for position in range(kit.count):
        copies += is_same_item(kit.parts[position], part)
        alike += kit.parts[position].is_relic == part.is_relic
    if copies >= min(part.most, hunt.terms.most_copies) or alike >= (MOST_RELICS if part.is_relic else MOST_CARDS):
        return False
    kit.parts[kit.count] = part
    kit.count += 1
    return True


@kernel
def _add_card(hunt: Hunt, rules: Rules) -> None:
    kit = hunt.build.kit
    if hunt.card_count > 0 and _add(hunt, hunt.cards[below(hunt.stream, hunt.card_count)]):
        kit.parts[kit.count - 1].rank = _some_rank(hunt)
        _refit(hunt, rules, kit.parts[kit.count - 1])


@kernel
def _refit(hunt: Hunt, rules: Rules, part: KitPiece) -> None:
    upgrade = rules.cards[part.row].upgrade
    # Where pieces are few, an upgrade takes the place of another card.
    part.upgraded = upgrade != NONE and _one_in(hunt, 2 if hunt.terms.thins else 5)
    defined = rules.cards[upgrade if part.upgraded else part.row]
    splice = below(hunt.stream, SPLICES)
    is_spliced = hunt.has_shops and _one_in(hunt, 6) and takes_splice(defined, defined.keywords, splice)
    part.splice = splice + 1 if is_spliced else 0


@kernel
def _deal_relics(hunt: Hunt) -> None:
    """A relic seldom spoils a loop, so a thin deck is tried with most of them at once, and shrinking sorts them out."""
    kit = hunt.build.kit
    for position in range(kit.count - 1, -1, -1):
        if kit.parts[position].is_relic:
            remove_part(kit, position)
    wanted = min(hunt.relic_count, MOST_RELICS) * below(hunt.stream, 5) // 4 if hunt.terms.thins else 1
    count = 0
    for number in range(hunt.relic_count):
        if below(hunt.stream, hunt.relic_count - number) < wanted - count:
            kit.parts[kit.count] = hunt.relics[number]
            kit.count += 1
            count += 1


@kernel
def make_fit(hunt: Hunt) -> bool:
    """Take out pieces until the build is small enough and holds nothing known. False if that cannot be done."""
    kit = hunt.build.kit
    size = 0
    for position in range(kit.count):
        size += size_of(kit.parts[position])
    while size > hunt.terms.most_size:
        position = below(hunt.stream, kit.count)
        size -= size_of(kit.parts[position])
        remove_part(kit, position)
    for number in range(hunt.known_count):
        known = hunt.known[number]
        while (known.foes == NONE or known.foes == hunt.build.foes) and holds_kit(kit, known.kit):
            if known.kit.count == 0:
                return False
            position = below(hunt.stream, kit.count)
            while not kit.parts[position].matched:
                position = below(hunt.stream, kit.count)
            remove_part(kit, position)
    return True
