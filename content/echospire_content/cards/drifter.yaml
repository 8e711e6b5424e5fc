# Starters

take_bearing:
  name: Take Bearing
  type: skill
  rarity: starter
  class: drifter
  cost: 0
  values: {lock: 2, block: 1}
  effects:
    - {do: status, status: echo_lock, amount: lock}
    - {do: block, amount: block}
  upgrade: {lock: 3}

ranging_shot:
  name: Ranging Shot
  type: attack
  rarity: starter
  class: drifter
  cost: 1
  values: {damage: 5, lock: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: echo_lock, amount: lock}
  upgrade: {damage: 8}

# Setup and Recon: bring Echo-Lock to five, again and again.

mark_target:
  name: Mark Target
  type: skill
  rarity: uncommon
  class: drifter
  cost: 0
  values: {lock: 2}
  effects:
    - {do: status, status: echo_lock, amount: lock}
  upgrade: {lock: 3}

cover_and_watch:
  name: Cover and Watch
  type: skill
  rarity: common
  class: drifter
  cost: 1
  values: {block: 6, lock: 2}
  effects:
    - {do: status, status: echo_lock, amount: lock}
    - {do: block, amount: block + target.echo_lock}
  upgrade: {block: 9}

tracer_fan:
  name: Tracer Fan
  type: attack
  rarity: common
  class: drifter
  cost: 1
  values: {damage: 8, lock: 3}
  effects:
    - {do: damage, to: all_enemies, amount: damage}
    - {do: status, status: echo_lock, amount: lock, to: all_enemies}
  upgrade: {damage: 9, lock: 4}

wide_survey:
  name: Wide Survey
  type: skill
  rarity: uncommon
  class: drifter
  cost: 1
  values: {lock: 2, drag: 1}
  effects:
    - {do: status, status: echo_lock, amount: lock, to: all_enemies}
    - {do: status, status: drag, amount: drag, to: all_enemies}
  upgrade: {cost: 0}

triangulate:
  name: Triangulate
  type: skill
  rarity: uncommon
  class: drifter
  cost: 0
  keywords: [exhaust]
  values: {lock: 1}
  effects:
    - {do: status, status: echo_lock, amount: lock + target.echo_lock}
  upgrade: {lock: 2}

vigil_scope:
  name: Vigil Scope
  type: power
  rarity: uncommon
  class: drifter
  cost: 1
  values: {lock: 4}
  triggers:
    - when: lock_spent
      effects:
        - {do: status, status: echo_lock, amount: lock, to: all_enemies}
  upgrade: {lock: 5}

spotters_eye:
  name: Spotter's Eye
  type: power
  rarity: rare
  class: drifter
  cost: 1
  values: {lock: 4}
  triggers:
    - when: turn_start
      effects:
        - {do: status, status: echo_lock, amount: lock}
  upgrade: {lock: 5}

# Finishers: heavy shots, kept for the moment when the lock closes.

double_tap:
  name: Double Tap
  type: attack
  rarity: common
  class: drifter
  cost: 1
  values: {damage: 7, hits: 2, lock: 1}
  effects:
    - {do: damage, amount: damage, times: hits}
    - {do: status, status: echo_lock, amount: lock}
  upgrade: {damage: 9}

last_rites:
  name: Last Rites
  type: attack
  rarity: common
  class: drifter
  cost: 2
  values: {energy: 1, damage: 24}
  effects:
    - {do: energy, amount: energy, if: target.echo_lock == rules.max_echo_lock}
    - {do: damage, amount: damage}
  upgrade: {damage: 29}

long_shot:
  name: Long Shot
  type: attack
  rarity: uncommon
  class: drifter
  cost: 2
  keywords: [retain]
  values: {damage: 25}
  effects:
    - {do: damage, amount: damage}
  upgrade: {damage: 30}

through_and_through:
  name: Through and Through
  type: attack
  rarity: uncommon
  class: drifter
  cost: 1
  values: {damage: 11, spill: 4}
  effects:
    - {do: damage, amount: damage}
    - {do: damage, to: all_enemies, amount: spill}
  upgrade: {damage: 13, spill: 6}

clean_exit:
  name: Clean Exit
  type: power
  rarity: rare
  class: drifter
  cost: 1
  values: {block: 8, draw: 1}
  triggers:
    - when: lock_spent
      limit: 2
      per: turn
      effects:
        - {do: block, amount: block}
        - {do: draw, amount: draw}
  upgrade: {block: 12}

appointed_hour:
  name: The Appointed Hour
  type: attack
  rarity: rare
  class: drifter
  cost: 2
  keywords: [retain, exhaust]
  values: {damage: 20, each: 3, latest: 8}
  effects:
    - {do: damage, amount: "damage + each * min(turn, latest)"}
  upgrade: {each: 5}

# Flurry: many cheap cards in a turn, and Evasion in place of Block.

snap_shot:
  name: Snap Shot
  type: attack
  rarity: common
  class: drifter
  cost: 0
  values: {damage: 7, each: 1}
  effects:
    - {do: damage, amount: damage + each * this_turn.attacks}
  upgrade: {damage: 10}

running_fire:
  name: Running Fire
  type: attack
  rarity: common
  class: drifter
  cost: 1
  values: {damage: 6, most: 3}
  effects:
    - {do: damage, amount: damage, times: "min(this_turn.cards, most)"}
  upgrade: {damage: 7}

duck_and_reload:
  name: Duck and Reload
  type: skill
  rarity: common
  class: drifter
  cost: 1
  values: {block: 7, needles: 1}
  effects:
    - {do: block, amount: block}
    - {do: status, status: reloading, amount: needles}
  upgrade: {block: 10}

ghost_step:
  name: Ghost Step
  type: skill
  rarity: common
  class: drifter
  cost: 0
  values: {block: 3, evasion: 1, place: 6}
  effects:
    - {do: block, amount: block}
    - {do: status, status: evasion, amount: evasion, if: this_turn.cards >= place}
  upgrade: {block: 4, place: 5}

sidestep:
  name: Sidestep
  type: skill
  rarity: common
  class: drifter
  cost: 1
  keywords: [exhaust]
  values: {evasion: 1, lock: 2}
  effects:
    - {do: status, status: evasion, amount: evasion}
    - {do: status, status: echo_lock, amount: lock}
  upgrade: {lock: 4}

needle_rosary:
  name: Needle Rosary
  type: skill
  rarity: uncommon
  class: drifter
  cost: 1
  keywords: [exhaust]
  values: {needles: 3}
  effects:
    - {do: create, card: phase_needle, amount: needles}
  upgrade: {needles: 4}

trailing_selves:
  name: Trailing Selves
  type: power
  rarity: uncommon
  class: drifter
  cost: 1
  values: {free: 0, block: 3}
  triggers:
    - when: card_played
      if: card.cost == free
      effects:
        - {do: block, amount: block}
  upgrade: {block: 4}

litany_of_seconds:
  name: Litany of Seconds
  type: power
  rarity: rare
  class: drifter
  cost: 2
  values: {damage: 4}
  triggers:
    - when: card_played
      effects:
        - {do: damage, to: random_enemy, amount: damage}
  upgrade: {damage: 5}

# Shared

unwritten_minute:
  name: Unwritten Minute
  type: skill
  rarity: rare
  class: drifter
  cost: 1
  keywords: [exhaust]
  values: {evasion: 1, draw: 1}
  effects:
    - {do: status, status: evasion, amount: evasion}
    - {do: draw, amount: draw}
  upgrade: {evasion: 2}
