-- Which runs of one setting met an option in `suspects`? One row per run, for the earliest few of each option.
SELECT DISTINCT run_id
FROM offers
JOIN outcomes USING (run_id)
JOIN suspects ON suspects.id = item_id
WHERE source = 'event' AND setting = $setting
QUALIFY row_number() OVER (PARTITION BY item_id ORDER BY index_of(run_id), run_id) <= $most
