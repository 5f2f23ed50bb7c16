// Decides which columns of a table are shown, and how wide, to fit a terminal.
#pragma once

#include "cmd/output/sheet.h"

enum {
    COLUMN_GAP = 2,
    BAR_WIDTH = 8,
};

enum placement {
    PLACE_IN_TABLE,
    PLACE_ABOVE, // A key with one value in every row, said once.
    PLACE_NOWHERE,
};

struct table_column {
    // Measured from the rows:
    const struct column *column;
    int cell_width;
    int word_width; // Of the longest word. A number and its unit are one word.
    int name_width;
    int folded_name_width; // When broken over two lines.
    bool is_numeric, is_constant;
    bool warns; // It says that some row is incomplete, so it is always shown.
    int decimals;
    double largest;
    // Decided by table_fit():
    enum placement placement;
    int width; // Without the bar.
    bool has_bar;
};

// A limit of 0 is none. Keys and one other column stay even if they overflow the limit.
void table_fit(struct table_column *columns, size_t count, int limit, bool shows_minor);
