#include "queries/engine/check/general/readings.h"

#include "parsers/base/array.h"
#include "queries/engine/check/general/usual.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

// `value` is a cost, a count of failures or a level, and `base` its events, attempts or limit.
// `score` is what the bound applies to. `usual` is NULL if it is unknown.
static const char tables_sql[] =
    "CREATE TEMP TABLE judged_qmgrs (kind, qmgr, UNIQUE (kind, qmgr) ON CONFLICT IGNORE);"
    "CREATE TEMP TABLE watched_objects (name UNIQUE ON CONFLICT IGNORE);"
    "CREATE TEMP TABLE readings (kind, qsg, qmgr, queue, channel, application, pool, pageset,"
    " structure, object, began, stamp,"
    " last_stamp, measure, setting, meaning, value, base, base_name, score, usual, least, critical,"
    " counts_calls, detail, detail_meaning, advice, report, causes, witness, counted_in)";

static const char insert_sql[] =
    "INSERT INTO readings VALUES (?1, ?2, ?3, iif(?4 = 'queue', ?5, NULL),"
    " iif(?4 = 'channel', ?5, NULL), iif(?4 = 'application', ?5, NULL), iif(?4 = 'pool', ?5, NULL),"
    " iif(?4 = 'pageset', ?5, NULL), ?6,"
    " replace(?7, '%', ?5),"
    " datetime(?8, 'unixepoch'), datetime(?9, 'unixepoch'), datetime(?10, 'unixepoch'), ?11, ?12,"
    " ?13, ?14, ?15, replace(replace(?16, 'sized_', ''), '_', ' '), ?17, ?18, ?19, nullif(?20, 0), "
    "?21, ?22, ?23, ?24,"
    " ?25 || ' --by 15m --wide', ?26, ?27, ?28)";

// The columns of a statement. Each measure then has its value, its base and its detail.
enum {
    QSG,
    QMGR,
    NAME,
    STRUCTURE,
    PLACE_COUNT,
    BEGAN = PLACE_COUNT,
    FIRST_SEEN,
    LAST_SEEN,
    FIRST_MEASURE,
};

// A measure that is being read, with its samples of the object in hand.
struct watch {
    const struct judgement *judgement;
    double lowest_bound; // That any object has.
    struct sample *samples;
    size_t capacity;
};

// The kinds of fault for which a queue manager is in judged_qmgrs, while it keeps its slot.
struct noted {
    char qmgr[MEMBER_SIZE];
    unsigned kinds;
};

struct reader {
    const struct check_request *request;
    struct noted noted[256];
    sqlite3_stmt *insert, *note_qmgr, *note_object;
    struct watch *watches;
    size_t watch_count;
    sqlite3_str *place[PLACE_COUNT];
    double *scratch;
    size_t count, scratch_capacity;
};

static const struct figure *figure_named(const struct judgement *judgement, const char *name)
{
    return name ? model_figure(judgement->source, name, strlen(name)) : NULL;
}

static const struct table *table_of(const struct judgement *judgement)
{
    const unsigned parts = figure_parts(judgement->source, judgement->figure);
    size_t part = 0;
    while (part + 1 < judgement->source->part_count && !(parts >> part & 1))
        part++;
    return judgement->source->parts[part].base.table;
}

static double score_of(const struct judgement *judgement, struct sample sample)
{
    const bool is_share = judgement->kind <= FAULT_LEVEL && *judgement->base;
    return !is_share ? sample.value : sample.base > 0 ? 100 * sample.value / sample.base : NAN;
}

// A few events count too if they take ten seconds in all, or a second of CPU.
static bool passes_floor(const struct judgement *judgement, struct sample sample)
{
    if (judgement->kind <= FAULT_LEVEL)
        return judgement->kind == FAULT_LEVEL || sample.value >= judgement->floor;
    const bool is_timed = strcmp(unit_of(judgement->figure->name)->suffix, "_us") == 0;
    const double least_us = judgement->kind == FAULT_TIME ? 1e7 : 1e6;
    return sample.base >= judgement->floor ||
           (is_timed && !judgement->needs_flow && sample.value * sample.base >= least_us);
}

static bool add_reading(const struct reader *reader, const struct watch *watch, size_t index,
                        double usual, struct error *error)
{
    const struct judgement *judgement = watch->judgement;
    const struct figure *figure = judgement->figure;
    const struct sample sample = watch->samples[index];
    const struct figure *detail = figure_named(judgement, figure_attribute(figure, "detail"));
    const struct table *table = table_of(judgement);
    const bool is_counter = judgement->kind != FAULT_LEVEL && table_kind(table)->type == 115;
    return sql_repeat(
        reader->insert,
        PARAMETERS(value_string(fault_kind_names[judgement->kind]),
                   value_string(text_of(reader->place[QSG])),
                   value_string(text_of(reader->place[QMGR])), value_string(judgement->key),
                   value_string(text_of(reader->place[NAME])),
                   value_string(text_of(reader->place[STRUCTURE])), value_string(judgement->called),
                   value_integer(sample.began), value_integer(sample.first_seen),
                   value_integer(sample.last_seen), value_string(figure->name),
                   value_string(judgement->setting), value_string(judgement->meaning),
                   value_real(sample.value), value_real(sample.base), value_string(judgement->base),
                   value_real(score_of(judgement, sample)), value_real(usual),
                   value_real(judgement->least), value_real(judgement->critical),
                   value_integer(judgement->counts_calls), value_real(sample.detail),
                   value_string(detail ? detail->meaning : NULL), value_string(judgement->advice),
                   value_string(judgement->report), value_string(judgement->causes),
                   value_integer(table_kind(table)->type == 115),
                   value_string(is_counter ? table->name : NULL)),
        NULL, error);
}

// It keeps whatever some setting of a rule could find. The rules say which of those are faults.
static bool judge_measure(const struct reader *reader, const struct watch *watch,
                          struct error *error)
{
    const struct judgement *judgement = watch->judgement;
    const double usual = judgement->kind <= FAULT_LEVEL
                             ? NAN
                             : usual_level(watch->samples, reader->count,
                                           fmax(judgement->floor / 10, 1), reader->scratch);
    const bool is_judged = !judgement->needs_flow || is_flowing(watch->samples, reader->count);
    for (size_t i = 0; i < reader->count; i++) {
        const struct sample sample = watch->samples[i];
        const bool has_risen = sample.value >= judgement->least && sample.value > 1.5 * usual;
        // A member may only drain a shared queue that others have filled for a batch run.
        const bool predates_flow =
            judgement->needs_flow && *text_of(reader->place[STRUCTURE]) &&
            sample.value > 0.5e6 * (double)(watch->samples[reader->count - 1].last_seen -
                                            watch->samples->began);
        if (is_judged && !predates_flow && passes_floor(judgement, sample) &&
            (score_of(judgement, sample) > watch->lowest_bound || has_risen) &&
            !add_reading(reader, watch, i, usual, error))
            return false;
    }
    return true;
}

static bool finish_object(struct reader *reader, struct error *error)
{
    bool ok = ARRAY_RESERVE(reader->scratch, reader->scratch_capacity, reader->count) ||
              fail_memory(error);
    for (size_t i = 0; ok && reader->count > 0 && i < reader->watch_count; i++)
        ok = judge_measure(reader, &reader->watches[i], error);
    reader->count = 0;
    return ok;
}

static double number_at(sqlite3_stmt *row, int column)
{
    return sqlite3_column_type(row, column) == SQLITE_NULL ? NAN
                                                           : sqlite3_column_double(row, column);
}

// Notes that the queue manager has something to judge, and the object if it may have a fault.
static bool scout_row(struct reader *reader, sqlite3_stmt *row, bool *is_found, struct error *error)
{
    const char *qmgr = sql_text(row, QMGR);
    struct noted *noted = &reader->noted[XXH3_64bits(qmgr, strlen(qmgr)) % COUNT_OF(reader->noted)];
    if (strcmp(noted->qmgr, qmgr) != 0) {
        snprintf(noted->qmgr, sizeof noted->qmgr, "%s", qmgr);
        noted->kinds = 0;
    }
    bool is_high = false;
    int column = FIRST_MEASURE;
    for (struct watch *watch = reader->watches; watch < reader->watches + reader->watch_count;
         watch++, column += 3) {
        const struct judgement *judgement = watch->judgement;
        const struct sample sample = {.value = number_at(row, column),
                                      .base = number_at(row, column + 1)};
        is_high |= (score_of(judgement, sample) > watch->lowest_bound ||
                    (judgement->kind > FAULT_LEVEL && sample.value >= judgement->least)) &&
                   passes_floor(judgement, sample);
        if ((isnan(sample.value) && sample.base != 0) || noted->kinds >> judgement->kind & 1)
            continue;
        noted->kinds |= 1U << judgement->kind;
        if (!sql_repeat(
                reader->note_qmgr,
                PARAMETERS(value_string(fault_kind_names[judgement->kind]), value_string(qmgr)),
                NULL, error))
            return false;
    }
    *is_found |= is_high;
    return !is_high || sql_repeat(reader->note_object,
                                  PARAMETERS(value_string(sql_text(row, NAME))), NULL, error);
}

static bool add_row(struct reader *reader, sqlite3_stmt *row, struct error *error)
{
    bool is_same = reader->count > 0;
    for (int i = 0; is_same && i < PLACE_COUNT; i++)
        is_same = strcmp(text_of(reader->place[i]), sql_text(row, i)) == 0;
    if (!is_same && !finish_object(reader, error))
        return false;
    for (int i = 0; !is_same && i < PLACE_COUNT; i++) {
        sqlite3_str_reset(reader->place[i]);
        sqlite3_str_appendall(reader->place[i], sql_text(row, i));
    }
    int column = FIRST_MEASURE;
    for (struct watch *watch = reader->watches; watch < reader->watches + reader->watch_count;
         watch++, column += 3) {
        if (!ARRAY_RESERVE(watch->samples, watch->capacity, reader->count + 1))
            return fail_memory(error);
        watch->samples[reader->count] = (struct sample){number_at(row, column),
                                                        number_at(row, column + 1),
                                                        number_at(row, column + 2),
                                                        sqlite3_column_int64(row, BEGAN),
                                                        sqlite3_column_int64(row, FIRST_SEEN),
                                                        sqlite3_column_int64(row, LAST_SEEN)};
    }
    reader->count++;
    return true;
}

// A limit that the site has typed takes the place of a recorded one.
static void append_base(sqlite3_str *sql, const struct judgement *judgement, const char *name)
{
    const char *resource = figure_attribute(judgement->figure, "resource");
    const char *base =
        *judgement->base && strcmp(judgement->base, "typed") != 0 ? judgement->base : "NULL";
    if (!resource) {
        sqlite3_str_appendall(sql, base);
        return;
    }
    sqlite3_str_appendf(sql,
                        "coalesce((SELECT VALUE FROM site_limits WHERE RESOURCE = '%.*q'"
                        " AND %s GLOB OBJECT AND member GLOB QMGR ORDER BY POSITION), %s)",
                        (int)strcspn(resource, ","), resource, name, base);
}

// Most objects never come near a bound. So a first pass scouts for those that do, and only their
// rows are put in order. Free the statement with sqlite3_free().
static char *statement_for(const struct watch *watches, size_t count, bool is_scouting)
{
    const struct judgement *first = watches->judgement;
    const char *name = *first->key ? first->key : "''";
    const bool has_structure = strcmp(name, "queue") == 0 || strcmp(name, "structure") == 0;
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendf(
        sql, "SELECT qsg, qmgr, %s, %s, %s", name, has_structure ? "structure" : "''",
        is_scouting ? "period, 0, 0"
                    : "unixepoch(began), unixepoch(first_seen), unixepoch(last_seen)");
    for (size_t i = 0; i < count; i++) {
        const struct judgement *judgement = watches[i].judgement;
        const char *detail = figure_attribute(judgement->figure, "detail");
        sqlite3_str_appendf(sql, ", %s, ", judgement->figure->name);
        append_base(sql, judgement, name);
        sqlite3_str_appendf(sql, ", %s", detail && !is_scouting ? detail : "NULL");
    }
    sqlite3_str_appendf(
        sql,
        is_scouting
            ? "\nFROM %s WHERE %s IS NOT NULL"
            : "\nFROM %s WHERE CAST(%s AS TEXT) IN watched_objects ORDER BY 1, 2, 3, 4, period",
        first->source->name, name);
    return sqlite3_str_finish(sql);
}

static enum dimension unfilterable(const struct judgement *judgement,
                                   const struct selection *selection)
{
    return unfilterable_dimension(table_of(judgement), selection);
}

enum dimension readings_unfilterable(const struct check_request *request, const struct rule *rule)
{
    const struct judgements *judgements = &request->rulebook->judgements;
    enum dimension dimension = DIMENSION_NONE;
    for (size_t i = 0; i < judgements->count; i++)
        if (judgements->items[i].kind == rule->judges &&
            !(dimension = unfilterable(&judgements->items[i], request->selection)))
            break;
    return dimension;
}

// INFINITY if no rule that is to run judges it.
static double lowest_bound(const struct rulebook *rulebook, const struct judgement *judgement)
{
    double lowest = INFINITY;
    for (const struct rule *rule = rulebook->rules; rule < rulebook->rules + rulebook->count;
         rule++) {
        if (rule->judges != judgement->kind || rule->is_passed_over ||
            is_silenced_everywhere(rulebook, rule))
            continue;
        const struct threshold *threshold = rule_threshold(rule, judgement->setting);
        lowest = fmin(lowest, threshold->value.real);
        for (size_t i = 0; i < rulebook->override_count; i++)
            if (rulebook->overrides[i].threshold == threshold)
                lowest = fmin(lowest, rulebook->overrides[i].value.real);
    }
    return lowest;
}

// Quarter hours, or hours where some of the time has only summaries. Days are too long to judge.
static bool choose_time(const struct check_request *request, struct selection *selection,
                        struct error *error)
{
    int64_t detail, hourly;
    if (!read_horizon(request->db, "detail", &detail, error) ||
        !read_horizon(request->db, "hourly", &hourly, error))
        return false;
    const int64_t from = checked_window(request->selection).from;
    *selection =
        unmerged(request->selection, (struct bucket){GRAIN_MINUTES, from < detail ? 60 : 15});
    selection->whole_records = true;
    if (from < hourly && !selection->has_at) {
        selection->has_from = true;
        selection->from = hourly;
    }
    return true;
}

// `is_found` is NULL for the second pass.
static bool read_pass(struct reader *reader, const struct selection *selection, bool *is_found,
                      struct error *error)
{
    char *select = statement_for(reader->watches, reader->watch_count, is_found);
    if (!select)
        return fail_memory(error);
    sqlite3_stmt *rows = select_prepare(reader->request->db, "check", select, selection, error);
    bool ok = rows || error->needs_detail;
    while (rows && sql_next(rows, &ok, error))
        ok = is_found ? scout_row(reader, rows, is_found, error) : add_row(reader, rows, error);
    sqlite3_finalize(rows);
    sqlite3_free(select);
    return ok;
}

static bool read_watched(struct reader *reader, const struct selection *selection,
                         struct error *error)
{
    bool is_found = false;
    return read_pass(reader, selection, &is_found, error) &&
           (!is_found ||
            (read_pass(reader, selection, NULL, error) && finish_object(reader, error) &&
             sql_run(reader->request->db, "DELETE FROM watched_objects", NO_PARAMETERS, error)));
}

static bool read_all(struct reader *reader, struct error *error)
{
    const struct rulebook *rulebook = reader->request->rulebook;
    const struct judgement *const end = rulebook->judgements.items + rulebook->judgements.count;
    struct selection selection;
    bool ok = choose_time(reader->request, &selection, error);
    for (const struct judgement *at = rulebook->judgements.items; ok && at < end; at++) {
        struct watch *watch = &reader->watches[reader->watch_count];
        watch->judgement = at;
        watch->lowest_bound = lowest_bound(rulebook, at);
        reader->watch_count += !isinf(watch->lowest_bound) && !unfilterable(at, &selection);
        if (reader->watch_count == 0 || (at + 1 < end && judgements_go_together(at, at + 1)))
            continue;
        ok = read_watched(reader, &selection, error);
        reader->watch_count = 0;
    }
    return ok;
}

bool readings_make_tables(const struct check_request *request, struct error *error)
{
    const size_t most = request->rulebook->judgements.count + 1;
    struct reader reader = {request, .watches = calloc(most, sizeof *reader.watches)};
    if (!reader.watches)
        return fail_memory(error);
    for (int i = 0; i < PLACE_COUNT; i++)
        reader.place[i] = sqlite3_str_new(NULL);
    bool ok = sql_run(request->db, tables_sql, NO_PARAMETERS, error);
    reader.insert = ok ? sql_prepare(request->db, insert_sql, NO_PARAMETERS, error) : NULL;
    reader.note_qmgr = reader.insert
                           ? sql_prepare(request->db, "INSERT INTO judged_qmgrs VALUES (?1, ?2)",
                                         NO_PARAMETERS, error)
                           : NULL;
    reader.note_object = reader.note_qmgr
                             ? sql_prepare(request->db, "INSERT INTO watched_objects VALUES (?1)",
                                           NO_PARAMETERS, error)
                             : NULL;
    ok = reader.note_object && read_all(&reader, error);
    sqlite3_finalize(reader.note_object);
    sqlite3_finalize(reader.insert);
    sqlite3_finalize(reader.note_qmgr);
    for (int i = 0; i < PLACE_COUNT; i++)
        text_free(reader.place[i]);
    for (size_t i = 0; i < most; i++)
        free(reader.watches[i].samples);
    free(reader.watches);
    free(reader.scratch);
    return ok;
}
