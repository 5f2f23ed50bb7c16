// The sample's task records, filled about as densely as real ones.
#include "testdata/site.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    QUEUES_PER_RECORD = 10,
    WTAS_CORRELATOR_AT = 8,
    WQ_CORRELATOR_AT = 16,
    CICS_TASK_NUMBER_AT = 52,
};

// A cost for each call, give or take a tenth.
static int64_t cost(struct site *site, int64_t calls, int64_t each_us)
{
    return calls * each_us * site_random(site, 90, 110) / 100;
}

// Gives a kind of call its CPU and elapsed time, and counts them for the adapters.
#define SET_TIMES(draft, call, cpu, wait)                              \
    do {                                                               \
        const int64_t cpu_us_ = (cpu), elapsed_us_ = cpu_us_ + (wait); \
        SET(draft, call "_CT_US", cpu_us_);                            \
        SET(draft, call "_ET_US", elapsed_us_);                        \
        site->spent.cpu_us += cpu_us_;                                 \
        site->spent.elapsed_us += elapsed_us_;                         \
    } while (0)

static void put_correlator(uint8_t *at, const struct task *task)
{
    put_integer(at, 8, clock_of_moment(site_utc(task->started)));
    put_integer(at + 8, 8, 0x2a00000000000000 + task->serial * 0x928);
}

static void write_identity(struct site *site, const struct member *member, const struct task *task)
{
    const struct draft wtid = build_section(&site->builder, &wtid_table, 0);
    char text[64];
    SET_TEXT(wtid, "APPL_TYPE", task->type);
    snprintf(text, sizeof text, "%s%s", task->channel == NO_CHANNEL ? "" : member->qmgr,
             task->connection);
    SET_TEXT(wtid, "CONNECTION_NAME", text);
    SET_TEXT(wtid, "OPERATOR_ID", "SYNTHETC");
    SET_TEXT(wtid, "MVS_USERID", "SYNTHETC");
    SET_TEXT(wtid, "NID", "4040404040404040");
    snprintf(text, sizeof text, "40404040404040404040404040404040%016" PRIX64,
             clock_of_moment(site_utc(task->written)));
    SET_TEXT(wtid, "UOW_ID", text);
    snprintf(text, sizeof text, "%04u%s", (unsigned)(task->serial % 40),
             task->transaction ? task->transaction : "");
    SET_TEXT(wtid, "CORREL_CHAR", task->transaction ? text : "");
    snprintf(text, sizeof text, "%07uC", (unsigned)(task->serial % 100000));
    if (task->transaction) // The task number, in packed decimal.
        put_integer(wtid.bytes + CICS_TASK_NUMBER_AT, 4, strtoul(text, NULL, 16));
    if (task->channel != NO_CHANNEL) {
        SET_TEXT(wtid, "CHANNEL_NAME", site_channels[task->channel].name);
        SET_TEXT(wtid, "CHANNEL_CONNECTION_NAME", site_channels[task->channel].address);
    }
}

static void fill_opens(struct site *site, struct draft wq, const struct task *task,
                       const struct use *use)
{
    SET(wq, "OPEN_DATE", site_utc(task->started) + site_random(site, 50, 400));
    SET(wq, "OPEN_COUNT", use->opens);
    SET_TIMES(wq, "OPEN", cost(site, use->opens, 45), cost(site, use->opens, 15));
    SET(wq, "CLOSE_COUNT", use->closes);
    SET_TIMES(wq, "CLOSE", cost(site, use->closes, 11), cost(site, use->closes, 3));
    SET(wq, "USE_COUNT", !task->has_ended);
    SET(wq, "TOTAL_USE", use->opens + use->gets + use->puts + use->closes);
    if (task->has_ended)
        SET(wq, "CLOSE_DATE", site_utc(task->written) - site_random(site, 50, 400));
    if (site->queues[use->queue].structure != PRIVATE) {
        SET(wq, "OPEN_SUSPEND_COUNT", use->opens);
        SET(wq, "OPEN_SUSPEND_TIME_US", cost(site, use->opens, 12));
        SET(wq, "CLOSE_NOCF", use->closes);
    }
    // A selector shows only in the interval of the open.
    if (site->scenario == SCENARIO_SELECTOR && use->queue == PAY_REPLY && use->gets > 0 &&
        use->opens > 0) {
        SET(wq, "SELECT_COUNT", use->opens);
        SET(wq, "SELECT_MAX_LENGTH", 62);
    }
}

static void fill_gets(struct site *site, struct draft wq, const struct use *use)
{
    const struct queue *queue = &site->queues[use->queue];
    const int64_t persistent = persistent_part(queue, use->valid_gets);
    const int64_t async = async_part(use->readlists);
    const int64_t cpu = cost(site, use->gets, 22) + (use->readlists - async) * SYNC_CALL_US;
    const int64_t wait = site_random(site, 900, 1100) * (1 + use->depth) + use->delay_us;
    const int64_t suspended = cost(site, (use->gets + 7) / 8, 30);
    const bool by_id = strcmp(queue->index, "CorrelId") == 0;
    SET(wq, "GET_COUNT", use->gets);
    SET_TIMES(wq, "GET", cpu,
              suspended + cost(site, use->gets, 3) + async * ASYNC_CALL_US +
                  use->page_ios * PAGE_IO_US);
    SET(wq, "GET_PAGESET_COUNT", use->page_ios);
    SET(wq, "GET_PAGESET_ET_US", use->page_ios * PAGE_IO_US);
    SET(wq, "GET_DEST_SPECIFIC_COUNT", by_id ? use->gets : 0);
    SET(wq, "GET_DEST_ANY_COUNT", by_id ? 0 : use->gets);
    SET(wq, "GET_SUSPEND_COUNT", (use->gets + 7) / 8);
    SET(wq, "GET_SUSPEND_ET_US", suspended);
    SET(wq, "GET_MESSAGES_EXPIRED_COUNT", use->expired);
    SET(wq, "TOTAL_VALID_GETS", use->valid_gets);
    SET(wq, "GET_VALID", use->valid_gets);
    SET(wq, "TOTAL_BYTES_GET", use->valid_gets * queue->message_bytes);
    SET(wq, "GET_MAX_MSG_SIZE", queue->message_bytes);
    SET(wq, "GET_MIN_MSG_SIZE", queue->message_bytes);
    SET(wq, "MIN_TIME_ON_QUEUE_US", wait / 4);
    SET(wq, "MAX_TIME_ON_QUEUE_US", wait * 2);
    SET(wq, "TOTAL_TIME_ON_QUEUE_US", wait * use->valid_gets);
    SET(wq, "GET_PERSISTENT_COUNT", persistent);
    SET(wq, "GET_LOG_UNF_COUNT", persistent);
    SET(wq, "GET_LOG_UNF_ET_US", cost(site, persistent, 2));
    if (queue->structure == PRIVATE)
        return;
    SET(wq, "CFCOUNT_GET_READLIST", use->readlists);
    SET(wq, "CFSYNC_GET_READLIST", use->readlists - async);
    SET(wq, "CFSYNC_GET_READLIST_ET", (use->readlists - async) * SYNC_CALL_US);
    SET(wq, "CFASYNC_GET_READLIST", async);
    SET(wq, "CFASYNC_GET_READLIST_ET", async * ASYNC_CALL_US);
    SET(wq, "CFCOUNT_GET_MOVE", use->valid_gets);
    SET(wq, "CFSYNC_GET_MOVE", use->valid_gets - async_part(use->valid_gets));
    SET(wq, "CFSYNC_GET_MOVE_ET", (use->valid_gets - async_part(use->valid_gets)) * SYNC_CALL_US);
    SET(wq, "CFASYNC_GET_MOVE", async_part(use->valid_gets));
    SET(wq, "CFASYNC_GET_MOVE_ET", async_part(use->valid_gets) * ASYNC_CALL_US);
}

static void fill_puts(struct site *site, struct draft wq, const struct use *use)
{
    const struct queue *queue = &site->queues[use->queue];
    const int64_t persistent = persistent_part(queue, use->puts);
    const int64_t suspended = cost(site, (use->puts + 7) / 8, 40);
    SET(wq, "PUT_COUNT", use->puts);
    SET_TIMES(wq, "PUT", cost(site, use->puts, 34),
              suspended + cost(site, use->puts, 4) + use->page_ios * PAGE_IO_US);
    SET(wq, "PUT_PAGESET_ACCESS_COUNT", use->page_ios);
    SET(wq, "PUT_PAGESET_ACCESS_ET_US", use->page_ios * PAGE_IO_US);
    SET(wq, "PUT_SUSPEND_COUNT", (use->puts + 7) / 8);
    SET(wq, "PUT_SUSPEND_ET_US", suspended);
    SET(wq, "TOTAL_VALID_PUTS", use->puts);
    SET(wq, "TOTAL_BYTES_PUT", use->puts * queue->message_bytes);
    SET(wq, "PUT_MAX_MSG_SIZE", queue->message_bytes);
    SET(wq, "PUT_MIN_MSG_SIZE", queue->message_bytes);
    SET(wq, "PUT_PERSISTENT_COUNT", persistent);
    SET(wq, "PUT_LOG_UNF_COUNT", persistent);
    SET(wq, "PUT_LOG_UNF_ET_US", cost(site, persistent, 3));
    if (queue->structure == PRIVATE)
        return;
    SET(wq, "PUT_SHARED_QUEUE", use->puts);
    SET(wq, "CFCOUNT_PUT_WRITE", use->puts);
    SET(wq, "CFSYNC_PUT_WRITE", use->puts);
    SET(wq, "CFSYNC_PUT_WRITE_ET", use->puts * SYNC_CALL_US);
}

// While the channel is stuck, each put adds to all those before it.
static int64_t depth_seen(const struct site *site, const struct member *member,
                          const struct use *use)
{
    if (use->queue != BRANCH_XMITQ || !site_suffers(site, member, SCENARIO_STUCK_CHANNEL))
        return use->depth;
    return member->xmitq.depth + member->totals[BRANCH_XMITQ].puts + use->puts;
}

static void write_queues(struct site *site, const struct member *member, const struct task *task,
                         size_t first, size_t end)
{
    for (const struct use *use = task->uses + first; use < task->uses + end; use++) {
        const struct queue *queue = &site->queues[use->queue];
        const bool is_shared = queue->structure != PRIVATE;
        const struct draft wq = build_section(&site->builder, &wq_table, 0);
        put_correlator(wq.bytes + WQ_CORRELATOR_AT, task);
        SET_TEXT(wq, "OPEN_NAME", use->open_name ? use->open_name : queue->name);
        SET_TEXT(wq, "BASE_NAME", queue->name);
        SET_TEXT(wq, "QUEUE", use->open_name ? "Remote" : "Local");
        SET_TEXT(wq, "INDEX", queue->index);
        SET_TEXT(wq, "SCOPE", is_shared ? "Shared" : "QMgr");
        SET_TEXT(wq, "CF_STRUCTURE", is_shared ? site_structures[queue->structure] : "");
        SET(wq, "PAGESET_ID", queue->pool);
        SET(wq, "BUFFERPOOL_ID", queue->pool);
        SET(wq, "MAX_DEPTH", depth_seen(site, member, use));
        fill_opens(site, wq, task, use);
        if (use->gets > 0)
            fill_gets(site, wq, use);
        if (use->puts > 0)
            fill_puts(site, wq, use);
    }
}

struct work {
    int64_t commits, backouts, messages, shared_messages, logged, logged_bytes, readlists, redrives;
};

static struct work work_of(const struct site *site, const struct task *task)
{
    struct work work = {0};
    for (const struct use *use = task->uses; use < task->uses + task->use_count; use++) {
        const int64_t messages = use->puts + use->valid_gets;
        work.messages += messages;
        work.backouts += use->backouts;
        work.shared_messages += site->queues[use->queue].structure == PRIVATE ? 0 : messages;
        work.logged += persistent_part(&site->queues[use->queue], messages);
        work.logged_bytes += persistent_part(&site->queues[use->queue], use->puts) *
                             site->queues[use->queue].message_bytes;
        work.readlists += use->readlists;
        work.redrives += use->redrives;
    }
    work.commits = 1 + (work.messages - work.backouts) / 8;
    return work;
}

static void fill_latches(struct site *site, struct draft wtas)
{
    const int64_t waits = site_random(site, 1, 4);
    const int64_t longest = site_random(site, 20, 300);
    const int64_t total = longest + (waits - 1) * longest / 2;
    SET(wtas, "LATCH_WAIT_COUNT_11", waits);
    SET(wtas, "LATCH_WAIT_TIME_11_US", total);
    SET(wtas, "LONGEST_LATCH_11_US", longest);
    SET(wtas, "MAX_LATCH_WAIT_TIME_US", total);
    SET(wtas, "MAX_LATCH_WAIT_ID", 11);
}

static void write_work(struct site *site, const struct member *member, const struct task *task,
                       struct work work)
{
    const struct draft wtas = build_section(&site->builder, &wtas_table, 0);
    const int64_t since =
        task->started > site->interval_start ? task->started : site->interval_start;
    const int64_t forces = work.logged ? work.commits : 0;
    const int64_t cf_commits = work.shared_messages ? work.commits : 0;
    const int64_t force_us =
        cost(site, forces, 420 + SLOW_WRITE_US * site_suffers(site, member, SCENARIO_SLOW_LOG));
    put_correlator(wtas.bytes + WTAS_CORRELATOR_AT, task);
    SET(wtas, "TASK_ENDED", task->has_ended);
    SET(wtas, "BLOCK_COUNT", (int64_t)task->use_count);
    SET(wtas, "WTAS_INTERVAL_START_DATE", site_utc(task->has_ended ? task->started : since));
    SET(wtas, "WTAS_INTERVAL_END_DATE", site_utc(task->written));
    SET(wtas, "OTHER_MQI_COUNT", 1);
    SET_TIMES(wtas, "OTHER_MQI", cost(site, 1, 20), cost(site, 1, 60));
    SET(wtas, "COMMIT_COUNT", work.commits);
    SET_TIMES(wtas, "COMMIT", cost(site, work.commits, 19),
              cost(site, work.commits, 43) + force_us);
    SET(wtas, "BACKOUT_COUNT", work.backouts);
    SET(wtas, "BACKOUT_CT_US", work.backouts * 35);
    SET(wtas, "BACKOUT_ET_US", work.backouts * BACKOUT_US);
    SET(wtas, "JOURNAL_WRITE_COUNT", work.logged);
    SET(wtas, "JOURNAL_WRITE_BYTES", work.logged_bytes);
    SET(wtas, "JOURNAL_WRITE_ET_US", cost(site, work.logged, 3) + force_us);
    SET(wtas, "JOURNAL_FORCED_WRITE_COUNT", forces);
    SET(wtas, "JOURNAL_FORCED_WRITE_ET_US", force_us);
    SET(wtas, "TASK_SUSPEND_COUNT", work.commits);
    SET(wtas, "TASK_SUSPEND_TIME_US", cost(site, work.commits, 35) + force_us);
    SET(wtas, "GET_PAGES_OLD", 2 + 3 * (work.messages - work.shared_messages));
    SET(wtas, "GET_PAGES_NEW", (work.messages - work.shared_messages + 3) / 4);
    SET(wtas, "CF_STE_CALL_COUNT", work.shared_messages);
    SET(wtas, "CF_STE_ELAPSED_US", work.shared_messages * SYNC_CALL_US);
    SET(wtas, "CF_STM_CALL_COUNT", work.readlists);
    SET(wtas, "CF_STM_REDRIVE_COUNT", work.redrives);
    SET(wtas, "CF_STM_ELAPSED_US", readlist_us(work.readlists));
    SET(wtas, "CFCOUNT_CMIT_MOVEENTRY", cf_commits);
    SET(wtas, "CFSYNC_CMIT_MOVEENTRY", cf_commits);
    SET(wtas, "CFSYNC_CMIT_MOVEENTRY_ET", cost(site, cf_commits, 9));
    SET(wtas, "CFCOUNT_CMIT_DELETE", cf_commits);
    SET(wtas, "CFSYNC_CMIT_DELETE", cf_commits);
    SET(wtas, "CFSYNC_CMIT_DELETE_ET", cost(site, cf_commits, 7));
    if (task->transaction) {
        SET(wtas, "PREPARE_COUNT", work.commits);
        SET(wtas, "PREPARE_CT_US", cost(site, work.commits, 11));
        SET(wtas, "PREPARE_ET_US", cost(site, work.commits, 16));
    }
    if (site_random(site, 0, 9) == 0)
        fill_latches(site, wtas);
}

static void add_to_totals(const struct site *site, struct member *member, const struct task *task)
{
    for (const struct use *use = task->uses; use < task->uses + task->use_count; use++) {
        struct use *total = &member->totals[use->queue];
        total->opens += use->opens;
        total->closes += use->closes;
        total->puts += use->puts;
        total->gets += use->gets;
        total->valid_gets += use->valid_gets;
        total->backouts += use->backouts;
        total->page_ios += use->page_ios;
        total->expired += use->expired;
        total->readlists += use->readlists;
        total->redrives += use->redrives;
        total->depth = use->depth > total->depth ? use->depth : total->depth;
        if (task->channel == NO_CHANNEL)
            continue;
        struct traffic *traffic = &member->traffic[task->channel];
        traffic->calls += use->puts + use->gets;
        traffic->messages += use->puts + use->valid_gets;
        traffic->bytes_sent += use->valid_gets * site->queues[use->queue].message_bytes;
        traffic->bytes_received += use->puts * site->queues[use->queue].message_bytes;
    }
}

static void write_overflow(struct site *site, const struct member *member, const struct task *task,
                           int64_t moment)
{
    site_begin_record(site, member, ACCOUNTING_TYPE, OVERFLOW_SUBTYPE, moment);
    write_identity(site, member, task);
    write_queues(site, member, task, QUEUES_PER_RECORD, task->use_count);
    site_end_record(site);
}

void write_task(struct site *site, struct member *member, const struct task *task)
{
    const bool overflows = task->use_count > QUEUES_PER_RECORD;
    const struct work work = work_of(site, task);
    site->spent = (struct spent){0};
    if (overflows && task->overflow_first)
        write_overflow(site, member, task, task->written - SECOND_US / 100);
    site_begin_record(site, member, ACCOUNTING_TYPE, TASK_SUBTYPE, task->written);
    write_identity(site, member, task);
    write_work(site, member, task, work);
    write_queues(site, member, task, 0, overflows ? QUEUES_PER_RECORD : task->use_count);
    site_end_record(site);
    if (overflows && !task->overflow_first)
        write_overflow(site, member, task, task->written + SECOND_US / 100);
    add_to_totals(site, member, task);
    member->commits += work.commits;
    if (task->channel != NO_CHANNEL) {
        member->adapters.cpu_us += site->spent.cpu_us;
        member->adapters.elapsed_us += site->spent.elapsed_us;
    }
}
