# The faults that `tune` is timed on: a number of the shipped game, and the range that its wrong value is drawn from.
a class's HP: [classes.drifter.hp, 29, 35]
a boss's HP: [enemies.siege_echo.hp, 220, 260]
a card's Block: [cards.tangle_line.values.block, 19, 25]
