-- The members of a cohort, counted afresh from its pool, less the agency itself.
SELECT COUNT(*)
FROM cohorts_grade g
JOIN ledgers_entity e ON e.id = g.entity_id
WHERE g.run_id = %(run)s AND g.quintile IS NOT NULL AND {cohort} AND e.key NOT IN ({own_keys})
