# Mission maps: an open rift in which every route passes through the named nodes.

first_anchor:
  name: The First Anchor
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Planting Ground
      story: The anchor needs time to bite. Everything on the Verge has felt it start.
      encounter: anchor_planting
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

mutinous_gate:
  name: The Mutinous Gate
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Fallen Anchor
      story: The mutineers let refugees settle in its shadow. Your orders do not mention them.
      event: dormant_aegis_anchor
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - name: The Praetor's Answer
      story: He held this gate for thirty years, and does not mean to stop for you.
      encounter: last_gate
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

long_siege:
  name: The Long Siege
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Last Link
      story: Every anchor in the Sector is pulling on this one. Hold until it takes the strain.
      encounter: anchor_planting
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

missing_term:
  name: The Missing Term
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Fragment
      story: It has been running alone since the Deep Sync, waiting for input.
      event: hespers_fragment
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

proof_by_exhaustion:
  name: Proof by Exhaustion
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Custodian Process
      story: A compiler has built the fragment into itself. Take it apart.
      encounter: fractured_compiler
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - name: The Uplink
      story: The code is too large to carry. Guard the mast while it is sent.
      encounter: source_upload
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

grand_equation:
  name: The Grand Equation
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Final Upload
      story: The last of the Source Code is leaving the core. The noise wants it back.
      encounter: source_upload
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

seed_capital:
  name: Seed Capital
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Claim
      story: How much the well yields depends on how much you can stand.
      event: wildcat_well
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

hostile_takeover:
  name: Hostile Takeover
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Rival's Depot
      story: A whole quarter's power cells, and only two sentries and a drone on the door.
      encounter: dampener_guard
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

ultimate_buyout:
  name: The Ultimate Buyout
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Nexus Tap
      story: The siphon is in. Every thief in the Exchange has come for the opening.
      encounter: nexus_tap
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

errata:
  name: Errata
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Disputed Entry
      story: Two lives claim one line of the register.
      event: two_true_widowers
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

variant_readings:
  name: The Variant Readings
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Hundredfold Witness
      story: All of her turn to look at you, and draw breath together.
      encounter: choir_of_one
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

great_purge:
  name: The Great Purge
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Reading
      story: Every past that the Axiom leaves out has come to interrupt it.
      encounter: axiom_reading
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

petty_larceny:
  name: Petty Larceny
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Back Way
      story: The hatch is just where he said, and the drive is on the other side.
      event: unlisted_door
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

generator_job:
  name: The Generator Job
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Generator
      story: It has been humming the wrong note for years. Its sentinels like it that way.
      encounter: warped_sentinels
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

shipment_job:
  name: The Shipment Job
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Shipment
      story: It travels with a bailiff who has never lost a crate.
      encounter: repossessor
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}

quiet_patch:
  name: The Quiet Patch
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - name: The Last Chore
      story: Tape, wire and three stolen miracles. Keep the rig standing until the weld cools.
      encounter: final_patch
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}
