// The health check as the first screen of a page or the first sheet of a workbook shows it.
// cmd/check/briefing.c makes one.
#pragma once

#include "cmd/output/standing.h"
#include "parsers/base/clock.h"

enum {
    MOST_CARDS = 500
};

// All text is from sqlite3_malloc(), unless it is const.
struct card {
    const struct finding *finding;
    enum standing standing;
    bool is_symptom;     // Of the nearest card above that is none.
    const char *heading; // That it goes under: "Findings" or, if they are tracked, "New or worse".
    char *place;         // "PAY.REPLY in structure APPSTR1 on MQA1, MQA2"
    char *when, *evidence, *command, *next_command, *why_command;
    char *memory; // Its id and since when it is known. Empty unless findings are tracked.
    char *report;
    char *plot;       // The column of that report to chart. NULL for its usual one.
    double threshold; // In that column's unit, or NAN.
};

// A symptom goes without advice, unless it is worse than its cause.
static inline bool card_advises(const struct card *card, const struct card *cause)
{
    return card->finding->status != STATUS_RESOLVED &&
           (card == cause || card->standing > cause->standing);
}

// Other products' records name no queue manager.
static inline bool is_of_mq(const struct trace *trace)
{
    return strncmp(trace->start, "START TRACE", strlen("START TRACE")) == 0;
}

// Rules that could not be checked for one reason.
struct blind_spot {
    char *reason; // It ends with their names.
    const char *remedy;
};

struct briefing {
    char dates[64]; // Or "No data".
    enum standing standing;
    char *verdict;
    const struct topic *topics;
    struct scored_qmgr *qmgrs; // Worst first.
    size_t qmgr_count;
    struct card *cards;
    size_t card_count, finding_count;
    struct blind_spot *blind_spots;
    size_t blind_spot_count;
};
