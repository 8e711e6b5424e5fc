-- What do the other queries need to know of a run? One row per run.
-- Seeds fall into 128 batches at random, and whole batches are the clusters of an interval.
SELECT run_id, cell, setting, (seed % 128)::UTINYINT AS batch, outcome = 'win' AS won
FROM runs
JOIN cells USING (class_id, faction_id, policy_id, difficulty, quest_id, variant, spire_tier, unlocks)
