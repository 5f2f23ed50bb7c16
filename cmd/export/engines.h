// What differs between the engines that an export can feed.
#pragma once

#include "cmd/export/columns.h"

// In the order of `engines`.
#define ENGINE_CHOICES "postgresql|mysql|db2|spark"

// The templates of SQL may hold these:
//   {table}        the table's name             {columns}     the names of its columns
//   {definitions}  those with their types       {key}         the columns of its primary key
//   {date} {qmgr}  those two columns            {index}       a name for an index
//   {data}         its file or folder           {first_date} {last_date}  the days of its rows
struct engine {
    const char *title;

    char quote; // Around names. All are quoted, so none can be taken for a reserved word.
    bool folds_to_lower_case;
    const char *types[COLUMN_TYPE_COUNT]; // A %d is the width of text,
    int units_per_character;              // in units of which a character may take this many.

    const char *null; // In CSV. Text is always quoted, so no text can be taken for it.
    bool is_partitioned;

    const char *create_table;
    const char *load_start, *load_table, *load_end;
    const char *load_gzip_table; // NULL if load.sh has to unpack the files first.
    const char *run;             // The end of load.sh.

    const char *fraction_type; // Divides precisely enough to round as SQLite does.
    const char *measure_type;  // For what is added up, where a sum could overflow; else NULL.
    bool keeps_view_types;
    bool orders_views;
};

extern const struct engine *const engines[4];

// Appends a table's or a column's name as the engine spells it.
void append_name(sqlite3_str *sql, const struct engine *engine, const char *name);
