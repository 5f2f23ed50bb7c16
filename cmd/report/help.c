#include "cmd/report/help.h"

#include "cmd/cli/message.h"
#include "parsers/records/kinds.h"
#include "parsers/records/tables.h"
#include "queries/engine/select/statement.h"

// The traces that it needs, as a phrase. Free it with sqlite3_free().
static char *report_needs(const struct report *report)
{
    const struct trace *needed[TRACE_COUNT];
    const size_t count = select_traces(report->file.body, needed, TRACE_COUNT);
    const char *stated = sql_file_directive(&report->file, "needs");
    if (stated || count == 0)
        return sqlite3_mprintf("%s", stated ? stated : "any trace");
    sqlite3_str *text = sqlite3_str_new(NULL);
    for (size_t i = 0; i < count; i++)
        sqlite3_str_appendf(text, "%s%s", i ? ", " : "", needed[i]->name);
    return sqlite3_str_finish(text);
}

static void print_subject(const char *subject)
{
    printf(wants_colour(stdout) ? "\x1b[1m%s\x1b[0m\n" : "%s\n", subject);
}

static void print_question(const struct report *report)
{
    printf("  %-18s %s\n", report->file.name, report->file.question);
}

static void print_by_subject(const struct library *library)
{
    static const char *const most_asked[] = {"api-volume",       "queue-summary", "valid-gets",
                                             "application-cost", "elapsed-time",  "buffer-pools"};
    print_subject("Start with these");
    for (size_t i = 0; i < COUNT_OF(most_asked); i++)
        print_question(library_find(library, most_asked[i]));
    const char *subject = "";
    for (const struct report *report = library->reports; report < library->reports + library->count;
         report++) {
        if (strcmp(subject, report->subject) != 0) {
            putchar('\n');
            print_subject(subject = report->subject);
        }
        print_question(report);
    }
    puts("\n'smfq report NAME' runs one, and 'smfq report NAME --help' explains it.");
}

bool list_reports(const struct library *library, const struct output_settings *settings,
                  struct error *error)
{
    if (settings->format == FORMAT_TABLE && !settings->path) {
        print_by_subject(library);
        return true;
    }
    static const struct column columns[] = {
        {.name = "name"}, {.name = "subject"}, {.name = "question"}, {.name = "needs"}};
    const struct sheet sheet = {
        .name = "reports", .columns = columns, .column_count = COUNT_OF(columns)};
    struct output *output = output_open(settings, error);
    bool ok = output && output_begin(output, &sheet, error);
    for (size_t i = 0; ok && i < library->count; i++) {
        const struct report *report = &library->reports[i];
        char *needs = report_needs(report);
        const struct value row[] = {value_string(report->file.name), value_string(report->subject),
                                    value_string(report->file.question), value_string(needs)};
        ok = output_row(output, row, error);
        sqlite3_free(needs);
    }
    return output_close(output, ok && output_end(output, NULL, error), error);
}

static void print_filters(const struct report *report)
{
    struct selection selection = report_selection(report, &(struct selection){.filter_count = 1});
    printf("Filters: --from --to");
    for (enum dimension dimension = DIMENSION_LPAR; dimension < FILTER_COUNT; dimension++) {
        selection.filters[0].dimension = dimension;
        if (!select_unfilterable(report->file.body, &selection))
            printf(" --%s", dimension_names[dimension]);
    }
    putchar('\n');
}

void explain_report(const struct report *report)
{
    const struct sql_file *file = &report->file;
    const char *by = sql_file_directive(file, "by");
    const struct trace *needed[TRACE_COUNT];
    const size_t count = select_traces(file->body, needed, TRACE_COUNT);
    char *needs = report_needs(report);
    printf("%s: %s\n\n%s%sNeeds: %s\n", file->name, file->question, file->notes,
           *file->notes ? "\n" : "", needs ? needs : "");
    sqlite3_free(needs);
    for (size_t i = 0; i < count; i++)
        printf("  %s\n", needed[i]->start);
    print_filters(report);
    if (report_column(report, "period"))
        printf("Default: --by %s\n", by ? by : "total");

    int width = 0;
    for (size_t i = 0; i < report->column_count; i++)
        if ((int)strlen(report->columns[i].name) > width)
            width = (int)strlen(report->columns[i].name);
    puts("\nColumns:");
    for (size_t i = 0; i < report->column_count; i++)
        printf("  %-*s  %s\n", width, report->columns[i].name, report->columns[i].meaning);
    printf("\nExamples:\n  smfq report %s --top 10\n  smfq report %s --from yesterday -o %s.csv\n",
           file->name, file->name, file->name);
}
