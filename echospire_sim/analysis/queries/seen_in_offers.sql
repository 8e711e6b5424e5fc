-- Which pairs of runs were offered each item, took it or left it, and had an offer at each kind of node?
-- One row per event and id, with a bit for each pair.
WITH seen AS (
    SELECT item_kind, item_id, taken, if(source = 'reward', node, source) AS place,
        bitstring_agg($last - pair, 0, $last) AS pairs
    FROM offers
    JOIN sides USING (run_id)
    GROUP BY ALL
),

observed AS (
    SELECT item_kind || ' offered' AS event, item_id AS id, pairs FROM seen
    UNION ALL
    SELECT item_kind || if(taken, ' taken', ' left'), item_id, pairs FROM seen
    UNION ALL
    SELECT 'node', place, pairs FROM seen
)

SELECT event, id, bit_or(pairs)::BLOB AS pairs
FROM observed
GROUP BY ALL
