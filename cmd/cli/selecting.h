// The options that choose, bucket and order rows, shared by report, check, compare and export.
#pragma once

#include "cmd/cli/arguments.h"
#include "queries/engine/report/report.h"
#include "queries/engine/select/settle.h"

extern const struct option_spec time_options[];     // --from and --to
extern const struct option_spec span_options[];     // --last and --at
extern const struct option_spec calendar_options[]; // --days, --hours and --written
extern const struct option_spec filter_options[];   // --utc, --lpar, --queue and the like
extern const struct option_spec bucket_options[];   // --by
extern const struct option_spec grouping_options[]; // --per, --fold, --sort, --top and --columns

// Each takes whichever of these options the command has. Once the database is open, a selection
// goes through selection_settle().
bool selection_from(const struct arguments *arguments, struct selection *selection,
                    struct error *error);
bool ordering_from(const struct arguments *arguments, struct ordering *ordering,
                   struct error *error);
