#include "queries/engine/select/source_columns.h"

#include "queries/engine/select/source_family.h"
#include "queries/engine/sql/token.h"

#include <assert.h>
#include <stdlib.h>

// clang-format off
static const struct source_column standard_columns[STANDARD_COLUMN_COUNT] = {
    [COLUMN_PERIOD] = {"period", "", "Start of the row's bucket", .rollup = ROLLUP_KEY},
    [COLUMN_STAMP] = {"stamp", "", "When its first record was written", .rollup = ROLLUP_MIN},
    [COLUMN_LAST_STAMP] = {"last_stamp", "", "When its last record was written",
                           .rollup = ROLLUP_MAX},
    [COLUMN_PLACED] = {"placed", "", "The middle of its time, by which it is selected",
                       .rollup = ROLLUP_LAST},
    [COLUMN_PLACED_EPOCH] = {"placed_epoch", "seconds",
                             "The same since 1970 in UTC, for putting rows in order",
                             .rollup = ROLLUP_LAST},
    [COLUMN_COVERS_FROM] = {"covers_from", "", "When its first interval began",
                            .rollup = ROLLUP_MIN},
    [COLUMN_COVERS_TO] = {"covers_to", "", "When its last interval ended", .rollup = ROLLUP_MAX},
    [COLUMN_COVERED_SECS] = {"covered_secs", "seconds",
                             "Time in the period for which its queue managers were observed;"
                             " divide by it for a rate", .rollup = ROLLUP_KEY},
    [COLUMN_SECS] = {"secs", "seconds", "Length of its intervals", .rollup = ROLLUP_DEFAULT},
    [COLUMN_GAP_SECS] = {"gap_secs", "seconds",
                         "Time with no such record just before it; 0 for none, and NULL if the"
                         " records have no intervals", .rollup = ROLLUP_DEFAULT},
    [COLUMN_REPORT_PERIOD] = {"report_period", "",
                              "Start of the bucket of --by, where a report reads a finer one",
                              .rollup = ROLLUP_KEY},
    [COLUMN_PERIOD_STEP] = {"period_step", "",
                            "The length of --by as a date modifier, such as '7 days'; or NULL",
                            .rollup = ROLLUP_KEY},
    [COLUMN_SELECTED_FROM] = {"selected_from", "", "The time of --from; NULL without it",
                              .rollup = ROLLUP_KEY},
    [COLUMN_SHARE] = {"_share", "", "How much of its records the row is", .rollup = ROLLUP_KEY},
    [COLUMN_TASK] = {"_task", "", "TASK_ID, which only single rows have", .rollup = ROLLUP_NONE},
    [COLUMN_ROW] = {"_row", "", "Its id in the table that stores it", .rollup = ROLLUP_KEY},
    [COLUMN_MEMBER] = {"member", "", "The queue manager, whatever --per says",
                       .rollup = ROLLUP_KEY},
    [COLUMN_BUSINESS_SERVICE] = {"business_service", "",
                                 "The service that --service-map gives it; NULL for none",
                                 .rollup = ROLLUP_KEY},
    [COLUMN_POSSIBLE_US] = {"possible_us", "microseconds",
                            "No true wait in this row is longer", .rollup = ROLLUP_LAST},
    [COLUMN_ROW_COUNT] = {"ROW_COUNT", "count", "Rows of the table that it stands for",
                          .rollup = ROLLUP_DEFAULT},
};
// clang-format on

// Also the words with which a file of queries/model/derived declares a column.
static const char *const rollup_names[] = {
    [ROLLUP_DEFAULT] = "sum", [ROLLUP_KEY] = "key", [ROLLUP_SPLIT] = "sum",
    [ROLLUP_MAX] = "max",     [ROLLUP_MIN] = "min", [ROLLUP_FIRST] = "first",
    [ROLLUP_LAST] = "last",   [ROLLUP_NONE] = NULL,
};

const char *rollup_name(enum rollup rollup)
{
    return rollup_names[rollup] ? rollup_names[rollup] : "";
}

size_t source_column_position(const struct source_columns *columns, const char *name)
{
    size_t position = 0;
    while (position < columns->count && sqlite3_stricmp(columns->at[position].name, name) != 0)
        position++;
    return position;
}

static void add(struct source_columns *columns, struct source_column column)
{
    assert(columns->count < SOURCE_MAX_COLUMNS);
    columns->at[columns->count++] = column;
}

static bool has_standard(const struct source *source, enum standard_column column)
{
    if (column == COLUMN_SECS)
        return table_has_column(source->table, HEADER_INTERVAL_US);
    if (column == COLUMN_GAP_SECS)
        return source->table == &coverage_table;
    if (column == COLUMN_BUSINESS_SERVICE || column == COLUMN_TASK)
        return table_is_of_tasks(source->table);
    return column != COLUMN_POSSIBLE_US || source->unpivots == PACK_LATCHES;
}

static enum rollup rollup_of(const struct field *field)
{
    if (field == &header_fields[HEADER_INTERVAL_US])
        return ROLLUP_DEFAULT;
    if (field == &header_fields[HEADER_MQ_VERSION] || field == &header_fields[HEADER_UTC_OFFSET] ||
        field == &header_fields[HEADER_SUBSYSTEMID])
        return ROLLUP_KEY;
    if ((uintptr_t)field - (uintptr_t)header_fields < sizeof header_fields ||
        field == &record_id_field || field == &task_id_field || field == &row_id_field ||
        field == &last_time_field)
        return ROLLUP_NONE;
    return field_is_integer(field) || field->rollup == ROLLUP_KEY ? field->rollup : ROLLUP_NONE;
}

// A field that has a dimension's name gives way to it. WQ's column QUEUE is another thing.
static void add_field(struct source_columns *columns, size_t first_field, const struct field *field)
{
    const char *name = field->column;
    for (size_t i = 0; i < first_field; i++) {
        const struct source_column *other = &columns->at[i];
        if (sqlite3_stricmp(name, other->name) != 0)
            continue;
        if (other->origin != ORIGIN_DIMENSION || (int)field->dimension == other->index ||
            other->index <= DIMENSION_QMGR)
            return;
        name = "QUEUE_TYPE";
    }
    add(columns, (struct source_column){name, field->unit, field->meaning, rollup_of(field),
                                        ORIGIN_FIELD, .field = field});
}

static bool is_for_storage(const struct field *field)
{
    return field == &row_id_field || field == &apart_field ||
           (uintptr_t)field - (uintptr_t)placement_fields < sizeof placement_fields ||
           field == &coverage_table.fields[COVERAGE_ON_FROM_US] ||
           field == &coverage_table.fields[COVERAGE_ON_TO_US];
}

static void add_fields(struct source_columns *columns, const struct source *source)
{
    const size_t first_field = columns->count;
    struct shape shape;
    if (source->kind == SOURCE_TOTALS)
        shape_of_totals(source->table, &shape);
    else
        shape_of_rows(source->table, &shape);
    for (size_t i = 0; i < shape.field_count; i++)
        if (!shape.is_totals || !is_for_storage(shape.fields[i]))
            add_field(columns, first_field, shape.fields[i]);
    if (shape.is_totals || !table_is_of_tasks(source->table) || source->table == &wtid_table ||
        source->is_unfiltered)
        return;
    for (size_t i = 0; i < wtid_table.field_count; i++)
        if (wtid_table.fields[i].rollup == ROLLUP_KEY)
            add_field(columns, first_field, &wtid_table.fields[i]);
}

// The body is "SELECT expression AS NAME, ... FROM table AS t".
static void find_expression(const char *body, struct source_column *column)
{
    int depth = 0;
    const char *start = token_at(body).end;
    for (struct token token = token_at(start); *token.start; token = token_at(token.end)) {
        depth += (*token.start == '(') - (*token.start == ')');
        if (depth == 0 && *token.start == ',')
            start = token.end;
        if (depth == 0 && token_is(token, "AS") && token_is(token_at(token.end), column->name)) {
            column->sql = token_at(start).start;
            column->sql_length = (int)(token.start - column->sql);
            return;
        }
    }
}

static void add_columns_of(struct source_columns *columns, struct sql_file *file)
{
    for (struct directive *line = file->directives; line->word; line++) {
        struct source_column column = {.unit = "", .origin = ORIGIN_DERIVED};
        while (column.rollup != ROLLUP_NONE && strcmp(rollup_names[column.rollup], line->word) != 0)
            column.rollup++;
        if (column.rollup == ROLLUP_NONE)
            continue;
        column.name = directive_take_word(line);
        column.meaning = line->text;
        find_expression(file->body, &column);
        assert(column.sql);
        add(columns, column);
    }
}

static bool add_derived(struct source_columns *columns, const struct table *table)
{
    static const char *const words[] = {"sum",   "key",  "max",    "min",
                                        "first", "last", "tables", NULL};
    struct sql_file *file = columns->derivations;
    struct error ignored; // The files are smfq's own, so only memory can fail.
    for (const struct embedded *text = queries_derived.files; text->name; text++) {
        const char *line = strstr(text->text, "\n-- tables ");
        const char *named = strstr(line, table->name);
        if (!named || named > strchr(line + 1, '\n'))
            continue;
        assert(file < columns->derivations + SOURCE_MAX_DERIVATIONS);
        if (!sql_file_parse(text->name, text->text, words, file, &ignored))
            return false;
        add_columns_of(columns, file++);
    }
    return true;
}

struct source_columns *source_columns_of(const struct source *source)
{
    struct source_columns *columns = malloc(sizeof *columns);
    if (!columns)
        return NULL;
    columns->count = 0;
    memset(columns->derivations, 0, sizeof columns->derivations);
    for (int i = 0; i < STANDARD_COLUMN_COUNT; i++) {
        struct source_column column = standard_columns[i];
        column.index = i;
        if (has_standard(source, (enum standard_column)i))
            add(columns, column);
    }
    for (enum dimension dimension = DIMENSION_LPAR; dimension < DIMENSION_COUNT; dimension++)
        if (!source->is_unfiltered && table_has_dimension(source->table, dimension))
            add(columns, (struct source_column){dimension_names[dimension], "", NULL, ROLLUP_KEY,
                                                ORIGIN_DIMENSION, .index = (int)dimension});
    add_fields(columns, source);
    const struct family_column *member;
    for (int i = 0; (member = family_column_at(source->unpivots, i)); i++)
        add(columns, (struct source_column){member->name, member->unit, member->meaning,
                                            member->rollup, ORIGIN_FAMILY, .index = i});
    if (table_is_of_tasks(source->table) || add_derived(columns, source->table))
        return columns;
    source_columns_free(columns);
    return NULL;
}

void source_columns_free(struct source_columns *columns)
{
    for (size_t i = 0; columns && i < SOURCE_MAX_DERIVATIONS; i++)
        sql_file_free(&columns->derivations[i]);
    free(columns);
}
