# Every other rule has a default. `echospire content schema rules` lists them.
default_quest: climb
loot:
  elite: {relics: 1}
