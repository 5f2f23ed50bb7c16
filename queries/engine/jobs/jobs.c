#include "queries/engine/jobs/jobs.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    MOST_HELD_BYTES = 16 << 20, // By all jobs together.
    STACK_SIZE = 8 << 20,       // As much as the first thread has, since they do the same work.
};

struct job {
    struct schedule *schedule;
    enum {
        WAITING,
        RUNNING,
        SUCCEEDED,
        FAILED
    } state;
    size_t held_bytes;
    sqlite3_str *warnings; // Each ends in a zero.
    struct error error;
};

struct schedule {
    const struct job_list *list;
    struct connections connections;
    struct job *jobs;
    pthread_mutex_t lock; // Over what follows, and the state and bytes of each job.
    pthread_cond_t turn_moved;
    size_t turn; // The first job that is not delivered.
    size_t held_bytes;
    bool is_delivering, has_failed;
};

static _Thread_local struct job *own_job;

void job_warn(const char *message)
{
    sqlite3_str_append(own_job->warnings, message, (int)strlen(message) + 1);
}

// Each thread takes its jobs in order, so the one whose turn it is never waits for a later one.
enum holding job_hold(struct job *job, size_t size)
{
    struct schedule *schedule = job->schedule;
    pthread_mutex_lock(&schedule->lock);
    enum holding holding = JOB_MAY_HOLD;
    while (!schedule->has_failed && job != &schedule->jobs[schedule->turn] &&
           schedule->held_bytes + size > MOST_HELD_BYTES)
        pthread_cond_wait(&schedule->turn_moved, &schedule->lock);
    if (schedule->has_failed) {
        holding = JOB_IS_DROPPED;
    } else if (job == &schedule->jobs[schedule->turn]) {
        holding = JOB_HAS_TURN;
    } else {
        job->held_bytes += size;
        schedule->held_bytes += size;
    }
    pthread_mutex_unlock(&schedule->lock);
    return holding;
}

static bool deliver(const struct job_list *list, size_t index, struct job *job)
{
    if (sqlite3_str_errcode(job->warnings))
        return fail_memory(&job->error);
    const char *warnings = text_of(job->warnings);
    for (size_t at = 0; list->warn && at < (size_t)sqlite3_str_length(job->warnings);
         at += strlen(warnings + at) + 1)
        list->warn(warnings + at);
    return job->state == SUCCEEDED &&
           (!list->deliver || list->deliver(list->context, index, &job->error));
}

// The caller has the lock, which is let go meanwhile so that the other thread can go on.
static void deliver_those_due(struct schedule *schedule)
{
    while (!schedule->is_delivering && !schedule->has_failed &&
           schedule->turn < schedule->list->count &&
           schedule->jobs[schedule->turn].state >= SUCCEEDED) {
        const size_t index = schedule->turn;
        schedule->is_delivering = true;
        pthread_mutex_unlock(&schedule->lock);
        const bool ok = deliver(schedule->list, index, &schedule->jobs[index]);
        pthread_mutex_lock(&schedule->lock);
        schedule->is_delivering = false;
        schedule->has_failed = !ok;
        schedule->turn += ok;
        schedule->held_bytes -= schedule->jobs[index].held_bytes;
        pthread_cond_broadcast(&schedule->turn_moved);
    }
}

static void work(struct schedule *schedule, sqlite3 *db)
{
    const struct job_list *list = schedule->list;
    // A quarter of the usual for each, since it also bounds the memory of every sort. It is set
    // here because SQLite first reads the schema, which takes a while. If that fails, so does the
    // first job.
    if (schedule->connections.second)
        sqlite3_exec(db, "PRAGMA cache_size = -2048", NULL, NULL, NULL);
    pthread_mutex_lock(&schedule->lock);
    for (size_t i = 0; i < list->count && !schedule->has_failed; i++) {
        struct job *job = &schedule->jobs[i];
        if (job->state != WAITING || (db != schedule->connections.first && list->needs_first &&
                                      list->needs_first(list->context, i)))
            continue;
        job->state = RUNNING;
        pthread_mutex_unlock(&schedule->lock);
        own_job = job;
        job->warnings = sqlite3_str_new(NULL);
        const bool ok = list->run(list->context, i, db, job, &job->error);
        pthread_mutex_lock(&schedule->lock);
        job->state = ok ? SUCCEEDED : FAILED;
        deliver_those_due(schedule);
    }
    pthread_mutex_unlock(&schedule->lock);
}

static void *work_on_second(void *context)
{
    struct schedule *schedule = context;
    work(schedule, schedule->connections.second);
    return NULL;
}

bool start_thread(pthread_t *thread, void *(*run)(void *context), void *context)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    const int code = pthread_create(thread, &attributes, run, context);
    pthread_attr_destroy(&attributes);
    return code == 0;
}

bool jobs_run(struct connections connections, const struct job_list *list, struct error *error)
{
    struct schedule schedule = {list, connections,
                                .jobs = calloc(list->count + 1, sizeof(struct job))};
    if (!schedule.jobs)
        return fail_memory(error);
    for (size_t i = 0; i < list->count; i++)
        schedule.jobs[i].schedule = &schedule;
    pthread_mutex_init(&schedule.lock, NULL);
    pthread_cond_init(&schedule.turn_moved, NULL);
    pthread_t thread;
    const bool has_second = connections.second && start_thread(&thread, work_on_second, &schedule);
    work(&schedule, connections.first);
    if (has_second)
        pthread_join(thread, NULL);
    pthread_cond_destroy(&schedule.turn_moved);
    pthread_mutex_destroy(&schedule.lock);
    if (schedule.has_failed)
        *error = schedule.jobs[schedule.turn].error;
    for (size_t i = 0; i < list->count; i++)
        text_free(schedule.jobs[i].warnings);
    free(schedule.jobs);
    return !schedule.has_failed;
}
