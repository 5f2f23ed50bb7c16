// A check or a page runs a hundred statements over the same rows, and SQLite would read and sort
// them anew for each. A memo keeps those rows in memory, by column, for both of a run's threads.
// Statements then read them already grouped. What does not fit is left to SQLite.
#pragma once

#include "queries/engine/memo/vector.h"
#include "schema/sql.h"

#define MEMO_POINTER "memo"
#define MEMO_MIXER 0x9E3779B97F4A7C15U // For hashes.

enum {
    MEMO_MAX_COLUMNS = 256
};

// The database must not change while it is open. NULL, which any selection takes, if memory fails.
struct memo *memo_open(void);
void memo_close(struct memo *memo);

enum memo_way {
    MEMO_KEY,
    MEMO_SUM,
    MEMO_MAX,
    MEMO_MIN,
    MEMO_TIME, // What MEMO_FIRST and MEMO_LAST go by.
    MEMO_SAME, // These three are for text: the one value or "*", how many differ, and a list of
               // those.
    MEMO_COUNT,
    MEMO_LIST,
    MEMO_FIRST, // These two give the value as text, behind its time; see MEMO_ORDER_FORMAT.
    MEMO_LAST,
};

#define MEMO_ORDER_FORMAT "%016.3f"

struct memo_column {
    char *name; // The same for the same values, among the columns of one set of rows.
    enum memo_way way;
    const struct vector *kept;
    const char *affinity; // "TEXT" or "INTEGER" if SQLite would have given it that; else NULL.
};

struct memo_request {
    const char *key; // The same for the same rows in the same order.
    size_t count;
    struct memo_column columns[MEMO_MAX_COLUMNS];
    // Selects each row's id, and then the columns whose `kept` is NULL.
    sqlite3_stmt *(*prepare)(struct memo_request *request, struct error *error);
    void *context;
};

// Gives a number N for "FROM smfq_grouped(:memo, N)", whose column1, column2 and so on are the
// request's. It is 0 if the rows cannot be kept.
bool memo_group(struct memo *memo, struct memo_request *request, int *number, struct error *error);

// Runs the statement, unless the memo knows the answer. The memo may be NULL.
bool memo_has_rows(struct memo *memo, sqlite3_stmt *statement, bool *has_rows, struct error *error);

struct grouping {
    const struct vector *times;
    size_t row_count, count;
    struct grouped {
        const struct vector *column;
        enum memo_way way;
    } columns[];
};

// NULL if there is none of that number.
const struct grouping *memo_grouping(struct memo *memo, int64_t number);
