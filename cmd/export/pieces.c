#include "cmd/export/pieces.h"

#include "queries/engine/select/scan_rows.h"

#include <stdlib.h>

enum {
    RECORDS_IN_A_PIECE = 128,
    PIECES_IN_A_ROUND = 512,
    HELD_AT_ONCE = 1 << 20, // A piece asks for room each time that it has gained so many bytes.
};

struct table_export {
    struct export_job *job;
    struct keys *keys;
    const struct exported_table *table;
    struct exported_rows *rows;
    struct table_writer *writers[2];
    struct folder_writer *files;
    char *heading;
    int64_t first_record, last_record; // The first is of this round.
    // Each line is its path with a zero, its date, its length and its text.
    sqlite3_str *held[PIECES_IN_A_ROUND];
};

static char *heading_of(const struct shape *shape)
{
    sqlite3_str *heading = sqlite3_str_new(NULL);
    for (size_t i = 0; i < shape->field_count; i++)
        sqlite3_str_appendf(heading, "%s%c", shape->fields[i]->column,
                            i + 1 < shape->field_count ? ',' : '\n');
    return sqlite3_str_finish(heading);
}

static void count_row(struct exported_rows *rows, const char *date)
{
    if (rows->count++ == 0 || memcmp(date, rows->first_date, DATE_LENGTH) < 0)
        memcpy(rows->first_date, date, DATE_LENGTH);
    if (memcmp(date, rows->last_date, DATE_LENGTH) > 0)
        memcpy(rows->last_date, date, DATE_LENGTH);
}

static void hold(sqlite3_str *held, const struct exported_line *line)
{
    sqlite3_str_append(held, line->path, (int)strlen(line->path) + 1);
    sqlite3_str_append(held, line->date, DATE_LENGTH);
    sqlite3_str_append(held, (const char *)&line->length, sizeof line->length);
    sqlite3_str_append(held, line->text, (int)line->length);
}

static bool write_piece(void *context, size_t index, struct error *error)
{
    struct table_export *export = context;
    sqlite3_str *held = export->held[index];
    struct csv_lines lines = {export->table->name.text, export->heading, NULL, 0};
    bool ok = !sqlite3_str_errcode(held) || fail_memory(error);
    const char *end = text_of(held) + sqlite3_str_length(held);
    for (const char *path = text_of(held); ok && path < end;
         path = lines.line + lines.line_length) {
        const char *date = path + strlen(path) + 1;
        memcpy(&lines.line_length, date + DATE_LENGTH, sizeof lines.line_length);
        lines.line = date + DATE_LENGTH + sizeof lines.line_length;
        ok = folder_add_row(export->files, path, &lines, error);
        count_row(export->rows, date);
        export->job->bytes += lines.line_length;
    }
    sqlite3_str_reset(held);
    progress_show(&export->job->progress, lines.table, export->job->bytes);
    return ok;
}

static bool make_room(struct table_export *export, size_t index, struct job *job, int *allowed,
                      struct error *error)
{
    const int length = sqlite3_str_length(export->held[index]);
    const enum holding holding = job_hold(job, (size_t)(length - *allowed));
    *allowed = holding == JOB_HAS_TURN ? 0 : length;
    return holding == JOB_HAS_TURN ? write_piece(export, index, error) : holding == JOB_MAY_HOLD;
}

static bool read_piece(void *context, size_t index, sqlite3 *db, struct job *job,
                       struct error *error)
{
    struct table_export *export = context;
    const size_t thread = db == export->job->connections.second;
    struct keys *keys = &export->keys[thread];
    struct table_writer **writer = &export->writers[thread];
    if ((!keys->find && !keys_open(keys, db, &export->job->selection, error)) ||
        (!*writer && !(*writer = rows_open(export->job, keys, export->table, error))))
        return false;
    const int64_t first = export->first_record + (int64_t)index * RECORDS_IN_A_PIECE;
    rows_seek(*writer, first, first + RECORDS_IN_A_PIECE - 1);
    if (!export->held[index])
        export->held[index] = sqlite3_str_new(NULL);
    bool ok = true;
    int allowed = 0;
    for (struct exported_line line; rows_next(*writer, &line, &ok, error);) {
        hold(export->held[index], &line);
        if (sqlite3_str_length(export->held[index]) - allowed > HELD_AT_ONCE)
            ok = make_room(export, index, job, &allowed, error);
    }
    return ok && make_room(export, index, job, &allowed, error);
}

// With no rows, the first comes after the last.
static bool find_records(struct table_export *export, struct error *error)
{
    struct selection by_header = export->job->selection;
    by_header.written = true;
    struct shape shape;
    shape_of_rows(export->table->shape.table, &shape);
    const int scale = shape_ids_per_record(&shape);
    bool ok = true;
    export->first_record = 1;
    for (int is_last = 0; ok && is_last <= 1; is_last++) {
        sqlite3_str *sql = sqlite3_str_new(NULL);
        sqlite3_str_appendf(sql, "SELECT %s(%s) / %d FROM \"%w\"", is_last ? "max" : "min",
                            shape.key->column, scale, shape.physical_name);
        if (selection_limits_time(&by_header)) {
            sqlite3_str_appendf(sql, " WHERE %s ", shape.key->column);
            append_record_range(sql, &by_header, shape.table, scale);
        }
        ok = sql_integer(export->job->connections.first, sqlite3_str_value(sql), NO_PARAMETERS,
                         is_last ? &export->last_record : &export->first_record, error);
        text_free(sql);
    }
    return ok;
}

static bool write_rounds(struct table_export *export, struct error *error)
{
    bool ok = export->table->shape.is_totals || find_records(export, error);
    while (ok && export->first_record <= export->last_record) {
        const int64_t left = (export->last_record - export->first_record) / RECORDS_IN_A_PIECE + 1;
        const struct job_list jobs = {left < PIECES_IN_A_ROUND ? (size_t)left : PIECES_IN_A_ROUND,
                                      export, .run = read_piece, .deliver = write_piece};
        ok = jobs_run(export->job->connections, &jobs, error);
        export->first_record += (int64_t)RECORDS_IN_A_PIECE * PIECES_IN_A_ROUND;
    }
    return ok;
}

bool export_rows(struct export_job *job, struct keys keys[2], const struct exported_table *table,
                 struct exported_rows *rows, struct error *error)
{
    struct table_export export = {job,
                                  keys,
                                  table,
                                  rows,
                                  .heading = heading_of(&table->shape),
                                  .files = folder_writer_open(job->folder, error)};
    const bool ok =
        export.files && (export.heading || fail_memory(error)) && write_rounds(&export, error);
    for (size_t i = 0; i < COUNT_OF(export.writers); i++)
        rows_close(export.writers[i]);
    for (size_t i = 0; i < COUNT_OF(export.held); i++)
        text_free(export.held[i]);
    sqlite3_free(export.heading);
    return folder_writer_close(export.files, ok, error);
}
