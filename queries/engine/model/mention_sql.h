// The SQL that defines a source of the model for one mention of it.
#pragma once

#include "queries/engine/model/mention.h"

// Appends "SELECT ... FROM base" for one part, with the figures that are needed.
void append_part(sqlite3_str *sql, const struct mention *mention, size_t part,
                 const struct selection *selection);

// The two halves of that: one figure's expression, and "FROM base WHERE ...".
void append_figure(sqlite3_str *sql, const struct mention *mention, size_t part,
                   const struct figure *figure, const struct selection *selection);
void append_part_from(sqlite3_str *sql, const struct mention *mention, size_t part);

bool is_grouped_by(const struct mention *mention, const struct figure *figure);

// Whether all its rows come from one part, so that a memo can do all of the grouping.
bool mention_has_one_part(const struct mention *mention);

// Whether it reads only the account of time, and no part.
bool mention_is_of_time_alone(const struct mention *mention);

// Appends "name AS (...)", after its steps. It is plain SQL, apart from what the model's files say.
void append_mention(sqlite3_str *sql, const struct mention *mention,
                    const struct selection *selection);

// A bit for each part whose account of time is read.
unsigned mention_timed_parts(const struct mention *mention);

// The dimensions by which that account is kept, as bits of `enum observed_by`.
unsigned mention_observed_by(const struct mention *mention);

// An expression over one row of a part's records, with the figures that it names written out.
void append_over_row(sqlite3_str *sql, const struct model_source *source, size_t part,
                     const char *text);
