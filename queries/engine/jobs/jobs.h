// Runs a list of jobs on two threads, with a connection each, and hands their results on in order.
// So what comes out is the same as if they had run one after another.
#pragma once

#include "schema/sql.h"

#include <pthread.h>

// With a stack that is large enough to prepare any statement.
bool start_thread(pthread_t *thread, void *(*run)(void *context), void *context);

// Both see one state of the database, except for what the first has written in its transaction.
struct connections {
    sqlite3 *first;
    sqlite3 *second; // NULL if one thread does everything.
};

struct job;

struct job_list {
    size_t count;
    void *context;
    // Whether a job reads what only the first connection can see; NULL if none does.
    bool (*needs_first)(void *context, size_t index);
    // It changes nothing that is shared, unless job_hold() says that its turn has come.
    bool (*run)(void *context, size_t index, sqlite3 *db, struct job *job, struct error *error);
    // Hands on what a job has held; may be NULL. Only one runs at a time, in order, on either
    // thread.
    bool (*deliver)(void *context, size_t index, struct error *error);
    void (*warn)(const char *message); // Gets what job_warn() is told, in order; may be NULL.
};

// Stops at the first job in the list that fails, with its error.
bool jobs_run(struct connections connections, const struct job_list *list, struct error *error);

enum holding {
    JOB_MAY_HOLD,
    JOB_HAS_TURN,   // All earlier jobs are delivered, so it can hand its results straight on.
    JOB_IS_DROPPED, // An earlier one has failed. This one should fail too, and need not say why.
};

// Asks for room to keep so many more bytes of results. If there is none, it waits for its turn.
enum holding job_hold(struct job *job, size_t size);

// For a selection's `warn` within a job.
void job_warn(const char *message);
