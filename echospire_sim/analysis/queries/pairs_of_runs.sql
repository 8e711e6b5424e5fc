-- How did each seed fare under two variants? One row per pair of runs that differ in nothing else.
SELECT
    before.seed, class_id, faction_id, policy_id, difficulty, quest_id, spire_tier,
    before.run_id AS before_run_id,
    after.run_id AS run_id,
    before.outcome AS before,
    after.outcome AS after
FROM (FROM runs WHERE variant = $before) AS before
JOIN (FROM runs WHERE variant = $after) AS after
    USING (seed, class_id, faction_id, policy_id, difficulty, quest_id, spire_tier)
