# The ordinary enemies of the realms, at first-realm strength. Whatever blocks or heals also grows.

# Found everywhere

tether_gnat:
  name: Tether Gnat
  hp: 10
  targeting: weakest
  values: {damage: 3, sting: 1, hits: 2}
  moves:
    - {name: Bite, weight: 2, effects: [{do: damage, amount: damage}]}
    - {name: Needle, weight: 1, effects: [{do: damage, amount: sting, times: hits}]}

forked_pilgrim:
  name: Forked Pilgrim
  flavor: He took both roads, and both of him are angry about it.
  hp: 24
  values: {damage: 10, halves: 2}
  triggers:
    - {when: died, effects: [{do: summon, enemy: road_not_taken, times: halves}]}
  moves:
    - {name: Staff, effects: [{do: damage, amount: damage}]}

road_not_taken:
  name: Road Not Taken
  hp: 8
  values: {damage: 4}
  moves:
    - {name: Regret, effects: [{do: damage, amount: damage}]}

paradox_hound:
  name: Paradox Hound
  flavor: The bite comes first. The leap follows when it can.
  hp: 20
  targeting: weakest
  values: {damage: 7, snap: 2, hits: 2}
  moves:
    - cycle:
        - {name: Bite, effects: [{do: damage, amount: damage}]}
        - {name: Worry, effects: [{do: damage, amount: snap, times: hits}]}

bleed_colossus:
  name: Bleed Colossus
  hp: 37
  values: {damage: 8, crush: 16, growth: 2}
  moves:
    - cycle:
        - {name: Stamp, effects: [{do: damage, to: all_enemies, amount: damage}]}
        - {name: Heave, effects: [{do: status, status: strength, amount: growth}]}
        - {name: Crush, effects: [{do: damage, amount: crush}]}

# The Valerii frontier

oathless_legionary:
  name: Oathless Legionary
  hp: 22
  values: {damage: 7, shove: 3, block: 7, growth: 1}
  moves:
    - cycle:
        - name: Lock Shields
          effects:
            - {do: damage, amount: shove}
            - {do: block, amount: block}
            - {do: status, status: strength, amount: growth}
        - {name: Gladius, effects: [{do: damage, amount: damage}]}

siren_bearer:
  name: Siren-Bearer
  hp: 15
  values: {damage: 4, growth: 2}
  moves:
    - name: Sound the Advance
      if: allies > 0 and turn % 2 == 1
      effects: [{do: status, status: strength, to: allies, amount: growth}]
    - {name: Shriek, effects: [{do: damage, to: all_enemies, amount: damage}]}

caltrop_crawler:
  name: Caltrop Crawler
  hp: 18
  values: {damage: 5, thorns: 1}
  triggers:
    - {when: attacked, effects: [{do: damage, to: hero, amount: thorns, attack: false}]}
  moves:
    - {name: Roll, effects: [{do: damage, amount: damage}]}

stasis_bulwark:
  name: Stasis Bulwark
  hp: 27
  values: {damage: 9, opening: 8, block: 6, growth: 1}
  triggers:
    - {when: combat_start, effects: [{do: block, amount: opening}]}
  moves:
    - name: Grind Forward
      effects:
        - {do: damage, amount: damage}
        - {do: block, amount: block}
        - {do: status, status: strength, amount: growth}

# The Syntacta lattice

rate_limiter:
  name: Rate Limiter
  hp: 22
  values: {damage: 5, allowed: 3, shock: 2}
  triggers:
    - when: card_played
      if: this_turn.cards > allowed
      effects: [{do: damage, to: hero, amount: shock, attack: false}]
  moves:
    - {name: Throttle, effects: [{do: damage, amount: damage}]}

noise_emitter:
  name: Noise Emitter
  hp: 18
  values: {damage: 6, hiss: 3, cards: 2}
  moves:
    - cycle:
        - name: Broadcast
          effects: [{do: damage, amount: hiss}, {do: create, card: line_noise, into: draw, amount: cards}]
        - {name: Feedback, effects: [{do: damage, amount: damage}]}

runaway_iterator:
  name: Runaway Iterator
  hp: 33
  values: {damage: 3, head_start: 1, most: 8}
  moves:
    - {name: Iterate, effects: [{do: damage, amount: damage, times: "min(turn + head_start, most)"}]}

# The Aethari holdings

gilt_cutpurse:
  name: Gilt Cutpurse
  flavor: Kill him and the money is yours again. He regards this as a refund policy.
  hp: 20
  values: {damage: 4, knife: 7, theft: 12}
  moves:
    - cycle:
        - name: Lift
          effects:
            - {do: damage, amount: damage}
            - {do: status, status: stolen_purse, amount: "min(theft, hero.gold)"}
            - {do: lose_gold, amount: theft}
        - {name: Stiletto, effects: [{do: damage, amount: knife}]}

walking_retort:
  name: Walking Retort
  hp: 14
  values: {damage: 3, blast: 4}
  triggers:
    - {when: died, effects: [{do: damage, to: all_enemies, amount: blast, attack: false}]}
  moves:
    - {name: Spit, effects: [{do: damage, amount: damage}]}

prism_chirurgeon:
  name: Prism Chirurgeon
  hp: 15
  values: {damage: 4, heal: 4, growth: 1}
  moves:
    - name: Transfuse
      if: allies > 0 and turn % 2 == 0
      effects:
        - {do: heal, to: allies, amount: heal}
        - {do: status, status: strength, to: allies, amount: growth}
    - {name: Scalpel, effects: [{do: damage, amount: damage}]}

vitriol_sommelier:
  name: Vitriol Sommelier
  hp: 23
  values: {damage: 6, splash: 2, venom: 2}
  moves:
    - cycle:
        - name: Decant
          effects: [{do: damage, amount: splash}, {do: status, status: vitriol, amount: venom}]
        - {name: Break the Bottle, effects: [{do: damage, amount: damage}]}

# The Annalis stacks

pallid_censor:
  name: Pallid Censor
  hp: 16
  values: {damage: 4, growth: 1}
  triggers:
    - when: round_end
      if: this_turn.skills > 0
      effects: [{do: status, status: strength, amount: this_turn.skills * growth}]
  moves:
    - {name: Strike Out, effects: [{do: damage, amount: damage}]}

index_moth:
  name: Index Moth
  hp: 14
  values: {damage: 4, dust: 2, cards: 1}
  moves:
    - {name: Chew, weight: 2, effects: [{do: damage, amount: damage}]}
    - name: Wing Dust
      weight: 1
      effects: [{do: damage, amount: dust}, {do: status, status: scrambled, amount: cards}]

unremembered_widow:
  name: Unremembered Widow
  hp: 18
  values: {damage: 5, grief: 3}
  triggers:
    - {when: enemy_died, effects: [{do: status, status: strength, amount: grief}]}
  moves:
    - {name: Keen, effects: [{do: damage, amount: damage}]}

double_exposure:
  name: Double Exposure
  hp: 16
  values: {damage: 5, period: 2}
  triggers:
    - {when: turn_start, if: turn % period == 1, effects: [{do: status, status: evasion}]}
  moves:
    - {name: Overlap, effects: [{do: damage, amount: damage}]}

# The Salvari underworks

rivet_broodmother:
  name: Rivet Broodmother
  hp: 34
  values: {damage: 8, nip: 5, brood: 2, growth: 1}
  moves:
    - name: Hatch
      if: turn % 2 == 1 and allies < brood
      effects: [{do: damage, amount: nip}, {do: summon, enemy: rivet_tick}]
    - name: Pincer
      effects: [{do: damage, amount: damage}, {do: status, status: strength, amount: growth}]

rivet_tick:
  name: Rivet Tick
  hp: 6
  minion: true
  targeting: construct
  values: {damage: 3}
  moves:
    - {name: Burrow, effects: [{do: damage, amount: damage}]}

sump_dredger:
  name: Sump Dredger
  hp: 22
  values: {damage: 7, slop: 4, cards: 1}
  moves:
    - {name: Bucket, weight: 1, effects: [{do: damage, amount: damage}]}
    - name: Bilge
      weight: 1
      effects: [{do: damage, amount: slop}, {do: create, card: sump_tar, into: draw_top, amount: cards}]

chop_shop_wrecker:
  name: Chop-Shop Wrecker
  hp: 19
  targeting: construct
  values: {damage: 6, cut: 4, stripped: 5}
  moves:
    - {name: Sledge, weight: 2, effects: [{do: damage, amount: damage}]}
    - name: Cutting Torch
      weight: 1
      targeting: hero
      effects: [{do: lose_block, to: hero, amount: stripped}, {do: damage, amount: cut}]

# Protection rifts

breach_sapper:
  name: Breach Sapper
  hp: 15
  targeting: vip
  values: {damage: 3, blast: 11}
  moves:
    - cycle:
        - {name: Pick, targeting: hero, effects: [{do: damage, amount: damage}]}
        - {name: Undermine, effects: [{do: damage, amount: damage}]}
        - {name: Fire the Charge, effects: [{do: damage, amount: blast}]}
