#include "cmd/check/sheet.h"

#include "cmd/check/briefing.h"
#include "cmd/check/wording.h"
#include "schema/sql.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SEVERITY,
    RULE,
    QSG,
    QMGR,
    OBJECT,
    STRUCTURE,
    APPLICATION,
    FIRST_SEEN,
    LAST_SEEN,
    DURATION,
    INTERVALS,
    EPISODES,
    EVIDENCE,
    ADVICE,
    REPORT,
    COMMAND,
    CAUSE,
    BEGAN,
    NEXT_COMMAND,
    FINDING_ID, // These three are there with --track.
    STATUS,
    SINCE,
    BEGAN_ISO, // These are there in JSON.
    FIRST_SEEN_ISO,
    LAST_SEEN_ISO,
    SINCE_ISO,
    FIRST_IMPACT,
    WORST_SECS = FIRST_IMPACT + IMPACT_COUNT,
    WHY_COMMAND,
    COLUMN_COUNT,
};

static const struct column columns[COLUMN_COUNT] = {
    {.name = "severity", .meaning = "critical, warning, note, suspect (data) or not checked."},
    {.name = "rule", .meaning = "The rule; 'smfq check --print-rules' lists them."},
    {.name = "qsg", .meaning = "Queue sharing group; empty outside a group, or if it is unknown."},
    {.name = "qmgr", .meaning = "Queue manager; for what a group shares, each member involved."},
    {.name = "object", .meaning = "The queue, structure, pool, channel or other part."},
    {.name = "structure", .meaning = "CF structure, where there is one."},
    {.name = "application",
     .meaning = "The transactions, PSBs, channels or jobs most responsible."},
    {.name = "first_seen", .meaning = "The first record that showed it at this severity."},
    {.name = "last_seen", .meaning = "The last such record."},
    {.name = "duration_secs", .meaning = "The episodes' lengths, added up."},
    {.name = "intervals", .meaning = "Intervals that showed it at this severity."},
    {.name = "episodes", .meaning = "Runs of those intervals, more than an hour apart."},
    {.name = "evidence", .meaning = "The worst interval's numbers, or why there was no check."},
    {.name = "advice", .meaning = "What to change."},
    {.name = "report", .meaning = "The report that shows more."},
    {.name = "command", .meaning = "The command that runs it for the worst episode."},
    {.name = "cause", .meaning = "For a symptom, the rule of the finding that it belongs under."},
    {.name = "began",
     .meaning = "The start of the first interval that showed it at this severity."},
    {.name = "next_command",
     .meaning = "The command for the step after that: the tasks behind it."},
    {.name = "finding_id",
     .meaning = "The same for the same rule and object; 'smfq ack' takes it."},
    {.name = "status", .meaning = "new, worse, ongoing, acknowledged or resolved."},
    {.name = "since", .meaning = "When it began, in the first of the checks that have seen it."},
    {.name = "began_iso"},
    {.name = "first_seen_iso"},
    {.name = "last_seen_iso"},
    {.name = "since_iso"},
    {.name = "extra_cpu_us", .meaning = "CPU time that it cost, beyond the usual level."},
    {.name = "extra_wait_us", .meaning = "Time that tasks or messages waited, beyond the usual."},
    {.name = "failed_calls", .meaning = "Calls that failed."},
    {.name = "lost_messages", .meaning = "Messages that expired or were not delivered."},
    {.name = "worst_secs", .meaning = "The length of the worst interval."},
    {.name = "why_command",
     .meaning = "The command that explains what changed in the worst episode."},
};

// The sheet, with those of the columns that this check has.
struct layout {
    struct sheet sheet;
    struct column columns[COLUMN_COUNT];
    int sources[COLUMN_COUNT];
    struct output *output;
};

static void lay_out(struct layout *layout, bool is_tracked, struct output *output)
{
    *layout = (struct layout){
        .sheet = {.name = "findings",
                  .title = "What needs attention?",
                  .subject = "Health check",
                  .columns = layout->columns},
        .output = output,
    };
    for (int i = 0; i < COLUMN_COUNT; i++) {
        const bool needs_tracking = (i >= FINDING_ID && i <= SINCE) || i == SINCE_ISO;
        if ((needs_tracking && !is_tracked) ||
            (i >= BEGAN_ISO && i <= SINCE_ISO && output_format(output) != FORMAT_JSON))
            continue;
        layout->columns[layout->sheet.column_count] = columns[i];
        layout->sources[layout->sheet.column_count++] = i;
    }
}

static bool write_row(const struct layout *layout, const struct value *row, struct error *error)
{
    struct value shown[COLUMN_COUNT];
    for (size_t i = 0; i < layout->sheet.column_count; i++)
        shown[i] = row[layout->sources[i]];
    return output_row(layout->output, shown, error);
}

static struct value text_or_null(const char *text)
{
    return text && *text ? value_string(text) : value_null();
}

// A time as the database has it, and in RFC 3339's form. That is empty if the zone is unknown.
struct time_texts {
    char plain[STAMP_SIZE], zoned[48];
};

static struct time_texts time_texts(int64_t moment, int32_t offset)
{
    struct time_texts texts = {"", ""};
    format_stamp(moment, texts.plain);
    if (offset != UNKNOWN_OFFSET)
        snprintf(texts.zoned, sizeof texts.zoned, "%.10sT%.8s%c%02d:%02d", texts.plain,
                 texts.plain + DATE_LENGTH + 1, offset < 0 ? '-' : '+', abs(offset) / 60,
                 abs(offset) % 60);
    return texts;
}

static struct time_texts time_of(const struct zones *zones, const struct finding *finding,
                                 int64_t moment)
{
    return time_texts(moment, zone_offset(zones, finding, moment));
}

static struct value measured(const struct finding *finding, int64_t number)
{
    return finding->status == STATUS_RESOLVED ? value_null() : value_integer(number);
}

static bool write_finding(const struct layout *layout, const struct zones *zones,
                          const struct finding *finding, const struct arguments *arguments,
                          struct error *error)
{
    const struct time_texts began = time_of(zones, finding, finding->history.began);
    const struct time_texts first = time_of(zones, finding, finding->history.first_seen);
    const struct time_texts last = time_of(zones, finding, finding->history.last_seen);
    const struct time_texts since = time_texts(finding->since, finding->since_offset_minutes);
    sqlite3_str *applications = sqlite3_str_new(NULL);
    sqlite3_str *evidence = sqlite3_str_new(NULL);
    sqlite3_str *command = sqlite3_str_new(NULL);
    sqlite3_str *next = sqlite3_str_new(NULL);
    sqlite3_str *why = sqlite3_str_new(NULL);
    append_applications(applications, finding);
    append_evidence(evidence, finding);
    append_command(command, finding, arguments);
    append_next_command(next, finding, arguments);
    append_why_command(why, finding, arguments);
    struct value row[COLUMN_COUNT] = {
        [WHY_COMMAND] = text_or_null(text_of(why)),
        [SEVERITY] = value_string(severity_names[finding->worst.severity]),
        [RULE] = value_string(finding->rule->file.name),
        [QSG] = text_or_null(finding->names[DIMENSION_QSG]),
        [QMGR] = text_or_null(finding->names[DIMENSION_QMGR]),
        [OBJECT] = text_or_null(finding->object),
        [STRUCTURE] = text_or_null(finding->names[DIMENSION_STRUCTURE]),
        [APPLICATION] = text_or_null(text_of(applications)),
        [FIRST_SEEN] = value_string(first.plain),
        [LAST_SEEN] = value_string(last.plain),
        [DURATION] = measured(finding, finding->history.duration_secs),
        [INTERVALS] = measured(finding, finding->history.intervals),
        [EPISODES] = measured(finding, finding->history.episodes),
        [EVIDENCE] = value_string(text_of(evidence)),
        [ADVICE] = value_string(finding->advice),
        [REPORT] = value_text(finding->report, strcspn(finding->report, " ")),
        [COMMAND] = text_or_null(text_of(command)),
        [CAUSE] = value_string(finding->cause ? finding->cause->file.name : NULL),
        [BEGAN] = value_string(began.plain),
        [NEXT_COMMAND] = text_or_null(text_of(next)),
        [FINDING_ID] = value_string(finding->id),
        [STATUS] = value_string(status_names[finding->status]),
        [SINCE] = value_string(since.plain),
        [BEGAN_ISO] = text_or_null(began.zoned),
        [FIRST_SEEN_ISO] = text_or_null(first.zoned),
        [LAST_SEEN_ISO] = text_or_null(last.zoned),
        [SINCE_ISO] = text_or_null(since.zoned),
        [WORST_SECS] =
            measured(finding, (finding->worst.last_seen - finding->worst.start) / SECOND_US),
    };
    for (enum impact i = 0; i < IMPACT_COUNT; i++)
        if (impact_count(finding, i) > 0)
            row[FIRST_IMPACT + i] = value_integer(impact_count(finding, i));
    const bool ok = sqlite3_str_errcode(applications) || sqlite3_str_errcode(evidence) ||
                            sqlite3_str_errcode(command) || sqlite3_str_errcode(next)
                        ? fail_memory(error)
                        : write_row(layout, row, error);
    text_free(applications);
    text_free(evidence);
    text_free(command);
    text_free(next);
    text_free(why);
    return ok;
}

static bool write_unchecked(const struct layout *layout, const struct outcome *outcome,
                            struct error *error)
{
    const struct value row[COLUMN_COUNT] = {
        [SEVERITY] = value_string("not checked"),
        [RULE] = value_string(outcome->rule->file.name),
        [QMGR] = text_or_null(outcome->unchecked_qmgrs),
        [EVIDENCE] = value_string(outcome->reason),
        [ADVICE] = text_or_null(outcome->remedy),
    };
    return write_row(layout, row, error);
}

bool write_diagnosis(const struct diagnosis *diagnosis, const struct arguments *arguments,
                     struct output *output, struct error *error)
{
    struct layout layout;
    lay_out(&layout, diagnosis->is_tracked, output);
    struct briefing briefing = {0};
    if (output_format(output) == FORMAT_HTML || output_format(output) == FORMAT_XLSX)
        layout.sheet.briefing = &briefing;
    bool ok = (!layout.sheet.briefing || briefing_make(diagnosis, arguments, &briefing, error)) &&
              output_begin(output, &layout.sheet, error);
    for (size_t i = 0; ok && i < diagnosis->findings.count; i++)
        ok = write_finding(&layout, &diagnosis->zones, &diagnosis->findings.items[i], arguments,
                           error);
    for (size_t i = 0; ok && !diagnosis->only_new && i < diagnosis->outcome_count; i++)
        ok = !diagnosis->outcomes[i].reason ||
             write_unchecked(&layout, &diagnosis->outcomes[i], error);
    ok = ok && output_end(output, NULL, error);
    briefing_free(&briefing);
    return ok;
}
