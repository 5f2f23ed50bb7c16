-- How a queue manager is set up, by the last record that shows it.
SELECT
  -- last step: Copies of the log that are written.
  CASE WHEN IO_COUNT_1_1 + IO_COUNT_1_2 > 0 THEN 1 + (IO_COUNT_2_1 + IO_COUNT_2_2 > 0) END
    AS log_copies,
  -- last step: 1 if new logs use zHyperWrite, 0 if they could, and -1 if they cannot.
  CASE WHEN NEW_LOGS_ZHW_ENABLED > 0 THEN 1 WHEN NEW_LOGS_ZHW_CAPABLE > 0 THEN 0
       WHEN COPY1_NEW_LOGS > 0 AND NEW_LOGS_ZHW_CAPABLE = 0 THEN -1 END AS hyperwrite,
  -- last step: 1 if new logs use zHyperLink, 0 if they could, and -1 if they cannot.
  CASE WHEN NEW_LOGS_ZHL_ENABLED > 0 THEN 1 WHEN NEW_LOGS_ZHL_CAPABLE > 0 THEN 0
       WHEN COPY1_NEW_LOGS > 0 AND NEW_LOGS_ZHL_CAPABLE = 0 THEN -1 END AS hyperlink,
  -- last step: 1 if new logs are encrypted.
  CASE WHEN NEW_LOGS_ENCRYPTED > 0 OR COPY1_NEW_LOGS > 0 THEN NEW_LOGS_ENCRYPTED > 0 END
    AS encrypts_log,
  -- last step: 1 if the log is compressed.
  CASE WHEN COMP_REQUESTS > 0 OR log_copies > 0 THEN COMP_REQUESTS > 0 END AS compresses,
  -- sum step: Log data before compression.
  COMP_UNCOMPRESSED_BYTES AS plain_bytes,
  -- sum step: The same data after it.
  COMP_COMPRESSED_BYTES AS compressed_bytes,
  -- sum step: Attempts to compress a log record.
  COMP_REQUESTS AS compressions,
  -- sum step: Those that failed or saved nothing.
  COMP_FAIL AS failed_compressions
FROM selected_qjst;

SELECT
  -- last step: The page set's buffer pool.
  pool AS its_pool,
  -- last step: Pages of the page set that hold messages or definitions.
  PERSISTENT_PAGES + NONPERSISTENT_PAGES AS held_pages,
  -- last step: The EXPAND setting. The codes are taken to be those of PCF: USER, SYSTEM and NONE.
  EXPANSION_METHOD AS expand_code,
  -- last step: Times that the page set has been extended.
  EXPANSIONS AS extents,
  -- last step: 1 if the page set is encrypted.
  IS_ENCRYPTED AS encrypts_page_set
FROM selected_qis1 WHERE TOTAL_PAGES > 0;

SELECT
  -- last step: 1 if the pool is below the bar.
  LOC = 'Below' AS is_below,
  -- last step: 1 if the pool's buffers are not fixed in real storage.
  FIX = 'Paged' AS is_paged,
  -- sum step: I/Os between the pool and its page sets.
  DASD_READ + DASD_WRITE AS pool_ios
FROM selected_qpst WHERE BUFFER_COUNT > 0;

SELECT
  -- last step: 1 if the shared message data set is encrypted.
  IS_ENCRYPTED AS encrypts_smds
FROM selected_qesd WHERE BLOCKS_MSG_DATA > 0;

SELECT
  -- sum step: Data that the channel moved with no TLS.
  iif(SSL_CIPHERSUITE = 0, BYTES_SENT + BYTES_RECEIVED, 0) AS clear_bytes,
  -- max step: 1 if the channel ever had TLS.
  SSL_CIPHERSUITE > 0 AS has_tls
FROM selected_qcst;

SELECT
  -- last step: The release, as version * 10000 + release * 100 + modification.
  iif(length(MQ_VERSION) > 3, MQ_VERSION + 0,
      substr(MQ_VERSION, 1, 1) * 10000 + substr(MQ_VERSION, 2, 1) * 100 + substr(MQ_VERSION, 3, 1))
    AS release_number
FROM selected_coverage;
