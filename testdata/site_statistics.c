// The sample's queue manager and queue statistics, from what its tasks did in the interval.
#include "testdata/site.h"

enum {
    PAGE_BYTES = 4096,
    POOL_COUNT = 3,
    POOL_BUFFERS = 50000,
    SHRUNK_POOL_BUFFERS = 100,
    PAGESET_PAGES = 260000,
};

struct sums {
    int64_t opens, closes, gets, valid_gets, puts, bytes, persistent_puts, persistent_bytes;
    int64_t readlists, redrives, depth, backouts, page_ios;
};

#define ANY INT32_MIN

static struct sums sums_of(const struct site *site, const struct member *member, int structure,
                           int pool)
{
    struct sums sums = {0};
    for (enum queue_id id = PAY_REQUEST; id < QUEUE_COUNT; id++) {
        const struct queue *queue = &site->queues[id];
        const struct use *use = &member->totals[id];
        if ((structure != ANY && queue->structure != structure) ||
            (pool != ANY && queue->pool != pool))
            continue;
        sums.opens += use->opens;
        sums.closes += use->closes;
        sums.gets += use->gets;
        sums.valid_gets += use->valid_gets;
        sums.puts += use->puts;
        sums.bytes += use->puts * queue->message_bytes;
        sums.persistent_puts += persistent_part(queue, use->puts);
        sums.persistent_bytes += persistent_part(queue, use->puts) * queue->message_bytes;
        sums.readlists += use->readlists;
        sums.redrives += use->redrives;
        sums.backouts += use->backouts;
        sums.page_ios += use->page_ios;
        sums.depth += use->depth;
    }
    return sums;
}

// However large the sample, the writes have to fit into the interval.
static int64_t write_delay_us(const struct site *site, const struct member *member, int64_t writes)
{
    const int64_t most_us = (site->interval_end - site->interval_start) / 2 / (writes + 1);
    if (!site_suffers(site, member, SCENARIO_SLOW_LOG))
        return 0;
    return most_us < SLOW_WRITE_US ? most_us : SLOW_WRITE_US;
}

static void write_storage_and_log(struct site *site, const struct member *member, int64_t moment)
{
    const struct sums all = sums_of(site, member, ANY, ANY);
    const int64_t writes = member->commits;
    const int64_t long_writes = all.persistent_bytes / PAGE_BYTES / 4;
    const int64_t pages = writes + 4 * long_writes;
    const int64_t delay_us = write_delay_us(site, member, writes + long_writes);
    const int64_t long_us = long_writes * (600 + delay_us);
    const int64_t busy_us = writes * (site_random(site, 380, 420) + delay_us) + long_us;
    const int64_t idle_us = site->interval_end - site->interval_start - busy_us;
    site_begin_record(site, member, STATISTICS_TYPE, 1, moment);
    const struct draft qsst = build_section(&site->builder, &qsst_table, 0);
    SET(qsst, "GETMAIN_COUNT", 400 + all.opens / 4);
    SET(qsst, "FREEMAIN_COUNT", 400 + all.closes / 4);
    const struct draft qjst = build_section(&site->builder, &qjst_table, 0);
    SET(qjst, "WRT_REQUEST_NOWAIT", 2 * all.persistent_puts);
    SET(qjst, "WRT_REQUEST_FORCE", writes);
    SET(qjst, "CHECKPOINTS", site_random(site, 0, 1));
    SET(qjst, "LOG_WRITES", 2 * (writes + long_writes));
    SET(qjst, "LOG_CI", 2 * pages);
    SET(qjst, "ACTIVE_LOG_CI", writes / 8 + 4 * long_writes); // A page takes several commits.
    SET(qjst, "IO_COUNT_1_1", writes);
    SET(qjst, "IO_CI_1_1", writes);
    SET(qjst, "IO_TOTAL_TIME_1_1_US", busy_us - long_us);
    SET(qjst, "IO_MAX_DURATION_1_1_US", site_random(site, 900, 1800) + 3 * delay_us);
    SET(qjst, "IO_COUNT_1_2", long_writes);
    SET(qjst, "IO_CI_1_2", 4 * long_writes);
    SET(qjst, "IO_TOTAL_TIME_1_2_US", long_us);
    SET(qjst, "IO_MAX_DURATION_1_2_US", site_random(site, 1200, 2400) + 3 * delay_us);
    SET(qjst, "IO_COUNT_2_1", writes);
    SET(qjst, "IO_CI_2_1", writes);
    SET(qjst, "IO_TOTAL_TIME_2_1_US", writes * site_random(site, 340, 380));
    SET(qjst, "IO_MAX_DURATION_2_1_US", site_random(site, 900, 1800));
    SET(qjst, "IO_COUNT_2_2", long_writes);
    SET(qjst, "IO_CI_2_2", 4 * long_writes);
    SET(qjst, "IO_TOTAL_TIME_2_2_US", long_writes * 570);
    SET(qjst, "IO_MAX_DURATION_2_2_US", site_random(site, 1200, 2400));
    SET(qjst, "WRITER_IDLE_TIME", idle_us);
    SET(qjst, "UNAVAILABLE_BUFFER_COUNT", delay_us ? long_writes / 20 : 0);
    SET(qjst, "LOG_READ_OUTPUT_BUFFER", 2 * all.backouts);
    site_end_record(site);

    site_begin_record(site, member, STATISTICS_TYPE, 7, moment);
    const struct draft qsrs = build_section(&site->builder, &qsrs_table, 0);
    SET(qsrs, "REGION_31_SIZE", 1500000000);
    SET(qsrs, "USER_31_ALLOC", site_random(site, 310000000, 312000000));
    site_end_record(site);
}

static void fill_structure(struct site *site, const struct member *member, int structure)
{
    const struct sums sums = sums_of(site, member, structure, ANY);
    const struct draft qest = build_section(&site->builder, &qest_table, 0);
    SET_TEXT(qest, "STRUCTURE_NAME", site_structures[structure]);
    SET(qest, "STRUCTURE_NUMBER", structure + 1);
    SET(qest, "IXLLSTE_CALLS", sums.puts + sums.valid_gets);
    SET(qest, "IXLLSTE_CALLS_TIME_US", (sums.puts + sums.valid_gets) * SYNC_CALL_US);
    SET(qest, "IXLLSTM_CALLS", sums.readlists);
    SET(qest, "IXLLSTM_CALLS_TIME_US", readlist_us(sums.readlists));
    SET(qest, "IXLLSTM_REDRIVES", sums.redrives);
    SET(qest, "MAX_IN_USE_ENTRIES", 40 + sums.depth);
    SET(qest, "MAX_IN_USE_ELEMENTS", 80 + 5 * sums.depth);
}

static void write_managers(struct site *site, const struct member *member, int64_t moment)
{
    const struct sums all = sums_of(site, member, ANY, ANY);
    site_begin_record(site, member, STATISTICS_TYPE, 2, moment);
    const struct draft qmst = build_section(&site->builder, &qmst_table, 0);
    SET(qmst, "OPEN", all.opens);
    SET(qmst, "CLOSE", all.closes);
    SET(qmst, "GET", all.gets);
    SET(qmst, "PUT", all.puts);
    SET(qmst, "PERSPUTS", all.persistent_puts);
    SET(qmst, "NONPERSPUTS", all.puts - all.persistent_puts);
    SET(qmst, "PERSPUTBYTES", all.persistent_bytes);
    SET(qmst, "NONPERSPUTBYTES", all.bytes - all.persistent_bytes);
    const struct draft qist = build_section(&site->builder, &qist_table, 0);
    SET(qist, "MSG_GET", all.gets);
    SET(qist, "MSG_PUT", all.puts);
    SET(qist, "OBJECT_LOCATE", all.opens);
    const struct draft qlst = build_section(&site->builder, &qlst_table, 0);
    SET(qlst, "GET_LOCK_REQUESTS", 2 * all.opens + all.puts);
    SET(qlst, "RELEASE_LOCK", 2 * all.closes + all.puts);
    const struct draft q5st = build_section(&site->builder, &q5st_table, 0);
    const int64_t reads = site_random(site, 340, 380);
    SET(q5st, "SERVER_TASKS", 8);
    SET(q5st, "ACTIVE_SERVER_TASKS", 8);
    SET(q5st, "MAX_REQUEST_QUEUE_DEPTH", 1);
    SET(q5st, "READ_REQUESTS", reads);
    SET(q5st, "THREAD_READ_ELAPSED_US", reads * 930);
    SET(q5st, "SQL_READ_ELAPSED_US", reads * 870);
    for (int structure = 0; structure < STRUCTURE_COUNT; structure++)
        fill_structure(site, member, structure);
    build_section(&site->builder, &qtst_table, 0);
    site_end_record(site);
}

// The pool has been shrunk by mistake.
static void fill_full_pool(struct draft qpst, struct sums sums)
{
    SET(qpst, "BUFFER_COUNT", SHRUNK_POOL_BUFFERS);
    SET(qpst, "LOWEST_STEALABLE", 0);
    SET(qpst, "CURRENT_STEALABLE", SHRUNK_POOL_BUFFERS / 10);
    SET(qpst, "DEFER_WRITE_THOLD_REACHED", 3 + sums.page_ios / 20);
    SET(qpst, "SYNC_WRITE_THOLD_REACHED", sums.page_ios / 2);
    SET(qpst, "SUSPEND_NO_BUFFERS", 1 + sums.page_ios / 50);
    SET(qpst, "SYNC_WRITES", sums.page_ios / 2);
    SET(qpst, "PAGES_WRITTEN", sums.page_ios / 2);
    SET(qpst, "DASD_WRITE", sums.page_ios / 2);
    SET(qpst, "DASD_READ", sums.page_ios / 2);
}

static int64_t backlog_pages(const struct site *site, const struct member *member, int pool)
{
    const struct queue *xmitq = &site->queues[BRANCH_XMITQ];
    return pool == xmitq->pool ? member->xmitq.depth * xmitq->message_bytes / PAGE_BYTES : 0;
}

static void write_pools(struct site *site, const struct member *member, int64_t moment)
{
    site_begin_record(site, member, STATISTICS_TYPE, 215, moment);
    for (int pool = 0; pool < POOL_COUNT; pool++) {
        const struct sums sums = sums_of(site, member, PRIVATE, pool);
        const int64_t in_use =
            site_random(site, 2000, 2400) +
            (sums.bytes / PAGE_BYTES + backlog_pages(site, member, pool)) % 20000;
        const struct draft qpst = build_section(&site->builder, &qpst_table, 0);
        SET(qpst, "BUFFERPOOL", pool);
        SET(qpst, "BUFFER_COUNT", POOL_BUFFERS);
        SET(qpst, "LOWEST_STEALABLE", POOL_BUFFERS - in_use);
        SET(qpst, "CURRENT_STEALABLE", POOL_BUFFERS - in_use / 2);
        SET(qpst, "GETP_OLD_REQUESTS", 200 + 3 * (sums.puts + sums.gets));
        SET(qpst, "GETP_NEW_REQUESTS", sums.bytes / PAGE_BYTES);
        SET(qpst, "PAGES_WRITTEN", 16 + sums.bytes / PAGE_BYTES / 16);
        SET(qpst, "DASD_WRITE", 4 + sums.bytes / PAGE_BYTES / 64);
        SET_TEXT(qpst, "LOC", "Above");
        if (sums.page_ios > 0)
            fill_full_pool(qpst, sums);
    }
    site_end_record(site);

    site_begin_record(site, member, STATISTICS_TYPE, 201, moment);
    for (int pool = 0; pool < POOL_COUNT; pool++) {
        const struct sums sums = sums_of(site, member, PRIVATE, pool);
        const int64_t pages = sums.bytes / PAGE_BYTES;
        const int64_t reads = sums.page_ios / 2;
        const int64_t writes = reads ? reads : 4 + pages / 64;
        const int64_t kept = pool == 2 && member == site->members ? site->days_grown * 1500 : 0;
        const int64_t in_use = site_random(site, 900, 1100) + backlog_pages(site, member, pool) +
                               (kept ? kept + site_random(site, 0, kept / 8) : 0);
        const struct draft qis1 = build_section(&site->builder, &qis1_table, 0);
        SET(qis1, "PAGESET", pool);
        SET(qis1, "BUFFERPOOL", pool);
        SET(qis1, "TOTAL_PAGES", PAGESET_PAGES);
        SET(qis1, "UNUSED_PAGES", in_use < PAGESET_PAGES ? PAGESET_PAGES - in_use : 0);
        SET(qis1, "PERSISTENT_PAGES", in_use);
        SET(qis1, "PAGES_READ_IO", reads);
        SET(qis1, "PAGES_READ_IO_TIME_US", reads * PAGE_IO_US);
        SET(qis1, "PAGES_WRITTEN", reads ? writes : 16 + pages / 16);
        SET(qis1, "PAGE_WRITE_IO", writes);
        SET(qis1, "PAGE_WRITE_IO_TIME_US", writes * site_random(site, 500, 700));
    }
    site_end_record(site);
}

static void write_queue_statistics(struct site *site, const struct member *member, int64_t moment)
{
    site_begin_record(site, member, STATISTICS_TYPE, 216, moment);
    for (enum queue_id id = PAY_REQUEST; id < QUEUE_COUNT; id++) {
        const struct queue *queue = &site->queues[id];
        const struct use *use = &member->totals[id];
        const bool is_shared = queue->structure != PRIVATE;
        const struct backlog backlog = id == PAY_REPLY      ? site->replies
                                       : id == BRANCH_XMITQ ? member->xmitq
                                                            : (struct backlog){0};
        const struct draft qqst = build_section(&site->builder, &qqst_table, 0);
        SET_TEXT(qqst, "QUEUE", queue->name);
        SET_TEXT(qqst, "QUEUE_DISP", is_shared ? "SHARED" : "PRIVATE");
        SET_TEXT(qqst, "QSG_NAME", SITE_QSG);
        SET_TEXT(qqst, "STRUCTURE", is_shared ? site_structures[queue->structure] : "");
        SET(qqst, "PAGESET", is_shared ? -1 : queue->pool);
        SET(qqst, "BUFFERPOOL", is_shared ? -1 : queue->pool);
        SET(qqst, "CURRENT_DEPTH", backlog.depth);
        SET(qqst, "QUEUE_DEPTH_HIGH_WATER",
            backlog.depth > use->depth ? backlog.depth : use->depth);
        SET(qqst, "MAX_AGE", backlog.age_secs);
        SET(qqst, "INPUT_HANDLES", use->gets > 0);
        SET(qqst, "OUTPUT_HANDLES", use->puts > 0);
        SET(qqst, "OPEN", use->opens);
        SET(qqst, "CLOSE", use->closes);
        SET(qqst, "PUT", use->puts);
        SET(qqst, "PUT_P", persistent_part(queue, use->puts));
        SET(qqst, "PUT_NP", use->puts - persistent_part(queue, use->puts));
        SET(qqst, "PUT_BYTES", use->puts * queue->message_bytes);
        SET(qqst, "GET", use->valid_gets);
        SET(qqst, "GET_P", persistent_part(queue, use->valid_gets));
        SET(qqst, "GET_NP", use->valid_gets - persistent_part(queue, use->valid_gets));
        SET(qqst, "GET_BYTES", use->valid_gets * queue->message_bytes);
        SET(qqst, "GET_FAIL", use->gets - use->valid_gets);
        SET(qqst, "GET_FAIL_NO_MSG", use->gets - use->valid_gets);
        SET(qqst, "EXPIRED", use->expired);
        SET(qqst, "ROLLBACK_GET", use->backouts);
    }
    site_end_record(site);
}

void write_statistics(struct site *site, const struct member *member, int64_t moment)
{
    write_storage_and_log(site, member, moment);
    write_managers(site, member, moment);
    write_pools(site, member, moment);
    write_queue_statistics(site, member, moment);
}
