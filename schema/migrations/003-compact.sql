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
ALTER TABLE packed_wq RENAME TO packed_2_WQ;
ALTER TABLE packed_wtas RENAME TO packed_2_WTAS;
ALTER TABLE WTID RENAME TO packed_2_WTID;
ALTER TABLE QCST RENAME TO packed_2_QCST;
ALTER TABLE QQST RENAME TO packed_2_QQST;
ALTER TABLE QPST RENAME TO packed_2_QPST;
ALTER TABLE QIS1 RENAME TO packed_2_QIS1;
ALTER TABLE QSPH RENAME TO packed_2_QSPH;
ALTER TABLE QSGM RENAME TO packed_2_QSGM;
ALTER TABLE QCTDSP RENAME TO packed_2_QCTDSP;
ALTER TABLE QCTADP RENAME TO packed_2_QCTADP;
ALTER TABLE QCTSSL RENAME TO packed_2_QCTSSL;
PRAGMA legacy_alter_table = OFF;
