-- Publish/subscribe.
SELECT
  -- sum volume: Publications from applications.
  PUBS_TOTAL_API AS api_publications,
  -- sum volume: Publication requests, from applications, commands and other queue managers.
  api_publications + PUBS_TOTAL_ADMIN + PUBS_TOTAL_PROXY AS publications,
  -- sum failure: Publications that matched no subscription.
  -- judged-by unheard-publications
  PUBS_NO_SUBSCRIBER AS unheard_publications,
  -- sum volume: Messages delivered to subscribers.
  TOTAL_PUBLISHED_MSG AS deliveries,
  -- max level: Most subscribers that one publication reached.
  SINGLE_SUB_HIGH_WATER AS max_fan_out,
  -- sum volume: Time spent publishing.
  PUBLISH_ELAPSED_TOTAL_US AS publish_us,
  -- max level: Longest time that a publication took.
  nullif(coalesce(FRESH_PUBLISH_MAX_US, PUBLISH_ELAPSED_HIGH_WATER_US), 0) AS max_publish_us,
  -- sum volume: Subscription requests.
  TOTAL_SUBS_COUNT AS subscriptions,
  -- sum volume: Requests for durable subscriptions.
  DURABLE_SUBS_COUNT AS durable_subscriptions,
  -- sum volume: Subscriptions removed because they reached their expiry.
  SUBS_EXPIRED AS expired_subscriptions
FROM selected_qtst;

SELECT
  -- ratio level: Share of publications that matched no subscription.
  100 * unheard_publications / publications AS unheard_pct,
  -- ratio level: Messages delivered for each publication.
  deliveries / publications AS fan_out,
  -- ratio cost: Mean time of a publication.
  -- judge called publications bound 100000 least 5000 [ours]
  -- advice A publication waits for a put to each subscriber. Look for more subscribers, for
  --     selectors, and for a subscriber whose queue is slow or full.
  -- report pubsub
  -- symptom-of slow-log-writes mean_single_page_us mean_multiple_page_us
  publish_us / publications AS mean_publish_us
FROM totals;
