-- Summaries cannot be made again, so those of format 2 keep their rows and gain what they lack.
ALTER TABLE hourly_coverage ADD COLUMN IS_IDLE INTEGER DEFAULT 0;
ALTER TABLE daily_coverage ADD COLUMN IS_IDLE INTEGER DEFAULT 0;

INSERT OR IGNORE INTO unlisted_summaries
SELECT LPAR, QMGR, TABLE_NAME, (BEGAN_US + ENDED_US) / 2 / 86400000000,
       strftime('%s', DATE || ' ' || TIME), strftime('%s', LAST_DATE || ' ' || LAST_TIME)
FROM daily_coverage
WHERE TABLE_NAME IN (SELECT TABLE_NAME FROM table_traces);
