#include "cmd/check/scoring.h"

#include "parsers/base/array.h"
#include "queries/engine/report/report.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TOPIC_OTHER = TOPIC_COUNT - 2,
    TOPIC_DATA = TOPIC_COUNT - 1,
};

static const struct topic topics[TOPIC_COUNT] = {
    {"Queues", {"Queues", "Applications"}},
    {"Pools", {"Buffer pools and page sets"}},
    {"Log", {"Log"}},
    {"CF", {"Coupling facility"}},
    {"Channels", {"Channels"}},
    [TOPIC_OTHER] = {"Other", {"Queue manager"}},
    [TOPIC_DATA] = {"Data", {"Orientation"}},
};

// A rule goes with the subject of the report that it leads to, unless it doubts the data.
static size_t topic_of(const struct library *library, const struct rule *rule, const char *step)
{
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(step, " "), step);
    const struct report *report = library_find(library, name);
    if (severity_named(rule->severities) == SEVERITY_SUSPECT)
        return TOPIC_DATA;
    for (size_t i = 0; report && i < TOPIC_COUNT; i++)
        for (size_t j = 0; j < COUNT_OF(topics[i].subjects); j++)
            if (sqlite3_stricmp(report->subject, topics[i].subjects[j]) == 0)
                return i;
    return TOPIC_OTHER;
}

// A queue manager that wrote nothing is known only from its findings. NULL when out of memory.
static struct scored_qmgr *row_for(struct scores *scores, const char *name)
{
    for (size_t i = 0; i < scores->qmgr_count; i++)
        if (strcmp(scores->qmgrs[i].name, name) == 0)
            return &scores->qmgrs[i];
    if (!ARRAY_RESERVE(scores->qmgrs, scores->qmgr_capacity, scores->qmgr_count + 1))
        return NULL;
    struct scored_qmgr *row = &scores->qmgrs[scores->qmgr_count++];
    *row = (struct scored_qmgr){0};
    snprintf(row->name, sizeof row->name, "%s", name);
    return row;
}

static bool count_finding(struct scores *scores, const struct finding *finding, size_t topic)
{
    const char *members = finding->names[DIMENSION_QMGR];
    for (char member[MEMBER_SIZE]; member_next(&members, member);) {
        struct scored_qmgr *row = row_for(scores, member);
        if (!row)
            return false;
        struct score *score = &row->scores[topic];
        score->findings++;
        if (standing_of(finding) > score->standing) {
            score->standing = standing_of(finding);
            score->worst = finding;
        }
    }
    return true;
}

static void count_rule(struct scores *scores, const struct diagnosis *diagnosis,
                       const struct outcome *outcome, size_t topic)
{
    for (size_t i = 0; i < scores->qmgr_count; i++) {
        struct score *score = &scores->qmgrs[i].scores[topic];
        score->inapplicable_rules += outcome->is_inapplicable;
        score->rules += !outcome->is_inapplicable;
        score->checked_rules +=
            outcome_has_judged(outcome, &diagnosis->survey, scores->qmgrs[i].name);
    }
}

static void settle(struct scored_qmgr *row)
{
    for (struct score *score = row->scores; score < row->scores + TOPIC_COUNT; score++) {
        if (score->findings == 0 &&
            (score->checked_rules == 0 || 2 * score->checked_rules < score->rules))
            score->standing = score->checked_rules ? STANDING_LITTLE_DATA : STANDING_NO_DATA;
        if (score->findings == 0 && score->rules == 0 && score->inapplicable_rules > 0)
            score->standing = STANDING_INAPPLICABLE;
        if (score->findings > 0 && score->standing > row->standing)
            row->standing = score->standing;
    }
}

static int worst_first(const void *first, const void *second)
{
    const struct scored_qmgr *one = first, *other = second;
    if (one->standing != other->standing)
        return one->standing > other->standing ? -1 : 1;
    return strcmp(one->name, other->name);
}

static bool add_surveyed(struct scores *scores, const struct survey *survey)
{
    for (size_t i = 0; i < survey->count; i++) {
        struct scored_qmgr *row = row_for(scores, survey->qmgrs[i].qmgr);
        if (!row)
            return false;
        for (size_t trace = 0; trace < TRACE_COUNT; trace++)
            row->is_traced[trace] = survey->qmgrs[i].traces & trace_bit(traces[trace]);
    }
    return true;
}

bool score_qmgrs(const struct diagnosis *diagnosis, struct scores *scores, struct error *error)
{
    struct library library = {0};
    *scores = (struct scores){.topics = topics};
    bool ok = library_add_set(&library, &queries_reports, error) &&
              (add_surveyed(scores, &diagnosis->survey) || fail_memory(error));
    for (size_t i = 0; ok && i < diagnosis->findings.count; i++) {
        const struct finding *finding = &diagnosis->findings.items[i];
        ok = finding->status == STATUS_RESOLVED ||
             count_finding(scores, finding, topic_of(&library, finding->rule, finding->report)) ||
             fail_memory(error);
    }
    for (size_t i = 0; ok && i < diagnosis->outcome_count; i++) {
        const struct outcome *outcome = &diagnosis->outcomes[i];
        if (outcome->verdict != VERDICT_NOT_ASKED)
            count_rule(scores, diagnosis, outcome,
                       topic_of(&library, outcome->rule, outcome->rule->report));
    }
    library_free(&library);
    for (size_t i = 0; i < scores->qmgr_count; i++)
        settle(&scores->qmgrs[i]);
    if (scores->qmgr_count > 0)
        qsort(scores->qmgrs, scores->qmgr_count, sizeof *scores->qmgrs, worst_first);
    return ok;
}
