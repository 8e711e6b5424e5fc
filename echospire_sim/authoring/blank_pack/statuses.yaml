might:
  name: Might
  modifiers: [{of: attack_damage, add: stacks}]
