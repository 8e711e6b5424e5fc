# Starters

take_bearing:
  name: Take Bearing
  type: skill
  rarity: starter
  class: drifter
  cost: 0
  values: {lock: 2, block: 2}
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
  values: {damage: 7, lock: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: echo_lock, amount: lock}
  upgrade: {damage: 10}

# Setup and Recon: bring Echo-Lock to five, again and again.

mark_target:
  name: Mark Target
  type: skill
  rarity: common
  class: drifter
  cost: 0
  values: {lock: 2, draw: 1, within: 3}
  effects:
    - {do: status, status: echo_lock, amount: lock}
    - {do: draw, amount: draw, if: this_turn.cards <= within}
  upgrade: {lock: 3}

cover_and_watch:
  name: Cover and Watch
  type: skill
  rarity: common
  class: drifter
  cost: 1
  values: {block: 4, lock: 2}
  effects:
    - {do: status, status: echo_lock, amount: lock}
    - {do: block, amount: block + target.echo_lock}
  upgrade: {block: 7}

tracer_fan:
  name: Tracer Fan
  type: attack
  rarity: common
  class: drifter
  cost: 1
  values: {damage: 4, lock: 1}
  effects:
    - {do: damage, to: all_enemies, amount: damage}
    - {do: status, status: echo_lock, amount: lock, to: all_enemies}
  upgrade: {damage: 5, lock: 2}

wide_survey:
  name: Wide Survey
  type: skill
  rarity: uncommon
  class: drifter
  cost: 1
  values: {lock: 3, drag: 1}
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
  keywords: [retain]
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
  values: {lock: 2}
  triggers:
    - when: lock_spent
      effects:
        - {do: status, status: echo_lock, amount: lock, to: all_enemies}
  upgrade: {lock: 3}

spotters_eye:
  name: Spotter's Eye
  type: power
  rarity: rare
  class: drifter
  cost: 1
  values: {lock: 2}
  triggers:
    - when: turn_start
      effects:
        - {do: status, status: echo_lock, amount: lock}
  upgrade: {lock: 3}

# Finishers: heavy shots, kept for the moment when the lock closes.

double_tap:
  name: Double Tap
  type: attack
  rarity: common
  class: drifter
  cost: 1
  values: {damage: 4, hits: 2, lock: 1}
  effects:
    - {do: damage, amount: damage, times: hits}
    - {do: status, status: echo_lock, amount: lock}
  upgrade: {damage: 6}

last_rites:
  name: Last Rites
  type: attack
  rarity: common
  class: drifter
  cost: 2
  values: {energy: 1, damage: 15}
  effects:
    - {do: energy, amount: energy, if: target.echo_lock == rules.max_echo_lock}
    - {do: damage, amount: damage}
  upgrade: {damage: 20}

long_shot:
  name: Long Shot
  type: attack
  rarity: uncommon
  class: drifter
  cost: 2
  keywords: [retain]
  values: {damage: 16}
  effects:
    - {do: damage, amount: damage}
  upgrade: {damage: 21}

through_and_through:
  name: Through and Through
  type: attack
  rarity: uncommon
  class: drifter
  cost: 1
  values: {damage: 7, spill: 3}
  effects:
    - {do: damage, amount: damage}
    - {do: damage, to: all_enemies, amount: spill}
  upgrade: {damage: 9, spill: 5}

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
  values: {damage: 14, each: 3, latest: 8}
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
  values: {damage: 3, each: 1}
  effects:
    - {do: damage, amount: damage + each * this_turn.attacks}
  upgrade: {damage: 6}

running_fire:
  name: Running Fire
  type: attack
  rarity: common
  class: drifter
  cost: 1
  values: {damage: 3, most: 5}
  effects:
    - {do: damage, amount: damage, times: "min(this_turn.cards, most)"}
  upgrade: {damage: 4}

duck_and_reload:
  name: Duck and Reload
  type: skill
  rarity: common
  class: drifter
  cost: 1
  values: {block: 4, needles: 2}
  effects:
    - {do: block, amount: block}
    - {do: status, status: reloading, amount: needles}
  upgrade: {block: 7}

ghost_step:
  name: Ghost Step
  type: skill
  rarity: common
  class: drifter
  cost: 0
  values: {block: 3, evasion: 1, place: 5}
  effects:
    - {do: block, amount: block}
    - {do: status, status: evasion, amount: evasion, if: this_turn.cards >= place}
  upgrade: {block: 4, place: 4}

sidestep:
  name: Sidestep
  type: skill
  rarity: uncommon
  class: drifter
  cost: 1
  values: {evasion: 1, draw: 0}
  effects:
    - {do: status, status: evasion, amount: evasion}
    - {do: draw, amount: draw}
  upgrade: {draw: 1}

needle_rosary:
  name: Needle Rosary
  type: skill
  rarity: uncommon
  class: drifter
  cost: 1
  keywords: [exhaust]
  values: {needles: 4}
  effects:
    - {do: create, card: phase_needle, amount: needles}
  upgrade: {needles: 5}

trailing_selves:
  name: Trailing Selves
  type: power
  rarity: uncommon
  class: drifter
  cost: 1
  values: {free: 0, block: 2}
  triggers:
    - when: card_played
      if: card.cost == free
      effects:
        - {do: block, amount: block}
  upgrade: {block: 3}

litany_of_seconds:
  name: Litany of Seconds
  type: power
  rarity: rare
  class: drifter
  cost: 2
  values: {damage: 2}
  triggers:
    - when: card_played
      effects:
        - {do: damage, to: random_enemy, amount: damage}
  upgrade: {damage: 3}

# Shared

unwritten_minute:
  name: Unwritten Minute
  type: skill
  rarity: rare
  class: drifter
  cost: 1
  keywords: [exhaust]
  values: {evasion: 2, draw: 2}
  effects:
    - {do: status, status: evasion, amount: evasion}
    - {do: draw, amount: draw}
  upgrade: {evasion: 3}
