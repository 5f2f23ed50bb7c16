#include "cmd/output/html/waterfall.h"

#include "cmd/output/html/markup.h"

#include <math.h>

// Each step's bar starts where the one before it ended.
void append_waterfall(sqlite3_str *out, const struct waterfall *waterfall)
{
    const struct waterfall_step *const end = waterfall->steps + waterfall->count;
    double low = 0;
    double high = 0;
    double level = 0;
    for (const struct waterfall_step *step = waterfall->steps; step < end; step++) {
        level = step->value + (step->is_level ? 0 : level);
        low = fmin(low, level);
        high = fmax(high, level);
    }
    const double scale = high > low ? 100 / (high - low) : 0;
    sqlite3_str_appendall(out, "<figure class=\"waterfall\"><figcaption>From the baseline to the "
                               "current window, step by step.</figcaption>\n");
    for (const struct waterfall_step *step = waterfall->steps; step < end; step++) {
        const double from = step->is_level ? 0 : level;
        level = from + step->value;
        append_filled(out,
                      "<div class=\"bar\"><div class=\"label\"><span class=\"object\">$</span>"
                      "<span class=\"reading\">$</span></div>",
                      step->label, step->reading);
        sqlite3_str_appendf(out,
                            "<div class=\"stack\"><span style=\"--colour: var(--%s); margin-left: "
                            "%.2f%%; width: %.2f%%; min-width: 3px\"></span></div></div>\n",
                            step->is_level    ? "faint"
                            : step->value > 0 ? "colour-1"
                                              : "colour-0",
                            (fmin(from, level) - low) * scale, fabs(step->value) * scale);
    }
    sqlite3_str_appendall(out, "</figure>\n");
}
