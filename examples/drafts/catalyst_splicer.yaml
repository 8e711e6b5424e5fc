# The Catalyst mutates often, and is paid for each mutation.
otherwise: heuristic

reward:
  - if: hero.deck < 15
    ids: &build [
      runaway_strain, culture_sample, chitin_bloom, adaptive_hide, growth_spurt, seed_the_dregs,
      graft_blade, false_saint]
  - {do: done}

shop:
  - {if: action.kind == relic}
  - {if: hero.deck < 15, ids: *build}
  - {do: sell, if: action.rarity == starter and action.damage > 0 and action.damage < 7 and hero.deck > 10}
  - {do: done}
