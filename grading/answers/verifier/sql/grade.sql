SELECT y.filing_id, g.standings, COALESCE(run.pool_run_id, run.id), run.own_keys, e.key,
       c.kind, c.state, c.quintile
FROM cohorts_grade g
JOIN cohorts_run run ON run.id = g.run_id
JOIN cohorts_cohort c ON c.id = g.cohort_id
JOIN ledgers_entityyear y ON y.id = g.year_id
JOIN ledgers_entity e ON e.id = g.entity_id
WHERE g.id = %(grade)s AND run.status = 'published'
