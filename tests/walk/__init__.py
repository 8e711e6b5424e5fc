"""Every effect in every place, played on the engine, to see whether it changes anything that a player could notice.

A case is one effect in one entry. The same scripted run is played with the effect and without it, on boards that are
made for it to matter, and what the player sees is compared. `python -m walk`, in `tests`, plays every case.
"""
