#include "cmd/check/wording.h"

#include "cmd/check/shell_option.h"
#include "cmd/cli/message.h"
#include "queries/engine/check/causes/blame.h"

void append_minute(sqlite3_str *out, int64_t moment)
{
    char stamp[STAMP_SIZE];
    format_stamp(moment, stamp);
    sqlite3_str_append(out, stamp, sizeof "YYYY-MM-DD HH:MM" - 1);
}

// Rounding never makes a part into the whole.
static void append_shares(sqlite3_str *out, const struct finding *finding)
{
    const char *name = finding->blame->names;
    sqlite3_str_appendf(out, " Share of the %s%s:", finding->blame->is_of_rise ? "rise in " : "",
                        finding->measure->noun);
    for (int i = 0; i < finding->blame->count; i++, name += strlen(name) + 1) {
        const double pct = finding->blame->share_pcts[i];
        sqlite3_str_appendf(out, "%s %s %.0f%%", i ? "," : "", name,
                            pct > 99 && pct < 100 ? 99 : pct);
    }
    sqlite3_str_appendall(out, ".");
}

void append_impact(sqlite3_str *out, const struct finding *finding)
{
    static const char *const nouns[IMPACT_COUNT] = {"of extra CPU", "of extra waiting",
                                                    "failed call", "lost message"};
    int left = 0;
    for (enum impact i = 0; i < IMPACT_COUNT; i++)
        left += impact_count(finding, i) > 0;
    const char *separator = "It cost ";
    for (enum impact i = 0; i < IMPACT_COUNT; i++) {
        const int64_t count = impact_count(finding, i);
        const bool is_time = i <= IMPACT_WAIT_US;
        if (count == 0)
            continue;
        sqlite3_str_appendf(out, "%s%s %s%s%s", separator,
                            (is_time ? time_span((double)count) : grouped(count)).text, nouns[i],
                            is_time ? "" : plural(count), --left ? "" : ".");
        separator = left == 1 ? " and " : ", ";
    }
}

void append_evidence(sqlite3_str *out, const struct finding *finding)
{
    if (finding->status == STATUS_RESOLVED) {
        sqlite3_str_appendall(out, "It has stopped. When last seen: ");
    } else if (finding->history.intervals + finding->milder.intervals > 1) {
        sqlite3_str_appendall(out, "Worst at ");
        append_minute(out,
                      onset_of((struct window){finding->worst.start, finding->worst.last_seen}));
        if (finding->worst.last_seen > finding->worst.start)
            sqlite3_str_appendf(
                out, " (%s)",
                time_span((double)(finding->worst.last_seen - finding->worst.start)).text);
        sqlite3_str_appendall(out, ": ");
    }
    sqlite3_str_appendf(out, "%s.", finding->evidence);
    if (finding->is_in_first_record)
        sqlite3_str_appendall(out, " Only the trace's first record shows it, and that may hold"
                                   " counts since the queue manager started.");
    if (finding->blame)
        append_shares(out, finding);
    if (finding->milder.intervals > 0) {
        sqlite3_str_appendf(out, " It was at %s level in %s other interval%s, first at ",
                            severity_names[finding->milder.severity],
                            grouped(finding->milder.intervals).text,
                            plural(finding->milder.intervals));
        append_minute(out, finding->milder.began);
        sqlite3_str_appendall(out, ".");
    }
    if (finding->note && *finding->note)
        sqlite3_str_appendf(out, " Acknowledged: %s", finding->note);
}

void append_applications(sqlite3_str *out, const struct finding *finding)
{
    const char *name = finding_application(finding);
    for (int i = 0; i < (finding->blame ? finding->blame->count : 1); i++, name += strlen(name) + 1)
        sqlite3_str_appendf(out, "%s%s", i ? "," : "", name);
}

// A form with no blank, so that it needs no quotes.
static void append_time_option(sqlite3_str *out, const char *name, int64_t moment)
{
    char stamp[STAMP_SIZE];
    format_stamp(moment, stamp);
    sqlite3_str_appendf(out, " --%s %.10sT%.5s", name, stamp, stamp + DATE_LENGTH + 1);
}

// A report shares a record among buckets that are shorter than it, where a rule takes it whole. So
// that the two agree, the bucket is at least as long as the worst interval.
static bool append_longer_bucket(sqlite3_str *out, const struct finding *finding, const char *word,
                                 size_t length)
{
    static const char *const buckets[] = {"15m", "30m", "hour", "2h", "4h", "day"};
    static const int minutes[] = {15, 30, 60, 120, 240, 1440};
    const int64_t span = finding->worst.last_seen - finding->worst.start;
    size_t i = 0;
    while (i < COUNT_OF(buckets) &&
           (strlen(buckets[i]) != length || strncmp(buckets[i], word, length) != 0))
        i++;
    if (i == COUNT_OF(buckets) || finding->rule->by.minutes != minutes[i])
        return false;
    while (i + 1 < COUNT_OF(buckets) && 2 * span > 3 * MINUTE_US * minutes[i])
        i++;
    sqlite3_str_appendf(out, " %s", buckets[i]);
    return true;
}

// A word of the rule's "report" directive: a dimension becomes a filter, and the rest is copied.
static void append_report_word(sqlite3_str *out, const struct finding *finding, const char *word,
                               size_t length, bool is_value)
{
    for (size_t i = DIMENSION_LPAR; !is_value && i < FINDING_NAME_COUNT; i++) {
        if (strlen(dimension_names[i]) != length || strncmp(dimension_names[i], word, length) != 0)
            continue;
        const char *name =
            i == DIMENSION_APPLICATION ? finding_application(finding) : finding->names[i];
        if (*name)
            append_filter_option(out, dimension_names[i], name);
        return;
    }
    if (!is_value || !append_longer_bucket(out, finding, word, length))
        sqlite3_str_appendf(out, " %.*s", (int)length, word);
}

// A group's members are named only if the check itself left some out.
static void append_home(sqlite3_str *out, const struct finding *finding, bool names_members)
{
    const char *members = finding->names[DIMENSION_QMGR];
    if (finding_is_shared(finding)) {
        append_filter_option(out, "qsg", finding->names[DIMENSION_QSG]);
        if (!names_members)
            return;
    }
    for (char member[MEMBER_SIZE]; member_next(&members, member);)
        append_filter_option(out, "qmgr", member);
}

static void append_shared_options(sqlite3_str *out, const struct arguments *arguments)
{
    const char *lpar;
    for (size_t at = 0; (lpar = argument_next(arguments, "lpar", &at));)
        append_filter_option(out, "lpar", lpar);
    if (argument(arguments, "utc"))
        sqlite3_str_appendall(out, " --utc");
    if (argument(arguments, "written"))
        sqlite3_str_appendall(out, " --written");
    if (argument(arguments, "db"))
        append_path_option(out, "db", argument(arguments, "db"));
}

// `window` is NULL for all the time that there is.
static void append_step(sqlite3_str *out, const struct finding *finding, const char *words,
                        const struct window *window, const struct arguments *arguments)
{
    if (finding->status == STATUS_RESOLVED)
        return;
    sqlite3_str_appendall(out, "smfq report");
    bool is_value = false;
    for (const char *word = words; *word; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        append_report_word(out, finding, word, length, is_value);
        is_value = *word == '-';
        word += length;
    }
    append_home(out, finding, argument(arguments, "qmgr"));
    if (window) {
        append_time_option(out, "from", window->from);
        append_time_option(out, "to", window->to);
    }
    append_shared_options(out, arguments);
}

// Whole hours, with one to spare before the episode to show what normal was. A comparison with a
// baseline that may lie anywhere needs all the time that there is.
void append_command(sqlite3_str *out, const struct finding *finding,
                    const struct arguments *arguments)
{
    const struct window episode = finding->history.worst_episode;
    const struct window hours = {(onset_of(episode) / HOUR_US - 1) * HOUR_US,
                                 (episode.to / HOUR_US + 1) * HOUR_US};
    append_step(out, finding, finding->report,
                finding->rule->needs_baseline == BASELINE_NAMED ? NULL : &hours, arguments);
}

// Only the episode itself, so that the tasks that it lists are of the trouble.
void append_next_command(sqlite3_str *out, const struct finding *finding,
                         const struct arguments *arguments)
{
    const struct window episode = finding->history.worst_episode;
    const struct window minutes = {onset_of(episode) / MINUTE_US * MINUTE_US,
                                   (episode.to / MINUTE_US + 1) * MINUTE_US};
    if (finding->rule->next && *finding_application(finding))
        append_step(out, finding, finding->rule->next, &minutes, arguments);
}

void append_why_command(sqlite3_str *out, const struct finding *finding,
                        const struct arguments *arguments)
{
    struct question question;
    if (finding->status == STATUS_RESOLVED || !question_of(finding, &question))
        return;
    sqlite3_str_appendf(out, "smfq why %s", question.measure);
    for (size_t i = 0; i < question.filter_count; i++)
        append_filter_option(out, dimension_names[question.filters[i].dimension],
                             question.filters[i].pattern);
    append_home(out, finding, argument(arguments, "qmgr"));
    char stamps[2][STAMP_SIZE];
    format_stamp(question.window.from, stamps[0]);
    format_stamp(question.window.to, stamps[1]);
    sqlite3_str_appendf(out, " --current %.10sT%.5s..%.10sT%.5s", stamps[0],
                        stamps[0] + DATE_LENGTH + 1, stamps[1], stamps[1] + DATE_LENGTH + 1);
    append_shared_options(out, arguments);
}
