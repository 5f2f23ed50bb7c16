-- Forgets what the summaries of the days from ?1 to before ?2 held, so that it can be loaded again.
-- Days count from 1970. A record is written up to ?3 days after the day in which it counts.
DELETE FROM summarised_records WHERE DAY >= ?1 AND DAY < ?2;
DELETE FROM unlisted_summaries WHERE DAY >= ?1 AND DAY < ?2;

DELETE FROM summarised AS s
WHERE DATE >= date(?1 * 86400, 'unixepoch') AND DATE < date((?2 + ?3) * 86400, 'unixepoch')
  AND (DATE < date(?2 * 86400, 'unixepoch') OR NOT EXISTS (
    SELECT 1 FROM daily_coverage AS c
    WHERE c.TABLE_NAME = s.TABLE_NAME
      AND BEGAN_US + ENDED_US BETWEEN 2000000 * (strftime('%s', s.DATE) - ?3 * 86400)
                                  AND 2000000 * (strftime('%s', s.DATE) + 86400)
      AND (c.LPAR, c.QMGR) = (s.LPAR, s.QMGR) AND s.DATE BETWEEN c.DATE AND c.LAST_DATE));
