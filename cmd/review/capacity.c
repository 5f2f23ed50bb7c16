// What fills and when, what size each part needs, what grows, and the peaks.
#include "cmd/review/sections.h"

#include <ctype.h>
#include <math.h>

enum {
    MOST_ROWS = 8
};

void add_resource(struct document *document, const struct row *row)
{
    const struct cell_text object = text_in(row, "object");
    const struct cell_text home = text_in(row, row_has(row, "qmgr", "") ? "qsg" : "qmgr");
    ADD(document, "%s", text_in(row, "resource").text);
    if (*object.text)
        ADD(document,
            isdigit((unsigned char)*object.text)   ? " %s"
            : islower((unsigned char)*object.text) ? " (%s)"
                                                   : " of %s",
            object.text);
    if (*home.text)
        ADD(document, row_has(row, "qmgr", "") ? " in %s" : " on %s", home.text);
}

static void start_with_resource(struct document *document, const struct row *row)
{
    const int start = sqlite3_str_length(document->text);
    add_resource(document, row);
    char *text = sqlite3_str_value(document->text);
    if (text)
        text[start] = (char)toupper((unsigned char)text[start]);
}

static bool fills(const struct row *row)
{
    return row_has(row, "outlook", "full") || !row_has(row, "reaches_limit_on", "");
}

const struct row *first_to_fill(const struct answer *forecast)
{
    const struct row *first = NULL;
    EACH_ROW (row, forecast)
        if (fills(row) && (!first || fmax(0, number_in(row, "days_left")) <
                                         fmax(0, number_in(first, "days_left"))))
            first = row;
    return first;
}

// How busy a task is rises and falls with the work, and is no store that fills.
static const struct row *fullest(const struct answer *forecast)
{
    const struct row *most = NULL;
    EACH_ROW (row, forecast)
        if (number_in(row, "level_pct") > (most ? number_in(most, "level_pct") : -1) &&
            !row_has(row, "outlook", "stopped reporting") && !row_has(row, "unit", "% busy"))
            most = row;
    return most;
}

static void add_date(struct document *document, const struct row *row)
{
    start_with_resource(document, row);
    ADD(document, " is %s%% full", roughly(number_in(row, "level_pct")).text);
    if (!row_has(row, "outlook", "full"))
        ADD(document, ", and at its present growth reaches its limit on %s",
            text_in(row, "reaches_limit_on").text);
    if (!row_has(row, "outlook", "full") && !row_has(row, "earliest", text_in(row, "latest").text))
        ADD(document, " (likely range: %s to %s)", text_in(row, "earliest").text,
            row_has(row, "latest", "") ? "years later" : text_in(row, "latest").text);
    ADD(document, ".");
}

// Those that have enough history for it.
static size_t count_forecast(const struct answer *forecast)
{
    return forecast->count - count_with(forecast, "outlook", "short history") -
           count_with(forecast, "outlook", "stopped reporting");
}

void add_outlook(struct document *document, const struct answer *forecast)
{
    const struct row *first = first_to_fill(forecast), *most = fullest(forecast);
    const struct row *unbounded = row_with(forecast, "outlook", "capacity unknown");
    int64_t others = -1;
    EACH_ROW (row, forecast)
        others += fills(row);
    if (forecast->count == 0) {
        ADD(document, "Not known: %s.", forecast->why_empty);
    } else if (first) {
        add_date(document, first);
        if (others > 0)
            ADD(document, " %s more ha%s a date.", grouped(others).text, others == 1 ? "s" : "ve");
    } else {
        ADD(document, count_forecast(forecast) ? "Nothing grows steadily towards a known limit."
                                               : "There is too little history for a forecast.");
    }
    if (!first && most) {
        ADD(document, " The fullest is ");
        add_resource(document, most);
        ADD(document, ", at %s%%.", roughly(number_in(most, "level_pct")).text);
    }
    if (unbounded) {
        ADD(document, " The use of ");
        add_resource(document, unbounded);
        ADD(document, " is growing, and SMF does not record its limit.");
    }
}

static void write_forecast(struct document *document, const struct answer *forecast)
{
    if (!first_to_fill(forecast))
        return;
    put(document, PASSAGE_HEADING, NULL, "What fills, and when");
    show(document, forecast,
         (struct extract){
             "qsg qmgr resource object level_pct reaches_limit_on earliest latest -as_of", fills,
             .most_rows = MOST_ROWS});
    cite(document, forecast);
}

void add_resizing(struct document *document, const struct row *sizing)
{
    ADD(document, "Enlarge ");
    add_resource(document, sizing);
    if (!isnan(number_in(sizing, "current")))
        ADD(document, " from %s", roughly(number_in(sizing, "current")).text);
    if (!isnan(number_in(sizing, "recommended")))
        ADD(document, " to %s %s", roughly(number_in(sizing, "recommended")).text,
            text_in(sizing, "unit").text);
    ADD(document, ". %s", text_in(sizing, "reason").text);
}

static bool is_too_large(const struct row *row)
{
    return row_has(row, "verdict", "reduce");
}

void doubt_reductions(struct evidence *evidence)
{
    const struct findings *findings = &evidence->diagnosis->findings;
    for (const struct finding *at = findings->items; at < findings->items + findings->count; at++) {
        if (!*at->names[DIMENSION_POOL])
            continue;
        EACH_ROW (row, &evidence->sizing)
            if (is_too_large(row) && row_has(row, "object", at->names[DIMENSION_POOL]) &&
                row_has(row, "qmgr", at->names[DIMENSION_QMGR]))
                row->values[sheet_find_column(row->sheet, "verdict")] = value_string("unknown");
    }
}

static void add_tally(struct document *document, const struct answer *sizing)
{
    static const char *const verdicts[][2] = {{"enlarge", "too small"},
                                              {"reduce", "far too large"},
                                              {"enough", "large enough"},
                                              {"unknown", "not known"}};
    const char *lead = " ";
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        const int64_t count = (int64_t)count_with(sizing, "verdict", verdicts[i][0]);
        if (count == 0)
            continue;
        ADD(document, "%s%s %s %s", lead, grouped(count).text, count == 1 ? "is" : "are",
            verdicts[i][1]);
        lead = ", ";
    }
}

static void write_sizing(struct document *document, const struct evidence *evidence)
{
    const struct answer *sizing = &evidence->sizing;
    const char *horizon = argument(document->arguments, "horizon");
    put(document, PASSAGE_HEADING, NULL, "Sizing");
    if (sizing->count == 0) {
        say(document, "Not known: %s.", sizing->why_empty);
        return;
    }
    ADD(document, "Each resource is held against its highest peak on record");
    if (count_forecast(&evidence->forecast) > 0)
        ADD(document, ", plus any growth measured, over %s.", horizon ? horizon : "12 months");
    else
        ADD(document, ". There is too little history to allow for growth.");
    ADD(document, " Of %s resource%s,", grouped((int64_t)sizing->count).text,
        plural((int64_t)sizing->count));
    add_tally(document, sizing);
    say(document, ".");
    int shown = 0;
    EACH_ROW (row, sizing) {
        if (!row_has(row, "verdict", "enlarge") || ++shown > MOST_ROWS)
            continue;
        add_resizing(document, row);
        put(document, PASSAGE_PARAGRAPH, NULL, NULL);
        put(document, PASSAGE_COMMAND, "MQSC", text_in(row, "command").text);
    }
    if (shown > MOST_ROWS)
        say(document, "These are the first %d of %d to enlarge.", MOST_ROWS, shown);
    if (row_with(sizing, "verdict", "reduce"))
        say(document, "These could be smaller:");
    show(document, sizing,
         (struct extract){"qmgr resource object current needed recommended unit", is_too_large,
                          .most_rows = MOST_ROWS});
    cite(document, sizing);
}

static bool has_growth(const struct row *row)
{
    return !isnan(number_in(row, "growth_pct"));
}

// Calls where they are known, for the same reason as in add_peak().
const struct row *main_growth(const struct answer *growth)
{
    const struct row *best = NULL;
    EACH_ROW (row, growth)
        if (has_growth(row) && row_has(row, "kind", "qmgr") &&
            (!best || row_has(row, "measure", "calls")))
            best = row;
    return best;
}

static void add_change(struct document *document, const char *subject, double pct)
{
    if (fabs(pct) < 0.05)
        ADD(document, "%s did not change", subject);
    else
        ADD(document, "%s %s by %s%%", subject, pct > 0 ? "grew" : "fell", roughly(fabs(pct)).text);
}

void add_growth(struct document *document, const struct evidence *evidence)
{
    const struct row *row = main_growth(&evidence->growth);
    if (!row) {
        ADD(document, "Not known: it takes about two weeks of records.");
        return;
    }
    const bool is_month = strcmp(evidence->growth_by, "month") == 0;
    add_change(document, row_has(row, "measure", "messages") ? "Messages" : "MQ calls",
               number_in(row, "growth_pct"));
    ADD(document, " in %s%.*s against the %s before, from %s to %s a second.",
        is_month ? "" : "the week of ", is_month ? 7 : DATE_LENGTH, text_in(row, "period").text,
        evidence->growth_by, roughly(number_in(row, "previous_per_sec")).text,
        roughly(number_in(row, "rate_per_sec")).text);
    EACH_ROW (whole, &evidence->growth) {
        if (!row_has(whole, "kind", "qmgr") || isnan(number_in(whole, "cpu_growth_pct")))
            continue;
        add_change(document, " Their recorded CPU time", number_in(whole, "cpu_growth_pct"));
        ADD(document, ".");
        return;
    }
}

static bool is_growing_part(const struct row *row)
{
    return number_in(row, "growth_pct") > 0 && row_has(row, "kind", "queue");
}

static void write_growth(struct document *document, const struct evidence *evidence)
{
    bool has_parts = false;
    EACH_ROW (row, &evidence->growth)
        has_parts |= is_growing_part(row);
    if (!has_parts)
        return;
    put(document, PASSAGE_HEADING, NULL, "Growth");
    add_growth(document, evidence);
    say(document, " These queues gained the most messages a second:");
    show(document, &evidence->growth,
         (struct extract){"name previous_per_sec rate_per_sec growth_pct cpu_growth_pct",
                          is_growing_part, .most_rows = 5});
    cite(document, &evidence->growth);
}

static const struct row *peak_of(const struct answer *peaks, const char *measure)
{
    const struct row *row = row_with(peaks, "measure", measure);
    return row && number_in(row, "peak") > 0 ? row : NULL;
}

// Calls lead, since statistics count all of them, and accounting only the messages that it traces.
void add_peak(struct document *document, const struct answer *peaks)
{
    const struct row *calls = peak_of(peaks, "calls"), *cpu = peak_of(peaks, "CPU");
    const struct row *row = calls ? calls : peak_of(peaks, "messages");
    if (!row) {
        ADD(document, "Not known: %s.",
            peaks->count ? "no record counts any calls or messages" : peaks->why_empty);
        return;
    }
    const struct cell_text hour = text_in(row, "peak_at");
    ADD(document, "%.16s, with %s %s a second", hour.text, roughly(number_in(row, "peak")).text,
        calls ? "MQ calls" : "messages");
    if (number_in(row, "hours") > 1)
        ADD(document, ", which is %s times the mean", roughly(number_in(row, "peak_to_mean")).text);
    ADD(document, ".");
    if (cpu && row_has(cpu, "peak_at", hour.text))
        ADD(document, " MQ then used %s%% of a processor.", roughly(number_in(cpu, "peak")).text);
    else if (cpu)
        ADD(document, " MQ's recorded CPU time was highest at %.16s, at %s%% of a processor.",
            text_in(cpu, "peak_at").text, roughly(number_in(cpu, "peak")).text);
}

static void write_peaks(struct document *document, const struct answer *peaks)
{
    if (peaks->count == 0)
        return;
    put(document, PASSAGE_HEADING, NULL, "The busiest hours");
    show(document, peaks, (struct extract){.columns = "measure unit mean p95 peak peak_at"});
    cite(document, peaks);
}

static void write_unused_queues(struct document *document)
{
    struct answer unused = {0};
    ask(document,
        (struct question){"unused-queues", .reads_all_history = true, .most_rows = MOST_ROWS},
        &unused);
    if (unused.count > 0) {
        put(document, PASSAGE_HEADING, NULL, "Queues that seem unused");
        say(document, "Check each with its owner before it is deleted: the records show only the "
                      "queues and the time that were traced.");
        show(document, &unused,
             (struct extract){.columns = "qsg qmgr queue last_put last_get depth"});
        cite(document, &unused);
    }
    answer_free(&unused);
}

void write_capacity(struct document *document, const struct evidence *evidence)
{
    start_section(document, "Capacity and sizing");
    if (document->is_of_some_work)
        say(document, "Forecasts, sizes and settings are those of the queue managers as a whole.");
    write_forecast(document, &evidence->forecast);
    write_sizing(document, evidence);
    write_growth(document, evidence);
    write_peaks(document, &evidence->peaks);
    write_unused_queues(document);
}
