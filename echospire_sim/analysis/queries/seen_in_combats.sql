-- Which pairs of runs fought each encounter, fought in each realm, and used each ability or any consumable?
-- One row per event and id, with a bit for each pair.
WITH observed AS (
    SELECT
        pair,
        unnest([
            ('encounter', encounter_id),
            ('vip_lost', if(outcome = 'vip_lost', encounter_id, NULL)),
            ('realm', realm_id),
            ('used', if(innate_uses > 0, 'innate', NULL)),
            ('used', if(ultimate_uses > 0, 'ultimate', NULL)),
            ('used', if(consumables_used > 0, 'consumable', NULL))
        ]::STRUCT(event TEXT, id TEXT)[], recursive := true)
    FROM combats
    JOIN sides USING (run_id)
)

SELECT event, id, bitstring_agg($last - pair, 0, $last)::BLOB AS pairs
FROM observed
WHERE id IS NOT NULL
GROUP BY ALL
