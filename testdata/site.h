// The imaginary site behind the sample. Its task records are written first, and what they add up
// to is what its statistics and channel records then say.
#pragma once

#include "parsers/base/clock.h"
#include "parsers/records/tables.h"
#include "testdata/builder.h"
#include "testdata/dump_writer.h"
#include "testdata/scenario.h"

#define SITE_QSG "QSGA"

enum queue_id {
    PAY_REQUEST,
    PAY_REPLY,
    ORDER_REQUEST,
    ORDER_REPLY,
    BRANCH_ROUTE,
    PAY_AUDIT,
    BRANCH_XMITQ,
    QUEUE_COUNT,
};

enum channel_id {
    NO_CHANNEL = -1,
    PAY_GATEWAY_1,
    PAY_GATEWAY_2,
    ORDER_WEB,
    TO_BRANCH,
    CHANNEL_COUNT,
};

enum {
    MEMBER_COUNT = 3,
    STRUCTURE_COUNT = 2,
    PRIVATE = -1,
    SYNC_CALL_US = 4,
    ASYNC_CALL_US = 45,
    PAGE_IO_US = 600,
    BACKOUT_US = 480,
    SLOW_WRITE_US = 9000, // What a slow log adds to each write.
};

struct queue {
    const char *name;
    int structure; // Or PRIVATE.
    int pool;      // Also its page set.
    const char *index;
    int64_t message_bytes;
    bool is_persistent;
};

struct channel {
    const char *name, *type, *address, *partner;
};

extern const struct channel site_channels[CHANNEL_COUNT];
extern const char *const site_structures[STRUCTURE_COUNT];

// What a task did with a queue, or what all the tasks of a member did.
struct use {
    enum queue_id queue;
    const char *open_name; // NULL for the queue's own.
    int64_t opens, closes, puts, gets, valid_gets, expired;
    int64_t backouts; // The valid gets whose message went back to the queue.
    int64_t page_ios; // Waits for the page set.
    int64_t readlists, redrives, depth;
    int64_t delay_us; // What each message waits, beyond the usual.
};

struct traffic {
    int64_t calls, messages, bytes_sent, bytes_received;
};

// In MQ calls.
struct spent {
    int64_t cpu_us, elapsed_us;
};

// What waits on a queue at the end of the interval.
struct backlog {
    int64_t depth, age_secs;
};

struct member {
    const char *lpar, *qmgr, *release;
    struct backlog xmitq;
    // Of this interval.
    struct use totals[QUEUE_COUNT];
    struct traffic traffic[CHANNEL_COUNT];
    struct spent adapters; // They run the channels' calls.
    int64_t commits;
};

struct site {
    struct builder builder;
    struct dump_writer *writer;
    uint64_t random_state;
    int64_t started; // When the long-running tasks did.
    int64_t interval_start, interval_end;
    struct backlog replies; // On PAY.REPLY, for the whole group.
    struct spent spent;     // By the task that is being written.
    enum scenario scenario;
    int64_t trouble_age; // Intervals since the incident began, from 1; 0 outside it.
    int64_t days_grown;  // 0 unless that is the scenario.
    struct queue queues[QUEUE_COUNT];
    struct member members[MEMBER_COUNT];
};

struct task {
    const char *type;        // As in WTID's APPL_TYPE.
    const char *connection;  // After the queue manager's name, for the channel initiator.
    const char *transaction; // For CICS.
    enum channel_id channel;
    uint64_t serial; // Tells it from other tasks that started in the same microsecond.
    int64_t started, written;
    bool has_ended;
    bool overflow_first; // Whether its 116/2, if it needs one, comes before its 116/1.
    size_t use_count;
    struct use uses[16];
};

void site_define_queues(struct site *site);

// Whether that incident is under way on this member.
static inline bool site_suffers(const struct site *site, const struct member *member,
                                enum scenario scenario)
{
    return site->scenario == scenario && site->trouble_age > 0 && member == site->members;
}

// From `low` to `high`, inclusive.
int64_t site_random(struct site *site, int64_t low, int64_t high);

void site_begin_record(struct site *site, const struct member *member, int type, int subtype,
                       int64_t moment);
void site_end_record(struct site *site);

// Clock fields are in UTC.
int64_t site_utc(int64_t moment);

// Also adds the task to its member's totals.
void write_task(struct site *site, struct member *member, const struct task *task);
void write_statistics(struct site *site, const struct member *member, int64_t moment);
void write_channel_initiator(struct site *site, const struct member *member, int64_t moment);

static inline int64_t persistent_part(const struct queue *queue, int64_t messages)
{
    return queue->is_persistent ? messages : 0;
}

// One READLIST in 64 goes asynchronous.
static inline int64_t async_part(int64_t readlists)
{
    return readlists / 64;
}

static inline int64_t readlist_us(int64_t readlists)
{
    return (readlists - async_part(readlists)) * SYNC_CALL_US +
           async_part(readlists) * ASYNC_CALL_US;
}
