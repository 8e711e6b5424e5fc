-- Which pairs of runs differ in any result? One row, with a bit for each pair, or none.
-- Both runs of a pair fold their rows into one digest, in which equal rows cancel.
WITH hashes AS (
    SELECT run_id, hash(*COLUMNS(* EXCLUDE (run_id, variant, policy_id, content_version, unlocks))) AS hash FROM runs
    UNION ALL
    SELECT run_id, hash(*COLUMNS(* EXCLUDE (run_id))) FROM combats
    UNION ALL
    SELECT run_id, hash(*COLUMNS(* EXCLUDE (run_id))) FROM cards
    UNION ALL
    SELECT run_id, hash(*COLUMNS(* EXCLUDE (run_id))) FROM offers
),

differing AS (
    SELECT pair FROM hashes JOIN sides USING (run_id) GROUP BY pair HAVING bit_xor(hash(hash)) <> 0
)

SELECT 'differed' AS event, '' AS id, bitstring_agg($last - pair, 0, $last)::BLOB AS pairs
FROM differing
HAVING count(*) > 0
