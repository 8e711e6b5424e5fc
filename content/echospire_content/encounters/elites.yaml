warped_sentinels: {name: Warped Sentinels, tier: elite, enemies: [warped_sentinel, warped_sentinel]}
fractured_compiler: {name: The Fractured Compiler, tier: elite, enemies: [fractured_compiler]}
void_distillers: {name: The Void Distillers, tier: elite, enemies: [void_distiller, void_distiller]}
temporal_scribe: {name: The Temporal Scribe, tier: elite, enemies: [temporal_scribe]}
dampener_guard: {name: The Dampener Guard, tier: elite, enemies: [shield_drone, dampener_sentry, dampener_sentry]}
last_gate: {name: The Last Gate, tier: elite, enemies: [praetor_of_the_last_gate]}
repossessor: {name: The Repossessor, tier: elite, enemies: [repossessor]}
choir_of_one: {name: The Choir of One, tier: elite, enemies: [choir_of_one]}
