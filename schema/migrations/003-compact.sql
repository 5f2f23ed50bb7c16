ALTER TABLE dumps ADD COLUMN UNPLACED INTEGER;
ALTER TABLE dumps ADD COLUMN REPEATED TEXT;
ALTER TABLE dumps ADD COLUMN TAKEN_BACK_AT TEXT;

-- Totals that are dropped here are made again from the rows.
DROP TABLE IF EXISTS packed_wq_totals;
DROP TABLE IF EXISTS packed_wtas_totals;
DROP TABLE IF EXISTS coverage;

-- These give their rows to compact tables; see history/compaction.c. A user's views keep naming the
-- old names, which become views.
DROP VIEW IF EXISTS WQ;
DROP VIEW IF EXISTS WTAS;
PRAGMA legacy_alter_table = ON;
ALTER TABLE packed_wq RENAME TO packed_wq_2;
ALTER TABLE packed_wtas RENAME TO packed_wtas_2;
ALTER TABLE WTID RENAME TO packed_wtid_2;
ALTER TABLE QCST RENAME TO packed_qcst_2;
ALTER TABLE QQST RENAME TO packed_qqst_2;
ALTER TABLE QPST RENAME TO packed_qpst_2;
ALTER TABLE QIS1 RENAME TO packed_qis1_2;
ALTER TABLE QSPH RENAME TO packed_qsph_2;
ALTER TABLE QSGM RENAME TO packed_qsgm_2;
ALTER TABLE QCTDSP RENAME TO packed_qctdsp_2;
ALTER TABLE QCTADP RENAME TO packed_qctadp_2;
ALTER TABLE QCTSSL RENAME TO packed_qctssl_2;
PRAGMA legacy_alter_table = OFF;
