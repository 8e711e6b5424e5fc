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
  values: {damage: 7, lock: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: echo_lock, amount: lock}
  upgrade: {damage: 10}

mark_target:
  name: Mark Target
  type: skill
  rarity: common
  class: drifter
  cost: 0
  values: {lock: 2, draw: 1}
  effects:
    - {do: status, status: echo_lock, amount: lock}
    - {do: draw, amount: draw}
  upgrade: {lock: 3}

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

cover_and_watch:
  name: Cover and Watch
  type: skill
  rarity: common
  class: drifter
  cost: 1
  values: {block: 7, lock: 2}
  effects:
    - {do: block, amount: block}
    - {do: status, status: echo_lock, amount: lock}
  upgrade: {block: 10}

snap_shot:
  name: Snap Shot
  type: attack
  rarity: common
  class: drifter
  cost: 0
  values: {damage: 5}
  effects:
    - {do: damage, amount: damage}
  upgrade: {damage: 8}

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

clean_exit:
  name: Clean Exit
  type: power
  rarity: rare
  class: drifter
  cost: 1
  values: {block: 8, draw: 1}
  triggers:
    - when: lock_spent
      effects:
        - {do: block, amount: block}
        - {do: draw, amount: draw}
  upgrade: {block: 12}
