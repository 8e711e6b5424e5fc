-- How did each seed fare under two variants, or two policies? One row per pair of runs that differ in nothing else.
WITH sided AS (
    SELECT *, if($by_policy, policy_id, variant) AS side, if($by_policy, variant, policy_id) AS shared FROM runs
)

SELECT
    before.seed, class_id, faction_id, after.policy_id, difficulty, quest_id, spire_tier,
    before.run_id AS before_run_id,
    after.run_id AS run_id,
    before.outcome AS before,
    after.outcome AS after,
    concat_ws(',', before.unlocks, after.unlocks) AS unlocks,
    greatest(before.realms_completed, after.realms_completed) AS realms_completed,
    greatest(before.nodes_cleared, after.nodes_cleared) AS nodes_cleared
FROM (FROM sided WHERE side = $before) AS before
JOIN (FROM sided WHERE side = $after) AS after
    USING (seed, class_id, faction_id, shared, difficulty, quest_id, spire_tier)
