-- How is each queue manager set up, and what does IBM advise?
--
-- Each setting is as the last record that shows it has it. SMF tells of zHyperWrite, zHyperLink
-- and the log's encryption only when a log data set is brought into use. It cannot see AT-TLS.
--
-- subject Capacity
-- mixes
-- per     qsg
-- show    verdict found
-- suggest --wide gives the advice
-- key     period
-- key     qsg
-- key     qmgr     Queue manager.
-- key     setting  What is looked at, such as log copies, pool location or channel TLS.
-- column  verdict  "review", "ok", or "unknown" where the records do not show it.
-- column  found    What the records show.
-- column  advice   What to do and why, for a setting to review.
WITH
  logs AS MATERIALIZED (
    SELECT period, qsg, member, log_copies, hyperwrite, hyperlink, encrypts_log, compresses,
           100 - 100.0 * compressed_bytes / plain_bytes AS saved_pct,
           100.0 * failed_compressions / compressions AS failed_pct
    FROM setup_figures),
  -- What has gone from the records is no part of the setup.
  page_sets AS MATERIALIZED (
    SELECT *, max(iif(pageset = 0, its_pool, NULL)) OVER (PARTITION BY period, qsg, member)
                AS first_pool
    FROM (SELECT period, qsg, member, pageset, its_pool, held_pages, expand_code, extents,
                 encrypts_page_set,
                 date(last_seen) = max(date(last_seen)) OVER (PARTITION BY period, qsg, member)
                   AS is_present
          FROM setup_figures)
    WHERE is_present
    ORDER BY period, qsg, member, pageset),
  pools AS MATERIALIZED (
    SELECT *
    FROM (SELECT period, qsg, member, pool, is_below, is_paged, pool_ios,
                 date(last_seen) = max(date(last_seen)) OVER (PARTITION BY period, qsg, member)
                   AS is_present
          FROM setup_figures)
    WHERE is_present AND is_below IS NOT NULL
    ORDER BY period, qsg, member, pool),
  channels AS (
    SELECT period, qsg, member, channel, clear_bytes > 0 OR NOT has_tls AS is_clear,
           row_number() OVER (PARTITION BY period, qsg, member
                              ORDER BY clear_bytes > 0 OR NOT has_tls DESC, round(clear_bytes) DESC,
                                       channel) AS place
    FROM setup_figures),
  releases AS (
    SELECT period, qsg, member, release_number,
           printf('%d.%d.%d', release_number / 10000, release_number / 100 % 100,
                  release_number % 100) AS name,
           qsg <> '' AND release_number < max(release_number) OVER (PARTITION BY period, qsg)
             AS lags
    FROM setup_figures
    WHERE release_number > 0),
  data_sets AS (
    SELECT period, qsg, member, 'the log' AS name, encrypts_log AS is_encrypted FROM logs
    UNION ALL
    SELECT period, qsg, member, 'page set ' || pageset, encrypts_page_set FROM page_sets
    UNION ALL
    SELECT period, qsg, member, 'SMDS ' || structure, encrypts_smds FROM setup_figures),
  settings(period, qsg, member, position, needs_review, found) AS (
    SELECT period, qsg, member, position,
           CASE position WHEN 1 THEN log_copies = 1 WHEN 2 THEN hyperwrite = 0
                WHEN 3 THEN hyperlink = 0
                ELSE compresses * coalesce(saved_pct < 10 OR failed_pct > 50, 0) END,
           CASE WHEN position = 1
                  THEN CASE log_copies WHEN 1 THEN 'It writes a single log copy'
                            WHEN 2 THEN 'It writes two log copies'
                            ELSE 'Nothing was written to the log' END
                WHEN position < 4
                  THEN CASE iif(position = 2, hyperwrite, hyperlink) WHEN 1 THEN 'In use'
                            WHEN 0 THEN 'Available, but not in use' WHEN -1 THEN 'Not available'
                            ELSE 'No record of a new log data set shows it' END
                WHEN compresses THEN printf('It saves %d%% of the data, and %d%% of attempts fail',
                                            round(saved_pct), round(failed_pct))
                WHEN NOT compresses THEN 'Off'
                ELSE 'Nothing was written to the log' END
    FROM logs CROSS JOIN (SELECT column1 AS position FROM (VALUES (1), (2), (3), (4)))
    UNION ALL
    SELECT period, qsg, member, 5, count(*) > 1,
           iif(count(*) > 1,
               printf('Page set 0 shares buffer pool %d with page set%s %s, with %,d pages in use',
                      first_pool, iif(count(*) > 2, 's', ''),
                      group_concat(nullif(pageset, 0), ', '),
                      total(iif(pageset > 0, held_pages, 0))),
               printf('Page set 0 has buffer pool %d to itself', first_pool))
    FROM page_sets
    WHERE its_pool = first_pool
    GROUP BY period, qsg, member
    UNION ALL
    SELECT period, qsg, member, 6, max(expand_code = 3 OR extents > 0),
           coalesce(group_concat(
             iif(expand_code = 3, printf('Page set %d cannot expand', pageset),
                 iif(extents > 0, printf('Page set %d has expanded %d time%s', pageset, extents,
                                         iif(extents > 1, 's', '')), NULL)), '. '),
             'No page set has expanded, and none is set not to')
    FROM page_sets
    GROUP BY period, qsg, member
    UNION ALL
    SELECT period, qsg, member, 7, max(is_below),
           coalesce('Pools below the bar: ' || group_concat(iif(is_below, pool, NULL), ', '),
                    'Every pool is above the bar')
    FROM pools
    GROUP BY period, qsg, member
    UNION ALL
    SELECT period, qsg, member, 8, max(is_paged AND pool_ios >= 1000),
           coalesce('Pools that are not fixed, and do I/O: '
                      || group_concat(iif(is_paged AND pool_ios >= 1000,
                                          printf('%d (%,d I/Os)', pool, round(pool_ios)), NULL),
                                      ', '),
                    printf('%d of %d pools are fixed, and the rest do little I/O',
                           sum(NOT is_paged), count(*)))
    FROM pools
    GROUP BY period, qsg, member
    UNION ALL
    SELECT period, qsg, member, 9, min(is_encrypted) < max(is_encrypted),
           CASE WHEN min(is_encrypted) THEN 'Every data set that the records tell of is encrypted'
                WHEN max(is_encrypted) THEN 'Some data sets are encrypted, but not '
                  || group_concat(iif(is_encrypted, NULL, name), ', ')
                ELSE 'No data set is encrypted' END
    FROM data_sets
    WHERE is_encrypted IS NOT NULL
    GROUP BY period, qsg, member
    UNION ALL
    SELECT period, qsg, member, 10, max(is_clear),
           iif(max(is_clear),
               printf('%,d of %,d channels ran without TLS: %s%s', sum(is_clear), count(*),
                      group_concat(iif(is_clear AND place <= 5, channel, NULL), ', '),
                      iif(sum(is_clear) > 5, ' and others', '')),
               'Every channel had TLS')
    FROM channels
    GROUP BY period, qsg, member
    UNION ALL
    SELECT period, qsg, member, 11, lags OR release_number < 90300,
           'MQ ' || name || iif(lags, ', older than another member of its group', '')
    FROM releases),
  advices(position, setting, advice) AS (VALUES
    (1, 'log copies',
      'IBM advises dual logging in production, even on mirrored disks: a mirrored'
      || ' data set that is deleted is lost on both sides. Set TWOACTV=YES in CSQ6LOGP.'),
    (2, 'zHyperWrite',
      'It shortens log writes to disks under Metro Mirror, and IBM measures no cost'
      || ' where it cannot be used. SET LOG ZHYWRITE(YES), and set it in CSQ6LOGP.'),
    (3, 'zHyperLink',
      'It shortens log writes at the price of CPU time, since the processor waits for'
      || ' them. If commits wait on the log, try SET LOG ZHYLINK(YES).'),
    (4, 'log compression',
      'It costs CPU time for each persistent message. By our rule it does not pay'
      || ' if it saves under 10%, or fails over half the time. SET LOG COMPLOG(NONE).'),
    (5, 'page set 0',
      'IBM advises keeping the pool of page set 0 for definitions and system queues.'
      || ' Give page sets with application messages another pool, by DEFINE PSID in CSQINP1.'),
    (6, 'page set expansion',
      'Puts fail on a full page set, and IBM limits how often one can expand.'
      || ' Allocate the size that ''smfq report sizing'' gives, and ALTER PSID(n) EXPAND(SYSTEM).'),
    (7, 'pool location',
      'IBM has deprecated pools below the bar since MQ 9.1. Check MEMLIMIT, then'
      || ' ALTER BUFFPOOL(n) LOCATION(ABOVE), and change CSQINP1 to match.'),
    (8, 'page fixing',
      'MQ has to fix and free a page for each I/O. If there is real storage for the'
      || ' whole pool, ALTER BUFFPOOL(n) LOCATION(ABOVE) PAGECLAS(FIXED4KB) saves that CPU time.'),
    (9, 'encryption',
      'A message may lie in the log, a page set and an SMDS, so encrypting only some'
      || ' of them leaves it readable in the others.'),
    (10, 'channel TLS',
      'Unless AT-TLS protects them, their messages cross the network in clear. Set'
      || ' SSLCIPH at both ends; ''smfq report clients'' lists the partners.'),
    (11, 'release',
      'Check its end of service with IBM, and bring a group''s members to one release.'
      || ' Releases before 9.3 write no queue statistics.'))
SELECT period, qsg, member AS qmgr, setting,
       CASE needs_review WHEN 1 THEN 'review' WHEN 0 THEN 'ok' ELSE 'unknown' END AS verdict,
       found, iif(needs_review, advice, NULL) AS advice
FROM settings JOIN advices USING (position)
ORDER BY needs_review DESC, position, period, qsg, qmgr;
