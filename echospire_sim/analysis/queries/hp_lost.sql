-- What does each encounter cost? One row per setting, encounter, realm and amount of HP lost.
SELECT setting, encounter_id, realm, hp_start - hp_end AS hp_lost, count(*) AS fights
FROM combats
JOIN cells ON cell_id = cell_of(run_id)
GROUP BY ALL
