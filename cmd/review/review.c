// `smfq review`: health and capacity as one document, for someone who will not run smfq.
#include "cmd/check/briefing.h"
#include "cmd/check/check.h"
#include "cmd/cli/message.h"
#include "cmd/cli/selecting.h"
#include "cmd/cli/text_file.h"
#include "cmd/report/all.h"
#include "cmd/review/sections.h"
#include "parsers/base/platform.h"
#include "queries/engine/select/statement.h"

#include <strings.h>

enum {
    DAYS_OF_A_MONTH = 27 // At least, between its first and last records.
};

enum style {
    STYLE_TEXT,
    STYLE_MARKDOWN,
    STYLE_HTML,
    STYLE_UNKNOWN,
};

static enum style style_of(const char *path)
{
    static const struct {
        const char *extension;
        enum style style;
    } known[] = {
        {".txt", STYLE_TEXT}, {".md", STYLE_MARKDOWN}, {".html", STYLE_HTML}, {".htm", STYLE_HTML}};
    const char *dot = path ? strrchr(path, '.') : NULL;
    if (!dot || strpbrk(dot, "/\\"))
        return STYLE_TEXT;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcasecmp(dot, known[i].extension) == 0)
            return known[i].style;
    return STYLE_UNKNOWN;
}

static bool settings_from(const struct arguments *arguments, struct output_settings *settings,
                          struct error *error)
{
    const char *given = argument(arguments, "output"), *notes = argument(arguments, "notes");
    const char *path = given && strcmp(given, "-") != 0 ? given : NULL;
    int style = (int)style_of(path);
    if (!argument_choice(arguments, "format", &style, error))
        return false;
    *settings = (struct output_settings){
        .format = style == STYLE_HTML ? FORMAT_HTML : FORMAT_TABLE,
        .path = path,
        .is_document = true,
        .is_markdown = style == STYLE_MARKDOWN,
    };
    if (style == STYLE_UNKNOWN) {
        error_set_usage(error, "%s: a review is written as .html, .md or .txt", path);
        error_hint(error, "for a PDF, print the .html from a browser");
        return false;
    }
    if (path && notes && platform_is_same_file(path, notes))
        return fail_usage(error, "%s has the notes, and the output would replace it", path);
    if (argument(arguments, "at"))
        return fail_usage(error, "a review is of a span of time, so it cannot apply --at");
    return !path || output_spares_inputs(arguments, path, error);
}

// A paragraph ends at an empty line, or at the next item of a list.
static void write_notes(struct document *document, const char *notes)
{
    if (!notes[strspn(notes, " \t\r\n")])
        return;
    put(document, PASSAGE_HEADING, NULL, "Notes");
    for (const char *line = notes; *line; line += *line == '\n') {
        const char *start = line + strspn(line, " \t\r");
        line = start + strcspn(start, "\n");
        const size_t length = strcspn(start, "\r\n"), digits = strspn(start, "0123456789");
        const bool is_item =
            length > 2 && start[digits + 1] == ' ' && strchr(digits ? ".)" : "-*", start[digits]);
        if (length == 0 || is_item)
            put(document, PASSAGE_PARAGRAPH, NULL, NULL);
        ADD(document, "%s", length && sqlite3_str_length(document->text) ? " " : "");
        for (size_t i = 0; i < length; i++)
            sqlite3_str_appendchar(document->text, 1, (char)(start[i] == '\t' ? ' ' : start[i]));
    }
    put(document, PASSAGE_PARAGRAPH, NULL, NULL);
}

// A team's review is of the queue managers that its work runs on, unless it names some itself.
static bool narrow_to_homes(struct document *document, const struct survey *survey)
{
    struct selection *systems = &document->systems;
    if (!document->is_of_some_work || argument(document->arguments, "qmgr"))
        return true;
    sqlite3_stmt *rows = select_prepare(document->db, "review",
                                        "SELECT DISTINCT qmgr FROM selected_queues ORDER BY 1",
                                        document->selection, document->error);
    if (!rows)
        return document->error->is_usage;
    const size_t before = systems->filter_count;
    size_t count = 0;
    bool ok = true;
    while (sql_next(rows, &ok, document->error)) {
        const struct surveyed *home = survey_find(survey, sql_text(rows, 0));
        if (home && ++count <= MAX_PATTERNS - before)
            systems->filters[systems->filter_count++] = (struct filter){DIMENSION_QMGR, home->qmgr};
    }
    sqlite3_finalize(rows);
    if (count == survey->count || count > MAX_PATTERNS - before)
        systems->filter_count = before;
    return ok;
}

// By month where a month is reviewed and one before it is known, and else by week. A period that
// has only just begun would say little.
static void ask_growth(struct document *document, struct evidence *evidence)
{
    const bool is_long = evidence->diagnosis->survey.extent.length >= DAYS_OF_A_MONTH * DAY_US;
    static const struct question questions[] = {
        {"growth", "month", .is_per_all = true, .least_days = 14},
        {"growth", "week", .is_per_all = true, .least_days = 4},
    };
    for (size_t i = !is_long; i < COUNT_OF(questions) && !main_growth(&evidence->growth); i++) {
        answer_free(&evidence->growth);
        evidence->growth_by = questions[i].by;
        ask(document, questions[i], &evidence->growth);
    }
}

static void write_sections(struct document *document, struct evidence *evidence, const char *notes)
{
    ask(document, (struct question){"forecast", .is_of_systems = true, .reads_all_history = true},
        &evidence->forecast);
    ask(document, (struct question){"sizing", .is_of_systems = true, .reads_all_history = true},
        &evidence->sizing);
    ask(document, (struct question){"configuration", .is_of_systems = true},
        &evidence->configuration);
    ask(document, (struct question){"peaks", .is_per_all = true}, &evidence->peaks);
    ask(document, (struct question){"api-volume", "total", .is_of_systems = true},
        &evidence->cover);
    ask_growth(document, evidence);
    doubt_reductions(evidence);
    write_summary(document, evidence);
    write_notes(document, notes);
    write_finding_section(document, evidence);
    write_changes(document, evidence);
    write_capacity(document, evidence);
    write_configuration(document, evidence);
    write_usage(document);
    write_gaps(document, evidence);
    struct answer *const answers[] = {&evidence->forecast,      &evidence->sizing,
                                      &evidence->growth,        &evidence->peaks,
                                      &evidence->configuration, &evidence->cover};
    for (size_t i = 0; i < COUNT_OF(answers); i++)
        answer_free(answers[i]);
}

static char *describe(const struct survey *survey, const struct arguments *arguments)
{
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendf(text, "From the SMF records of %d queue manager%s", (int)survey->count,
                        plural((int64_t)survey->count));
    sqlite3_str_appendf(text, " on %s day%s, %.16s to %.16s%s.",
                        grouped(survey->extent.day_count).text, plural(survey->extent.day_count),
                        survey->extent.first_stamp, survey->extent.last_stamp,
                        argument(arguments, "utc") ? " UTC" : "");
    append_choices(text, arguments);
    return sqlite3_str_finish(text);
}

static bool write_document(struct document *document, struct evidence *evidence, const char *notes)
{
    const struct survey *survey = &evidence->diagnosis->survey;
    const char *title = argument(document->arguments, "title");
    struct output_settings settings;
    if (!settings_from(document->arguments, &settings, document->error) ||
        !narrow_to_homes(document, survey))
        return false;
    const struct bucket by = series_grain(document->db, document->selection, &survey->extent, true);
    document->series_by = by.grain == GRAIN_DAY ? "day" : "hour";
    char *description = describe(survey, document->arguments);
    settings.description = description;
    document->output = output_open(&settings, document->error);
    document->ok = document->output;
    put(document, PASSAGE_TITLE, evidence->briefing.dates,
        title && *title ? title : "IBM MQ for z/OS: health and capacity review");
    write_sections(document, evidence, notes);
    const bool ok = output_close(document->output, document->ok, document->error);
    sqlite3_free(description);
    if (ok && settings.path)
        note("wrote the review to %s", settings.path);
    return ok;
}

static bool review(const struct check_request *request, const struct diagnosis *diagnosis,
                   const struct arguments *arguments, struct error *error)
{
    struct library library = {0};
    struct evidence evidence = {.diagnosis = diagnosis};
    struct document document = {arguments,
                                request->db,
                                &library,
                                request->selection,
                                selection_of_systems(request->selection),
                                .text = sqlite3_str_new(NULL),
                                .error = error};
    document.is_of_some_work = document.systems.filter_count < request->selection->filter_count;
    const char *path = argument(arguments, "notes");
    char *notes = path ? read_text_file(path, error) : NULL;
    const bool ok = (notes || !path) && library_add_set(&library, &queries_reports, error) &&
                    briefing_make(diagnosis, arguments, &evidence.briefing, error) &&
                    (evidence.briefing.standing != STANDING_NO_DATA ||
                     fail(error, "%s", evidence.briefing.verdict)) &&
                    write_document(&document, &evidence, notes ? notes : "");
    briefing_free(&evidence.briefing);
    library_free(&library);
    text_free(document.text);
    sqlite3_free(notes);
    return ok;
}

static enum exit_code run_review(const struct arguments *arguments)
{
    struct error error;
    struct output_settings settings;
    // The settings are tried first, so that a slip in them does not cost a whole check.
    const bool ok =
        settings_from(arguments, &settings, &error) && check_for(arguments, review, &error);
    return ok ? EXIT_DONE : exit_with(&error);
}

static const struct option_spec review_options[] = {
    {"output", 'o', "FILE", "Write to this .html, .md or .txt file"},
    {"format", 0, "text|markdown|html", "The format (default: by the extension, else text)"},
    {"title", 0, "TEXT", "The document's title"},
    {"notes", 0, "FILE", "Your own words, as plain text, to follow the summary"},
    {"horizon", 0, "LENGTH", "How far ahead sizing looks (default: 12mo)"},
    {0},
};

const struct command review_command = {
    .name = "review",
    .operands = "",
    .summary = "Write a health and capacity review, to read or print",
    .details = "It has a summary of one page, the findings, what changed, capacity and sizing,\n"
               "configuration, who uses what, and what the data does not cover. Each figure\n"
               "comes with the command that gives it.\n",
    .examples =
        "smfq review -o review.html\n"
        "smfq review --last 1mo --service Payments --title 'Payments in March' -o pay.html\n"
        "smfq review --notes notes.txt -o review.md\n",
    .options = {review_options, time_options, span_options, calendar_options, filter_options,
                rule_options},
    .run = run_review,
};
