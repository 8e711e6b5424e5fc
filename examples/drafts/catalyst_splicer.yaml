# The Catalyst mutates often, and is paid for each mutation.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build
      [runaway_strain, name_the_heresy, second_wind, chitin_bloom, culture_sample, growth_spurt,
       book_of_hours, waste_heat, graft_blade, sealed_alcove, crimson_advance, shard_draught,
       saint_of_leftovers]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
