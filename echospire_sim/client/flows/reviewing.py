"""The review of a run, from its end screen."""

from textual.geometry import Size

from echospire_sim.client.background import in_background
from echospire_sim.client.scene import Scene
from echospire_sim.client.storage.run import ClientRun
from echospire_sim.client.text import COOL, FAINT, STRONG, Part, Text, joined, paragraphs
from echospire_sim.game.game import Game


async def review_scene(run: ClientRun) -> Scene:
    game = await run.played()
    return await in_background(lambda: _reviewed(game))


def _reviewed(game: Game) -> Scene:
    # These load the libraries of analysis, which the rest of the game does without.
    from echospire_sim.report.reviews import NOTHING_FOUND
    from echospire_sim.studies.review.command import review

    found = review(game, progress=False)

    def picture(room: Size) -> Text:
        chart = joined((line or " ", COOL) for line in found.chart_lines(room.width - 2, 6))
        about = "Each cost is in points of win rate, with its 95% interval, and judged on what you could see."
        decisions: list[Part] = [*lines, (about, FAINT)] if (lines := found.decision_lines()) else [NOTHING_FOUND]
        return paragraphs(joined([("Your chance of winning, as a regular player", STRONG), chart]), joined(decisions))

    return Scene(picture=picture)
