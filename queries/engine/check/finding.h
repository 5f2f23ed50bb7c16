// A finding: all that one rule saw of one object, however many intervals and members that took.
#pragma once

#include "queries/engine/check/rule.h"

enum {
    FINDING_NAME_COUNT = DIMENSION_PAGESET + 1, // The dimensions that can place a finding.
    FINDING_ID_SIZE = 11,
    MOST_FINDINGS = 150000, // Past this the slightest are left out, so that memory stays bounded.
    MOST_BLAMED = 3,
    MEMBER_SIZE = 32,
};

// An interval in which a rule tripped. Times are moments.
struct hit {
    int64_t start;                 // Of the time that it covers, which ends at `last_seen`.
    int64_t first_seen, last_seen; // Its records' headers.
    enum severity severity;
    double size;
};

// What some hits come to. An episode is a run of them with no gap of more than an hour.
struct history {
    int64_t began; // The start of the first.
    int64_t first_seen, last_seen;
    int64_t duration_secs; // Of the episodes, added up.
    int32_t intervals, episodes;
    struct window worst_episode; // The one around the finding's worst hit.
    double weight;               // Grows with time, and slowly with size.
};

// How a finding stands against the checks before, from the most to the least pressing.
enum status {
    STATUS_UNTRACKED,
    STATUS_NEW,
    STATUS_WORSE,
    STATUS_ONGOING,
    STATUS_ACKNOWLEDGED,
    STATUS_RESOLVED, // It then has only its place, severity, evidence and three times, as last
                     // seen.
    STATUS_COUNT,
};

extern const char *const status_names[STATUS_COUNT]; // NULL for STATUS_UNTRACKED.

// The applications most responsible for a finding on a queue, the foremost first.
struct blame {
    int count;
    bool is_of_rise; // The shares are of the change from the like day before, not of the whole.
    float share_pcts[MOST_BLAMED];
    char names[]; // Each ends in a zero.
};

// What a finding has cost over all its episodes, beyond the usual level. Zero is none, or unknown.
enum impact {
    IMPACT_CPU_US,
    IMPACT_WAIT_US,
    IMPACT_FAILED_CALLS,
    IMPACT_LOST_MESSAGES,
    IMPACT_COUNT,
};

extern const char *const impact_names[IMPACT_COUNT]; // The columns of a rule and of the check.

struct finding {
    const struct rule *rule;
    // Where it is; empty where a dimension does not apply. For what a group shares, the queue
    // manager is a list of members: "MQ01,MQ02".
    const char *names[FINDING_NAME_COUNT];
    const char *object;
    struct hit worst;                       // Its severity is the finding's.
    const char *evidence, *advice, *report; // Of the worst hit.
    // A general rule's worst measure, and the rules and measures that explain it; else empty.
    const char *topic, *causes;
    // Milder hits are kept apart, so that a critical finding starts when it became critical.
    struct history history;
    struct {
        int64_t began;
        int32_t intervals;
        enum severity severity; // The worst among them.
    } milder;
    double impacts[IMPACT_COUNT]; // Once it is ranked, a cause has at least those of its symptoms.
    const struct blame_measure *measure; // What `blame` is by. Either may be NULL.
    struct blame *blame;
    const struct table *counted_in; // The statistics whose counters show it, or NULL.
    char transmission_queue[49];    // For a general rule on a channel, where task records show it.
    bool is_in_first_record;        // Only there, so it may be older than that record's interval.
    const char *culprit_kind;       // What its application is: "a CICS transaction". May be NULL.
    const struct rule *cause; // For a symptom, the rule of the nearest finding above that is none.
    int64_t since;            // With a status: when the present run of nights began.
    int32_t since_offset_minutes; // The clock's distance from UTC then, or UNKNOWN_OFFSET.
    enum status status;
    char *note;           // Its acknowledgement's, from sqlite3_malloc(); may be NULL.
    struct window *spans; // Its episodes at any severity. The same block holds its text.
    uint32_t span_count;
    bool is_hidden;           // It tripped, but is silenced, overtaken or not asked for.
    char id[FINDING_ID_SIZE]; // The same for the same rule and object, in any check.
};

#define UNKNOWN_OFFSET INT32_MIN

// Start from {0}.
struct findings {
    struct finding *items;
    size_t count, capacity;
    int64_t left_out; // For lack of room.
};

// Adds a copy of the draft and its text, with an id, and with the history of its hits if it has
// any. Those are in order of time. Moves the findings that are there, and fails only for lack of
// memory.
bool findings_add(struct findings *findings, const struct finding *draft, const struct hit *hits,
                  size_t hit_count);

// Puts them after those that `to` has, and leaves `from` empty. Fails only for lack of memory.
bool findings_move(struct findings *to, struct findings *from);

// Leaves out the slightest, if there are more than `most`. The others keep their order.
bool findings_trim(struct findings *findings, size_t most);
void findings_drop_hidden(struct findings *findings);
void findings_free(struct findings *findings);

// Whether it belongs to a group as a whole, as what lives in a structure does.
bool finding_is_shared(const struct finding *finding);
void finding_make_id(const struct finding *finding, char id[FINDING_ID_SIZE]);

// Its severity, or less than any if it is acknowledged, and less again if it is resolved.
int finding_urgency(const struct finding *finding);

// When some time is said to begin. SMF's intervals often end a minute before the quarter hour, and
// one from 09:59 is that of 10:00.
int64_t onset_of(struct window time);

// One of its impacts as a whole number.
int64_t impact_count(const struct finding *finding, enum impact impact);

// Its impacts as one figure, in seconds. A failed call or a lost message counts as one.
double finding_impact(const struct finding *finding);

// Negative if the first is the graver. Among equals, that is the earlier in their list.
int findings_compare(const struct finding *one, const struct finding *other);

// The application that it names, else the foremost that it blames, else "".
const char *finding_application(const struct finding *finding);

// For `for (at = list; member_next(&at, member);)`.
bool member_next(const char **list, char member[MEMBER_SIZE]);
bool has_member(const char *list, const char *member);
