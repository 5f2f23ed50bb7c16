#include "cmd/output/table_layout.h"

enum {
    NARROWEST_PROSE = 28
};

struct layout {
    struct table_column *first, *end;
    int limit;
};

static int larger(int a, int b)
{
    return a > b ? a : b;
}

// The room that is left; negative if the table is too wide.
static int spare(const struct layout *layout)
{
    int room = layout->limit + COLUMN_GAP;
    for (const struct table_column *at = layout->first; at < layout->end; at++)
        if (at->placement == PLACE_IN_TABLE)
            room -= at->width + COLUMN_GAP + (at->has_bar ? BAR_WIDTH + 1 : 0);
    return room;
}

static int full_width(const struct table_column *column)
{
    return larger(column->cell_width, column->name_width);
}

static int least_width(const struct table_column *column)
{
    const int prose = column->cell_width < NARROWEST_PROSE ? column->cell_width : NARROWEST_PROSE;
    return larger(larger(column->word_width, prose), column->folded_name_width);
}

static bool is_key(const struct table_column *column)
{
    return column->column->role == ROLE_KEY;
}

// The last key stays, so that each row still has a name.
static void lift_constant_keys(const struct layout *layout)
{
    struct table_column *last = layout->first;
    for (struct table_column *at = layout->first; at < layout->end; at++)
        if (is_key(at) && at->placement == PLACE_IN_TABLE)
            last = at;
    for (struct table_column *at = layout->first; at < last; at++)
        if (is_key(at) && at->is_constant && at->placement == PLACE_IN_TABLE)
            at->placement = PLACE_ABOVE;
}

// Empty columns go first and charted ones last; among equals, the rightmost goes first.
static struct table_column *least_wanted(const struct layout *layout)
{
    struct table_column *choice = NULL;
    int lowest = 2, candidates = 0;
    for (struct table_column *at = layout->first; at < layout->end; at++) {
        if (is_key(at) || at->warns || at->placement != PLACE_IN_TABLE)
            continue;
        candidates++;
        const int worth = at->cell_width == 0 ? 0 : 1 + at->column->is_charted;
        if (worth <= lowest) {
            lowest = worth;
            choice = at;
        }
    }
    return candidates > 1 ? choice : NULL;
}

static void keep_bars(const struct layout *layout, int most)
{
    for (struct table_column *at = layout->first; at < layout->end; at++)
        at->has_bar = at->has_bar && most-- > 0;
}

static void drop_columns(const struct layout *layout)
{
    struct table_column *column;
    while (spare(layout) < 0 && (column = least_wanted(layout))) {
        if (column->column->is_charted)
            keep_bars(layout, 0);
        if (spare(layout) < 0)
            column->placement = PLACE_NOWHERE;
    }
    if (spare(layout) < 0)
        keep_bars(layout, 0);
}

static void share_spare_room(const struct layout *layout)
{
    int room = spare(layout);
    for (int before = 0; room != before;) {
        before = room;
        for (struct table_column *at = layout->first; at < layout->end && room > 0; at++) {
            if (at->placement == PLACE_IN_TABLE && at->width < at->cell_width) {
                at->width++;
                room--;
            }
        }
    }
    for (struct table_column *at = layout->first; at < layout->end; at++) {
        if (at->placement == PLACE_IN_TABLE && full_width(at) - at->width <= room) {
            room -= full_width(at) - at->width;
            at->width = full_width(at);
        }
    }
}

void table_fit(struct table_column *columns, size_t count, int limit, bool shows_minor)
{
    const struct layout layout = {columns, columns + count, limit};
    for (struct table_column *at = columns; at < layout.end; at++) {
        const bool is_shown = shows_minor || at->warns || !at->column->is_minor;
        at->placement = is_shown ? PLACE_IN_TABLE : PLACE_NOWHERE;
        at->width = full_width(at);
        at->has_bar = is_shown && at->column->is_charted && at->largest > 0;
    }
    if (limit == 0 || spare(&layout) >= 0)
        return;
    for (struct table_column *at = columns; at < layout.end; at++)
        at->width = least_width(at);
    if (spare(&layout) < 0)
        keep_bars(&layout, 1);
    if (spare(&layout) < 0)
        lift_constant_keys(&layout);
    drop_columns(&layout);
    share_spare_room(&layout);
}
