# The Anchor takes the blows on purpose, and Vents the Density that they bring.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build
      [core_collapse, escape_velocity, challenge, come_all_ye, blowoff_valve, name_the_heresy,
       book_of_hours, accretion, tempered_habit, piston_psalm, organ_of_vents, take_on_mass]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
