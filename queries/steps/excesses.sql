-- Each reading of a time or a cost, with its bound and what it took beyond the usual level.
SELECT *, value / bound AS size,
       (value - min(coalesce(usual, bound), bound)) * base AS extra,
       printf('%s: %s, over %,d %s', meaning, amount(value, measure), base, base_name)
         || iif(usual < value / 2, ', against a usual ' || amount(usual, measure),
                ', against a bound of ' || amount(bound, measure))
         || iif(detail > 0, printf('. %s: %s in all', rtrim(detail_meaning, '.'), time_span(detail)),
                '') AS evidence
FROM (SELECT *, :bounds ->> setting AS bound FROM readings);
