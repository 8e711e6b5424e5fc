-- Which pairs of runs had each card, and which played it? One row per event and card, with a bit for each pair.
WITH seen AS (
    SELECT card_id, played > 0 AS was_played, bitstring_agg($last - pair, 0, $last) AS pairs
    FROM cards
    JOIN sides USING (run_id)
    GROUP BY ALL
)

SELECT event, card_id AS id, bit_or(pairs)::BLOB AS pairs
FROM seen, unnest(['held', if(was_played, 'played', NULL)]) AS observed (event)
WHERE event IS NOT NULL
GROUP BY ALL
