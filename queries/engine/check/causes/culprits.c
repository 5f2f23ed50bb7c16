#include "queries/engine/check/causes/culprits.h"

#include "parsers/base/span.h"

enum {
    MOST_DESCRIBED = 50
};

static const char *kind_of(const char *connection_type)
{
    static const char *const kinds[][2] = {
        {"CICS", "a CICS transaction"},
        {"TSO", "a batch job or TSO user"},
        {"RRS", "a job that connects through RRS"},
        {"IMS Ctl", "an IMS control region"},
        {"IMS MPP/BMP", "an IMS program"},
        {"CHIN", "a channel, which works for a client or queue manager elsewhere"},
        {"Cmd Svr", "MQ's command server"},
        {"IGQ", "MQ's intra-group queuing agent"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kinds[i][0], connection_type) == 0)
            return kinds[i][1];
    return NULL;
}

static sqlite3_stmt *prepare_look_up(const struct check_request *request, struct error *error)
{
    const struct selection selection =
        unmerged(request->selection, (struct bucket){GRAIN_TOTAL, 0});
    return select_prepare(request->db, "check",
                          "SELECT APPL_TYPE FROM selected_tasks WHERE application = :name LIMIT 1",
                          &selection, error);
}

bool describe_culprits(const struct check_request *request, struct findings *findings,
                       struct error *error)
{
    sqlite3_stmt *look_up = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < findings->count && i < MOST_DESCRIBED; i++) {
        struct finding *finding = &findings->items[i];
        if (!*finding_application(finding))
            continue;
        look_up = look_up ? look_up : prepare_look_up(request, error);
        if (!look_up) // A filter, or what is left of the time, may not suit the tasks' records.
            return error->is_usage;
        sql_bind(look_up, sqlite3_bind_parameter_index(look_up, ":name"),
                 value_string(finding_application(finding)));
        if (sql_next(look_up, &ok, error))
            finding->culprit_kind = kind_of(sql_text(look_up, 0));
        sqlite3_reset(look_up);
    }
    sqlite3_finalize(look_up);
    return ok;
}
