// The database that a command line names.
#pragma once

#include "cmd/cli/arguments.h"
#include "queries/engine/jobs/jobs.h"
#include "schema/database.h"

const char *database_path(const struct arguments *arguments);

// Whether a path is the database's, or that of a journal of it, which comes and goes.
bool belongs_to_database(const char *path, const char *db_path);

// Reads --wait, which bounds all of the command's waiting together.
bool limit_waiting(const struct arguments *arguments, struct error *error);

// SQLite's busy handler. It says once that it is waiting, and gives up on an interrupt too.
int wait_for_turn(void *context, int attempts);

// Opens it, and brings its views up to date if it can be written. Close it with sqlite3_close().
// From then on an interrupt makes statements and output fail, and ends the program after that.
sqlite3 *connect_database(const struct arguments *arguments, enum access access,
                          struct error *error);

// The same for a command that only reads. It sees one state throughout, whatever is loaded
// meanwhile. To write afterwards, end its transaction and BEGIN IMMEDIATE.
sqlite3 *connect_to_read(const struct arguments *arguments, struct error *error);

// The same for a load. If it sets *drafts, the caller passes them to views_finish_drafting().
struct view_drafts;
sqlite3 *connect_to_load(const struct arguments *arguments, struct view_drafts **drafts,
                         struct error *error);

// Adds a connection for a second thread, where that pays. The first has just begun its transaction.
bool connect_second(struct connections *connections, struct error *error);

// Ends the transaction as sql_end() does, and closes both. Either may be NULL.
bool disconnect_both(struct connections connections, bool ok, struct error *error);

// An empty one in memory, for what needs only the definitions of tables and views.
sqlite3 *connect_blank_database(struct error *error);

// For a command that cannot return in good time: closes the database and ends the program.
void disconnect_if_interrupted(sqlite3 *db);
