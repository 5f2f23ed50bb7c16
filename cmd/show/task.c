#include "cmd/show/task.h"

#include "cmd/show/record.h"
#include "cmd/show/sections.h"
#include "cmd/show/task_layout.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_FACTS = 24,
    NAME_SIZE = 64,
    TOTAL_COUNT = 3, // Calls, elapsed time and CPU.
};

struct task {
    struct printer *printer;
    sqlite3_stmt *records; // The task's own, then its overflow records.
    struct sections identity, work, queues;
    double totals[TOTAL_COUNT];
    struct grid grid;
    char labels[GRID_MAX_ROWS][NAME_SIZE];
};

struct facts {
    size_t count;
    struct item items[MAX_FACTS];
    char clocks[MAX_FACTS][NAME_SIZE];
};

// A pattern has "%s" where the member of a family goes.
static struct value take_member(struct sections *sections, const char *pattern, const char *member)
{
    char column[NAME_SIZE];
    return section_take(sections, sqlite3_snprintf(sizeof column, column, pattern, member));
}

static struct value take_fact(struct sections *sections, const char *column, char *clock)
{
    const struct value date = take_member(sections, "%sDATE", column);
    const struct value time = take_member(sections, "%sTIME", column);
    if (date.type != VALUE_TEXT || time.type != VALUE_TEXT)
        return section_take(sections, column);
    snprintf(clock, NAME_SIZE, "%s %s", date.text, time.text);
    return value_string(clock);
}

static void add_fact(struct facts *facts, const char *key, struct value value)
{
    facts->items[facts->count] = (struct item){key, value, NULL};
    facts->count += !value_is_nothing(&value);
}

static void add_facts(struct facts *facts, struct sections *sections, const struct fact *fact)
{
    for (; fact->key; fact++)
        add_fact(facts, fact->key, take_fact(sections, fact->column, facts->clocks[facts->count]));
}

static void add_line(struct task *task, struct sections *sections, const struct grid_layout *layout,
                     const struct line *line, const char *member)
{
    struct grid *grid = &task->grid;
    if (grid->row_count == GRID_MAX_ROWS)
        return; // Its fields are not taken, so they are printed with the rest.
    struct value *cells = grid->cells[grid->row_count];
    char *label = task->labels[grid->row_count];
    bool has_value = false;
    cells[0] = value_string(sqlite3_snprintf(NAME_SIZE, label, line->label, member));
    for (char *at = label; (at = strchr(at, '_'));)
        *at = ' ';
    for (size_t i = 0; i < GRID_MAX_COLUMNS - 1; i++) {
        const char *column = i < COUNT_OF(line->columns) ? line->columns[i] : NULL;
        const struct value value = column ? take_member(sections, column, member) : value_null();
        cells[i + 1] = value_is_nothing(&value) ? value_null() : value;
        has_value |= !value_is_nothing(&value);
        if (layout->is_of_calls && i < TOTAL_COUNT && value.type == VALUE_INTEGER)
            task->totals[i] += (double)value.integer;
    }
    if (layout->mean && cells[1].type == VALUE_INTEGER && cells[2].type == VALUE_INTEGER)
        cells[grid->column_count - 1] =
            value_real(round(10 * (double)cells[2].integer / (double)cells[1].integer) / 10);
    grid->row_count += has_value;
}

static void add_lines(struct task *task, struct sections *sections,
                      const struct grid_layout *layout, const struct line *line)
{
    if (!strchr(line->label, '%')) {
        add_line(task, sections, layout, line, "");
        return;
    }
    const size_t prefix = strcspn(line->columns[0], "%");
    for (size_t i = 0; i < sections->field_count; i++)
        if (strncmp(sections->fields[i]->column, line->columns[0], prefix) == 0)
            add_line(task, sections, layout, line, sections->fields[i]->column + prefix);
}

// The grids, and then whatever else the section has to say.
static void print_figures(struct task *task, struct sections *sections,
                          const struct grid_layout *layout)
{
    struct printer *printer = task->printer;
    struct grid *grid = &task->grid;
    for (; layout->key; layout++) {
        grid->key = layout->key;
        grid->row_count = grid->column_count = 0;
        for (size_t i = 0; i < COUNT_OF(layout->headings) && layout->headings[i]; i++)
            grid->headings[grid->column_count++] = layout->headings[i];
        if (layout->mean)
            grid->headings[grid->column_count++] = layout->mean;
        for (const struct line *line = layout->lines; line->label; line++)
            add_lines(task, sections, layout, line);
        printer->kind->grid(printer, grid);
    }
    for (size_t i = 0; i < sections->field_count; i++)
        sections->is_taken[i] |= sections->fields[i]->kind == KIND_HEX;
    printer->kind->open_group(printer, "other_fields", NULL);
    print_fields(printer, sections, sections->header_count, sections->field_count);
    printer->kind->close(printer);
}

static void print_queue(struct task *task)
{
    struct printer *printer = task->printer;
    struct sections *queue = &task->queues;
    const struct value name = section_take(queue, "BASE_NAME");
    char title[4 * NAME_SIZE];
    snprintf(title, sizeof title, "Queue %s", name.type == VALUE_TEXT ? name.text : "");
    printer->kind->open_group(printer, NULL, title);
    printer->kind->name(printer, "queue", name);
    struct facts facts = {0};
    add_facts(&facts, queue, queue_facts);
    printer->kind->items(printer, facts.items, facts.count);
    print_figures(task, queue, queue_grids);
    printer->kind->close(printer);
}

static bool print_queues(struct task *task, struct error *error)
{
    bool ok = true;
    task->printer->kind->open_list(task->printer, "queues");
    while (sql_next(task->records, &ok, error)) {
        sections_seek(&task->queues, sqlite3_column_int64(task->records, 0));
        while (sections_next(&task->queues, &ok, error)) {
            print_queue(task);
            ok = printer_flush(task->printer, error);
        }
    }
    task->printer->kind->close(task->printer);
    return ok;
}

// The thread cross reference ends in it. CICS packs it as seven digits and a sign, and IBM's
// layout calls it an integer, so that is read too.
static struct value cics_task_number(struct sections *identity)
{
    const struct value type = section_take(identity, "APPL_TYPE");
    const struct value thread = section_take(identity, "CORREL_HEX");
    if (type.type != VALUE_TEXT || strcmp(type.text, "CICS") != 0 || thread.type != VALUE_TEXT ||
        thread.length != 24)
        return value_null();
    const char *digits = thread.text + 16;
    const bool is_packed = strspn(digits, "0123456789") == 7 && strchr("CF", digits[7]);
    const int64_t number = strtoll(digits, NULL, is_packed ? 10 : 16);
    return number <= 9999999 ? value_integer(number) : value_null();
}

static void print_identity(struct task *task, int64_t id, bool has_work)
{
    struct printer *printer = task->printer;
    const struct value application = section_take(&task->identity, "APPLICATION");
    char title[4 * NAME_SIZE];
    snprintf(title, sizeof title, "Task %lld: %s", (long long)id,
             application.type == VALUE_TEXT ? application.text : "");
    printer->kind->open_group(printer, NULL, title);
    printer->kind->name(printer, "task_id", value_integer(id));
    printer->kind->name(printer, "application", application);
    struct facts facts = {0};
    const char *state = "unknown: only its overflow records are loaded";
    add_facts(&facts, &task->identity, identity_facts);
    add_fact(&facts, "cics_task_number", cics_task_number(&task->identity));
    if (has_work) {
        const struct value ended = section_take(&task->work, "TASK_ENDED");
        state = value_is_nothing(&ended) ? "still running" : "ended";
        add_facts(&facts, &task->work, work_facts);
    }
    add_fact(&facts, "state", value_string(state));
    printer->kind->items(printer, facts.items, facts.count);
}

static void print_work(struct task *task)
{
    task->printer->kind->open_group(task->printer, "work", "Commits, logging and waits");
    section_take(&task->work, "RECORD_VERSION");
    section_take(&task->work, "BLOCK_COUNT");
    section_take(&task->work, "MAX_LATCH_WAIT_ID"); // The lines for latches say more.
    section_take(&task->work, "MAX_LATCH_WAIT_TIME_US");
    print_figures(task, &task->work, work_grids);
    task->printer->kind->close(task->printer);
}

static void print_totals(const struct task *task)
{
    static const char *const keys[TOTAL_COUNT] = {"calls", "elapsed_us", "cpu_us"};
    struct facts facts = {0};
    for (size_t i = 0; i < TOTAL_COUNT; i++)
        if (task->totals[i] != 0)
            add_fact(&facts, keys[i], value_real(task->totals[i]));
    task->printer->kind->open_group(task->printer, "total", "All calls");
    task->printer->kind->items(task->printer, facts.items, facts.count);
    task->printer->kind->close(task->printer);
}

static bool print_for_people(struct task *task, sqlite3 *db, int64_t id, struct error *error)
{
    bool ok = sections_open(&task->identity, db, &wtid_table, error) &&
              sections_open(&task->work, db, &wtas_table, error) &&
              sections_open(&task->queues, db, &wq_table, error);
    if (!ok)
        return false;
    sections_seek(&task->identity, id);
    sections_seek(&task->work, id);
    const bool has_work = sections_next(&task->work, &ok, error);
    if (!sections_next(&task->identity, &ok, error))
        return ok;
    print_identity(task, id, has_work);
    if (!print_origin(task->printer, db, id, error) || !print_queues(task, error))
        return false;
    if (has_work)
        print_work(task);
    print_totals(task);
    task->printer->kind->close(task->printer);
    return true;
}

static bool print_records(struct task *task, sqlite3 *db, int64_t id, struct error *error)
{
    struct printer *printer = task->printer;
    bool ok = true;
    printer->kind->open_group(printer, NULL, NULL);
    printer->kind->name(printer, "task_id", value_integer(id));
    printer->kind->open_list(printer, "records");
    while (sql_next(task->records, &ok, error))
        ok = print_record(printer, db, sqlite3_column_int64(task->records, 0), error);
    printer->kind->close(printer);
    printer->kind->close(printer);
    return ok;
}

bool print_task(struct printer *printer, sqlite3 *db, int64_t id, struct error *error)
{
    struct task *task = calloc(1, sizeof *task);
    if (!task)
        return fail_memory(error);
    task->printer = printer;
    task->records = sql_prepare(db,
                                "SELECT ?1 AS id, 0 AS rank UNION ALL SELECT RECORD_ID, 1"
                                " FROM overflows WHERE TASK_ID = ?1 AND RECORD_ID <> ?1"
                                " ORDER BY rank, id",
                                PARAMETERS(value_integer(id)), error);
    const bool ok = task->records && (printer->is_wide ? print_records(task, db, id, error)
                                                       : print_for_people(task, db, id, error));
    sections_close(&task->identity);
    sections_close(&task->work);
    sections_close(&task->queues);
    sqlite3_finalize(task->records);
    free(task);
    return ok;
}
