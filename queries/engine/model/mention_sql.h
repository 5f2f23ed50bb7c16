// The SQL that defines a source of the model for one mention of it.
#pragma once

#include "queries/engine/model/mention.h"

// Appends "SELECT ... FROM base" for one part, with the figures that are needed.
void append_part(sqlite3_str *sql, const struct mention *mention, size_t part,
                 const struct selection *selection);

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
