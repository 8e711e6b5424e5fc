-- How often does each encounter end the runs that reach it? One row per cell, encounter, realm and HP on arrival.
SELECT
    cell, setting, encounter_id, tier, realm,
    least(2, (3 * hp_start::BIGINT - 1) // max_hp) AS third_of_hp,
    count(*) AS arrivals,
    count(*) FILTER (outcome = 'death') AS deaths,
    count(*) FILTER (outcome = 'stall') AS stalls,
    count(*) FILTER (outcome = 'vip_lost') AS vips_lost,
    sum(turns) AS turns,
    sum(cards_played) AS cards_played,
    sum(mechanic_triggers) AS mechanic_triggers,
    sum(innate_uses) AS innate_uses,
    sum(ultimate_uses) AS ultimate_uses,
    sum(passive_uses) AS passive_uses,
    sum(consumables_used) AS consumables_used,
    min(run_id) FILTER (outcome = 'death') AS a_death,
    min(run_id) FILTER (outcome = 'stall') AS a_stall
FROM combats
JOIN cells ON cell_id = cell_of(run_id)
GROUP BY ALL
