// Tells summaries of the columns that are worked out from each record.
#pragma once

#include "schema/rollup/summarise.h"

derive_function add_derived_columns;
