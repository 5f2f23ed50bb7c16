-- Which clients and partners are old, or unencrypted?
--
-- Partners with unencrypted instances come first, then the oldest releases. Only MQ 10 records a
-- partner's product and release.
--
-- subject Channels
-- rank    unencrypted_instances
-- show    partner_version instances unencrypted_instances last_seen
SELECT period, qsg, qmgr, channel, address, partner, any_channel_type AS channel_type,
       partner_product, partner_version, cipher_suite, instances, unencrypted_instances,
       network_bytes, first_seen, last_seen
FROM channel_figures
ORDER BY unencrypted_instances DESC, partner_version IS NULL, partner_version, instances DESC,
         qsg, qmgr, channel, address, partner, period;
