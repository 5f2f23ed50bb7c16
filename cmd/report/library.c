#include "cmd/report/library.h"

#include "cmd/cli/message.h"
#include "cmd/cli/suggest.h"
#include "cmd/cli/text_file.h"
#include "cmd/report/mistakes.h"
#include "parsers/input/input.h"

#include <stdlib.h>
#include <strings.h>

const struct option_spec library_options[] = {
    {"reports", 0, "DIR", "Your own .sql reports (default: $SMFQ_REPORTS)"},
    {0},
};

static bool is_sql_file(const char *path)
{
    return strlen(path) > 4 && strcasecmp(path + strlen(path) - 4, ".sql") == 0;
}

static const struct report *add_file(struct library *library, const char *path, struct error *error)
{
    const char *base = path + strlen(path);
    while (base > path && base[-1] != '/' && base[-1] != '\\')
        base--;
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)strlen(base) - 4, base);
    char *text = read_text_file(path, error);
    const bool ok = text && library_add(library, name, text, error);
    const struct report *report = ok ? library_find(library, name) : NULL;
    if (report) {
        library->reports[report - library->reports].is_users = true;
        warn_of_misspelt_directives(path, text, report_words);
    }
    sqlite3_free(text);
    return report;
}

static bool add_folder(struct library *library, const char *folder, struct error *error)
{
    struct input_files files = {0};
    bool ok = input_files_add(&files, folder, error);
    if (ok && !files.items[0].in_folder)
        ok = fail(error, "%s: there is no such folder of reports", folder);
    // One bad file does not stop the other reports.
    for (size_t i = 0; ok && i < files.count; i++)
        if (is_sql_file(files.items[i].path) && !add_file(library, files.items[i].path, error))
            warn("left out %s: %s", files.items[i].path, error->message);
    input_files_free(&files);
    return ok;
}

static int by_subject_and_name(const void *left, const void *right)
{
    const struct report *a = left;
    const struct report *b = right;
    const int order = strcmp(a->subject, b->subject);
    return order ? order : strcmp(a->file.name, b->file.name);
}

// Each name in the list ends with a comma.
static bool is_listed(const char *list, const char *name)
{
    for (const size_t length = strlen(name); *list; list += strcspn(list, ",") + 1)
        if (strncmp(list, name, length) == 0 && list[length] == ',')
            return true;
    return false;
}

// Leaves the reports that --only names, if it is given.
static bool keep_only(const struct arguments *arguments, struct library *library,
                      struct error *error)
{
    if (!argument(arguments, "only"))
        return true;
    if (!argument(arguments, "all"))
        return fail_usage(error, "--only chooses among the reports of --all");
    sqlite3_str *kept = sqlite3_str_new(NULL);
    const char *list;
    bool ok = true;
    for (size_t at = 0; ok && (list = argument_next(arguments, "only", &at));) {
        for (; ok && *(list += strspn(list, ", ")); list += strcspn(list, ",")) {
            int length = (int)strcspn(list, ",");
            while (list[length - 1] == ' ')
                length--;
            char *name = sqlite3_mprintf("%.*s", length, list);
            const struct report *report = name ? library_choose(library, name, error) : NULL;
            ok = (name || fail_memory(error)) && report;
            sqlite3_str_appendf(kept, "%s,", ok ? report->file.name : "");
            sqlite3_free(name);
        }
    }
    ok = ok && (*text_of(kept) || fail_usage(error, "--only takes the names of reports"));
    for (size_t i = library->count; ok && i-- > 0;)
        if (!is_listed(text_of(kept), library->reports[i].file.name))
            library_remove(library, library->reports[i].file.name);
    text_free(kept);
    return ok;
}

bool library_from(const struct arguments *arguments, struct library *library, struct error *error)
{
    const char *folder = argument(arguments, "reports");
    if (!folder)
        folder = getenv("SMFQ_REPORTS");
    *library = (struct library){0};
    if (!library_add_set(library, &queries_reports, error) ||
        (folder && *folder && !add_folder(library, folder, error)) ||
        !keep_only(arguments, library, error))
        return false;
    // A file of every report has the check's own sheet "findings", and tells of one time.
    if (argument(arguments, "all") && strcmp(arguments->command->name, "describe") != 0)
        library_remove(library, "findings");
    qsort(library->reports, library->count, sizeof *library->reports, by_subject_and_name);
    return true;
}

const struct report *library_choose(struct library *library, const char *name, struct error *error)
{
    if (is_sql_file(name))
        return add_file(library, name, error);
    const struct report *report = library_find(library, name);
    if (report)
        return report;
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < library->count; i++)
        suggestion_consider(&suggestion, library->reports[i].file.name);
    error_set_usage(error, "there is no report '%s'", name);
    if (suggestion.best)
        error_hint(error, "did you mean '%s'?", suggestion.best);
    else
        error_hint(error, "'smfq report' lists them");
    return NULL;
}
