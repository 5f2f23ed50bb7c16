#include "queries/engine/check/causes/waste.h"

#include "queries/engine/check/causes/suspects.h"

#include <math.h>
#include <stdlib.h>

struct effort {
    double messages;
    double spent_us[IMPACT_WAIT_US + 1];
};

// In a finding's episodes, and at other times.
struct efforts {
    struct effort during, outside;
};

static const char efforts_sql[] =
    "SELECT qsg, qmgr, structure, queue, strftime('%s', min(placed)),\n"
    "       total(max(TOTAL_VALID_GETS, 0)), total(GET_CT_US), total(GET_ET_US - GET_CT_US)\n"
    "FROM selected_queues WHERE GET_COUNT > 0 AND has_suspect(queue)\n"
    "GROUP BY period, qsg, qmgr, structure, queue";

static bool is_during(const struct finding *finding, int64_t moment)
{
    for (size_t i = 0; i < finding->span_count; i++)
        if (moment >= finding->spans[i].from - SECOND_US && moment <= finding->spans[i].to)
            return true;
    return false;
}

static void add_row(const struct suspects *suspects, struct efforts *efforts, sqlite3_stmt *row)
{
    const ptrdiff_t index = suspects_find(suspects, sql_text(row, 0), sql_text(row, 1),
                                          sql_text(row, 2), sql_text(row, 3));
    if (index < 0)
        return;
    struct effort *effort =
        is_during(suspects->items[index], sqlite3_column_int64(row, 4) * SECOND_US)
            ? &efforts[index].during
            : &efforts[index].outside;
    effort->messages += sqlite3_column_double(row, 5);
    for (int i = IMPACT_CPU_US; i <= IMPACT_WAIT_US; i++)
        effort->spent_us[i] += sqlite3_column_double(row, 6 + i);
}

// With no message at other times there is no usual level, and all of the cost counts.
static void charge(struct finding *finding, const struct efforts *efforts)
{
    const double scale =
        efforts->outside.messages > 0 ? efforts->during.messages / efforts->outside.messages : 0;
    for (int i = IMPACT_CPU_US; i <= IMPACT_WAIT_US; i++)
        finding->impacts[i] =
            fmax(efforts->during.spent_us[i] - scale * efforts->outside.spent_us[i], 0);
}

static bool charge_all(const struct check_request *request, const struct rule *rule,
                       const struct suspects *suspects, struct error *error)
{
    struct efforts *efforts = calloc(suspects->count, sizeof *efforts);
    if (!efforts)
        return fail_memory(error);
    sqlite3_stmt *rows = rule_prepare(request, rule, efforts_sql, NULL, error);
    bool ok = true;
    while (sql_next(rows, &ok, error))
        add_row(suspects, efforts, rows);
    for (size_t i = 0; ok && i < suspects->count; i++)
        charge(suspects->items[i], &efforts[i]);
    sqlite3_finalize(rows);
    free(efforts);
    return ok;
}

static bool is_of_rule(const struct finding *finding, const void *rule)
{
    return finding->rule == rule;
}

bool measure_waste(const struct check_request *request, const struct rule *rule,
                   struct findings *findings, struct error *error)
{
    const char *wasted = sql_file_directive(&rule->file, "wastes");
    if (!wasted || strcmp(wasted, "gets") != 0)
        return true;
    struct suspects suspects = {0};
    const bool ok = suspects_gather(&suspects, request->db, findings, is_of_rule, rule, error) &&
                    (suspects.count == 0 || charge_all(request, rule, &suspects, error));
    suspects_free(&suspects, request->db);
    return ok;
}
