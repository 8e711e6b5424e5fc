# What the probes add to a pack, so that one entry can be played apart from the rest. No run is ever dealt any of it.
# An edit here changes every pack's probes.
cards:
  # Between them, these set off the triggers that playing cards can. Their amounts vary, so that one percent shows.
  probe__jab: &card
    {name: Probe, rarity: special, type: attack, cost: 0, effects: [{do: damage, amount: "roll(1, 9)"}], upgrade: {}}
  probe__guard: {<<: *card, type: skill, cost: 1, effects: [{do: block, amount: "roll(1, 60)"}]}
  probe__strike: {<<: *card, cost: 2, effects: [{do: damage, amount: "roll(1, 120)"}]}
  probe__turret: {<<: *card, type: skill, cost: 1, effects: [{do: deploy, construct: probe__sentry}]}
  probe__scrap:
    <<: *card
    type: skill
    keywords: [exhaust]
    effects: [{do: draw}, {do: create, card: probe__scrap, into: discard}]
  probe__flare: {<<: *card, cost: 3, effects: [{do: damage, to: all_enemies, amount: 2}]}
  probe__bleed: {<<: *card, type: skill, effects: [{do: lose_hp, amount: 1}, {do: discard}]}
  probe__stance: {<<: *card, type: power, cost: 4, effects: [{do: draw, amount: 2}]}
  probe__scar: {name: Probe, rarity: special, type: scar, cost: 0}
  probe__twist: {<<: *card, type: skill, effects: [{do: mutate, cards: random}]}
  probe__rig: {<<: *card, type: skill, effects: [{do: deploy, construct: probe__sentry, times: "roll(1, 6)"}]}
  probe__wreck: {<<: *card, type: skill, effects: [{do: destroy, to: constructs}]}
  # Ends any fight.
  probe__finish: {<<: *card, type: skill, effects: [{do: destroy, to: all_enemies}]}
  # Each of these asks for more than the rules allow.
  probe__excess: {<<: *card, type: skill, effects: [{do: block, amount: 10000}, {do: status, status: probe__edge, amount: 10000}]}
  probe__hoard:
    <<: *card
    type: skill
    effects:
      - {do: deploy, construct: probe__sentry, times: 7}
      - {do: consumable, consumable: probe__tonic, times: 9}
  probe__glut: {<<: *card, type: skill, effects: [{do: draw, amount: 17}]}
  probe__again: {<<: *card, type: skill, keywords: [exhaust], effects: [{do: recall, from: exhaust}]}
  probe__loop: {<<: *card, type: skill, effects: [{do: energy, amount: 1, times: 2001}]}
  probe__mutate: {<<: *card, type: skill, effects: [{do: mutate, cards: all}]}
  probe__mutate_legendary: {<<: *card, type: skill, effects: [{do: mutate, cards: all, legendary: true}]}
statuses:
  # Tells an attack from other damage, and a card's Block from other Block.
  probe__edge:
    name: Probe
    modifiers: [{of: attack_damage, add: stacks}, {of: attack_damage_taken, percent: stacks}, {of: card_block, add: stacks}]
consumables:
  probe__tonic: {name: Probe, rarity: special, effects: [{do: heal, amount: 1}]}
constructs:
  probe__sentry: {name: Probe, hp: 12, effects: [{do: damage, amount: 1}]}
enemies:
  probe__dummy:
    name: Probe
    hp: 60
    targeting: random
    moves:
      - {weight: 2, effects: [{do: damage, amount: "roll(1, 6)", times: 2}]}
      - {weight: 1, effects: [{do: damage, amount: "roll(1, 90)"}]}
      - {weight: 2, effects: [{do: block, amount: 5}]}
  # Shows how a realm scales its enemies.
  probe__gauge:
    name: Probe
    hp: 100
    triggers: [{when: combat_start, effects: [{do: damage, to: hero, amount: 100, attack: true}]}]
  probe__summoner:
    name: Probe
    hp: 100
    triggers: [{when: combat_start, effects: [{do: summon, enemy: probe__dummy, times: 8}]}]
encounters:
  probe__dummy: {name: Probe, tier: skirmish, weight: 0, enemies: [probe__dummy]}
  probe__skirmish: &encounter {name: Probe, tier: skirmish, weight: 0, enemies: [probe__gauge]}
  probe__protection: {<<: *encounter, tier: protection, vip: {name: Probe, hp: 100}}
  probe__elite: {<<: *encounter, tier: elite}
  probe__boss: {<<: *encounter, tier: boss}
events:
  probe__purge: {name: Probe, weight: 0, effects: [{do: remove, cards: all}]}
maps:
  probe__road:
    name: Probe
    transit: false
    layers: [&node {event: probe__purge}, *node, *node, *node, *node, *node, *node, *node, *node, *node, *node, *node]
quests:
  probe__road: {name: Probe, realms: [{map: probe__road, realms: []}]}
difficulties:
  probe__calm: {name: Probe, transit_percent: 0}
  probe__environment: {name: Probe, transit_percent: 0, environments: 1}
  probe__transit: {name: Probe, transit_percent: 10000}
