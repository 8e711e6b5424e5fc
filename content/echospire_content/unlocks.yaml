# Won from the tutorials
valerii_passive: {name: Stasis Lock, type: passive, faction: valerii}
syntacta_passive: {name: Logic Stream, type: passive, faction: syntacta}
aethari_passive: {name: Echo Burn, type: passive, faction: aethari}
annalis_passive: {name: Echo Recall, type: passive, faction: annalis}
salvari_passive: {name: Scrap Protocol, type: passive, faction: salvari}

# Won from the campaigns
valerii_legend: {name: Warden of the Macro-Aegis, type: legend, faction: valerii}
syntacta_legend: {name: Solver of the Equation, type: legend, faction: syntacta}
aethari_legend: {name: Partner in Perpetuity, type: legend, faction: aethari}
annalis_legend: {name: Witness of the Axiom, type: legend, faction: annalis}
salvari_legend: {name: Keeper of the Keys, type: legend, faction: salvari}

valerii_border: {name: Riveted Iron, type: border, faction: valerii}
syntacta_border: {name: Cold Lattice, type: border, faction: syntacta}
aethari_border: {name: Gold Filigree, type: border, faction: aethari}
annalis_border: {name: Funeral Vellum, type: border, faction: annalis}
salvari_border: {name: Tape and Wire, type: border, faction: salvari}

valerii_elite_deck:
  name: Praetorian Issue
  type: starter
  faction: valerii
  deck: {centurions_resolve: 1, phalanx_thrust: 1}

syntacta_elite_deck:
  name: Revised Axioms
  type: starter
  faction: syntacta
  deck: {second_principles: 1, prune_branches: 1}

aethari_elite_deck:
  name: Preferred Stock
  type: starter
  faction: aethari
  deck: {gilded_lancet: 1, preferred_dividend: 1}

annalis_elite_deck:
  name: The Fair Copy
  type: starter
  faction: annalis
  deck: {marginal_note: 1, weight_of_record: 1}

salvari_elite_deck:
  name: The Good Toolbox
  type: starter
  faction: salvari
  deck: {kaelens_own_wrench: 1, patch_plate: 1}

# Bought with currency
tempered_echo: {name: Tempered Echo, type: upgrade, price: 80, max_hp: 3}
twice_tempered_echo: {name: Twice-Tempered Echo, type: upgrade, price: 240, max_hp: 5}
travel_stipend: {name: Travel Stipend, type: upgrade, price: 60, gold: 25}
standing_retainer: {name: Standing Retainer, type: upgrade, price: 180, gold: 40}
family_heirloom: {name: Family Heirloom, type: upgrade, price: 320, relic: threshold_stone}

# Bought with currency, once the account has the level
thrice_tempered_echo: {name: Thrice-Tempered Echo, type: upgrade, price: 600, xp_level: 7, max_hp: 5}
patrons_seal: {name: Patron's Seal, type: upgrade, price: 900, xp_level: 9, relic: letter_of_credit}

# Given to each hero at a level
blooded: {name: Blooded, type: upgrade, xp_level: 2, max_hp: 2}
field_pay: {name: Field Pay, type: upgrade, xp_level: 4, gold: 15}
weathered: {name: Weathered, type: upgrade, xp_level: 5, max_hp: 2}
officers_pay: {name: Officer's Pay, type: upgrade, xp_level: 7, gold: 20}
unbowed: {name: Unbowed, type: upgrade, xp_level: 8, max_hp: 3}
last_of_the_line: {name: Last of the Line, type: upgrade, xp_level: 10, max_hp: 3, relic: matins_candle}

escort_kit:
  name: Escort Kit
  type: starter
  xp_level: 3
  deck: {pilgrims_staff: 1, step_between: 1}

breachers_kit:
  name: Breacher's Kit
  type: starter
  xp_level: 6
  deck: {hull_breaker: 1, hobbling_shot: 1}

prospectors_kit:
  name: Prospector's Kit
  type: starter
  xp_level: 9
  deck: {sweep_the_nave: 1, field_kit: 1}
  relic: alms_box
