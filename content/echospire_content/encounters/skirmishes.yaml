echo_born_mutants: {name: Echo-born Mutants, tier: skirmish, enemies: [echo_born_mutant, echo_born_mutant]}
glitch_constructs: {name: Glitch-Constructs, tier: skirmish, enemies: [glitch_construct, glitch_construct]}
shard_addicts: {name: Shard Addicts, tier: skirmish, enemies: [shard_addict, shard_addict]}
echo_wraiths: {name: Echo-Wraiths, tier: skirmish, enemies: [echo_wraith, echo_wraith]}
rust_scavengers: {name: Rust Scavengers, tier: skirmish, enemies: [rust_scavenger, rust_scavenger]}

# Met only in transit.
tunnel_ambush: {name: Tunnel Ambush, tier: skirmish, weight: 0, enemies: [echo_wraith, echo_born_mutant]}
