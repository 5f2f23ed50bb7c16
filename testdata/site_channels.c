// The sample's channel initiator statistics and channel records, from what its channel tasks did.
#include "testdata/site.h"

enum {
    BATCH_SIZE = 50,
    DISPATCHERS = 2,
    ADAPTERS = 4,
    ADAPTER_OVERHEAD_US = 3,
};

static struct draft fill_task(struct site *site, const struct table *table, int number,
                              int64_t requests, struct spent spent)
{
    const struct draft task = build_section(&site->builder, table, 0);
    SET(task, "TASK_NUMBER", number);
    SET(task, "REQUEST_COUNT", requests);
    SET(task, "TASK_CPU_TIME_US", spent.cpu_us);
    SET(task, "TASK_ELAPSED_TIME_US", spent.elapsed_us);
    SET(task, "TASK_WAIT_TIME_US", site->interval_end - site->interval_start - spent.elapsed_us);
    return task;
}

// A request goes to the first adapter that is free, so the last has none.
static void fill_adapters(struct site *site, const struct member *member, int64_t calls)
{
    static const double usual_shares[ADAPTERS] = {0.75, 0.98, 1, 1}; // Of what the earlier leave.
    const double most_us = 0.96 * (double)(site->interval_end - site->interval_start);
    struct spent left = {member->adapters.cpu_us + calls * ADAPTER_OVERHEAD_US,
                         member->adapters.elapsed_us + calls * ADAPTER_OVERHEAD_US};
    for (int number = 0; number < ADAPTERS; number++) {
        const double room = most_us / (double)(left.elapsed_us + 1);
        const double share = room < usual_shares[number] ? room : usual_shares[number];
        const int64_t taken = (int64_t)(share * (double)calls);
        const struct spent spent = {taken ? taken * left.cpu_us / calls : 0,
                                    taken ? taken * left.elapsed_us / calls : 0};
        fill_task(site, &qctadp_table, number, taken, spent);
        calls -= taken;
        left = (struct spent){left.cpu_us - spent.cpu_us, left.elapsed_us - spent.elapsed_us};
    }
}

static void write_tasks(struct site *site, const struct member *member, int64_t moment)
{
    int64_t calls = 0;
    char job[16];
    for (enum channel_id id = PAY_GATEWAY_1; id < CHANNEL_COUNT; id++)
        calls += member->traffic[id].calls;
    snprintf(job, sizeof job, "%sCHIN", member->qmgr);

    site_begin_record(site, member, STATISTICS_TYPE, 231, moment);
    const struct draft qcct = build_section(&site->builder, &qcct_table, 0);
    SET_TEXT(qcct, "JOB_NAME", job);
    SET_TEXT(qcct, "QSG_NAME", SITE_QSG);
    SET(qcct, "CURRENT_CHL_HIGH_WATER", CHANNEL_COUNT);
    SET(qcct, "CURRENT_CHL_MAX", 200);
    SET(qcct, "ACTIVE_CHL_HIGH_WATER", CHANNEL_COUNT);
    SET(qcct, "ACTIVE_CHL_MAX", 200);
    SET(qcct, "MAX_TCP_CHL", 200);
    SET(qcct, "STORAGE_USAGE_31", site_random(site, 41, 43));
    for (int number = 0; number < DISPATCHERS; number++) {
        const int64_t requests = calls / DISPATCHERS;
        const struct draft task = fill_task(site, &qctdsp_table, number, requests,
                                            (struct spent){requests * 27 / 2, requests * 18});
        SET(task, "TASK_CHANNEL_COUNT", CHANNEL_COUNT / DISPATCHERS);
    }
    fill_adapters(site, member, calls);
    fill_task(site, &qctdns_table, 0, 0, (struct spent){0});
    site_end_record(site);
}

static void fill_channel(struct site *site, const struct member *member, enum channel_id id,
                         int64_t moment)
{
    const struct channel *channel = &site_channels[id];
    const struct traffic *traffic = &member->traffic[id];
    const bool is_client = strcmp(channel->type, "SvrConn") == 0;
    const struct draft qcst = build_section(&site->builder, &qcst_table, 0);
    SET(qcst, "COLLECTION_TIME_DATE", site_utc(moment));
    SET(qcst, "START_DATE", site_utc(site->started));
    SET(qcst, "LAST_MSG_DATE", site_utc(moment) - site_random(site, 1000, SECOND_US));
    SET_TEXT(qcst, "CHL_NAME", channel->name);
    SET_TEXT(qcst, "TYPE", channel->type);
    SET_TEXT(qcst, "DISPOSITION", "Private");
    SET_TEXT(qcst, "STATUS", "Running");
    SET_TEXT(qcst, "STAT_SETTING", "High");
    SET_TEXT(qcst, "CONNECTION_NAME", channel->address);
    SET_TEXT(qcst, "REMOTE_QMGR_OR_APP", channel->partner);
    SET_TEXT(qcst, "REMOTE_PRODUCT_ID", is_client ? "MQJM" : "MQMM");
    SET_TEXT(qcst, "REMOTE_PRODUCT_VERSION", id == ORDER_WEB ? "09010000" : "09030000");
    SET(qcst, "SSL_CIPHERSUITE", id == ORDER_WEB ? 0 : 0x1302);
    // On a client channel this counts calls, not messages.
    SET(qcst, "MSG_ALL_COUNT", is_client ? traffic->calls : traffic->messages);
    SET(qcst, "NUMBER_BYTES", traffic->bytes_sent + traffic->bytes_received);
    SET(qcst, "BYTES_SENT", traffic->bytes_sent);
    SET(qcst, "BYTES_RECEIVED", traffic->bytes_received);
    SET(qcst, "DISPATCHER_NUMBER", id % DISPATCHERS);
    if (is_client)
        return;
    if (site_suffers(site, member, SCENARIO_STUCK_CHANNEL)) {
        SET_TEXT(qcst, "STATUS", "Retrying");
        SET(qcst, "LAST_MSG_DATE",
            site_utc(site->interval_end -
                     site->trouble_age * (site->interval_end - site->interval_start)));
        return;
    }
    const int64_t net_us = site_random(site, 1800, 2600);
    SET(qcst, "MSG_PERSISTENT_COUNT", traffic->messages);
    SET(qcst, "BATCHSIZE", BATCH_SIZE);
    SET(qcst, "BATCHES", 1 + traffic->messages / 8);
    SET(qcst, "FULL_BATCHES", traffic->messages / BATCH_SIZE / 10);
    SET(qcst, "NET_TIME_AVG", net_us);
    SET(qcst, "NET_TIME_MIN", net_us / 2);
    SET(qcst, "NET_TIME_MAX", net_us * 3);
}

void write_channel_initiator(struct site *site, const struct member *member, int64_t moment)
{
    write_tasks(site, member, moment);
    site_begin_record(site, member, ACCOUNTING_TYPE, 10, moment);
    for (enum channel_id id = PAY_GATEWAY_1; id < CHANNEL_COUNT; id++)
        fill_channel(site, member, id, moment);
    site_end_record(site);
}
