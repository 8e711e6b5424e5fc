"""The policies that play runs. Each is a module with a kernel `choose(game, rules, mind)` that gives an action.

A policy reads only what a player can see, and rolls only on the stream in its `Mind`.
"""
