#include "queries/engine/report/measured.h"

#define NAME "measures"

struct asking {
    struct measure measures[MAX_ASKED + 1];
    size_t count;
    char *keys; // ", qsg, qmgr"
};

static void add_system_keys(struct name_list *dimensions)
{
    static const char *const keys[] = {"qmgr", "qsg"};
    for (size_t key = 0; key < COUNT_OF(keys); key++) {
        bool is_there = dimensions->count == MAX_ASKED;
        for (size_t i = 0; i < dimensions->count; i++)
            is_there |= strcmp(dimensions->names[i], keys[key]) == 0;
        if (is_there)
            continue;
        memmove(dimensions->names + 1, dimensions->names,
                dimensions->count++ * sizeof *dimensions->names);
        dimensions->names[0] = keys[key];
    }
}

static bool has_name(const struct asking *asking, const char *name)
{
    for (size_t i = 0; i < asking->count; i++)
        if (strcmp(asking->measures[i].figure->name, name) == 0)
            return true;
    return false;
}

// A rate comes with how complete it is.
static void add_completeness(struct asking *asking)
{
    static const char name[] = "complete_pct";
    for (size_t i = 0; i < asking->count && !has_name(asking, name); i++) {
        const struct measure own = asking->measures[i];
        if (own.figure->adds == ADD_RATIO && sql_uses(own.figure->formula, "covered_secs"))
            asking->measures[asking->count++] =
                (struct measure){own.source, model_figure(own.source, name, strlen(name))};
    }
}

static void append_names(sqlite3_str *sql, const struct asking *asking, const char *form,
                         const struct model_source *only)
{
    for (const struct measure *at = asking->measures; at < asking->measures + asking->count; at++)
        sqlite3_str_appendf(sql, only && at->source != only ? ", NULL AS %s" : form,
                            at->figure->name, at->figure->name);
}

// Measures of several sources meet in the row that has their dimensions.
static void append_from(sqlite3_str *sql, const struct asking *asking)
{
    const struct model_source *first = asking->measures[0].source;
    bool is_one = true;
    for (size_t i = 0; i < asking->count; i++)
        is_one &= asking->measures[i].source == first;
    if (is_one) {
        sqlite3_str_appendall(sql, first->name);
        return;
    }
    sqlite3_str_appendf(sql, "(SELECT min(own_period) AS period%s", asking->keys);
    append_names(sql, asking, ", max(%s) AS %s", NULL);
    for (size_t i = 0; i < asking->count; i++) {
        const struct model_source *source = asking->measures[i].source;
        bool is_new = true;
        for (size_t earlier = 0; earlier < i; earlier++)
            is_new &= asking->measures[earlier].source != source;
        if (!is_new)
            continue;
        sqlite3_str_appendf(sql, "\n  %sSELECT period, own_period%s", i ? "UNION ALL " : "FROM (",
                            asking->keys);
        append_names(sql, asking, ", %s", source);
        sqlite3_str_appendf(sql, " FROM %s", source->name);
    }
    sqlite3_str_appendf(sql, ") AS each_source GROUP BY each_source.period%s)", asking->keys);
}

static char *text_of_report(const struct asking *asking, size_t asked_count)
{
    const char *first = asked_count ? asking->measures[0].figure->name : "";
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendall(sql, "-- Figures of");
    for (size_t i = 0; i < asked_count; i++)
        sqlite3_str_appendf(sql, "%s %s", i ? "," : "", asking->measures[i].figure->name);
    sqlite3_str_appendf(sql, ", by%s\n-- rank %s\n-- chart %s\n-- show", asking->keys + 1, first,
                        first);
    for (size_t i = 0; i < asked_count; i++)
        sqlite3_str_appendf(sql, " %s", asking->measures[i].figure->name);
    sqlite3_str_appendf(sql, "\nSELECT period%s", asking->keys);
    append_names(sql, asking, ", %s", NULL);
    sqlite3_str_appendall(sql, "\nFROM ");
    append_from(sql, asking);
    sqlite3_str_appendf(sql, "\nORDER BY %s DESC%s, period", first, asking->keys);
    return sqlite3_str_finish(sql);
}

const struct report *measured_report(sqlite3 *db, const struct name_list *measures,
                                     struct name_list dimensions, const struct selection *selection,
                                     struct library *library, struct error *error)
{
    struct asking asking = {0};
    if (dimensions.count == 0 || selection->per_qsg)
        add_system_keys(&dimensions);
    for (size_t i = 0; i < measures->count; i++) {
        struct measure *measure = &asking.measures[asking.count];
        if (!measure_choose(db, measures->names[i], measures, &dimensions, selection, measure,
                            error))
            return NULL;
        if (has_name(&asking, measure->figure->name)) {
            error_set_usage(error, "--measure names %s twice", measure->figure->name);
            return NULL;
        }
        asking.count++;
    }
    add_completeness(&asking);
    // The names are the model's own by now, so they need no quotes.
    sqlite3_str *keys = sqlite3_str_new(NULL);
    for (size_t i = 0; i < dimensions.count; i++)
        sqlite3_str_appendf(keys, ", %s", dimensions.names[i]);
    asking.keys = sqlite3_str_finish(keys);
    char *text = asking.keys ? text_of_report(&asking, measures->count) : NULL;
    const bool ok = (text || fail_memory(error)) && library_add(library, NAME, text, error);
    sqlite3_free(asking.keys);
    sqlite3_free(text);
    const struct report *report = ok ? library_find(library, NAME) : NULL;
    // Another of its sources may have a measure of the same name.
    for (size_t i = 0; report && i < asking.count; i++) {
        struct report_column *column = &report->columns[1 + dimensions.count + i];
        column->source = asking.measures[i].source;
        column->figure = asking.measures[i].figure;
        column->meaning = column->figure->meaning;
    }
    return report;
}
