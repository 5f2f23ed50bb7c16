// A report's rows held in memory, with the command that gives them, for a review to quote.
#pragma once

#include "cmd/report/results.h"
#include "cmd/review/document.h"

// What would follow `smfq report`, besides the review's own times and filters.
struct question {
    const char *report;
    const char *by, *sort; // As the options have them. Either may be NULL.
    bool is_per_all;
    size_t most_rows;       // To hold; 0 for all.
    const char *summed;     // A column to add up over every row. May be NULL.
    bool is_of_systems;     // Filters on queues, applications and the like are left out.
    bool reads_all_history; // So is --from.
    // If given, only rows with at least so many `days` are held, and only those of the last period.
    int least_days;
};

struct row {
    const struct sheet *sheet;
    struct value *values;
};

// Start from {0}, and do not move it, since its rows point at it.
struct answer {
    struct results results;
    struct row *rows;
    size_t count, capacity;
    double sum;
    char *command;
    char why_empty[sizeof(struct error)];
};

#define EACH_ROW(name, answer)                      \
    for (const struct row *(name) = (answer)->rows; \
         (name) && (name) < (answer)->rows + (answer)->count; (name)++)

// A report that cannot apply the filters gives no rows, and says why.
void ask(struct document *document, struct question question, struct answer *answer);

// The same over another selection than the review's.
void ask_over(struct document *document, struct question question, struct selection selection,
              struct answer *answer);
void answer_free(struct answer *answer);

// A cell by its column's name. One that is empty or missing is NAN, or "".
double number_in(const struct row *row, const char *column);
struct cell_text {
    char text[1024];
};
struct cell_text text_in(const struct row *row, const char *column);

// Whether a cell has that text.
bool row_has(const struct row *row, const char *column, const char *text);

// The first row that has it, or NULL; and how many have it.
const struct row *row_with(const struct answer *answer, const char *column, const char *text);
size_t count_with(const struct answer *answer, const char *column, const char *text);

// Which of an answer's rows and columns a document shows.
struct extract {
    // Separated by blanks. One that starts with "-" is only for a drawing, and with "^" is charted.
    const char *columns;
    bool (*keeps)(const struct row *row); // NULL for every row.
    size_t most_rows;                     // 0 for no limit.
    const char *caption;                  // If it is given, there is only the chart.
};

// Adds the different texts of a column, in the rows that it keeps, as a list after `lead`.
// Gives how many there are.
size_t add_distinct(struct document *document, const char *lead, const struct answer *answer,
                    const char *column, bool (*keeps)(const struct row *row));

// Writes it as a sheet, if it has rows, and says so if it leaves some out.
void show(struct document *document, const struct answer *answer, struct extract extract);

// Writes the answer's command.
void cite(struct document *document, const struct answer *answer);
