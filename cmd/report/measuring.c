#include "cmd/report/measuring.h"

#include "cmd/cli/message.h"
#include "cmd/cli/suggest.h"
#include "queries/engine/report/measured.h"

#include <ctype.h>

const struct option_spec measure_options[] = {
    {"measure", 0, "NAME,...", "These measures, in place of a report; see 'describe measures'"},
    {"group", 0, "NAME,...", "With --measure, a row for each of these: user,queue"},
    {0},
};

bool check_measuring(const struct arguments *arguments, struct error *error)
{
    if (argument(arguments, "measure") && (arguments->operand_count || argument(arguments, "all")))
        return fail_usage(error, "give either --measure, or the name of a report, or --all");
    if (argument(arguments, "columns") && argument(arguments, "all"))
        return fail_usage(error, "--columns is for one report, not for --all");
    return !argument(arguments, "group") || argument(arguments, "measure") ||
           fail_usage(error, "--group goes with --measure");
}

// The nearest name, which may be the one that was typed; or NULL.
static const char *nearest_figure(const char *typed, bool is_dimension)
{
    struct suggestion suggestion = {.typed = typed};
    const struct model_source *source;
    for (size_t at = 0; (source = model_source_at(at)); at++)
        for (const struct figure *figure = source->figures;
             figure < source->figures + source->figure_count; figure++)
            if (is_dimension ? figure->adds == ADD_KEY : figure_is_measure(figure))
                suggestion_consider(&suggestion, figure->name);
    return suggestion.best;
}

void suggest_figure(const char *typed, bool is_dimension, struct error *error)
{
    const char *nearest = nearest_figure(typed, is_dimension);
    if (nearest && strcmp(nearest, typed) != 0)
        error_hint(error, "did you mean '%s'?", nearest);
    else
        error_hint(error, "'smfq describe %s' lists them",
                   is_dimension ? "dimensions" : "measures");
}

// The names point into *text, which is to be freed with sqlite3_free().
static bool read_names(const struct arguments *arguments, const char *option, char **text,
                       struct name_list *list, struct error *error)
{
    char *at = *text = argument_joined(arguments, option);
    if (!at)
        return fail_memory(error);
    for (char *letter = at; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : tolower((unsigned char)*letter));
    for (char *name; *(name = at + strspn(at, ", "));) {
        at = name + strcspn(name, ", ");
        if (*at)
            *at++ = '\0';
        const bool is_dimension = strcmp(option, "group") == 0;
        const char *bare = strchr(name, '.') && !is_dimension ? strchr(name, '.') + 1 : name;
        const char *nearest = nearest_figure(bare, is_dimension);
        if (!nearest || strcmp(nearest, bare) != 0) {
            error_set_usage(error, "there is no %s '%s'", is_dimension ? "dimension" : "measure",
                            name);
            suggest_figure(bare, is_dimension, error);
            return false;
        }
        bool is_there = strcmp(name, "period") == 0;
        for (size_t i = 0; i < list->count; i++)
            is_there |= strcmp(list->names[i], name) == 0;
        if (!is_there && list->count == MAX_ASKED)
            return fail_usage(error, "--%s takes at most %d names", option, MAX_ASKED);
        if (!is_there)
            list->names[list->count++] = name;
    }
    return true;
}

// Where a name has several meanings, the reader has to know which it got.
static void say_sources(const struct report *report)
{
    for (const struct report_column *at = report->columns;
         at < report->columns + report->column_count; at++) {
        int count = 0;
        const struct model_source *source;
        for (size_t i = 0; !at->figure->is_common && (source = model_source_at(i)); i++)
            count += model_figure(source, at->name, strlen(at->name)) != NULL;
        if (count > 1 && at->role != REPORT_KEY && !sql_file_directive(&at->source->file, "usual"))
            note("%s is that of %s, from %s", at->name, at->source->name,
                 measure_traces((struct measure){at->source, at->figure}).text);
    }
}

const struct report *measuring_report(sqlite3 *db, const struct arguments *arguments,
                                      const struct selection *selection, struct library *library,
                                      struct error *error)
{
    char *texts[2] = {0};
    struct name_list measures = {0};
    struct name_list dimensions = {0};
    const bool ok = read_names(arguments, "measure", &texts[0], &measures, error) &&
                    read_names(arguments, "group", &texts[1], &dimensions, error) &&
                    (measures.count || fail_usage(error, "--measure takes the names of measures"));
    const struct report *report =
        ok ? measured_report(db, &measures, dimensions, selection, library, error) : NULL;
    if (report)
        say_sources(report);
    sqlite3_free(texts[0]);
    sqlite3_free(texts[1]);
    return report;
}
