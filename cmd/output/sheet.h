// The description of one result, which is all that a writer knows besides its rows.
#pragma once

#include "parsers/base/value.h"

#include <sqlite3.h>
#include <stdbool.h>

enum column_role {
    ROLE_VALUE, // A ratio, a level or a label.
    ROLE_KEY,   // Names what the row is about. A key called "period" is the time axis.
    ROLE_COUNT, // Adds up over rows and over time.
};

// A column's unit is the end of its name: _us, _pct, _bytes, _mb, _secs, _per_sec.
struct column {
    const char *name;
    const char *meaning; // May be NULL.
    enum column_role role;
    bool is_minor;   // Left out of a table unless --wide is given.
    bool is_failure; // It counts failures, so a page shows it unless it is zero throughout.
    bool is_charted; // Gets a bar or sparkline in a table, and a chart over time elsewhere.
};

// Each object of a time series over the whole time, for a page that has no room for all its
// periods.
struct wholes {
    struct value **rows; // With the sheet's own columns.
    size_t count;
    bool lacks_objects;    // There are more than these.
    bool has_more_objects; // Than the sheet's own rows are of.
};

enum {
    OBSERVED_COLUMN_COUNT = 5
};

// Each row has a period, a group, a queue manager, the seconds for which its trace was observed,
// and those for which it ran.
struct observed_time {
    struct value **rows;
    size_t count, capacity;
};

// What a document does with a sheet.
enum sheet_use {
    SHEET_LISTED,
    SHEET_CHARTED,  // Only its charts are shown.
    SHEET_FOR_CARD, // It is not shown. The finding whose id is its `subject` draws a chart from it.
};

struct sheet {
    const char *name;    // "valid-gets"
    const char *title;   // The question that it answers. May be NULL, as may the next two.
    const char *subject; // What it is listed under.
    const struct column *columns;
    size_t column_count;
    // The column that says which rows of a time series are worst, and so worth a chart or a place
    // in a shortened table. If NULL, it is the first charted column.
    const char *ranked_by;
    bool lowest_is_worst;
    // How long a period is at most. 0 if the rows are totals, or PERIOD_UNKNOWN.
    int64_t period_secs;
    const struct sql_file *header;   // The report's, for how to merge and draw it. May be NULL.
    const struct briefing *briefing; // Only with the findings.
    // For a page that adds periods up. Either may be NULL, and may be set until the sheet ends.
    const struct observed_time *observed;
    const struct wholes *wholes;
    enum sheet_use use;
};

#define NO_COLUMN SIZE_MAX
#define PERIOD_UNKNOWN (-1)

// NO_COLUMN if there is none of that name, or the name is NULL.
size_t sheet_find_column(const struct sheet *sheet, const char *name);

// The column that `ranked_by` stands for, or NO_COLUMN.
size_t sheet_rank_column(const struct sheet *sheet);

// The rest of a directive of its header that starts with these two words, such as "draw" and
// "heat". NULL if there is none.
const char *sheet_directive(const struct sheet *sheet, const char *word, const char *second);

// What follows a number of this column: "%", " µs" or "".
const char *column_unit(const struct column *column);

// A number as people say it: "22.6 h", "1.8 GB" or "1,234.5/s".
void append_with_unit(sqlite3_str *out, const struct column *column, const struct value *value,
                      int decimals);
