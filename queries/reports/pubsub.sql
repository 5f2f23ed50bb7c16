-- Are publications being wasted?
--
-- A publication that matches no subscription is thrown away. That can be by design, or a sign that
-- a subscription is not durable.
--
-- subject Queue manager
-- rank    unheard_publications
-- show    publications unheard_publications unheard_pct fan_out mean_publish_us
-- chart   unheard_pct
SELECT period, qsg, qmgr, publications, api_publications, unheard_publications, unheard_pct,
       deliveries, fan_out, max_fan_out, mean_publish_us, max_publish_us, subscriptions,
       durable_subscriptions
FROM topic_figures
ORDER BY unheard_publications DESC, publications DESC, qsg, qmgr, period;
