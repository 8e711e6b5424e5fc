# What format 1 took for granted. A pack of that format is given each of these that it does not define.

rules:
  fog: true
  target_policy: heuristic

statuses:
  strength:
    name: Strength
    reminder: false
    min: -rules.max_stacks
    modifiers: [{of: attack_damage, add: stacks}]

  breach:
    name: Breach
    debuff: true
    reminder: false
    lasts: turns
    spared: from_enemy
    modifiers: [{of: attack_damage_taken, percent: rules.breach_percent}]

  drag:
    name: Drag
    debuff: true
    reminder: false
    lasts: turns
    spared: from_enemy
    modifiers: [{of: attack_damage, percent: -rules.drag_percent}]

  drag_field:
    name: Drag Field
    reminder: false
    lasts: round
    spared: never
    modifiers: [{of: attack_damage_taken, percent: -rules.drag_percent, if: not target.drag}]

  stasis:
    name: Stasis
    debuff: true
    reminder: false
    max: 1
    modifiers:
      - {of: block_kept, add: rules.max_block}
      - of: action
        cancel: true
        spends: all
        # One more, since the end of this round takes one.
        effects: [{do: status, status: stasis_immunity, amount: rules.stasis_immunity_turns + 1}]

  stasis_immunity:
    name: Stasis Immunity
    reminder: false
    lasts: turns
    spared: never
    modifiers: [{of: stacks_gained, status: stasis, cancel: true}]

  intercept:
    name: Intercept
    reminder: false
    lasts: round
    spared: never
    modifiers: [{of: taunt, add: 1}]

  evasion:
    name: Evasion
    reminder: false
    lasts: round
    spared: never
    modifiers: [{of: damage_taken, cancel: true, spends: one}]

  no_card_block:
    name: No Card Block
    reminder: false
    lasts: round
    spared: never
    modifiers: [{of: card_block, cap: 0}]

  density:
    name: Density
    reminder: false
    max: rules.max_density
    modifiers:
      - {of: block_kept, add: stacks}
      - {of: draw, add: -rules.grav_locked_draw_loss, if: stacks == rules.max_density}
    class_triggers: [{when: blocked, effects: [{do: status, status: density}]}]

  echo_lock:
    name: Echo-Lock
    debuff: true
    reminder: false
    max: rules.max_echo_lock
    primes: {at: rules.max_echo_lock}
    modifiers:
      - {of: base_damage_taken, times: rules.echo_lock_multiplier}
      - {of: damage_blocked, cap: 0}

  overload:
    name: Overload
    reminder: false
    max: rules.max_overload
    modifiers:
      - of: energy
        add: -stacks
        spends: all
        effects: [{do: lose_hp, amount: "min(stacks, -event.amount) * rules.burnout_damage", if: event.amount < 0}]

keywords:
  overload: {name: Overload, credit: overload}
