#include "queries/engine/report/result_filter.h"

#include "queries/engine/select/pattern.h"
#include "queries/engine/sql/token.h"

char *filtered_result(const struct report *report, struct selection *selection)
{
    sqlite3_str *sql = sqlite3_str_new(NULL);
    size_t kept = 0;
    sqlite3_str_appendf(sql, "SELECT * FROM (\n%s\n) WHERE 1", report->file.body);
    for (enum dimension dimension = DIMENSION_LPAR; dimension < FILTER_COUNT; dimension++) {
        const char *opening = " AND (";
        for (size_t i = 0;
             report_column(report, dimension_names[dimension]) && i < selection->filter_count;
             i++) {
            char *glob = selection->filters[i].dimension == dimension
                             ? pattern_glob(selection->filters[i].pattern)
                             : NULL;
            if (glob)
                sqlite3_str_appendf(sql, "%s',' || \"%w\" || ',' GLOB '*,%q,*'", opening,
                                    dimension_names[dimension], glob);
            opening = glob ? " OR " : opening;
            sqlite3_free(glob);
        }
        sqlite3_str_appendall(sql, opening[1] == 'O' ? ")" : "");
    }
    for (size_t i = 0; i < selection->filter_count; i++)
        if (!report_column(report, dimension_names[selection->filters[i].dimension]))
            selection->filters[kept++] = selection->filters[i];
    selection->filter_count = kept;
    if (report_column(report, "since") && report_column(report, "last_seen")) {
        char stamp[STAMP_SIZE];
        format_stamp(selection->from, stamp);
        sqlite3_str_appendf(sql, selection->has_from ? " AND last_seen > %Q" : "", stamp);
        format_stamp(selection->to, stamp);
        sqlite3_str_appendf(sql, selection->has_to ? " AND since < %Q" : "", stamp);
        selection->has_from = selection->has_to = false;
    }
    return sqlite3_str_finish(sql);
}

#define MARK "/*filter "

// A queue that is folded no longer has the name that a filter would give.
static enum dimension marked_dimension(struct token name, const struct selection *selection)
{
    for (enum dimension dimension = DIMENSION_LPAR; dimension < FILTER_COUNT; dimension++)
        if (token_is(name, dimension_names[dimension]))
            return dimension == DIMENSION_QUEUE && selection->fold_count ? DIMENSION_NONE
                                                                         : dimension;
    return DIMENSION_NONE;
}

char *with_marked_filters(const char *select, struct selection *selection)
{
    sqlite3_str *sql = sqlite3_str_new(NULL);
    for (const char *mark; (mark = strstr(select, MARK)) && strstr(mark, "*/");
         select = strstr(mark, "*/") + 2) {
        const struct token name = token_at(mark + strlen(MARK));
        const enum dimension dimension = marked_dimension(name, selection);
        const size_t count = selection->filter_count;
        sqlite3_str_append(sql, select, (int)(mark - select));
        selection->filter_count = 0;
        for (size_t i = 0; i < count; i++) {
            if (selection->filters[i].dimension != dimension) {
                selection->filters[selection->filter_count++] = selection->filters[i];
                continue;
            }
            char *glob = pattern_glob(selection->filters[i].pattern);
            sqlite3_str_appendall(sql, selection->filter_count == i ? " AND (0" : "");
            for (struct token column = token_at(name.end); column.name;
                 column = token_at(column.end))
                sqlite3_str_appendf(sql, " OR %.*s GLOB %Q", column.name_length, column.name, glob);
            sqlite3_free(glob);
        }
        sqlite3_str_appendall(sql, selection->filter_count < count ? ")" : "");
    }
    sqlite3_str_appendall(sql, select);
    return sqlite3_str_finish(sql);
}
