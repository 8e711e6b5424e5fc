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
      lesson: &turns >-
        Each turn you gain Energy, draw, and play cards. Then the enemies do what their intents showed. Block soaks
        their hits, and is gone by your next turn.
      prompts: &phases
        - {turn: 1, lesson: "Initialization: you have Energy and a hand. Each enemy shows its intent."}
        - {turn: 1, lesson: "Action: spend Energy on cards. Meet the intents with Block, or kill first."}
        - {turn: 1, lesson: "Purge: end the turn, and your hand is discarded and the enemies act."}
        - {turn: 2, lesson: "Block and Energy last one turn. Read the new intents, and plan afresh."}
    - name: The Refugee Shield
      story: One generator stands between the stalkers and a camp full of families. Keep it running.
      encounter: refugee_shield
      lesson: &guarding >-
        Some enemies go for what you guard, and your Block does not cover it. Kill them, Intercept them, or hold out
        until the last turn. If it falls, you pay a penalty.
      prompts: &vip
        - {turn: 1, lesson: "Each intent names its victim. Your Block covers you, and not the VIP."}
        - {turn: 1, lesson: "Kill whatever aims at the VIP, or draw its attack with Intercept."}
        - {turn: 2, lesson: "You need not kill them all. You win if the VIP outlasts the turns above."}
        - {turn: 3, lesson: "If the VIP falls, you lose HP and a Scar clogs your deck. The run goes on."}
    - name: The Iron Cartograph
      story: A Resonance Pylon can pin this ground to the map, once its field is tuned.
      minigame: stasis_field_calibration
      lesson: &fog >-
        You see only the nodes next to you. Finish this puzzle, won or lost, and the whole realm is mapped.
    - name: The Weight of the Shield
      story: The legion's protection has a price, and today you are the one collecting or paying it.
      event: weight_of_the_shield
      lesson: &choices >-
        There is no fight here. Read what each choice costs as well as what it gives.
    - name: The Old Generator
      story: Its guards were never relieved. They have forgotten everything but the post.
      encounter: warped_sentinels
      relic: ferrum_shard
      lesson: &elites >-
        An elite has a trait, so read it before you play. It drops a relic, which works for the rest of the run.
      prompts:
        - {turn: 1, lesson: "Both grow stronger with time. Bring one down before you start on the other."}
        - {turn: 2, lesson: "On even turns they take some of your Block before they strike. Raise extra."}
    - name: The Lockdown Sermon
      story: The sirens fall quiet and the Commander speaks of duty. There is time to mend a few things, but not all.
      nodes: {sanctuary: 1}
      lesson: &rest >-
        Spend your Stability Points on any mix of services. Those that are left are lost.
    - name: The Quartermaster
      story: She buys, sells and splices, and she counts everything twice.
      nodes: {shop: 1}
      stock: [stasis_barrier, centurions_resolve, iron_will]
      lesson: &trade >-
        Buy a card, sell one to thin your deck, or splice one to change it for the rest of the run.
    - name: The Trial of the Wall
      story: Every assault this wall ever suffered has come back as one creature. Outlast it.
      encounter: siege_echo
      lesson: &boss >-
        A boss has a pattern, and its intents give it away. Win, and your faction's passive is yours.
      prompts:
        - {turn: 1, lesson: "It strikes in volleys, and its intent adds up all of the hits."}
        - {turn: 2, lesson: "On even turns it adds Structural Fracture, which caps your Block lower."}
        - {turn: 8, lesson: "From the next turn it is Enraged, and hits much harder. Finish it."}

calibration_sequence:
  name: The Calibration Sequence
  transit: false
  layers:
    - name: Variable Introduction
      story: Two faulty machines announce what they will do, and then do it. Read first, then act.
      encounter: glitch_constructs
      lesson: *turns
      prompts: *phases
    - name: The Data-Core Defence
      story: Corruption is converging on the logic array. Of the two of you, the array is harder to replace.
      encounter: data_core_defence
      lesson: *guarding
      prompts: *vip
    - name: The Logic Scan
      story: The Resonance Probe will chart the sector for anyone who can finish its sequence.
      minigame: logic_cascade
      lesson: *fog
    - name: The Cost of Variables
      story: The model has already decided what is worth saving here. It is curious whether you agree.
      event: cost_of_variables
      lesson: *choices
    - name: The Fractured Compiler
      story: It attacks, then rebuilds, on a schedule it cannot break. Learn the schedule.
      encounter: fractured_compiler
      relic: logic_shard
      lesson: *elites
      prompts:
        - {turn: 1, lesson: "It attacks for two turns, and then rebuilds for two. Defend now."}
        - {turn: 3, lesson: "It will not attack while it rebuilds. Spend everything on damage."}
    - name: The Logic Confession
      story: In a quiet partition, the Arch Logos goes over Hesper's mistake. Spend your rest efficiently.
      nodes: {sanctuary: 1}
      lesson: *rest
    - name: The Optimisation Terminal
      story: The terminal lists your inefficiencies, and the price of correcting each.
      nodes: {shop: 1}
      stock: [calculated_strike, predictive_model, recursive_loop]
      lesson: *trade
    - name: The Diagnostic
      story: The Arbiter builds its answer from your last move. Choose how each turn ends.
      encounter: null_arbiter
      lesson: *boss
      prompts:
        - {turn: 1, lesson: "Your last card sets its next move: an Attack gives it Block, a Skill damage."}
        - {turn: 2, lesson: "End on a weak Attack or a cheap Skill, and it has little to copy."}
        - {turn: 3, lesson: "Every third turn it ignores what you played. Go by its intent."}

gilded_crucible:
  name: The Gilded Crucible
  transit: false
  layers:
    - name: The Price of Entry
      story: Two former clients block the door, and will do anything for another dose.
      encounter: shard_addicts
      lesson: *turns
      prompts: *phases
    - name: The Distillation Vat
      story: Leeches have scented a season's profit. The Baroness will ask after the vat first.
      encounter: distillation_vat
      lesson: *guarding
      prompts: *vip
    - name: The Prismatic Survey
      story: Feed the Resonance Lantern from the right veins, and it will show where the money is.
      minigame: echo_shard_distillation
      lesson: *fog
    - name: Lux's Wager
      story: Your patron has sent refreshments, and invited guests to watch.
      event: luxs_wager
      lesson: *choices
    - name: The Void Distillers
      story: Each keeps the other alive. Dissolve the partnership.
      encounter: void_distillers
      relic: gilded_catalyst
      lesson: *elites
      prompts:
        - {turn: 1, lesson: "Each heals the other at the end of the round. Put all your damage on one."}
        - {turn: 3, lesson: "They gain Strength as the fight goes on, so waiting favours them."}
    - name: The Confession of Vex
      story: Over drinks, Lux tells you what the founder did. She admires everything but the execution.
      nodes: {sanctuary: 1}
      lesson: *rest
    - name: The Gilded Bazaar
      story: Everything here is for sale, including whatever you came in with.
      nodes: {shop: 1}
      stock: [searing_transaction, volatile_investment, profit_margin]
      lesson: *trade
    - name: The Crucible
      story: The furnace has woken, and standing near it costs blood. Strike when it flares.
      encounter: crucible_incarnate
      lesson: *boss
      prompts:
        - {turn: 1, lesson: "Its heat costs you HP each turn, whatever your Block. Do not linger."}
        - {turn: 3, lesson: "It flares every third turn, and its Block is gone. Strike now."}

first_record:
  name: The First Record
  transit: false
  layers:
    - name: The False Echoes
      story: Two shapes drift between the shelves, insisting that they lived. The record disagrees.
      encounter: echo_wraiths
      lesson: *turns
      prompts: *phases
    - name: The Archive Vigil
      story: Rival histories are trying to write themselves into the Codex. Stand watch until the ink dries.
      encounter: archive_vigil
      lesson: *guarding
      prompts: *vip
    - name: The Temporal Sounding
      story: The Echo-Locator needs true memories to steer by, and they are fading as you look.
      minigame: soul_data_recovery
      lesson: *fog
    - name: The Archivist's Dilemma
      story: To keep one thing is to let another go. Every archivist learns this once.
      event: archivists_dilemma
      lesson: *choices
    - name: The Drowning Archive
      story: A scribe stayed at her desk as the years flooded in. She is never in the same tense twice.
      encounter: temporal_scribe
      relic: scribes_echo
      lesson: *elites
      prompts:
        - {turn: 1, lesson: "She changes tense each turn. In the Past she takes less damage, so wait."}
        - {turn: 2, lesson: "In the Present she takes more damage. Strike now."}
        - {turn: 3, lesson: "In the Future she hits harder. Block, and the cycle begins again."}
    - name: The Scribe's Lament
      story: Olar grieves aloud to someone who is not there. Rest while he is distracted.
      nodes: {sanctuary: 1}
      lesson: *rest
    - name: The Memory Market
      story: The stalls sell other people's best days, and will make an offer on yours.
      nodes: {shop: 1}
      stock: [weight_of_record, archive_rampart, second_reading]
      lesson: *trade
    - name: The Prime Record
      story: Something has been feeding on the oldest book. It will eat whatever you put down.
      encounter: temporal_parasite
      lesson: *boss
      prompts:
        - {turn: 1, lesson: "After each round it steals a card from your discard pile."}
        - {turn: 3, lesson: "Every third turn it plays a stolen card against you."}

chore_list:
  name: The Chore List
  transit: false
  layers:
    - name: The First Chore
      story: Scavengers are pulling copper out of a wall that Kaelen is oddly fond of. Move them along.
      encounter: rust_scavengers
      lesson: *turns
      prompts: *phases
    - name: The Gravity Problem
      story: Mind the regulator while it restarts. It is worth a fortune, apparently, though nobody is selling it.
      encounter: gravity_problem
      lesson: *guarding
      prompts: *vip
    - name: The Pipe Survey
      story: Get power to the Resonance Tapper, and the pipes will tell you where they go.
      minigame: power_re_route
      lesson: *fog
    - name: The Honest Thief
      story: Not everything that can be lifted is lying idle.
      event: honest_thief
      lesson: *choices
    - name: The Dampener Heist
      story: Two sentries guard the prize, and a drone guards the sentries. Think about the order.
      encounter: dampener_guard
      relic: salvaged_regulator
      lesson: *elites
      prompts:
        - {turn: 1, lesson: "The drone never attacks, but it shields the sentries every turn."}
        - {turn: 3, lesson: "While the drone lives, the sentries also gain Strength."}
    - name: The Janitor's Truth
      story: Kaelen makes tea and talks about the old days, rather as if he had been there.
      nodes: {sanctuary: 1}
      lesson: *rest
    - name: The Scrap Bazaar
      story: No receipts, no questions, and some of it works.
      nodes: {shop: 1}
      stock: [strip_for_parts, waste_nothing, saint_of_leftovers]
      lesson: *trade
    - name: The Angry Engine
      story: The old machine is shaking itself to bits. Use the bits.
      encounter: corroded_engine_heart
      lesson: *boss
      prompts:
        - {turn: 1, lesson: "It sheds a drone each round. A new drone waits a turn before it attacks."}
        - {turn: 2, lesson: "A drone that you kill leaves you a Loose Part."}
        - {turn: 4, lesson: "Every fourth turn is Overdrive: several hits, and then more Strength."}
