// How a finding, a topic or a queue manager stands, as the scorecard shows it.
#pragma once

#include "parsers/records/kinds.h"
#include "queries/engine/check/finding.h"

// From the least to the most pressing. Those from STANDING_SUSPECT on follow enum severity.
enum standing {
    STANDING_CLEAR,
    STANDING_INAPPLICABLE, // Its rules cannot apply the filter that was given.
    STANDING_LITTLE_DATA,  // Nothing was found, but most of the rules could not be checked.
    STANDING_NO_DATA,
    STANDING_SUSPECT,
    STANDING_NOTE,
    STANDING_WARNING,
    STANDING_CRITICAL,
    STANDING_COUNT,
};

static inline enum standing standing_of(const struct finding *finding)
{
    return (enum standing)(STANDING_SUSPECT + (int)finding->worst.severity);
}

static inline const char *standing_name(enum standing standing)
{
    return (const char *const[]){"Clear",   "Not applicable", "Little data", "No data",
                                 "Suspect", "Note",           "Warning",     "Critical"}[standing];
}

enum {
    TOPIC_COUNT = 7
};

// A column of the scorecard.
struct topic {
    const char *name;
    const char *subjects[2]; // Of the reports that it stands for. The second may be NULL.
};

struct score {
    enum standing standing;
    int findings, rules, checked_rules;
    int inapplicable_rules;      // They are not among `rules`.
    const struct finding *worst; // May be NULL.
};

struct scored_qmgr {
    char name[MEMBER_SIZE];
    enum standing standing;
    struct score scores[TOPIC_COUNT];
    bool is_traced[TRACE_COUNT];
};
