// A step is a SELECT that several reports or rules share. Each file of queries/steps is one, and a
// statement reads it by the file's name, as it would a table.
#pragma once

#include "parsers/base/embedded.h"
#include "queries/engine/sql/sql_file.h"

extern const struct embedded_set queries_steps;

// Puts the steps that the file's SELECT reads in front of it.
bool steps_include(struct sql_file *file, struct error *error);
