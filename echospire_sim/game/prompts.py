"""What a tutorial has to say at this turn of its fight."""

from echospire_sim.core.limits import NONE
from echospire_sim.core.state import Game
from echospire_sim.ruleset.content import Content


def prompts(game: Game, content: Content) -> list[str]:
    progress, board = game.run.progress, game.fight.board
    # An ambush on the way to a node is not that node's fight.
    if game.setup.quest == NONE or progress.layer == NONE or progress.in_transit or not board.active:
        return []
    quest = list(content.pack.quests.values())[game.setup.quest]
    layer = content.pack.maps[quest.realms[progress.realm].map].layers[progress.layer]
    return [prompt.lesson for prompt in layer.prompts or () if prompt.turn == board.turn]
