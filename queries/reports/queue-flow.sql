-- What goes in and out of each queue, and what fails or expires?
--
-- Each member counts its own traffic on a shared queue, so use --per qsg to set its puts against
-- its gets. The first releases with queue statistics recorded depth only.
--
-- subject Queues
-- grows   net_puts
-- rank    failures
-- show    valid_puts removed net_puts empty_gets expired failures
-- chart   valid_puts_per_sec removed_per_sec
SELECT period, qsg, qmgr, queue, any_structure AS structure, valid_puts, removed, net_puts,
       valid_puts_per_sec, removed_per_sec, browsed, put_bytes, removed_bytes, empty_gets,
       wait_retries, failures, failed_puts, truncated_gets, expired, backed_out_gets, covered_secs,
       backed_out_puts, failed_gets, sampled_queued_us, complete_pct
FROM queue_status_figures
ORDER BY failures DESC, valid_puts + removed DESC, qsg, qmgr, queue, period;
