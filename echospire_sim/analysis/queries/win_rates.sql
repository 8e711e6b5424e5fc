-- How do runs end? One row per cell that has any.
SELECT
    class_id,
    faction_id,
    policy_id,
    difficulty,
    quest_id,
    variant,
    spire_tier::BIGINT AS spire_tier,
    unlocks,
    count(*) AS runs,
    count(*) FILTER (outcome = 'win') AS wins,
    count(*) FILTER (outcome = 'death') AS deaths,
    count(*) FILTER (outcome = 'stall') AS stalls,
    count(*) FILTER (outcome = 'loop') AS loops,
    count(*) FILTER (outcome = 'overflow') AS overflows
FROM runs
GROUP BY ALL
