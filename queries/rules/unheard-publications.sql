-- Publications go to no subscriber.
--
-- severity   warning
-- threshold  unheard_pct 20 Share of publications with no subscriber; more trips it. [ours]
-- threshold  min_publications 1000 Fewest publications in an interval. [ours]
-- threshold  min_elapsed_ms 1000 Time spent publishing that passes that floor too. [ours]
-- absent     No publish/subscribe statistics
-- report     pubsub --by interval
-- plot       unheard_pct unheard_pct
-- advice     Check that the subscribers are running and name the right topics. One that must miss
--            nothing needs a durable subscription.
SELECT qsg, qmgr, 'publications' AS object, stamp, secs, covers_from AS began,
       PUBS_NO_SUBSCRIBER AS size, PUBS_NO_SUBSCRIBER AS lost_messages,
       printf('%.1f%% of %,d publications had no subscriber',
              100.0 * PUBS_NO_SUBSCRIBER / published, published) AS evidence,
       'QTST' AS counted_in
FROM (SELECT qsg, qmgr, stamp, secs, covers_from, PUBS_NO_SUBSCRIBER, PUBLISH_ELAPSED_TOTAL_US,
             PUBS_TOTAL_API + PUBS_TOTAL_ADMIN + PUBS_TOTAL_PROXY AS published
      FROM selected_qtst)
WHERE (published >= :min_publications OR PUBLISH_ELAPSED_TOTAL_US >= 1000 * :min_elapsed_ms)
  AND 100.0 * PUBS_NO_SUBSCRIBER / published > :unheard_pct;
