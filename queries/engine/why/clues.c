#include "queries/engine/why/clues.h"

#include "queries/engine/sql/token.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Where to look, in the measures of work_figures. Each sign is a count or a peak, or a count for
// each of another. `of` lists the measures that it can explain; NULL is all.
static const struct sign {
    enum clue_kind kind;
    const char *words, *figure, *per, *of;
} signs[] = {
    {CLUE_PART, "MQGET", "get_cpu_us", NULL, "cpu_us queue_cpu_us call_cpu_us"},
    {CLUE_PART, "MQPUT", "put_cpu_us", NULL, "cpu_us queue_cpu_us call_cpu_us"},
    {CLUE_PART, "MQOPEN and MQCLOSE", "open_cpu_us", NULL, "cpu_us queue_cpu_us call_cpu_us"},
    {CLUE_PART, "commits and backouts", "commit_cpu_us", NULL, "cpu_us call_cpu_us"},
    {CLUE_PART, "other calls", "other_cpu_us", NULL, "cpu_us"},
    {CLUE_PART, "MQGET", "get_us", NULL, "elapsed_us"},
    {CLUE_PART, "MQPUT", "put_cpu_us + put_wait_us", NULL, "elapsed_us"},
    {CLUE_PART, "MQOPEN and MQCLOSE", "open_cpu_us + open_wait_us + close_wait_us", NULL,
     "elapsed_us"},
    {CLUE_PART, "commits", "commit_us", NULL, "elapsed_us"},
    {CLUE_PART, "backouts", "backout_us", NULL, "elapsed_us"},
    {CLUE_PART, "MQGET", "gets", NULL, "calls message_calls"},
    {CLUE_PART, "MQPUT", "puts", NULL, "calls message_calls"},
    {CLUE_PART, "MQOPEN", "opens", NULL, "calls"},
    {CLUE_PART, "commits", "commits", NULL, "calls"},
    {CLUE_PART, "MQGET", "valid_gets", NULL, "messages"},
    {CLUE_PART, "MQPUT", "valid_puts", NULL, "messages"},
#define TIMES "elapsed_us waited_us commit_us get_us"
    {CLUE_WAIT, "the log", "log_force_us", NULL, TIMES},
    {CLUE_WAIT, "page sets", "pageset_io_us", NULL, TIMES},
    {CLUE_WAIT, "shared message data sets", "smds_io_us", NULL, TIMES},
    {CLUE_WAIT, "Db2", "db2_call_us", NULL, TIMES},
    {CLUE_WAIT, "latches", "latch_wait_us", NULL, TIMES},
    {CLUE_WAIT, "the CF", "cf_call_us", NULL, TIMES},
    {CLUE_STEPS, "READLISTs per get", "readlists", "gets", NULL},
    {CLUE_STEPS, "skipped messages per get", "skipped_messages", "gets", NULL},
    {CLUE_STEPS, "gets per message got", "gets", "valid_gets", NULL},
    {CLUE_STEPS, "opens per message", "opens", "messages", NULL},
    {CLUE_COINCIDENCE, "the greatest depth", "max_depth", NULL, NULL},
    {CLUE_COINCIDENCE, "the mean size of a message", "message_bytes", "messages", NULL},
    {CLUE_COINCIDENCE, "the share of persistent messages", "persistent_messages", "messages", NULL},
    {CLUE_COINCIDENCE, "opens with a selector", "selector_opens", NULL, NULL},
    {CLUE_COINCIDENCE, "expired messages", "expired_by_gets", NULL, NULL},
    {CLUE_NEWCOMER, "", "removed", NULL, NULL},
};

enum {
    SIGN_COUNT = COUNT_OF(signs)
};

struct looking {
    const struct cells *cells;
    const struct causes *causes;
    const struct figure *figures[SIGN_COUNT]; // NULL for a sign that does not apply.
    double totals[MOST_CAUSES][SIGN_COUNT][SIDE_COUNT][2];
};

static bool is_about(const struct looking *looking, const struct cause *cause,
                     const struct cell *cell, enum clue_kind kind)
{
    const struct cells *cells = looking->cells;
    const int shared = cells_dimension(cells, kind == CLUE_WAIT ? "application" : "queue");
    const int dimension = kind == CLUE_WAIT && !cause_part(cause, shared)
                              ? cells_dimension(cells, "channel")
                              : shared;
    const struct cause_name *own = cause_part(cause, dimension);
    const struct cause_name *member = cause_part(cause, cells_dimension(cells, "member"));
    const struct cause_name *group = cause_part(cause, cells_dimension(cells, "qsg"));
    if (!own || !*own->name || (kind != CLUE_WAIT && kind < CLUE_COINCIDENCE))
        return cell->cause == cause->number;
    const struct cause_name *home =
        member && !*cell_name(cells, cell, "structure") ? member : group;
    return strcmp(cell->names[dimension], own->name) == 0 &&
           (!home || strcmp(cell->names[home->dimension], home->name) == 0);
}

static void add_row(struct looking *looking, sqlite3_stmt *row, struct cell *cell, int side)
{
    int column = (int)looking->cells->dimensions.count + 1;
    for (size_t i = 0; i < SIGN_COUNT; i++) {
        if (!looking->figures[i])
            continue;
        const double value = sqlite3_column_double(row, column++);
        const double per = sqlite3_column_double(row, column++);
        if (signs[i].kind == CLUE_NEWCOMER)
            cell->removes[side] = value > 0;
        for (size_t at = 0; (value != 0 || per != 0) && at < looking->causes->count; at++) {
            double *total = looking->totals[at][i][side];
            if (!is_about(looking, &looking->causes->at[at], cell, signs[i].kind))
                continue;
            total[0] =
                looking->figures[i]->adds == ADD_MAX ? fmax(total[0], value) : total[0] + value;
            total[1] += per;
        }
    }
}

static bool read_signs(struct looking *looking, const struct sides *sides, struct error *error)
{
    const struct cells *cells = looking->cells;
    const struct model_source *source = cells->measure.source;
    const struct token first = token_at(cells->amount);
    char measure[64];
    snprintf(measure, sizeof measure, "%.*s", first.name_length, first.name ? first.name : "");
    sqlite3_str *columns = sqlite3_str_new(NULL);
    sqlite3_str_appendall(columns, "0");
    for (size_t i = 0; i < SIGN_COUNT; i++) {
        if ((signs[i].of && !sql_uses(signs[i].of, measure)) ||
            strcmp(signs[i].figure, cells->measure.figure->name) == 0)
            continue;
        looking->figures[i] = model_figure(source, signs[i].figure, strcspn(signs[i].figure, " "));
        if (looking->figures[i])
            sqlite3_str_appendf(columns, ", %s, %s", signs[i].figure,
                                signs[i].per ? signs[i].per : "0");
    }
    bool ok = true;
    for (int side = 0; ok && side < SIDE_COUNT; side++) {
        sqlite3_stmt *row =
            cells_select(cells, source->name, text_of(columns), sides->windows[side], error);
        ok = row;
        for (struct cell *cell; sql_next(row, &ok, error);)
            if ((cell = cell_of_row(cells, row)) && cell->weights[side] > 0)
                add_row(looking, row, cell, side);
        sqlite3_finalize(row);
    }
    text_free(columns);
    return ok;
}

static double moved(const struct clue *clue)
{
    return clue->values[CURRENT] - clue->values[BASELINE];
}

static void add_clue(struct clues *clues, const struct clue *clue)
{
    if (clues->count < MOST_CLUES)
        clues->at[clues->count++] = *clue;
}

static struct clue clue_of(const struct looking *looking, const struct sides *sides, size_t cause,
                           size_t i)
{
    const bool is_share = strcmp(signs[i].figure, "persistent_messages") == 0;
    struct clue clue = {signs[i].kind,
                        "",
                        is_share ? "persistent_pct" : signs[i].figure,
                        !signs[i].per && looking->figures[i]->adds == ADD_SUM,
                        {0}};
    snprintf(clue.words, sizeof clue.words, "%s", signs[i].words);
    for (int side = 0; side < SIDE_COUNT; side++) {
        const double *total = looking->totals[cause][i][side];
        const double per = clue.is_rate ? sides->secs[side] : signs[i].per ? total[1] : 1;
        clue.values[side] = per > 0 ? (is_share ? 100 : 1) * total[0] / per : NAN;
    }
    return clue;
}

// A figure has to move by half, and by enough to matter. A rate has to outrun the cause's volume.
static bool stands_out(const struct clue *clue, const struct cause *cause)
{
    const double low = fmin(clue->values[BASELINE], clue->values[CURRENT]);
    const double *volume = cause->sums.volume;
    const double growth = volume[BASELINE] > 0 ? volume[CURRENT] / volume[BASELINE] : 1;
    if (strcmp(clue->unit, "persistent_pct") == 0)
        return fabs(moved(clue)) >= 20;
    // MQ records a selector only when the queue is opened, so one that is not seen may still be
    // there.
    if (strcmp(clue->unit, "selector_opens") == 0)
        return clue->values[BASELINE] == 0 && clue->values[CURRENT] > 0;
    if (clue->is_rate)

        return fabs(moved(clue)) > low * fmax(growth, 1 / fmax(growth, 0.01));
    return fabs(moved(clue)) >= fmax(low / 2, strcmp(clue->unit, "max_depth") == 0 ? 20 : 0.5);
}

// Of the parts and of the waits, only the one that moved most is told.
static void choose_clues(const struct looking *looking, const struct sides *sides, size_t at,
                         struct clues *clues)
{
    const struct cause *cause = &looking->causes->at[at];
    const double *amount = cause->sums.amount;
    const bool is_count = looking->cells->shape == SHAPE_COUNT;
    const double change = is_count ? change_of(&cause->sums)
                                   : amount[CURRENT] / sides->secs[CURRENT] -
                                         amount[BASELINE] / sides->secs[BASELINE];
    struct clue leading[CLUE_WAIT + 1] = {0};
    for (size_t i = 0; i < SIGN_COUNT && !cause->cancels; i++) {
        if (!looking->figures[i] || signs[i].kind > CLUE_WAIT)
            continue;
        const struct clue clue = clue_of(looking, sides, at, i);
        if (moved(&clue) / change > fmax(0.3, moved(&leading[clue.kind]) / change))
            leading[clue.kind] = clue;
    }
    for (size_t i = 0; i < COUNT_OF(leading); i++)
        if (leading[i].unit)
            add_clue(clues, &leading[i]);
    for (size_t i = 0; i < SIGN_COUNT; i++) {
        if (!looking->figures[i] || signs[i].kind <= CLUE_WAIT || signs[i].kind == CLUE_NEWCOMER)
            continue;
        const struct clue clue = clue_of(looking, sides, at, i);
        if (stands_out(&clue, cause))
            add_clue(clues, &clue);
    }
}

// A client is known by its channel, since its address may change.
static const char *program_of(const struct cells *cells, const struct cell *cell)
{
    return cell_name(cells, cell, *cell_name(cells, cell, "channel") ? "channel" : "application");
}

static void find_newcomer(const struct looking *looking, const struct cause *cause,
                          struct clues *clues)
{
    const struct cells *cells = looking->cells;
    const char *known = "";
    for (size_t i = 0; cause_part(cause, cells_dimension(cells, "queue")) && i < cells->count;
         i++) {
        const struct cell *cell = cells->at[i];
        const char *name = program_of(cells, cell);
        bool is_new = cell->removes[CURRENT] && !cell->removes[BASELINE] && *name &&
                      strcmp(name, known) != 0 && is_about(looking, cause, cell, CLUE_NEWCOMER);
        for (size_t at = 0; is_new && at < cells->count; at++)
            if (cells->at[at]->removes[BASELINE] &&
                strcmp(program_of(cells, cells->at[at]), name) == 0 &&
                is_about(looking, cause, cells->at[at], CLUE_NEWCOMER)) {
                is_new = false;
                known = name;
            }
        if (is_new) {
            struct clue clue = {.kind = CLUE_NEWCOMER, .unit = ""};
            snprintf(clue.words, sizeof clue.words, "%s", name);
            add_clue(clues, &clue);
            return;
        }
    }
}

enum {
    MOST_REQUESTS = 128
};

static void add_request(struct clue *requests, sqlite3_stmt *row, int column, double secs, int side)
{
    for (struct clue *clue = requests; clue < requests + MOST_REQUESTS; clue++) {
        if (!clue->unit) {
            *clue = (struct clue){CLUE_REQUEST, "", "sync_us", true, {0}};
            snprintf(clue->words, sizeof clue->words, "%s", sql_text(row, column));
        }
        if (strcmp(clue->words, sql_text(row, column)) == 0) {
            clue->values[side] += sqlite3_column_double(row, column + 1) / secs;
            return;
        }
    }
}

// The request whose time moved most, if that is much of the cause's own time.
static bool find_requests(const struct cells *cells, const struct sides *sides,
                          const struct causes *causes, struct clues *clues, struct error *error)
{
    bool is_shared = false;
    for (size_t i = 0; i < cells->count; i++)
        is_shared |=
            cells->at[i]->cause != NO_CAUSE && *cell_name(cells, cells->at[i], "structure");
    if (!is_shared || cells->shape != SHAPE_COUNT ||
        strcmp(unit_of(cells->measure.figure->name)->suffix, "_us") != 0)
        return true;
    struct clue(*requests)[MOST_REQUESTS] = calloc(MOST_CAUSES, sizeof *requests);
    bool ok = requests || fail_memory(error);
    for (int side = 0; ok && side < SIDE_COUNT; side++) {
        sqlite3_stmt *row = cells_select(cells, "cf_request_figures",
                                         strstr(cells->amount, "cpu")
                                             ? "request || ' in ' || verb, sync_us"
                                             : "request || ' in ' || verb, sync_us + async_us",
                                         sides->windows[side], error);
        ok = row;
        for (const struct cell *cell; sql_next(row, &ok, error);)
            if ((cell = cell_of_row(cells, row)) && cell->cause != NO_CAUSE &&
                cell->weights[side] > 0)
                add_request(requests[cell->cause], row, (int)cells->dimensions.count,
                            1 / cell->weights[side], side);
        sqlite3_finalize(row);
    }
    for (size_t at = 0; ok && at < causes->count; at++) {
        const struct clue *own = requests[causes->at[at].number];
        const struct clue *top = own;
        const double change = change_of(&causes->at[at].sums);
        for (const struct clue *clue = own; clue < own + MOST_REQUESTS; clue++)
            top = moved(clue) * change > moved(top) * change ? clue : top;
        if (!causes->at[at].cancels && moved(top) / change > 0.3)
            add_clue(&clues[at], top);
    }
    free(requests);
    return ok;
}

bool clues_find(const struct cells *cells, const struct sides *sides, const struct causes *causes,
                struct clues clues[MOST_CAUSES], struct error *error)
{
    if (causes->count == 0 || strcmp(cells->measure.source->name, "work_figures") != 0)
        return true;
    struct looking looking = {.cells = cells, .causes = causes};
    if (!read_signs(&looking, sides, error) || !find_requests(cells, sides, causes, clues, error))
        return false;
    for (size_t at = 0; at < causes->count; at++) {
        choose_clues(&looking, sides, at, &clues[at]);
        find_newcomer(&looking, &causes->at[at], &clues[at]);
    }
    return true;
}
