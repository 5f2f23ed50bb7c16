-- Do gets find empty queues, or scan full ones?
--
-- The message manager counts API calls; the data manager counts the work that reaches a queue.
-- Fewer data manager gets than calls means empty queues. More may mean scanning, but healthy
-- systems show that too: confirm it with index-candidates and cf-gets. Fewer data manager puts
-- means messages handed to waiting getters; more means publications or generated messages.
--
-- subject Queue manager
-- rank    data_gets_per_get
-- show    gets data_gets data_gets_per_get puts data_puts_per_put
-- chart   data_gets_per_get
SELECT period, qsg, qmgr, gets, data_gets, data_gets_per_get, puts, data_puts, data_puts_per_put,
       objects_created, objects_deleted
FROM api_figures
ORDER BY data_gets_per_get DESC, gets DESC, qsg, qmgr, period;
