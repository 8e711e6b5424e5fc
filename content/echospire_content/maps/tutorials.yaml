# Each tutorial is one fixed path through the eight kinds of node.

iron_oath:
  name: The Iron Oath
  transit: false
  layers:
    - name: The Breach
      story: >-
        Things that used to be citizens are climbing through a crack in the wall. Raise your guard before your
        blade.
      encounter: echo_born_mutants
    - name: The Refugee Shield
      story: One generator stands between the stalkers and a camp full of families. Keep it running.
      encounter: refugee_shield
    - name: The Iron Cartograph
      story: A Resonance Pylon can pin this ground to the map, once its field is tuned.
      minigame: stasis_field_calibration
    - name: The Weight of the Shield
      story: The legion's protection has a price, and today you are the one collecting or paying it.
      event: weight_of_the_shield
    - name: The Old Generator
      story: Its guards were never relieved. They have forgotten everything but the post.
      encounter: warped_sentinels
      relic: ferrum_shard
    - name: The Lockdown Sermon
      story: The sirens fall quiet and the Commander speaks of duty. There is time to mend a few things, but not all.
      nodes: {sanctuary: 1}
    - name: The Quartermaster
      story: He buys, sells and splices, and he counts everything twice.
      nodes: {shop: 1}
      stock: [stasis_barrier, centurions_resolve, iron_will]
    - name: The Trial of the Wall
      story: Every assault this wall ever suffered has come back as one creature. Outlast it.
      encounter: siege_echo

calibration_sequence:
  name: The Calibration Sequence
  transit: false
  layers:
    - name: Variable Introduction
      story: Two faulty machines announce what they will do, and then do it. Read first, then act.
      encounter: glitch_constructs
    - name: The Data-Core Defence
      story: Corruption is converging on the logic array. Of the two of you, the array is harder to replace.
      encounter: data_core_defence
    - name: The Logic Scan
      story: The Resonance Probe will chart the sector for anyone who can finish its sequence.
      minigame: logic_cascade
    - name: The Cost of Variables
      story: The model has already decided what is worth saving here. It is curious whether you agree.
      event: cost_of_variables
    - name: The Fractured Compiler
      story: It attacks, then rebuilds, on a schedule it cannot break. Learn the schedule.
      encounter: fractured_compiler
      relic: logic_shard
    - name: The Logic Confession
      story: In a quiet partition, the Arch Logos goes over Hesper's mistake. Spend your rest efficiently.
      nodes: {sanctuary: 1}
    - name: The Optimisation Terminal
      story: The terminal lists your inefficiencies, and the price of correcting each.
      nodes: {shop: 1}
      stock: [calculated_strike, predictive_model, recursive_loop]
    - name: The Diagnostic
      story: The Arbiter builds its answer from your last move. Choose how each turn ends.
      encounter: null_arbiter

gilded_crucible:
  name: The Gilded Crucible
  transit: false
  layers:
    - name: The Price of Entry
      story: Two former clients block the door, and will do anything for another dose.
      encounter: shard_addicts
    - name: The Distillation Vat
      story: Leeches have scented a season's profit. The Baroness will ask after the vat first.
      encounter: distillation_vat
    - name: The Prismatic Survey
      story: Feed the Resonance Lantern from the right veins, and it will show where the money is.
      minigame: echo_shard_distillation
    - name: Lux's Wager
      story: Your patron has sent refreshments, and invited guests to watch.
      event: luxs_wager
    - name: The Void Distillers
      story: Each keeps the other alive. Dissolve the partnership.
      encounter: void_distillers
      relic: gilded_catalyst
    - name: The Confession of Vex
      story: Over drinks, Lux tells you what the founder did. She admires everything but the execution.
      nodes: {sanctuary: 1}
    - name: The Gilded Bazaar
      story: Everything here is for sale, including whatever you came in with.
      nodes: {shop: 1}
      stock: [searing_transaction, volatile_investment, profit_margin]
    - name: The Crucible
      story: The furnace has woken, and standing near it costs blood. Strike when it flares.
      encounter: crucible_incarnate

first_record:
  name: The First Record
  transit: false
  layers:
    - name: The False Echoes
      story: Two shapes drift between the shelves, insisting that they lived. The record disagrees.
      encounter: echo_wraiths
    - name: The Archive Vigil
      story: Rival histories are trying to write themselves into the Codex. Stand watch until the ink dries.
      encounter: archive_vigil
    - name: The Temporal Sounding
      story: The Echo-Locator needs true memories to steer by, and they are fading as you look.
      minigame: soul_data_recovery
    - name: The Archivist's Dilemma
      story: To keep one thing is to let another go. Every archivist learns this once.
      event: archivists_dilemma
    - name: The Drowning Archive
      story: A scribe stayed at his desk as the years flooded in. He is never in the same tense twice.
      encounter: temporal_scribe
      relic: scribes_echo
    - name: The Scribe's Lament
      story: Olar grieves aloud to someone who is not there. Rest while he is distracted.
      nodes: {sanctuary: 1}
    - name: The Memory Market
      story: The stalls sell other people's best days, and will make an offer on yours.
      nodes: {shop: 1}
      stock: [weight_of_record, archive_rampart, second_reading]
    - name: The Prime Record
      story: Something has been feeding on the oldest book. It will eat whatever you put down.
      encounter: temporal_parasite

chore_list:
  name: The Chore List
  transit: false
  layers:
    - name: The First Chore
      story: Scavengers are pulling copper out of a wall that Kaelen is oddly fond of. Move them along.
      encounter: rust_scavengers
    - name: The Gravity Problem
      story: Mind the regulator while it restarts. It is worth a fortune, apparently, though nobody is selling it.
      encounter: gravity_problem
    - name: The Pipe Survey
      story: Get power to the Resonance Tapper, and the pipes will tell you where they go.
      minigame: power_re_route
    - name: The Honest Thief
      story: Not everything that can be lifted is lying idle.
      event: honest_thief
    - name: The Dampener Heist
      story: Two sentries guard the prize, and a drone guards the sentries. Think about the order.
      encounter: dampener_guard
      relic: salvaged_regulator
    - name: The Janitor's Truth
      story: Kaelen makes tea and talks about the old days, rather as if he had been there.
      nodes: {sanctuary: 1}
    - name: The Scrap Bazaar
      story: No receipts, no questions, and some of it works.
      nodes: {shop: 1}
      stock: [strip_for_parts, waste_nothing, saint_of_leftovers]
    - name: The Angry Engine
      story: The old machine is shaking itself to bits. Use the bits.
      encounter: corroded_engine_heart
