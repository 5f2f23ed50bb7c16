-- What does the database hold, and what is missing?
--
-- A trace class that gave a queue manager no records at all has one row, for its main table, with
-- the status "trace off?". A gap is time between two statistics records that no interval covers.
-- The queue manager was down, or records were lost. QQST and QCST may have no record for an
-- interval, so their gaps are unknown. Brief tasks are counted by the quarter hour, so finer
-- buckets and time limits are not exact for them.
--
-- subject Orientation
-- show    status records first_seen last_seen gaps
-- column  trace   The trace class that writes the table's records.
-- column  status  Whether the table's records are "present", have "gaps", or suggest "trace off?".
WITH
  held AS (
    SELECT period, own_period, lpar, qsg, qmgr, table_name,
           (SELECT TRACE FROM table_traces AS t WHERE t.TABLE_NAME = r.table_name) AS trace,
           iif(gaps > 0, 'gaps', 'present') AS status, table_records, table_rows, first_seen,
           last_seen, mq_version, mean_interval_secs, gaps, gap_secs
    FROM record_figures AS r),
  listed AS (
    SELECT * FROM held
    UNION ALL
    SELECT period, min(own_period), lpar, qsg, qmgr, main_table, traces.trace, 'trace off?', 0, 0,
           NULL, NULL, NULL, NULL, NULL, NULL
    FROM held
    CROSS JOIN (SELECT TABLE_NAME AS main_table, TRACE AS trace FROM table_traces WHERE IS_MAIN)
      AS traces
    WHERE held.trace IS NOT NULL
    GROUP BY period, lpar, qsg, qmgr, main_table, traces.trace
    HAVING NOT max(held.trace = traces.trace))
SELECT own_period AS period, lpar, qsg, qmgr, table_name, trace, status, table_records AS records,
       table_rows, first_seen, last_seen, mq_version, mean_interval_secs, gaps, gap_secs
FROM listed
ORDER BY lpar, qsg, qmgr, trace, table_name, period;
