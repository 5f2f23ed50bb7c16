// The story: who does how much, and when.
#include "testdata/sample.h"

#include "testdata/site.h"

#include <stdlib.h>

enum {
    INCIDENT_HOUR = 10,
    GATEWAY_COUNT = PAY_GATEWAY_2 + 1,
    REPLY_EXPIRY_SECS = 3600,
    RETRY_COUNT = 42000, // Of poisoned requests, in an interval.
    MAX_LIFE = 2,        // Of a reply, in intervals.
    BRANCH_COUNT = 12,   // With its input queue, more than one record holds.
    // In one interval, apart from short transactions; and of one of those, on average.
    MEMBER_BYTES = 68000,
    ROUTER_BYTES = 40000,
    TRANSACTION_BYTES = 9290,
};

// How busy each hour is, as a percentage of the peak.
static const int64_t business[24] = {8,  6,  5,  5,  6,  10, 20, 40, 65, 85, 95, 100,
                                     98, 90, 85, 80, 70, 55, 40, 30, 22, 16, 12, 10};

// What one connection of the gateway does in an interval.
struct payments {
    int64_t requests, answered, collected, expired;
    int64_t stranded[MAX_LIFE]; // Replies that were left on the queue in the last intervals.
};

struct story {
    struct site site;
    size_t member_count;
    int64_t interval_us;
    int64_t load; // This interval's `business`.
    uint64_t serial;
    struct payments payments[MEMBER_COUNT][GATEWAY_COUNT];
    int64_t reply_depth_before; // At the interval's start.
};

static int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t passing_depth(struct site *site, int64_t messages)
{
    return smaller(site_random(site, 1, 9), messages);
}

static struct use getting(struct site *site, enum queue_id queue, int64_t messages)
{
    const int64_t gets = messages + 1 + messages * site_random(site, 2, 9) / 100;
    const int64_t readlists = site->queues[queue].structure == PRIVATE ? 0 : gets;
    return (struct use){.queue = queue,
                        .gets = gets,
                        .valid_gets = messages,
                        .readlists = readlists,
                        .redrives = readlists / 200,
                        .depth = passing_depth(site, messages)};
}

static struct use putting(struct site *site, enum queue_id queue, int64_t messages)
{
    return (struct use){.queue = queue, .puts = messages, .depth = passing_depth(site, messages)};
}

// In the selector's incident most replies come too late for their get, and stay until they expire.
// Every member's payments are settled first, as they all see the one depth.
static void plan_payments(struct story *story, int64_t number)
{
    struct site *site = &story->site;
    const bool is_piling_up = site_suffers(site, site->members, SCENARIO_SELECTOR);
    const int64_t life = REPLY_EXPIRY_SECS * SECOND_US / story->interval_us;
    story->reply_depth_before = site->replies.depth;
    for (size_t i = 0; i < story->member_count * GATEWAY_COUNT; i++) {
        struct payments *payments = &story->payments[i / GATEWAY_COUNT][i % GATEWAY_COUNT];
        const struct member *member = &site->members[i / GATEWAY_COUNT];
        const bool has_thief = site_suffers(site, member, SCENARIO_STRAY_CONSUMER);
        payments->requests = story->load * site_random(site, 500, 560) / 100;
        payments->answered = has_thief ? payments->requests * 2 / 3 : payments->requests;
        payments->collected =
            payments->answered * (is_piling_up ? site_random(site, 15, 20) : 100) / 100;
        int64_t *stranded = &payments->stranded[number % life];
        payments->expired = *stranded;
        *stranded = payments->answered - payments->collected;
        site->replies.depth += *stranded - payments->expired;
    }
    if (is_piling_up)
        site->replies.age_secs = smaller(site->trouble_age, life) * story->interval_us / SECOND_US;
}

static int64_t deepest_replies(const struct story *story)
{
    const int64_t depth = story->site.replies.depth;
    return 2 + (depth > story->reply_depth_before ? depth : story->reply_depth_before);
}

// A selector reads down the queue, so its cost follows the depth. A get that finds no reply is
// tried again and again, as often as one thread has time for.
static struct use collecting_replies(struct story *story, const struct payments *payments)
{
    struct site *site = &story->site;
    const int64_t replies = payments->collected;
    if (site->scenario != SCENARIO_SELECTOR)
        return getting(site, PAY_REPLY, replies);
    struct use use = {.queue = PAY_REPLY,
                      .valid_gets = replies,
                      .expired = payments->expired,
                      .depth = deepest_replies(story)};
    if (site->trouble_age) {
        const int64_t scanned = (story->reply_depth_before + site->replies.depth) / 2;
        const int64_t time_us = story->interval_us * site_random(site, 88, 92) / 100;
        use.gets = smaller(site_random(site, 95000, 105000), time_us / readlist_us(scanned));
        use.readlists = use.gets * scanned;
        use.redrives = use.readlists * site_random(site, 42, 48) / 100;
    } else {
        const int64_t squeeze = story->load * story->load * story->load / 10000;
        use.gets = replies * (110 + squeeze * site_random(site, 28, 34) / 10) / 100;
        use.readlists = use.gets * (100 + squeeze / 2) / 100;
        use.redrives = use.readlists / 40;
    }
    return use;
}

static void write_transaction(struct story *story, int64_t ended)
{
    static const char *const names[] = {"ORDN", "ORDQ", "ORDC", "ORDX", "STCK", "PRIC"};
    struct site *site = &story->site;
    struct member *member = &site->members[story->serial % story->member_count];
    const int64_t kind = site_random(site, 0, COUNT_OF(names) - 1);
    const int64_t messages = site_random(site, 3, 12);
    const int64_t log_wait_us = site_suffers(site, member, SCENARIO_SLOW_LOG) ? SLOW_WRITE_US : 0;
    struct task task = {
        .type = "CICS",
        .connection = member == site->members ? "CICSORD1" : "CICSORD2",
        .transaction = names[kind],
        .channel = NO_CHANNEL,
        .serial = story->serial++,
        .started = ended - messages * (site_random(site, 2000, 9000) + log_wait_us),
        .written = ended,
        .has_ended = true,
        .use_count = kind < 2 ? 3 : 2,
    };
    task.uses[0] = getting(site, ORDER_REQUEST, messages);
    task.uses[1] = putting(site, ORDER_REPLY, messages);
    task.uses[2] = putting(site, BRANCH_XMITQ, messages);
    for (size_t i = 0; i < task.use_count; i++)
        task.uses[i].opens = task.uses[i].closes = 1;
    write_task(site, member, &task);
}

// Writes the task with the uses that have been added, and starts the next.
struct roster {
    struct site *site;
    struct member *member;
    struct task task;
};

static void add_use(struct roster *roster, struct use use)
{
    use.opens = roster->site->interval_start < roster->site->started;
    roster->task.uses[roster->task.use_count++] = use;
}

static void write_running(struct roster *roster, const char *connection, const char *transaction,
                          enum channel_id channel)
{
    struct task *task = &roster->task;
    task->type = transaction ? "CICS" : channel == NO_CHANNEL ? "TSO" : "CHIN";
    task->connection = connection;
    task->transaction = transaction;
    task->channel = channel;
    task->serial++;
    task->started = roster->site->started + (int64_t)task->serial * 1000;
    write_task(roster->site, roster->member, task);
    task->use_count = 0;
}

// How long a request goes round before it is served.
static int64_t retry_delay_us(const struct roster *roster)
{
    if (!site_suffers(roster->site, roster->member, SCENARIO_POISON_MESSAGE))
        return 0;
    return RETRY_COUNT * (int64_t)BACKOUT_US / roster->member->totals[PAY_REQUEST].puts;
}

// The server has a thread that backs requests out again and again, until another takes them.
static void write_poisoned_thread(struct site *site, struct roster *roster)
{
    struct use use = getting(site, PAY_REQUEST, RETRY_COUNT + site_random(site, -2000, 2000));
    use.backouts = use.valid_gets;
    use.delay_us = retry_delay_us(roster) / 2;
    add_use(roster, use);
    write_running(roster, "CICSPAY1", "PAYS", NO_CHANNEL);
}

// A test job, started with the wrong queue name, polls for requests and wins some.
static void write_stray_job(struct site *site, struct roster *roster, int64_t stolen)
{
    struct use use = getting(site, PAY_REQUEST, stolen);
    use.gets = use.readlists = stolen + site_random(site, 170000, 180000);
    add_use(roster, use);
    write_running(roster, "TESTJOB7", NULL, NO_CHANNEL);
}

static struct use audit_use(const struct roster *roster, struct use use)
{
    if (site_suffers(roster->site, roster->member, SCENARIO_FULL_BUFFER_POOL))
        use.page_ios = use.puts + use.valid_gets;
    return use;
}

// Gives the number of requests that never reached the server.
static int64_t write_payments(struct story *story, struct roster *roster)
{
    struct site *site = &story->site;
    int64_t payments = 0;
    int64_t stolen = 0;
    for (enum channel_id gateway = PAY_GATEWAY_1; gateway <= PAY_GATEWAY_2; gateway++) {
        const struct payments *planned = &story->payments[roster->member - site->members][gateway];
        payments += planned->answered;
        stolen += planned->requests - planned->answered;
        add_use(roster, putting(site, PAY_REQUEST, planned->requests));
        add_use(roster, collecting_replies(story, planned));
        write_running(roster, "CHIN", NULL, gateway);
    }
    struct use requests = getting(site, PAY_REQUEST, payments);
    struct use replies = putting(site, PAY_REPLY, payments);
    requests.delay_us = retry_delay_us(roster);
    replies.depth = deepest_replies(story);
    add_use(roster, requests);
    add_use(roster, replies);
    add_use(roster, audit_use(roster, putting(site, PAY_AUDIT, payments)));
    write_running(roster, "CICSPAY1", "PAYS", NO_CHANNEL);
    add_use(roster, audit_use(roster, getting(site, PAY_AUDIT, payments)));
    write_running(roster, "AUDITJOB", NULL, NO_CHANNEL);
    return stolen;
}

static void write_orders(struct story *story, struct roster *roster)
{
    static const char *const branches[BRANCH_COUNT] = {
        "BRANCH.01", "BRANCH.02", "BRANCH.03", "BRANCH.04", "BRANCH.05", "BRANCH.06",
        "BRANCH.07", "BRANCH.08", "BRANCH.09", "BRANCH.10", "BRANCH.11", "BRANCH.12"};
    struct site *site = &story->site;
    const struct use *totals = roster->member->totals;
    if (roster->member == site->members) {
        int64_t routed = 0;
        for (size_t i = 0; i < BRANCH_COUNT; i++) {
            struct use use = putting(site, BRANCH_XMITQ, 1 + story->load * site_random(site, 1, 3));
            use.open_name = branches[i];
            routed += use.puts;
            add_use(roster, use);
        }
        add_use(roster, getting(site, BRANCH_ROUTE, routed));
        write_running(roster, "CICSORD1", "ROUT", NO_CHANNEL);
        add_use(roster, putting(site, BRANCH_ROUTE, routed));
    }
    add_use(roster, putting(site, ORDER_REQUEST, totals[ORDER_REQUEST].valid_gets));
    add_use(roster, getting(site, ORDER_REPLY, totals[ORDER_REPLY].puts));
    write_running(roster, "CHIN", NULL, ORDER_WEB);
    if (site_suffers(site, roster->member, SCENARIO_STUCK_CHANNEL)) {
        roster->member->xmitq.depth += totals[BRANCH_XMITQ].puts;
        roster->member->xmitq.age_secs += story->interval_us / SECOND_US;
    } else if (totals[BRANCH_XMITQ].puts > 0) {
        add_use(roster, getting(site, BRANCH_XMITQ, totals[BRANCH_XMITQ].puts));
    }
    write_running(roster, "CHIN", NULL, TO_BRANCH);
}

static void write_interval(struct story *story, int64_t number, int64_t transactions)
{
    struct site *site = &story->site;
    const int64_t since =
        site->interval_start > site->started ? site->interval_start : site->started;
    const int64_t gap = (site->interval_end - since) / transactions;
    for (int64_t i = 0; i < transactions; i++)
        write_transaction(story, since + gap * i + site_random(site, gap / 4, gap / 2));

    plan_payments(story, number);
    for (size_t i = 0; i < story->member_count; i++) {
        struct member *member = &site->members[i];
        const int64_t moment = site->interval_end + (int64_t)(2 + 3 * i) * SECOND_US / 100;
        struct roster roster = {
            site, member, {.serial = 100 * i, .written = moment, .overflow_first = number % 2}};
        const int64_t stolen = write_payments(story, &roster);
        write_orders(story, &roster);
        if (site_suffers(site, member, SCENARIO_POISON_MESSAGE))
            write_poisoned_thread(site, &roster);
        if (site_suffers(site, member, SCENARIO_STRAY_CONSUMER))
            write_stray_job(site, &roster, stolen);
        write_statistics(site, member, moment + SECOND_US / 100);
        write_channel_initiator(site, member, moment + SECOND_US / 100);
        *member = (struct member){.lpar = member->lpar,
                                  .qmgr = member->qmgr,
                                  .release = member->release,
                                  .xmitq = member->xmitq};
    }
}

static void write_marker(struct site *site, int type, int64_t moment)
{
    site_begin_record(site, site->members, type, NO_SUBTYPE, moment);
    site_end_record(site);
}

static int64_t fixed_bytes(const struct story *story, int64_t intervals)
{
    return intervals * ((int64_t)story->member_count * MEMBER_BYTES + ROUTER_BYTES);
}

// Work grows by 1% of the first day's each day, and halves at weekends.
static int64_t grown_load(const struct site *site, int64_t load)
{
    const int64_t weekday = (floor_divide(site->interval_end, DAY_US) + 3) % 7; // From Monday.
    return load * (100 + site->days_grown) / (weekday < 5 ? 100 : 200);
}

static void write_story(struct story *story, const struct sample_options *options)
{
    struct site *site = &story->site;
    const int64_t span = options->days * DAY_US;
    const int64_t intervals = span / story->interval_us;
    const int64_t incident = options->start + span - DAY_US + INCIDENT_HOUR * HOUR_US;
    int64_t load_left = 0;
    for (int64_t at = 0; at < span; at += story->interval_us)
        load_left += business[at / HOUR_US % 24];

    write_marker(site, DUMP_HEADER_TYPE, options->start + span + HOUR_US);
    for (int64_t number = 0; number < intervals && !ferror(site->writer->file); number++) {
        // Intervals end a minute short of the half hour, as with SYNCVAL(59), and so within the
        // day.
        site->interval_start = options->start + number * story->interval_us - MINUTE_US;
        site->interval_end = site->interval_start + story->interval_us;
        story->load = business[number * story->interval_us / HOUR_US % 24];
        site->trouble_age += options->days > 1 && site->interval_end > incident;
        const int64_t spare = (int64_t)options->size - (int64_t)site->writer->bytes -
                              fixed_bytes(story, intervals - number);
        const int64_t extra =
            spare > 0 && load_left > 0 ? spare / TRANSACTION_BYTES * story->load / load_left : 0;
        load_left -= story->load;
        if (site->scenario == SCENARIO_GROWTH) {
            site->days_grown = number * story->interval_us / DAY_US;
            story->load = grown_load(site, story->load);
        }
        write_interval(story, number, (int64_t)story->member_count + extra);
    }
    write_marker(site, DUMP_TRAILER_TYPE, options->start + span + HOUR_US + SECOND_US);
}

bool sample_write(const struct sample_options *options, struct dump_writer *writer,
                  struct error *error)
{
    static const struct member members[MEMBER_COUNT] = {
        {.lpar = "SYN1", .qmgr = "MQA1", .release = "930"},
        {.lpar = "SYN1", .qmgr = "MQA2", .release = "930"},
        {.lpar = "SYN2", .qmgr = "MQA3", .release = "100000"},
    };
    struct story *story = calloc(1, sizeof *story);
    if (!story)
        return fail_memory(error);
    story->site.writer = writer;
    story->site.random_state = options->seed;
    story->site.started = options->start + SECOND_US;
    memcpy(story->site.members, members, sizeof members);
    story->site.scenario = options->scenario;
    site_define_queues(&story->site);
    story->serial = 1000;

    // A small sample has hourly intervals, and a very small one fewer members too.
    story->member_count = MEMBER_COUNT;
    story->interval_us = HOUR_US / 2;
    if (fixed_bytes(story, options->days * INT64_C(48)) > (int64_t)options->size)
        story->interval_us = HOUR_US;
    while (story->member_count > 1 &&
           fixed_bytes(story, options->days * INT64_C(24)) > (int64_t)options->size)
        story->member_count--;

    const bool ok = builder_init(&story->site.builder, error);
    if (ok)
        write_story(story, options);
    free(story);
    return ok;
}
