-- Records gain the time that they cover. Totals that are dropped here are made again from the rows.
ALTER TABLE records ADD COLUMN BEGAN_US INTEGER;
ALTER TABLE records ADD COLUMN ENDED_US INTEGER;
ALTER TABLE records ADD COLUMN SPAN_US INTEGER;
ALTER TABLE records ADD COLUMN ZONE_MINUTES INTEGER;
ALTER TABLE records ADD COLUMN SUSPICION TEXT;

DROP TABLE packed_wq_totals;
DROP TABLE packed_wtas_totals;
DROP TABLE coverage;
