"""The compiled search: many short hill climbs, each from a random build that is changed a little at a time."""

from echospire_policies.mind import Mind, Policy
from echospire_sim.core.jit import inline_kernel, kernel
from echospire_sim.core.legal import ABILITIES
from echospire_sim.core.limits import NONE
from echospire_sim.core.rng import below, next_word, seed_stream
from echospire_sim.core.run.shop import SPLICES, takes_splice
from echospire_sim.core.tables import Rules
from echospire_sim.runner.playout import Start, Step
from echospire_sim.studies.hunt.piece_sets import (
    PieceRecord,
    copy_pieces,
    holds_pieces,
    is_same_item,
    remove_part,
    size_of,
)
from echospire_sim.studies.hunt.records import TOP_RANK, Build, HuntState
from echospire_sim.studies.hunt.trials import GOAL_SCORE, play_trial

MOST_CARDS = 8
MOST_RELICS = 40
USUAL_TURNS = 3
MOST_TURNS = 12
# A build that reaches the goal is played up to this many more times, since one lucky fight is no finding.
REPEATS = 64
_SLACK = 2
# A climb starts afresh after this many trials that are no better.
PATIENCE = 24
# Where a climb stands before its first trial, which is of `hunt.build` as it is.
UNTRIED = -GOAL_SCORE
# Ctrl-C waits for a running kernel.
_DECISIONS_PER_CALL = 300_000


@inline_kernel
def _copy_build(copy: Build, build: Build) -> None:
    copy.matchup = build.matchup
    copy.style = build.style
    copy_pieces(copy.pieces, build.pieces)


@inline_kernel
def _keeps_pace(shown: int, tried: int, needed: int) -> bool:
    """Repeats come out of the budget, so those of a build that is falling behind are cut short."""
    return (shown + _SLACK) * REPEATS > tried * needed


@kernel
def climb(hunt: HuntState, rules: Rules, start: Start, step: Step, mind: Mind, choose: Policy) -> bool:
    """Search for a while, and say whether `hunt.build` is now a finding. Call again while `hunt.left` is above 0."""
    pause = hunt.decisions + _DECISIONS_PER_CALL
    while hunt.left > 0 and hunt.decisions < pause:
        hunt.left -= 1
        if hunt.stale >= PATIENCE:
            new_build(hunt, rules)
            hunt.best_score, hunt.stale = UNTRIED, 0
        elif hunt.best_score != UNTRIED:
            _copy_build(hunt.build, hunt.best)
            change_build(hunt, rules)
        if not hunt.frozen and not make_fit(hunt):
            hunt.stale = PATIENCE
            hunt.skipped += 1
            continue
        seed_stream(hunt.luck, hunt.build.style.luck)
        score = play_trial(hunt, rules, start, step, mind, choose)
        if score == GOAL_SCORE:
            shown = tried = 0
            while shown < hunt.criteria.needed and tried < REPEATS and _keeps_pace(shown, tried, hunt.criteria.needed):
                shown += play_trial(hunt, rules, start, step, mind, choose) == GOAL_SCORE
                tried += 1
            hunt.left -= min(tried, hunt.left)
            if shown == hunt.criteria.needed:
                return True
            # Below any trial that reaches the goal, and above all that do not.
            score += shown - REPEATS
        hunt.stale = 0 if score > hunt.best_score else hunt.stale + 1
        if score >= hunt.best_score:
            hunt.best_score = score
            _copy_build(hunt.best, hunt.build)
    return False


@inline_kernel
def _one_in(hunt: HuntState, chances: int) -> bool:
    return below(hunt.stream, chances) == 0


@inline_kernel
def _some_rank(hunt: HuntState) -> int:
    return 1 + below(hunt.stream, TOP_RANK)


@kernel
def new_build(hunt: HuntState, rules: Rules) -> None:
    build = hunt.build
    if not hunt.frozen:
        build.pieces.count = 0
        for _ in range(2 + below(hunt.stream, 4)):
            _add_card(hunt, rules)
        _deal_relics(hunt)
    _change_matchup(hunt)
    _change_ordering(hunt)
    style = build.style
    style.luck = next_word(hunt.stream)
    style.turns = MOST_TURNS if _one_in(hunt, 16) else USUAL_TURNS
    style.spare = below(hunt.stream, 6) if _one_in(hunt, 16) else 0
    style.keeps = next_word(hunt.stream)
    style.made_cards = next_word(hunt.stream)
    style.answers = next_word(hunt.stream)
    for position in range(build.pieces.count):
        build.pieces.parts[position].rank = _some_rank(hunt)
    for ability in range(ABILITIES):
        style.abilities[ability] = 0 if _one_in(hunt, 3) else _some_rank(hunt)
    # In a thin deck they are mostly ballast, which is best left in the hand.
    plays_starters = not hunt.criteria.thins or _one_in(hunt, 4)
    for slot in range(hunt.starter_count):
        style.starters[slot] = _some_rank(hunt) if plays_starters else 0


@kernel
def change_build(hunt: HuntState, rules: Rules) -> None:
    hunt.build.style.luck = next_word(hunt.stream)
    if hunt.frozen or (not hunt.criteria.by_policy and _one_in(hunt, 3)):
        _change_play(hunt)
        return
    pieces = hunt.build.pieces
    roll, position = below(hunt.stream, 12), _some_card(hunt)
    if roll < 5 and position != NONE:
        remove_part(pieces, position)
    if 1 <= roll < 8:
        _add_card(hunt, rules)
    elif roll == 8 and position != NONE:
        _add(hunt, pieces.parts[position])
    elif roll == 9 and position != NONE:
        _roll_upgrade_and_splice(hunt, rules, pieces.parts[position])
    elif roll == 10:
        _deal_relics(hunt)
    elif roll == 11:
        _change_matchup(hunt)


@kernel
def _change_play(hunt: HuntState) -> None:
    style, position = hunt.build.style, _some_card(hunt)
    roll, rank = below(hunt.stream, 12), 0 if _one_in(hunt, 3) else _some_rank(hunt)
    if roll < 4 and position != NONE:
        hunt.build.pieces.parts[position].rank = rank
    elif roll < 6:
        style.starters[below(hunt.stream, hunt.starter_count)] = rank
    elif roll == 6:
        style.abilities[below(hunt.stream, ABILITIES)] = rank
    elif roll == 7:
        _change_ordering(hunt)
    elif roll == 8:
        style.keeps = next_word(hunt.stream)
    elif roll == 9:
        style.made_cards = next_word(hunt.stream)
    elif roll == 10:
        style.answers = next_word(hunt.stream)
    else:
        _change_matchup(hunt)


@kernel
def _change_ordering(hunt: HuntState) -> None:
    style = hunt.build.style
    style.weight = 0 if _one_in(hunt, 3) else 8
    style.noise = 24 if _one_in(hunt, 4) else 0


@kernel
def _change_matchup(hunt: HuntState) -> None:
    """A loop seldom cares whom it is played against, so it mostly has the first matchup: the plain target."""
    if not hunt.matchup_frozen:
        is_plain = hunt.criteria.thins and not _one_in(hunt, 8)
        hunt.build.matchup = 0 if is_plain else below(hunt.stream, hunt.matchup_count)


@kernel
def _some_card(hunt: HuntState) -> int:
    pieces = hunt.build.pieces
    found, seen = NONE, 0
    for position in range(pieces.count):
        if not pieces.parts[position].is_relic:
            seen += 1
            found = position if _one_in(hunt, seen) else found
    return found


@kernel
def _add(hunt: HuntState, part: PieceRecord) -> bool:
    """Unless the build already has as many as it may."""
    pieces = hunt.build.pieces
    copies = alike = 0
    for position in range(pieces.count):
        copies += is_same_item(pieces.parts[position], part)
        alike += pieces.parts[position].is_relic == part.is_relic
    if copies >= min(part.most, hunt.criteria.most_copies) or alike >= (MOST_RELICS if part.is_relic else MOST_CARDS):
        return False
    pieces.parts[pieces.count] = part
    pieces.count += 1
    return True


@kernel
def _add_card(hunt: HuntState, rules: Rules) -> None:
    pieces = hunt.build.pieces
    if hunt.card_count > 0 and _add(hunt, hunt.cards[below(hunt.stream, hunt.card_count)]):
        pieces.parts[pieces.count - 1].rank = _some_rank(hunt)
        _roll_upgrade_and_splice(hunt, rules, pieces.parts[pieces.count - 1])


@kernel
def _roll_upgrade_and_splice(hunt: HuntState, rules: Rules, part: PieceRecord) -> None:
    upgrade = rules.cards[part.row].upgrade
    # Where pieces are few, an upgrade takes the place of another card.
    part.upgraded = upgrade != NONE and _one_in(hunt, 2 if hunt.criteria.thins else 5)
    defined = rules.cards[upgrade if part.upgraded else part.row]
    splice = below(hunt.stream, SPLICES)
    is_spliced = hunt.has_shops and _one_in(hunt, 6) and takes_splice(defined, defined.keywords, splice)
    part.splice = splice + 1 if is_spliced else 0


@kernel
def _deal_relics(hunt: HuntState) -> None:
    """A relic seldom spoils a loop, so a thin deck is tried with most of them at once, and shrinking sorts them out."""
    pieces = hunt.build.pieces
    for position in range(pieces.count - 1, -1, -1):
        if pieces.parts[position].is_relic:
            remove_part(pieces, position)
    wanted = min(hunt.relic_count, MOST_RELICS) * below(hunt.stream, 5) // 4 if hunt.criteria.thins else 1
    count = 0
    for number in range(hunt.relic_count):
        if below(hunt.stream, hunt.relic_count - number) < wanted - count:
            pieces.parts[pieces.count] = hunt.relics[number]
            pieces.count += 1
            count += 1


@kernel
def make_fit(hunt: HuntState) -> bool:
    """Take out pieces until the build is small enough and holds nothing known. False if that cannot be done."""
    pieces = hunt.build.pieces
    size = 0
    for position in range(pieces.count):
        size += size_of(pieces.parts[position])
    while size > hunt.criteria.most_size:
        position = below(hunt.stream, pieces.count)
        size -= size_of(pieces.parts[position])
        remove_part(pieces, position)
    for number in range(hunt.known_count):
        known = hunt.known[number]
        while (known.matchup == NONE or known.matchup == hunt.build.matchup) and holds_pieces(pieces, known.pieces):
            if known.pieces.count == 0:
                return False
            position = below(hunt.stream, pieces.count)
            while not pieces.parts[position].matched:
                position = below(hunt.stream, pieces.count)
            remove_part(pieces, position)
    return True
