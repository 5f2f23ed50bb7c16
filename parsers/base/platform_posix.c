#define _GNU_SOURCE // NOLINT: for sync_file_range().
#include "parsers/base/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

const bool platform_shell_expands_wildcards = true;
const char platform_separators[] = "/";
const char platform_temporary_variable[] = "TMPDIR";

void platform_start(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    setlocale(LC_CTYPE, "C.UTF-8"); // libarchive gives the names in an archive in this encoding.
}

bool platform_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

int platform_terminal_width(FILE *stream)
{
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool platform_reader_has_gone(const FILE *stream)
{
    (void)stream;
    return errno == EPIPE;
}

int platform_errno_of(int system_error)
{
    return system_error;
}

// NOLINTNEXTLINE(readability-non-const-parameter): Windows writes to it.
const char *platform_library_path(const char *path, char buffer[FILENAME_MAX])
{
    (void)buffer;
    return path;
}

char *platform_real_path(const char *path)
{
    return realpath(path, NULL);
}

bool platform_is_same_file(const char *first, const char *second)
{
    struct stat one, other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

bool platform_temporary_file(char path[FILENAME_MAX])
{
    const char *folder = getenv("TMPDIR");
    snprintf(path, FILENAME_MAX, "%s/smfq-XXXXXX", folder && *folder ? folder : "/tmp");
    const int descriptor = mkstemp(path);
    return descriptor >= 0 && close(descriptor) == 0;
}

double platform_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool platform_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

bool platform_replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

extern char **environ; // NOLINT(readability-redundant-declaration): not every system has it.

// Gives the exit code as a shell would, or -1 with errno set.
static int run(const char *const words[])
{
    pid_t child;
    int status;
    errno = posix_spawnp(&child, words[0], NULL, NULL, (char *const *)words, environ);
    if (errno != 0)
        return -1;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool platform_move(const char *from, const char *to)
{
    if (rename(from, to) == 0)
        return true;
    if (errno != EXDEV)
        return false;
    const int code = run((const char *[]){"mv", "--", from, to, NULL});
    errno = code > 0 ? EIO : errno;
    return code == 0;
}

// As standard input, the lock passes to a shell but not to a command whose input is redirected, so
// a mailer that stays in the background does not keep it.
bool platform_hold_lock(const char *path)
{
    const int descriptor = open(path, O_RDWR | O_CREAT, 0666);
    if (descriptor < 0)
        return false;
    const bool ok =
        flock(descriptor, LOCK_EX | LOCK_NB) == 0 && dup2(descriptor, STDIN_FILENO) >= 0;
    const int cause = errno;
    if (descriptor != STDIN_FILENO)
        close(descriptor);
    errno = cause;
    return ok;
}

int platform_run_on_file(const char *command, const char *input, const char *receipt)
{
    static const char script[] = "(exec <\"$2\"; eval \"set --; $1\") && : >\"$3\"";
    return run((const char *[]){"/bin/sh", "-c", script, "sh", command, input, receipt, NULL});
}

bool platform_local_time(time_t seconds, struct tm *local)
{
    return localtime_r(&seconds, local);
}

// A file system that gives no figures is taken to have room.
void platform_write_behind(FILE *file)
{
#ifdef SYNC_FILE_RANGE_WRITE
    sync_file_range(fileno(file), 0, 0, SYNC_FILE_RANGE_WRITE);
#else
    (void)file;
#endif
}

bool platform_can_grow_to(const char *path, int64_t size)
{
    struct stat file;
    struct statvfs disk;
    struct rlimit limit;
    if (stat(path, &file) != 0 || size <= file.st_size)
        return true;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && (uint64_t)size > limit.rlim_cur)
        return false;
    return statvfs(path, &disk) != 0 || disk.f_blocks == 0 ||
           (uint64_t)(size - file.st_size) <= (uint64_t)disk.f_bavail * disk.f_frsize;
}

static struct flock byte_range(short type, uint32_t offset, uint32_t length)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = offset, .l_len = length};
}

bool platform_lock_bytes(FILE *file, uint32_t offset, uint32_t length)
{
    struct flock range = byte_range(F_RDLCK, offset, length);
    if (fcntl(fileno(file), F_SETLK, &range) == 0)
        return true;
    if (errno == EACCES)
        errno = EAGAIN;
    return false;
}

void platform_unlock_bytes(FILE *file, uint32_t offset, uint32_t length)
{
    struct flock range = byte_range(F_UNLCK, offset, length);
    fcntl(fileno(file), F_SETLK, &range);
}

bool platform_is_byte_locked(FILE *file, uint32_t offset)
{
    struct flock range = byte_range(F_WRLCK, offset, 1);
    return fcntl(fileno(file), F_GETLK, &range) != 0 || range.l_type != F_UNLCK;
}

void platform_catch_interrupts(void (*handler)(int))
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (signal(numbers[i], handler) == SIG_IGN)
            signal(numbers[i], SIG_IGN);
}

void platform_interrupt_after(unsigned seconds, void (*handler)(int))
{
    signal(SIGALRM, handler);
    alarm(seconds);
}

void platform_end_by_signal(int number)
{
    sigset_t blocked; // A handler runs with its signal blocked.
    sigemptyset(&blocked);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &blocked, NULL);
    raise(number);
    _exit(128 + number); // The first process of a container does not die of its own signal.
}

void platform_discard_writes(int descriptor)
{
    const int saved = errno;
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, descriptor);
    close(nowhere);
    errno = saved;
}
