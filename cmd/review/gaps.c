// What the data does not cover, and how to collect it.
#include "cmd/check/sentences.h"
#include "cmd/review/sections.h"

#include <ctype.h>
#include <math.h>

enum {
    WHOLE_PCT = 90, // Of the reviewed time.
    MOST_NAMED = 12,
};

// From the first record to the last. A shift leaves time out on purpose, so then it is the most
// that any queue manager has.
static double secs_expected(const struct document *document, const struct evidence *evidence)
{
    double most = 0;
    EACH_ROW (row, &evidence->cover)
        most = fmax(most, number_in(row, "covered_secs"));
    const bool has_shift =
        argument(document->arguments, "days") || argument(document->arguments, "hours");
    const double span = (double)evidence->diagnosis->survey.extent.length / SECOND_US;
    return has_shift ? most : fmax(most, span);
}

static bool is_thin(const struct row *row, double expected)
{
    return 100 * number_in(row, "covered_secs") < WHOLE_PCT * expected;
}

bool add_thin_cover(struct document *document, const struct evidence *evidence)
{
    const double expected = secs_expected(document, evidence);
    double least = INFINITY, most = 0;
    int64_t count = 0;
    EACH_ROW (row, &evidence->cover) {
        if (!is_thin(row, expected))
            continue;
        count++;
        least = fmin(least, number_in(row, "covered_secs"));
        most = fmax(most, number_in(row, "covered_secs"));
    }
    if (count == 0)
        return false;
    ADD(document, "The statistics of %s queue manager%s cover only %s", grouped(count).text,
        plural(count), time_span(least * SECOND_US).text);
    if (most > least)
        ADD(document, " to %s each", time_span(most * SECOND_US).text);
    ADD(document, ". Nothing is known of the rest of the time, so peaks may be higher.");
    return true;
}

static bool write_thin_cover(struct document *document, const struct evidence *evidence)
{
    const double expected = secs_expected(document, evidence);
    int count = 0;
    EACH_ROW (row, &evidence->cover)
        if (is_thin(row, expected) && ++count <= MOST_NAMED)
            ADD(document, "%s%s of %s", count == 1 ? "Statistics cover only " : ", ",
                time_span(number_in(row, "covered_secs") * SECOND_US).text,
                text_in(row, "qmgr").text);
    if (count == 0)
        return false;
    if (count > MOST_NAMED)
        ADD(document, ", and part of the time of %d more", count - MOST_NAMED);
    ADD(document, ". Load the dumps of the rest of the time.");
    put(document, PASSAGE_FACT, "Time", NULL);
    cite(document, &evidence->cover);
    return true;
}

static int count_rules_needing(const struct diagnosis *diagnosis, const struct trace *trace)
{
    int count = 0;
    for (size_t i = 0; i < diagnosis->outcome_count; i++)
        count += sqlite3_stricmp(diagnosis->outcomes[i].remedy, trace->start) == 0;
    return count;
}

// A trace that no rule needs is not worth turning on for a review.
static bool write_missing_trace(struct document *document, const struct diagnosis *diagnosis,
                                const struct trace *trace)
{
    const struct survey *survey = &diagnosis->survey;
    size_t lacking = 0;
    const int rules = count_rules_needing(diagnosis, trace);
    for (size_t i = 0; i < survey->count; i++)
        lacking += !(survey->qmgrs[i].traces & trace_bit(trace));
    if (lacking == 0 || rules == 0 || !is_of_mq(trace))
        return false;
    ADD(document, "No records from %s", lacking == survey->count ? "any queue manager" : "");
    for (size_t i = 0, said = 0; lacking < survey->count && i < survey->count; i++)
        if (!(survey->qmgrs[i].traces & trace_bit(trace)))
            ADD(document, "%s%s", said++ ? ", " : "", survey->qmgrs[i].qmgr);
    ADD(document, ", so %d rule%s could not be checked there.", rules, plural(rules));
    char label[64];
    sqlite3_snprintf(sizeof label, label, "%c%s", toupper((unsigned char)*trace->name),
                     trace->name + 1);
    put(document, PASSAGE_FACT, label, NULL);
    put(document, PASSAGE_COMMAND, "To collect it", trace->start);
    return true;
}

static bool is_of_a_trace(const struct outcome *outcome)
{
    for (size_t i = 0; i < TRACE_COUNT; i++)
        if (sqlite3_stricmp(outcome->remedy, traces[i]->start) == 0)
            return true;
    return false;
}

static bool write_other_reason(struct document *document, const struct diagnosis *diagnosis,
                               const struct outcome *outcome)
{
    if (is_of_a_trace(outcome) ||
        !append_unchecked(document->text, diagnosis, outcome, !outcome->is_inapplicable))
        return false;
    if (outcome->is_inapplicable)
        ADD(document, ". A review without that filter has them.");
    else
        ADD(document, *outcome->remedy ? ". %s." : ".", outcome->remedy);
    put(document, PASSAGE_FACT, "Not checked", NULL);
    return true;
}

static bool has_no_size(const struct row *row)
{
    return row_has(row, "verdict", "unknown") && isnan(number_in(row, "current"));
}

static bool write_unknown_sizes(struct document *document, const struct answer *sizing)
{
    if (!add_distinct(document, "SMF does not record the limits of these: ", sizing, "resource",
                      has_no_size))
        return false;
    ADD(document, ". Type them into a file, and they are checked and forecast too.");
    put(document, PASSAGE_FACT, "Sizes", NULL);
    put(document, PASSAGE_COMMAND, "To load it", "smfq load --limits limits.csv");
    return true;
}

void write_gaps(struct document *document, const struct evidence *evidence)
{
    const struct diagnosis *diagnosis = evidence->diagnosis;
    start_section(document, "What the data does not cover");
    bool has_any = write_thin_cover(document, evidence);
    for (size_t i = 0; i < TRACE_COUNT; i++)
        has_any |= write_missing_trace(document, diagnosis, traces[i]);
    has_any |= write_unknown_sizes(document, &evidence->sizing);
    for (size_t i = 0; i < diagnosis->outcome_count; i++)
        has_any |= write_other_reason(document, diagnosis, &diagnosis->outcomes[i]);
    if (!has_any)
        say(document, "Nothing: every rule was checked, on every queue manager.");
}
