warped_sentinels: {name: Warped Sentinels, tier: elite, enemies: [warped_sentinel, warped_sentinel]}
fractured_compiler: {name: The Fractured Compiler, tier: elite, enemies: [fractured_compiler]}
void_distillers: {name: The Void Distillers, tier: elite, enemies: [void_distiller, void_distiller]}
temporal_scribe: {name: The Temporal Scribe, tier: elite, enemies: [temporal_scribe]}
dampener_guard: {name: The Dampener Guard, tier: elite, enemies: [shield_drone, dampener_sentry, dampener_sentry]}
