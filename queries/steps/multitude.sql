-- One row, which SQLite takes for billions.
--
-- SQLite expects next to no rows of a deeply nested subquery, and so joins two of them in quadratic
-- time. It indexes the join if both sides are crossed with this.
WITH RECURSIVE one(multitude) AS (SELECT 1 UNION ALL SELECT 1 FROM one WHERE 0)
SELECT multitude FROM one;
