ALTER TABLE dumps ADD COLUMN UNPLACED INTEGER;
ALTER TABLE dumps ADD COLUMN REPEATED TEXT;
ALTER TABLE dumps ADD COLUMN TAKEN_BACK_AT TEXT;

-- Totals that are dropped here are made again from the rows.
DROP TABLE IF EXISTS packed_wq_totals;
DROP TABLE IF EXISTS packed_wtas_totals;
DROP TABLE IF EXISTS coverage;
