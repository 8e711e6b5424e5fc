# Events that ask a second question.

dormant_aegis_anchor:
  name: The Dormant Anchor
  story: An Aegis Anchor lies on its side. Squatters have built a village just where the field would fall.
  values: {hp: 6, block: 18, gold: 150, max_hp: 3, alarm: 1, salvage: 25}
  options:
    - id: raise_it
      name: Haul it upright
      story: It hums, and waits to be told how far to reach.
      effects: [{do: lose_hp, amount: hp}]
      options:
        - id: full_field
          name: Freeze everything, village and all
          effects: [{do: status, status: pocket_aegis, amount: block}]
        - {id: spare_them, name: Stop short of the houses, effects: [{do: max_hp, amount: max_hp}]}
        - id: tribute
          name: Name a price for stopping short
          effects: [{do: gold, amount: gold}, {do: status, status: expected, amount: alarm}]
    - {id: strip_it, name: Strip the casing, effects: [{do: gold, amount: salvage}]}

hespers_fragment:
  name: Hesper's Fragment
  story: A line of the original Source Code turns in the air. It is still running, and it has noticed you.
  values: {hp: 7, cards: 3, noise: 3, draw: 2}
  options:
    - id: link
      name: Open a link
      story: It reads you in an instant, and proposes corrections.
      effects: [{do: lose_hp, amount: hp}]
      options:
        - {id: delete, name: Accept a deletion, effects: [{do: remove}]}
        - {id: amend, name: Accept an amendment, effects: [{do: upgrade}]}
        - id: rewrite
          name: Let it write freely
          effects: [{do: upgrade, cards: random, amount: cards}, {do: status, status: jammed, amount: noise}]
        - {id: cut, name: Cut the link and keep the cache, effects: [{do: consumable, rarity: rare}]}
    - {id: copy_it, name: Copy it from a distance, effects: [{do: status, status: clear_headed, amount: draw}]}

wildcat_well:
  name: The Wildcat Well
  story: Two timelines grind together here, and raw shard weeps from the seam. The drill is already in place.
  values: {first: 20, second: 30, third: 55, hp: 5, least: 4, most: 16, heal: 10}
  options:
    - id: drill
      name: Start the drill
      story: The seam pays, and the gauge begins to climb.
      effects: [{do: gold, amount: first}]
      options:
        - {id: cap, name: Cap the well}
        - id: deeper
          name: Go deeper
          story: The casing glows. There is a great deal more down there.
          effects: [{do: lose_hp, amount: hp}, {do: gold, amount: second}]
          options:
            - {id: run, name: Take it and run}
            - id: gusher
              name: Open it all the way
              requires: hero.hp > most
              effects: [{do: lose_hp, amount: "roll(least, most)"}, {do: gold, amount: third}]
    - {id: bathe, name: Bathe in the runoff, effects: [{do: heal, amount: heal}]}

two_true_widowers:
  name: The Two True Widowers
  story: Two men tend one grave, each with papers to prove that she married him. The record has room for one.
  values: {gold: 35, heal: 12, hp: 2, purse: 35}
  options:
    - id: judge
      name: Examine the papers
      story: Both sets are perfect. Whichever man you rule against will never have been.
      options:
        - {id: merchant, name: Rule for the merchant, effects: [{do: gold, amount: gold}]}
        - {id: surgeon, name: Rule for the surgeon, effects: [{do: heal, amount: heal}]}
    - id: forge
      name: Enter both, and carry the error yourself
      effects: [{do: create, card: false_memory}, {do: relic, rarity: uncommon}, {do: gold, amount: purse}]
    - id: extract
      name: Ask the dead woman
      effects: [{do: lose_hp, amount: hp}, {do: create, rarity: uncommon}]

unlisted_door:
  name: The Unlisted Door
  story: A maintenance hatch, freshly oiled. The chalk on it reads "back in five", and the chalk is centuries old.
  values: {hp: 4, gold: 110, max_hp: 5, heal: 8}
  options:
    - id: squeeze
      name: Squeeze through
      story: Inside are a workbench, a cash tin and a valve that somebody ought to close.
      effects: [{do: lose_hp, amount: hp}]
      options:
        - {id: bench, name: Use the bench, effects: [{do: upgrade}]}
        - {id: tin, name: Empty the tin, effects: [{do: gold, amount: gold}]}
        - id: valve
          name: Close the valve
          effects: [{do: max_hp, amount: max_hp}, {do: reveal_map}]
    - {id: wait, name: Sit down and wait, effects: [{do: heal, amount: heal}]}

your_own_remains:
  name: A Familiar Body
  story: It wears your face and your boots. It got a little further than you have, by the look of its pack.
  values: {max_hp: 4, strength: 3, loss: 5}
  options:
    - id: search
      name: Go through the pack
      story: Its hand closes on your wrist. It will trade, but it will not give.
      options:
        - id: years
          name: Trade some of your years
          effects: [{do: max_hp, amount: -loss}, {do: create, rarity: rare}]
        - id: fate
          name: Take on what killed it
          effects: [{do: create, card: rift_sickness}, {do: relic, rarity: uncommon}]
        - id: vow
          name: Promise to avenge it
          effects: [{do: status, status: battle_hymn, amount: strength}]
    - {id: bury, name: Bury it, effects: [{do: max_hp, amount: max_hp}]}

probability_parlour:
  name: The Probability Parlour
  story: The croupier has six hands and deals from a different future with each.
  values: {stake: 25, chance: 50, pot: 90, hp: 7, blood_chance: 45, tip: 32}
  options:
    - id: sit
      name: Take a seat
      story: The house accepts two currencies.
      options:
        - id: coin
          name: Stake gold
          effects:
            - {do: lose_gold, amount: stake}
            - {do: gold, amount: pot, if: "roll(1, 100) <= chance"}
        - id: blood
          name: Stake blood
          effects:
            - {do: lose_hp, amount: hp}
            - {do: relic, rarity: common, if: "roll(1, 100) <= blood_chance"}
        - {id: fold, name: Fold and pocket your drink, effects: [{do: consumable, rarity: common}]}
    - {id: sweep, name: Sweep up under the tables, effects: [{do: gold, amount: "roll(tip, stake)"}]}
