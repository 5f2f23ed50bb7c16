#include "queries/engine/check/request.h"

#include "queries/engine/check/rule_functions.h"
#include "queries/engine/select/source.h"

struct window checked_window(const struct selection *selection)
{
    if (selection->has_at)
        return (struct window){selection->at, selection->at + SECOND_US};
    return (struct window){
        selection->has_from ? selection->from : 0,
        selection->has_to ? selection->to : moment_of_date((struct date){9000, 1, 1}),
    };
}

struct selection unmerged(const struct selection *selection, struct bucket by)
{
    struct selection own = *selection;
    own.by = by;
    own.per_qsg = false;
    own.fold_count = 0;
    return own;
}

struct selection days_around(const struct selection *selection, int64_t from)
{
    const struct window checked = checked_window(selection);
    struct selection days = *selection;
    selection_limit(&days, (struct window){floor_divide(from, DAY_US) * DAY_US,
                                           (floor_divide(checked.to - 1, DAY_US) + 2) * DAY_US});
    days.has_from = days.from > 0;
    days.has_to = selection->has_to || selection->has_at;
    days.shift = (struct shift){0};
    days.written = false;
    days.warn = NULL;
    return days;
}

// As a JSON object, by their names.
static void bind_bounds(sqlite3_stmt *statement, const struct rule *rule,
                        const struct tuning *tuning)
{
    sqlite3_str *bounds = sqlite3_str_new(NULL);
    sqlite3_str_appendall(bounds, "{\"\":0");
    for (size_t i = 0; i < rule->parameter_count; i++)
        if (rule->parameters[i].threshold->is_bound)
            sqlite3_str_appendf(bounds, ",\"%s\":%!.17g", rule->parameters[i].threshold->name,
                                tuning->values[i]->real);
    sqlite3_str_appendall(bounds, "}");
    sqlite3_bind_text(statement, sqlite3_bind_parameter_index(statement, ":bounds"),
                      sqlite3_str_finish(bounds), -1, sqlite3_free);
}

static void bind_parameters(sqlite3_stmt *statement, const struct check_request *request,
                            const struct rule *rule, const struct tuning *tuning)
{
    const struct tuning values = tuning ? *tuning : usual_tuning(rule);
    for (size_t i = 0; i < rule->parameter_count; i++)
        sql_bind(statement, sqlite3_bind_parameter_index(statement, rule->parameters[i].name),
                 *values.values[i]);
    if (rule->judges != FAULT_KIND_COUNT)
        bind_bounds(statement, rule, &values);
    const struct window current = checked_window(request->selection);
    bind_moment(statement, ":current_from", current.from);
    bind_moment(statement, ":current_to", current.to);
    bind_moment(statement, ":baseline_from", request->baseline.from);
    bind_moment(statement, ":baseline_to", request->baseline.to);
    sqlite3_bind_pointer(statement, sqlite3_bind_parameter_index(statement, ":shift"),
                         (void *)&request->selection->shift, SHIFT_POINTER, NULL);
}

static sqlite3_stmt *prepare(const struct check_request *request, const struct rule *rule,
                             const char *select, finisher *finish, struct selection selection,
                             const struct tuning *tuning, struct error *error)
{
    const char *adds = sql_file_directive(&rule->file, "adds");
    selection.needs_proof = !adds || strcmp(adds, "up") != 0;
    // The tables of a baseline, and the readings, have been filtered already.
    if ((baseline_needed_by(select) || rule->judges != FAULT_KIND_COUNT) &&
        !select_names_a_source(select))
        selection = (struct selection){0};
    sqlite3_stmt *statement = select_prepare_request(
        request->db,
        &(struct select_request){rule->file.name, select, &selection, .finish = finish}, error);
    if (statement)
        bind_parameters(statement, request, rule, tuning);
    return statement;
}

sqlite3_stmt *rule_prepare_over(const struct check_request *request, const struct rule *rule,
                                const char *select, struct selection selection,
                                const struct tuning *tuning, struct error *error)
{
    return prepare(request, rule, select, NULL, selection, tuning, error);
}

sqlite3_stmt *rule_prepare(const struct check_request *request, const struct rule *rule,
                           const char *select, const struct tuning *tuning, struct error *error)
{
    return rule_prepare_finished(request, rule, select, NULL, tuning, error);
}

sqlite3_stmt *rule_prepare_finished(const struct check_request *request, const struct rule *rule,
                                    const char *select, finisher *finish,
                                    const struct tuning *tuning, struct error *error)
{
    struct selection selection = unmerged(request->selection, rule->by);
    const char *reads = sql_file_directive(&rule->file, "reads");
    if (reads && strcmp(reads, "day") == 0)
        selection.reads = (struct bucket){GRAIN_DAY, 0};
    selection.whole_records = rule_takes_whole_records(rule);
    if (rule->history_days > 0) {
        const int64_t from = checked_window(&selection).from - rule->history_days * DAY_US;
        struct selection around = days_around(&selection, from);
        if (selection.reads.grain == GRAIN_DAY &&
            !selection.has_at) { // A trend ends with the check.
            around.has_to = selection.has_to;
            around.to = selection.to;
        }
        sqlite3_stmt *statement = prepare(request, rule, select, finish, around, tuning, error);
        if (statement || !error->needs_detail)
            return statement;
    }
    return prepare(request, rule, select, finish, selection, tuning, error);
}

bool read_horizon(sqlite3 *db, const char *grain, int64_t *moment, struct error *error)
{
    *moment = 0;
    return sql_integer(db, "SELECT 1000000 * strftime('%s', SINCE) FROM horizons WHERE GRAIN = ?1",
                       PARAMETERS(value_string(grain)), moment, error);
}

bool rule_may_trip(const struct check_request *request, const struct rule *rule,
                   const struct tuning *tuning)
{
    struct error ignored;
    const char *test = sql_file_directive(&rule->file, "only-if");
    sqlite3_stmt *rows = test ? rule_prepare(request, rule, test, tuning, &ignored) : NULL;
    const bool may = !rows || sqlite3_step(rows) != SQLITE_DONE;
    sqlite3_finalize(rows);
    return may;
}
