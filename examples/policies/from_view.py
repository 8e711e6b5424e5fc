"""Ordinary Python, on the player's view: plays cards at the weakest enemy, and rolls for everything else.

echospire sweep --policy examples/policies/from_view.py --runs 20
"""


def choose(view, actions, rng):
    if view["decision"] != "play":
        return rng.choice(actions)
    health = {place: enemy["hp"] + enemy["block"] for place, enemy in enumerate(view["enemies"])}
    plays = [action for action in actions if action.kind == "play"]
    # Ending the turn is listed last.
    return min(plays, key=lambda action: health.get(action.target, 0), default=actions[-1])
