#include "cmd/cli/connection.h"
#include "cmd/cli/message.h"
#include "cmd/cli/selecting.h"
#include "cmd/report/all.h"
#include "cmd/report/measuring.h"
#include "cmd/why/telling.h"

#include <ctype.h>
#include <stdio.h>

// *windows is left NULL if none are given.
static bool read_windows(const struct arguments *arguments, const struct selection *selection,
                         struct window given[SIDE_COUNT], const struct window **windows,
                         struct error *error)
{
    const char *baseline = argument(arguments, "baseline");
    const char *current = argument(arguments, "current");
    if (!baseline && !current)
        return true;
    if (!current)
        return fail_usage(error, "--baseline needs --current too");
    if (selection->has_from || selection->has_to || selection->last.count)
        return fail_usage(error, "--from, --to and --last are for finding the windows, so they "
                                 "cannot go with --baseline and --current");
    *windows = given;
    return (!baseline || window_parse(baseline, selection->utc, &given[BASELINE], error)) &&
           window_parse(current, selection->utc, &given[CURRENT], error);
}

// A format that has no room for the sentences leaves them to stderr.
static bool print_explanation(const struct explanation *explanation,
                              const struct arguments *arguments, struct output_settings settings,
                              struct error *error)
{
    sqlite3_str *words = sqlite3_str_new(NULL);
    settings.is_document = settings.format == FORMAT_TABLE || settings.format == FORMAT_HTML;
    if (settings.is_document)
        append_choices(words, arguments);
    else
        append_explanation(words, explanation);
    settings.many_sheets = settings.format == FORMAT_XLSX;
    settings.title = "IBM MQ for z/OS: why it changed";
    settings.description = sqlite3_str_value(words);
    struct output *output = output_open(&settings, error);
    const struct passage title = {PASSAGE_TITLE, "", .text = settings.title};
    bool ok = output && (settings.format != FORMAT_HTML || output_passage(output, &title, error)) &&
              (!settings.is_document || write_explanation(explanation, output, error)) &&
              ((settings.is_document && explanation->causes.count == 0) ||
               write_causes(explanation, output, error));
    ok = output_close(output, ok, error);
    for (const char *at = text_of(words); ok && !settings.is_document && *at;
         at = strchr(at, '\n') + 1)
        note("%.*s", (int)strcspn(at, "\n"), at);
    text_free(words);
    return ok;
}

static enum exit_code run_why(const struct arguments *arguments)
{
    struct error error;
    struct selection selection = {0};
    struct output_settings settings;
    struct window given[SIDE_COUNT] = {0};
    const struct window *windows = NULL;
    char measure[128];
    snprintf(measure, sizeof measure, "%s",
             arguments->operand_count ? arguments->operands[0] : "cpu_us");
    for (char *letter = measure; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : tolower((unsigned char)*letter));
    bool ok = selection_from(arguments, &selection, &error) &&
              output_settings_from(arguments, &settings, &error) &&
              read_windows(arguments, &selection, given, &windows, &error);
    sqlite3 *db = ok ? connect_to_read(arguments, &error) : NULL;
    ok = db && selection_settle(db, &selection, &error);
    struct explanation *explanation = ok ? explain(db, measure, &selection, windows, &error) : NULL;
    if (ok && !explanation && strncmp(error.message, "there is no measure", 19) == 0)
        suggest_figure(measure, false, &error);
    // A finding may offer a window that has nothing before it, which is no mistake.
    const bool has_no_past =
        explanation && windows && !given[BASELINE].to && explanation->sides.secs[CURRENT] > 0;
    ok = explanation &&
         (explanation->outcome != NOTHING_TO_COMPARE || has_no_past ||
          fail(&error, "%s", explanation->lack)) &&
         print_explanation(explanation, arguments, settings, &error);
    explanation_free(explanation);
    sqlite3_close(db);
    return ok ? EXIT_DONE : exit_with(&error);
}

static const struct option_spec why_options[] = {
    {"baseline", 0, "FROM..TO", "The good window (default: the like day before --current)"},
    {"current", 0, "FROM..TO", "The window in question; a date alone is that day"},
    {"last", 0, "12h|7d|4w|13mo", "With no windows, look only this far back"},
    {"fold", 0, "PREFIX", "Merge the queues whose names start so; repeats"},
    {0},
};

const struct command why_command = {
    .name = "why",
    .operands = "[MEASURE]",
    .summary = "Explain a change: how much, since when, where and how",
    .details = "The measure is any of 'smfq describe measures', and cpu_us by default. With no\n"
               "windows, it finds the largest lasting change in the selected time. It names the\n"
               "fewest objects that explain the change, and splits each one's into volume and\n"
               "unit cost. Counts are per second. With CSV or JSON, the sentences go to stderr.\n",
    .examples = "smfq why\n"
                "smfq why elapsed_us --baseline 2025-03-03 --current 2025-03-04 -o why.html\n"
                "smfq why max_depth --queue 'PAY.*' --last 7d\n",
    .options = {why_options, time_options, calendar_options, filter_options, output_options},
    .max_operands = 1,
    .run = run_why,
};
