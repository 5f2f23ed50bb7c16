#include "cmd/why/sentences.h"

#include "cmd/check/wording.h"
#include "parsers/base/amounts.h"
#include "queries/engine/sql/token.h"

#include <ctype.h>
#include <math.h>

#define SAY(...) sqlite3_str_appendf(out, __VA_ARGS__)

enum {
    TOLD_IN_FULL = 3
};

// `name` ends in the unit.
static void append_value(sqlite3_str *out, double value, const char *name)
{
    const struct unit *unit = unit_of(name);
    const char *symbol = strstr(name, "_per_sec") ? "" : unit->symbol;
    if (unit->microseconds > 0 && fabs(value * unit->microseconds) >= 1)
        SAY("%s", time_span(value * unit->microseconds).text);
    else if (unit->bytes > 0 && fabs(value * unit->bytes) >= 10)
        SAY("%s", byte_size(value * unit->bytes).text);
    else if (fabs(value) >= 99.95 && fabs(value) < 1e18)
        SAY("%s%s", grouped(llround(value)).text, symbol);
    else
        SAY("%.3g%s", value, symbol);
}

void append_measured(sqlite3_str *out, const struct explanation *explanation, double value)
{
    append_value(out, value, explanation->cells.measure.figure->name);
    SAY(explanation->cells.shape == SHAPE_COUNT ? " a second" : "");
}

static void append_move(sqlite3_str *out, const double values[SIDE_COUNT], const char *name,
                        bool is_rate)
{
    const bool is_slow = is_rate && fmax(values[BASELINE], values[CURRENT]) < 0.05;
    if (fabs(values[CURRENT] - values[BASELINE]) > 0.004 * fabs(values[BASELINE])) {
        SAY(values[CURRENT] > values[BASELINE] ? " rose from " : " fell from ");
        append_value(out, values[BASELINE] * (is_slow ? 3600 : 1), name);
        SAY(" to ");
    } else {
        SAY(" stayed at ");
    }
    append_value(out, values[CURRENT] * (is_slow ? 3600 : 1), name);
    SAY(is_slow ? " an hour" : is_rate ? " a second" : "");
}

// Rounding never makes a part into the whole.
static double percent(double part, double whole)
{
    const double pct = 100 * part / whole;
    return pct > 99 && pct < 99.95 ? 99 : pct;
}

const char *dimension_name(const struct cells *cells, int dimension)
{
    const char *name = cells->dimensions.names[dimension];
    return strstr(name, "member") ? "qmgr" : name;
}

static void append_part(sqlite3_str *out, const struct cells *cells, const struct cause_name *part)
{
    static const char *const words[][2] = {{"qmgr", "queue manager"},
                                           {"qsg", "group"},
                                           {"pool", "buffer pool"},
                                           {"pageset", "page set"}};
    const char *word = dimension_name(cells, part->dimension);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        word = strcmp(word, words[i][0]) == 0 ? words[i][1] : word;
    if (!*part->name)
        SAY("calls with no queue");
    for (; *part->name && *word; word++)
        SAY("%c%s", *word == '_' ? ' ' : *word, word[1] ? "" : " ");
    SAY("%s", part->name);
}

void append_cause(sqlite3_str *out, const struct explanation *explanation,
                  const struct cause *cause)
{
    const bool is_all = cause->part_count == 0 || cause->parts[0].role != PART_DEFINES;
    SAY(is_all           ? (cause->is_rest ? "all the rest" : "all alike")
        : cause->is_rest ? "the rest of "
                         : "");
    for (size_t i = 0; i < cause->part_count && cause->parts[i].role == PART_DEFINES; i++) {
        SAY(i ? ", " : "");
        append_part(out, &explanation->cells, &cause->parts[i]);
    }
}

static void append_where(sqlite3_str *out, const struct explanation *explanation,
                         const struct cause *cause)
{
    const struct cause_name *const end = cause->parts + cause->part_count;
    append_cause(out, explanation, cause);
    const char *separator = " (";
    for (const struct cause_name *part = cause->parts; part < end; part++) {
        if (part->role != PART_IS_WHOLE)
            continue;
        SAY("%s", separator);
        append_part(out, &explanation->cells, part);
        separator = ", ";
    }
    SAY(*separator == ',' ? ")" : "");
}

static void append_narrowing(sqlite3_str *out, const struct cells *cells, const struct cause *cause)
{
    const char *separator = " Within that, ";
    for (const struct cause_name *part = cause->parts; part < cause->parts + cause->part_count;
         part++) {
        if (part->role < PART_NARROWS || cause->cancels)
            continue;
        SAY("%s", separator);
        append_part(out, cells, part);
        SAY(" has %.0f%%", percent(change_of(&part->sums), change_of(&cause->sums)));
        separator = ", ";
    }
    SAY(*separator == ',' ? "." : "");
}

// "valid gets", or for a sum of several "events".
static void append_volume_noun(sqlite3_str *out, const struct cells *cells)
{
    const struct token first = token_at(cells->volume);
    for (const char *at = first.name && !*token_at(first.end).start ? first.name : "events";
         *at && !isspace((unsigned char)*at); at++)
        SAY("%c", *at == '_' ? ' ' : *at);
}

static void append_volume_and_cost(sqlite3_str *out, const struct explanation *explanation,
                                   const struct cause *cause)
{
    const struct cells *cells = &explanation->cells;
    const struct sums *sums = &cause->sums;
    const bool is_count = cells->shape == SHAPE_COUNT;
    double volumes[SIDE_COUNT];
    double costs[SIDE_COUNT];
    for (int side = 0; side < SIDE_COUNT; side++) {
        volumes[side] = sums->volume[side] / (is_count ? 1 : explanation->sides.secs[side]);
        costs[side] = sums->amount[side] / sums->volume[side];
    }
    if (volumes[BASELINE] + volumes[CURRENT] <= 0) {
        SAY(".");
        return;
    }
    SAY(": ");
    append_volume_noun(out, cells);
    append_move(out, volumes, cells->volume, true);
    if (volumes[BASELINE] > 0 && volumes[CURRENT] > 0) {
        SAY(is_count ? ", and the cost of each" : ", and its own figure");
        append_move(out, costs, cells->measure.figure->name, false);
    }
    SAY(".");
}

static void append_how(sqlite3_str *out, const struct explanation *explanation,
                       const struct cause *cause)
{
    static const char *const words[][4] = {
        [SHAPE_COUNT] = {"less work", "more work", "cheaper work", "dearer work"},
        [SHAPE_RATIO] = {"a shift in the mix of work", "a shift in the mix of work",
                         "a fall of its own", "a rise of its own"}};
    const struct cells *cells = &explanation->cells;
    if (!*cells->volume) {
        SAY(" It");
        append_move(out, cause->sums.amount, cells->measure.figure->name,
                    cells->shape == SHAPE_COUNT);
        SAY(".");
        return;
    }
    const double volume = cause->sums.from_volume;
    const double cost = change_of(&cause->sums) - volume;
    const bool has_volume = fabs(volume) >= 0.2 * fabs(cost);
    const bool has_cost = fabs(cost) >= 0.2 * fabs(volume);
    SAY(" It is %s%s%s", has_volume ? words[cells->shape][volume > 0] : "",
        !has_volume || !has_cost ? ""
        : volume * cost < 0      ? " but "
                                 : " and ",
        has_cost ? words[cells->shape][2 + (cost > 0)] : "");
    append_volume_and_cost(out, explanation, cause);
}

static void append_clues(sqlite3_str *out, const struct clues *clues, enum clue_kind kind)
{
    static const char *const openings[] = {
        [CLUE_PART] = "The change is chiefly in %s, which",
        [CLUE_WAIT] = "Waits for %s",
        [CLUE_REQUEST] = "The time of the CF request %s",
        [CLUE_STEPS] = "%s",
    };
    for (const struct clue *clue = clues->at; clue < clues->at + clues->count; clue++) {
        if (clue->kind != kind)
            continue;
        SAY(" ");
        const int start = sqlite3_str_length(out);
        SAY(openings[kind], clue->words);
        if (!sqlite3_str_errcode(out))
            sqlite3_str_value(out)[start] = (char)toupper((unsigned char)text_of(out)[start]);
        append_move(out, clue->values, clue->unit, clue->is_rate);
        SAY(".");
    }
}

static void append_coincidences(sqlite3_str *out, const struct clues *clues)
{
    int count = 0;
    for (const struct clue *clue = clues->at; clue < clues->at + clues->count; clue++) {
        if (clue->kind < CLUE_COINCIDENCE)
            continue;
        SAY("%s%s", count++ ? "; " : " There, at the same time, ", clue->words);
        if (clue->kind == CLUE_NEWCOMER)
            SAY(" became a new consumer");
        else
            append_move(out, clue->values, clue->unit, clue->is_rate);
    }
    if (count)
        SAY(". %s with the change; the records do not show a cause.",
            count > 1 ? "These coincide" : "That coincides");
}

static void append_since(sqlite3_str *out, const struct explanation *explanation, int64_t since)
{
    if (!since)
        return;
    SAY(", since ");
    append_minute(out, since);
    SAY(since <= explanation->sides.windows[CURRENT].from && !explanation->has_own_windows
            ? " or before"
            : "");
}

// A share of a change says little where larger ones cancel each other.
static bool has_shares(const struct explanation *explanation)
{
    const double change = fabs(change_of(&explanation->sides.total));
    return explanation->cells.shape != SHAPE_LEVEL && change > 0 &&
           change >= 0.5 * fabs(change_of(&explanation->causes.at[0].sums));
}

static void append_finding(sqlite3_str *out, const struct explanation *explanation, size_t at)
{
    const struct cause *cause = &explanation->causes.at[at];
    const double total = change_of(&explanation->sides.total);
    const double change = change_of(&cause->sums);
    if (cause->cancels) {
        SAY("Two changes cancel out in ");
    } else if (explanation->cells.shape == SHAPE_LEVEL) {
        SAY(at ? "It also changed in " : "It changed most in ");
    } else if (has_shares(explanation) && change / total > 0) {
        SAY("%.0f%% of the %s is in ", percent(change, total), total > 0 ? "rise" : "fall");
    } else {
        SAY("%s %s of ", has_shares(explanation) ? "Against that is a" : "There is a",
            change > 0 ? "rise" : "fall");
        append_measured(out, explanation, fabs(change));
        SAY(" in ");
    }
    append_where(out, explanation, cause);
    append_since(out, explanation,
                 !has_shares(explanation) || explanation->since[at] != explanation->since[0]
                     ? explanation->since[at]
                     : 0);
    SAY(".");
    append_narrowing(out, &explanation->cells, cause);
    append_how(out, explanation, cause);
    for (enum clue_kind kind = CLUE_PART; at < TOLD_IN_FULL && kind < CLUE_COINCIDENCE; kind++)
        append_clues(out, &explanation->clues[at], kind);
    if (at < TOLD_IN_FULL)
        append_coincidences(out, &explanation->clues[at]);
    SAY("\n");
}

static void append_noun(sqlite3_str *out, const struct explanation *explanation)
{
    const struct figure *figure = explanation->cells.measure.figure;
    SAY("%.*s (%s)", (int)strcspn(figure->meaning, ",;:.(\n"), figure->meaning, figure->name);
}

static void append_total(sqlite3_str *out, const struct explanation *explanation)
{
    const struct sums *total = &explanation->sides.total;
    const double ratio = total->after / total->before;
    append_noun(out, explanation);
    append_move(out, (double[]){total->before, total->after},
                explanation->cells.measure.figure->name, explanation->cells.shape == SHAPE_COUNT);
    if (total->before > 0 && ratio >= 3) {
        SAY(", or ");
        append_value(out, ratio, "");
        SAY(" times as much");
    } else if (total->before > 0 && fabs(ratio - 1) > 0.004) {
        SAY(", or by %.*f%%", fabs(ratio - 1) < 0.1, percent(fabs(ratio - 1), 1));
    }
    append_since(out, explanation,
                 explanation->causes.count && has_shares(explanation) ? explanation->since[0] : 0);
    SAY(".");
}

static void append_windows(sqlite3_str *out, const struct sides *sides)
{
    static const char *const names[] = {"baseline", "current window"};
    for (int side = 0; side < SIDE_COUNT; side++) {
        const struct window window = sides->windows[side];
        SAY(side ? ", and the %s " : " The %s is ", names[side]);
        append_minute(out, window.from);
        SAY(" to ");
        append_minute(out, window.to);
        if (sides->secs[side] * SECOND_US < 0.9 * (double)(window.to - window.from))
            SAY(" (%s observed)", time_span(sides->secs[side] * SECOND_US).text);
    }
    SAY(".");
    if (*sides->untraced)
        SAY(" Left out, since the trace wrote nothing there in one window: %s.", sides->untraced);
    for (int side = 0; side < SIDE_COUNT; side++)
        if (*sides->absent[side])
            SAY(" The %s has no records of %s, which counts as stopped.", names[side],
                sides->absent[side]);
}

static void append_unexplained(sqlite3_str *out, const struct explanation *explanation)
{
    const double total = change_of(&explanation->sides.total);
    double rest = total;
    for (size_t i = 0; i < explanation->causes.count; i++)
        rest -= change_of(&explanation->causes.at[i].sums);
    if (fabs(rest) <= 1e-9 * (fabs(explanation->sides.total.before) + fabs(total))) {
        SAY("Nothing is left unexplained.\n");
        return;
    }
    SAY("Left unexplained is a %s of ", rest > 0 ? "rise" : "fall");
    append_measured(out, explanation, fabs(rest));
    if (has_shares(explanation))
        SAY(fabs(rest / total) < 0.01 ? ", under 1%% of the change" : ", %.0f%% of the change",
            percent(fabs(rest), fabs(total)));
    SAY(".\n");
}

void append_explanation(sqlite3_str *out, const struct explanation *explanation)
{
    if (explanation->outcome == NOTHING_TO_COMPARE) {
        SAY("Nothing can be explained, since %s.\n", explanation->lack);
        return;
    }
    if (explanation->outcome == NO_LASTING_CHANGE) {
        append_noun(out, explanation);
        SAY(" shows no lasting change in the selected time.\n");
        return;
    }
    append_total(out, explanation);
    append_windows(out, &explanation->sides);
    SAY(explanation->lacks_like_times
            ? " With no other day to compare, this may be the daily cycle.\n"
            : "\n");
    for (size_t i = 0; i < explanation->causes.count; i++)
        append_finding(out, explanation, i);
    if (explanation->causes.count == 0)
        SAY("There is no change to explain: nothing moved by both 5%% and more than it varies "
            "anyway.\n");
    else if (explanation->cells.shape != SHAPE_LEVEL)
        append_unexplained(out, explanation);
}
