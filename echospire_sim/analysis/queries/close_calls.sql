-- How near do fights come to killing? One row per setting and tier.
SELECT
    setting, tier::VARCHAR AS tier,
    count(*) AS fights,
    count(*) FILTER (outcome = 'death') AS deaths,
    count(*) FILTER (outcome <> 'death' AND hp_end <= $share * max_hp) AS close_calls,
    sum((100 * hp_end::BIGINT) // greatest(max_hp, 1)) FILTER (outcome <> 'death') AS percent_left
FROM combats
JOIN cells ON cell_id = cell_of(run_id)
GROUP BY ALL
