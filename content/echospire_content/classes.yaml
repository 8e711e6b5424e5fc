# A starter deck is the class's seven cards, the faction's two and the pair's signature.

anchor:
  name: The Anchor
  flavor: An exhaust-vent engineer in a suit built to outweigh the problem.
  hp: 63
  energy: 3
  hand_size: 5
  mechanic: density
  deck: {rift_strike: 2, hazard_guard: 3, plant_feet: 1, pressure_release: 1}
  innate:
    name: Grav-Lock
    cooldown: 4
    effects:
      - {do: status, status: density, amount: hero.density}
      - {do: status, status: drag_field}
  ultimate:
    name: Event Horizon
    charge: {by: energy_spent, per: run, needed: 30}
    values: {hp_left: 1}
    effects:
      - {do: lose_block, save: shield}
      - {do: vent, save: mass}
      - {do: damage, to: all_enemies, amount: shield * mass}
      - {do: set_hp, amount: hp_left}
  locked: [innate.cooldown, ultimate.values.hp_left]

drifter:
  name: The Drifter
  flavor: A void surveyor who fires from one second to the left.
  hp: 49
  energy: 3
  hand_size: 5
  mechanic: echo_lock
  deck: {rift_strike: 2, hazard_guard: 3, take_bearing: 1, ranging_shot: 1}
  innate:
    name: Phase-Slip
    cooldown: 3
    effects:
      - {do: status, status: evasion}
      - {do: status, status: no_card_block}
  ultimate:
    name: Timeline Erasure
    charge: {by: cards_played, per: turn, needed: 6}
    values: {damage: 40, energy: 2, draw: 2}
    effects:
      - {do: damage, amount: damage}
      - {do: energy, amount: energy, if: target.hp == 0}
      - {do: draw, amount: draw, if: target.hp == 0}
  locked: [innate.cooldown, ultimate.values.energy, ultimate.values.draw]

conduit:
  name: The Conduit
  flavor: A living surge protector who has stopped protecting.
  hp: 61
  energy: 3
  hand_size: 5
  mechanic: overload
  deck: {rift_strike: 2, hazard_guard: 3, arc_flash: 1, grounding_strap: 1}
  innate:
    name: Emergency Siphon
    cooldown: 3
    requires: hero.overload > 0
    effects:
      - {do: discard, cards: random, amount: hero.overload, save: bled}
      - {do: remove_status, status: overload, amount: bled}
  ultimate:
    name: Resonance Cascade
    charge: {by: overload_gained, per: combat, needed: 8}
    values: {damage: 6, energy_left: 1}
    effects:
      - {do: damage, to: all_enemies, amount: damage * hero.overload}
      - {do: base_energy, amount: energy_left, if: enemies > 0}
  locked: [innate.cooldown, ultimate.values.energy_left]

machinist:
  name: The Machinist
  flavor: A systems supervisor who trusts titanium over flesh.
  hp: 53
  energy: 3
  hand_size: 5
  mechanic: constructs
  deck: {rift_strike: 2, hazard_guard: 3, sentry_turret: 1, shield_generator: 1}
  innate:
    name: Overclock
    cooldown: 3
    values: {wear_percent: 50}
    effects:
      - {do: activate, to: construct}
      # Rounded up, so that two uses always destroy it.
      - {do: lose_hp, to: construct, amount: (target.max_hp * wear_percent + 99) / 100}
  ultimate:
    name: The Kill Box
    charge: {by: constructs_deployed_or_lost, per: run, needed: 8}
    values: {damage: 26, energy: 3}
    effects:
      - {do: destroy, to: constructs, save: sacrificed}
      - {do: damage, to: all_enemies, amount: damage * sacrificed}
      - {do: energy, amount: energy}
  locked: [innate.cooldown, innate.values.wear_percent, ultimate.values.energy]

catalyst:
  name: The Catalyst
  flavor: A hazard handler who decided that the hazard had a point.
  hp: 62
  energy: 3
  hand_size: 5
  mechanic: mutation
  deck: {rift_strike: 2, hazard_guard: 3, crude_splice: 1, caustic_jab: 1}
  innate:
    name: Controlled Chaos
    cooldown: 3
    requires: hero.mutable > 0
    values: {draw: 1, refund: 1}
    effects:
      - {do: mutate}
      - do: choose
        options:
          - {id: keep, name: Keep it}
          - id: dump
            name: Dump it
            effects:
              - {do: discard, cards: it}
              - {do: draw, amount: draw}
              - {do: energy, amount: refund}
  ultimate:
    name: Reality Bleed
    charge: {by: mutations, per: run, needed: 10}
    effects:
      - {do: mutate, cards: all, legendary: true, grant: [free, lasting]}
  locked: [innate.cooldown, innate.values.draw, innate.values.refund]
