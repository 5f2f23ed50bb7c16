#include "queries/engine/model/choice.h"

#include "queries/engine/select/statement.h"

#include <stdio.h>

static const struct figure *measure_in(const struct model_source *source, const char *name)
{
    const char *dot = strchr(name, '.');
    const size_t length = dot ? (size_t)(dot - name) : 0;
    if (dot && (sqlite3_strnicmp(source->name, name, (int)length) != 0 ||
                (source->name[length] && strcmp(source->name + length, "_figures") != 0)))
        return NULL;
    name = dot ? dot + 1 : name;
    const struct figure *figure = model_figure(source, name, strlen(name));
    return figure && figure_is_measure(figure) ? figure : NULL;
}

bool measure_has_dimension(struct measure measure, const char *dimension)
{
    const struct model_source *source = measure.source;
    const struct figure *key = model_figure(source, dimension, strlen(dimension));
    if (!key || key->adds != ADD_KEY)
        return false;
    struct figure_set set = {0};
    figure_set_add(&set, source, measure.figure);
    unsigned parts = 0;
    for (size_t part = 0; part < source->part_count; part++)
        parts |= key->sql[part] ? 1U << part : 0;
    for (size_t i = 0; i < source->figure_count; i++) {
        const unsigned own = set.has[i] ? figure_parts(source, &source->figures[i]) : 0;
        if (own && !(own & parts))
            return false;
    }
    return parts;
}

static unsigned parts_of(struct measure measure)
{
    const unsigned parts = figure_parts(measure.source, measure.figure);
    return parts ? parts : 1;
}

struct measure_traces measure_traces(struct measure measure)
{
    struct measure_traces all = {""};
    for (size_t part = 0; part < measure.source->part_count; part++) {
        const struct trace *trace = table_trace(measure.source->parts[part].base.table);
        const size_t used = strlen(all.text);
        if (parts_of(measure) >> part & 1 && trace && !strstr(all.text, trace->name))
            snprintf(all.text + used, sizeof all.text - used, "%s%s", used ? ", " : "",
                     trace->name);
    }
    return all;
}

static void hint_at_dimensions(struct measure measure, struct error *error)
{
    sqlite3_str *list = sqlite3_str_new(NULL);
    for (size_t i = 0; i < measure.source->figure_count; i++) {
        const struct figure *key = &measure.source->figures[i];
        if (figure_is_offered(key) && measure_has_dimension(measure, key->name))
            sqlite3_str_appendf(list, "%s%s", sqlite3_str_length(list) ? ", " : "", key->name);
    }
    error_hint(error, "its dimensions are %s", text_of(list));
    text_free(list);
}

static bool suits(struct measure measure, const struct name_list *dimensions,
                  const struct selection *selection, struct error *error)
{
    const char *lacking = NULL;
    for (size_t i = 0; !lacking && i < dimensions->count; i++)
        lacking =
            measure_has_dimension(measure, dimensions->names[i]) ? NULL : dimensions->names[i];
    const bool is_filter = !lacking;
    for (size_t part = 0; !lacking && part < measure.source->part_count; part++)
        if (parts_of(measure) >> part & 1)
            lacking =
                dimension_names[source_unfilterable(&measure.source->parts[part].base, selection)];
    if (!lacking)
        return true;
    error_set_usage(error, "%s cannot be %s by %s: it comes from records of %s that name no %s",
                    measure.figure->name, is_filter ? "filtered" : "grouped", lacking,
                    measure_traces(measure).text, lacking);
    hint_at_dimensions(measure, error);
    return false;
}

static bool has_records(sqlite3 *db, struct measure measure, int64_t *found, struct error *error)
{
    char select[128];
    snprintf(select, sizeof select, "SELECT 1 FROM selected_coverage WHERE TABLE_NAME = '%s'",
             measure.source->parts[__builtin_ctz(parts_of(measure))].base.table->name);
    sqlite3_stmt *row = select_prepare(db, "coverage", select, &(struct selection){0}, error);
    const bool ok = row && sql_repeat(row, NO_PARAMETERS, found, error);
    sqlite3_finalize(row);
    return ok;
}

bool measure_choose(sqlite3 *db, const char *name, const struct name_list *measures,
                    const struct name_list *dimensions, const struct selection *selection,
                    struct measure *chosen, struct error *error)
{
    int64_t best = -1;
    struct error refusal;
    error_set_usage(error, "there is no measure '%s'", name);
    struct measure own;
    bool is_refused = false;
    for (size_t at = 0; (own.source = model_source_at(at)); at++) {
        const bool is_usual = sql_file_directive(&own.source->file, "usual");
        if (!(own.figure = measure_in(own.source, name)))
            continue;
        if (!suits(own, dimensions, selection, &refusal)) {
            *error = is_usual || !is_refused ? refusal : *error;
            is_refused = true;
            continue;
        }
        int64_t score = 0;
        if (!has_records(db, own, &score, error))
            return false;
        score *= MAX_ASKED + 1;
        for (size_t i = 0; i < measures->count; i++)
            score += measure_in(own.source, measures->names[i]) != NULL;
        score = 2 * score + is_usual;
        *chosen = score > best ? own : *chosen;
        best = score > best ? score : best;
    }
    return best >= 0;
}
