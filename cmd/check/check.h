// The health check, for commands that show its findings beside other results.
#pragma once

#include "cmd/output/output.h"
#include "queries/engine/check/diagnosis.h"

extern const struct option_spec rule_options[]; // --rules, --baseline, --track and the like

// Opens the database in a transaction, which with --track may write. Call disconnect_both() whether
// or not this succeeds.
bool connect_to_check(const struct arguments *arguments, struct connections *connections,
                      struct error *error);

// Runs the rules and writes the sheet "findings". It heeds `rule_options` if the command has them.
bool write_findings(struct connections connections, const struct arguments *arguments,
                    const struct selection *selection, struct output *output, struct error *error);

// Fails, with the cause, if no rule could run.
bool check_has_run(const struct diagnosis *diagnosis, struct error *error);

typedef bool diagnosis_user(const struct check_request *request, const struct diagnosis *diagnosis,
                            const struct arguments *arguments, struct error *error);

// Runs the check that the arguments describe. `use` is called within its transaction, so what that
// writes is kept together with the tracked findings, or not at all.
bool check_for(const struct arguments *arguments, diagnosis_user *use, struct error *error);
