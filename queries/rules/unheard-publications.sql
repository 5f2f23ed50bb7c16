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
SELECT period, qsg, qmgr, 'publications' AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, unheard_publications AS size,
       unheard_publications AS lost_messages, 'QTST' AS counted_in,
       printf('%.1f%% of %,d publications had no subscriber', unheard_pct, publications) AS evidence
FROM topic_figures
WHERE (publications >= :min_publications OR publish_us >= 1000 * :min_elapsed_ms)
  AND unheard_pct > :unheard_pct;
