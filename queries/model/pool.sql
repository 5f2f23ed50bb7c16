-- Buffer pools. One with no buffers is not in use, and is left out.
SELECT
  -- max level: The pool's greatest size, in 4 KB buffers.
  BUFFER_COUNT AS buffers,
  -- max level: Most buffers in use in any interval.
  -- limit buffers
  -- resource buffer pool, buffers, pool
  BUFFER_COUNT - LOWEST_STEALABLE AS peak_used_buffers,
  -- max level: Largest share of the pool in use in any interval.
  100.0 * peak_used_buffers / BUFFER_COUNT AS peak_used_pct,
  -- sum failure: Times that the pool reached 85% used.
  DEFER_WRITE_THOLD_REACHED AS deferred_write_hits
FROM selected_qpst WHERE BUFFER_COUNT > 0;
