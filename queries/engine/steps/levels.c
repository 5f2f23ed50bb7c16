#include "queries/engine/steps/levels.h"

#include "queries/engine/model/model.h"

#include <stdio.h>

struct level {
    const struct figure *figure;
    char resource[64], unit[32], dimension[32];
    const char *capacity, *limit_kind;
};

enum {
    MAX_LEVELS = 16 // Of one source.
};

static size_t find_levels(const struct model_source *source, struct level levels[MAX_LEVELS])
{
    size_t count = 0;
    for (size_t i = 0; i < source->figure_count && count < MAX_LEVELS; i++) {
        const struct figure *figure = &source->figures[i];
        const char *resource = figure_attribute(figure, "resource");
        const char *limit = figure_attribute(figure, "limit");
        if (!resource)
            continue;
        const bool is_typed = limit && strcmp(limit, "typed") == 0;
        struct level *level = &levels[count++];
        *level = (struct level){figure, .dimension = "''",
                                .capacity = limit && !is_typed ? limit : "NULL",
                                .limit_kind = !limit     ? "none"
                                              : is_typed ? "typed"
                                                         : "recorded"};
        sscanf(resource, "%63[^,], %31[^,], %31s", level->resource, level->unit, level->dimension);
    }
    return count;
}

// A source is read once, and gives a row for each of its levels. What a group shares has no member.
static void append_source(sqlite3_str *sql, const struct model_source *source,
                          const struct level *levels, size_t count)
{
    const bool may_be_shared =
        figure_is_there(source, model_figure(source, "owner", strlen("owner")));
    sqlite3_str_appendf(
        sql,
        "SELECT report_period, period, period_step, qsg, %s AS qmgr, %s AS member,\n"
        "  julianday(ended) - julianday(began) AS reach, column2 AS resource,\n  CAST(%s AS TEXT) "
        "AS object, column3 AS unit,",
        may_be_shared ? "owner" : "qmgr", may_be_shared ? "owning_member" : "member",
        levels[0].dimension);
    for (int is_capacity = 0; is_capacity <= 1; is_capacity++) {
        sqlite3_str_appendall(sql, "\n  CASE column1");
        for (size_t i = 0; i < count; i++)
            sqlite3_str_appendf(sql, " WHEN %d THEN %s", (int)i,
                                is_capacity ? levels[i].capacity : levels[i].figure->name);
        sqlite3_str_appendf(sql, " END AS %s,", is_capacity ? "capacity" : "level");
    }
    sqlite3_str_appendf(sql, " column4 AS limit_kind\nFROM %s CROSS JOIN (VALUES ", source->name);
    for (size_t i = 0; i < count; i++)
        sqlite3_str_appendf(sql, "%s(%d, %Q, %Q, %Q)", i ? ", " : "", (int)i, levels[i].resource,
                            levels[i].unit, levels[i].limit_kind);
    sqlite3_str_appendall(sql, ")");
    if (count == 1 && strcmp(levels[0].limit_kind, "typed") == 0) // Which spares the reading.
        sqlite3_str_appendf(sql, "\nWHERE EXISTS (SELECT 1 FROM site_limits WHERE RESOURCE = %Q)",
                            levels[0].resource);
}

void append_daily_levels(sqlite3_str *sql)
{
    const char *separator = "";
    const struct model_source *source;
    for (size_t position = 0; (source = model_source_at(position)); position++) {
        struct level levels[MAX_LEVELS];
        const size_t count = find_levels(source, levels);
        if (count == 0)
            continue;
        sqlite3_str_appendall(sql, separator);
        append_source(sql, source, levels, count);
        separator = "\nUNION ALL\n";
    }
}
