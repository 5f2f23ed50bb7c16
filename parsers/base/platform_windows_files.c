// Files and folders on Windows, through the calls that take UTF-16 and names of any length.
#include "parsers/base/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <windows.h>

enum {
    LONGEST_PLAIN_PATH = 220, // Short of MAX_PATH by the endings that libraries add to a name.
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
};

struct wide_path {
    wchar_t text[FILENAME_MAX];
};

struct windows_folder {
    HANDLE search;
    WIN32_FIND_DATAW found;
    bool is_unread;
    struct windows_entry entry;
};

int platform_errno_of(int system_error)
{
    static const int causes[][2] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},   {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_NAME, ENOENT},     {ERROR_INVALID_DRIVE, ENOENT},
        {ERROR_BAD_PATHNAME, ENOENT},     {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_BAD_NET_NAME, ENOENT},     {ERROR_DIRECTORY, ENOTDIR},
        {ERROR_FILE_EXISTS, EEXIST},      {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_ACCESS_DENIED, EACCES},    {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_SHARING_VIOLATION, EBUSY}, {ERROR_LOCK_VIOLATION, EBUSY},
        {ERROR_DISK_FULL, ENOSPC},        {ERROR_HANDLE_DISK_FULL, ENOSPC},
        {ERROR_DIR_NOT_EMPTY, ENOTEMPTY}, {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    };
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++)
        if (causes[i][0] == system_error)
            return causes[i][1];
    return system_error ? EIO : 0;
}

#undef strerror
const char *windows_strerror(int number)
{
    return number == EBUSY ? "it is open in another program, such as Excel; close it there first"
                           : strerror(number);
}

static bool check(BOOL succeeded)
{
    if (!succeeded)
        errno = platform_errno_of((int)GetLastError());
    return succeeded;
}

// Windows takes a long path only in full and after \\?\. Empty if it is too long even for that.
static struct wide_path wide(const char *path)
{
    struct wide_path given, full, result = {L""};
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, given.text, FILENAME_MAX))
        return result;
    const DWORD length = GetFullPathNameW(given.text, FILENAME_MAX, full.text, NULL);
    if (length <= LONGEST_PLAIN_PATH || wcsncmp(given.text, L"\\\\?\\", 4) == 0)
        return given;
    const bool is_unc = full.text[0] == L'\\';
    if (length + wcslen(L"\\\\?\\UNC") < FILENAME_MAX)
        wcscat(wcscpy(result.text, is_unc ? L"\\\\?\\UNC" : L"\\\\?\\"), full.text + is_unc);
    return result;
}

static bool narrow(const wchar_t *text, char *out, int size)
{
    return check(WideCharToMultiByte(CP_UTF8, 0, text, -1, out, size, NULL, NULL));
}

const char *platform_library_path(const char *path, char buffer[FILENAME_MAX])
{
    return narrow(wide(path).text, buffer, FILENAME_MAX) && *buffer ? buffer : path;
}

// Like any file on POSIX, it can be removed or replaced while it is open here.
static bool open_handle(const char *path, DWORD rights, DWORD creation, HANDLE *handle)
{
    *handle = CreateFileW(wide(path).text, rights, SHARE_ALL, NULL, creation,
                          rights ? 0 : FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return check(*handle != INVALID_HANDLE_VALUE);
}

static bool can_open(const char *path, DWORD rights)
{
    HANDLE handle;
    return open_handle(path, rights, OPEN_EXISTING, &handle) && CloseHandle(handle);
}

FILE *windows_fopen(const char *path, const char *mode)
{
    const bool is_both = strchr(mode, '+');
    const DWORD rights = (*mode == 'r' || is_both ? GENERIC_READ : 0) |
                         (*mode != 'r' || is_both ? GENERIC_WRITE : 0);
    const DWORD creation = *mode == 'r'        ? OPEN_EXISTING
                           : *mode == 'a'      ? OPEN_ALWAYS
                           : strchr(mode, 'x') ? CREATE_NEW
                                               : CREATE_ALWAYS;
    HANDLE handle;
    struct stat status;
    if (!open_handle(path, rights, creation, &handle)) {
        if (errno == EACCES && stat(path, &status) == 0 && S_ISDIR(status.st_mode))
            errno = EISDIR;
        return NULL;
    }
    const int descriptor = _open_osfhandle((intptr_t)handle, *mode == 'a' ? _O_APPEND : 0);
    if (descriptor >= 0)
        return _fdopen(descriptor, (char[]){*mode, 'b', is_both ? '+' : '\0', '\0'});
    CloseHandle(handle);
    return NULL;
}

static int64_t seconds_since_1970(FILETIME time)
{
    return ((int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 10000000 - 11644473600;
}

static int describe(HANDLE handle, struct stat *status)
{
    BY_HANDLE_FILE_INFORMATION file;
    const DWORD type = GetFileType(handle);
    *status = (struct stat){.st_mode = type == FILE_TYPE_PIPE ? S_IFIFO : S_IFCHR};
    if (type != FILE_TYPE_DISK)
        return 0;
    if (!check(GetFileInformationByHandle(handle, &file)))
        return -1;
    *status = (struct stat){
        .st_mode = (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S_IFDIR : S_IFREG) |
                   (file.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? 0444U : 0666U),
        .st_dev = file.dwVolumeSerialNumber,
        .st_ino = (uint64_t)file.nFileIndexHigh << 32 | file.nFileIndexLow,
        .st_size = (int64_t)file.nFileSizeHigh << 32 | file.nFileSizeLow,
        .st_mtime = seconds_since_1970(file.ftLastWriteTime),
    };
    return 0;
}

int windows_stat(const char *path, struct stat *status)
{
    HANDLE handle;
    if (!open_handle(path, 0, OPEN_EXISTING, &handle))
        return -1;
    const int result = describe(handle, status);
    CloseHandle(handle);
    return result;
}

int windows_fstat(int descriptor, struct stat *status)
{
    return describe((HANDLE)_get_osfhandle(descriptor), status);
}

// Only opening a file tells whether another program holds it.
int windows_access(const char *path, int mode)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return -1;
    const DWORD rights = (mode & R_OK ? GENERIC_READ : 0) | (mode & W_OK ? GENERIC_WRITE : 0);
    return !S_ISREG(status.st_mode) || can_open(path, rights) ? 0 : -1;
}

int windows_remove(const char *path)
{
    return check(DeleteFileW(wide(path).text)) ? 0 : -1;
}

int windows_rmdir(const char *path)
{
    return check(RemoveDirectoryW(wide(path).text)) ? 0 : -1;
}

DIR *windows_opendir(const char *path)
{
    char pattern[FILENAME_MAX];
    const bool is_ended = *path && strchr("/\\:", path[strlen(path) - 1]);
    snprintf(pattern, sizeof pattern, "%s%s*", path, is_ended ? "" : "\\");
    DIR *folder = calloc(1, sizeof *folder);
    if (!folder)
        return NULL;
    folder->search = FindFirstFileW(wide(pattern).text, &folder->found);
    folder->is_unread = check(folder->search != INVALID_HANDLE_VALUE);
    if (folder->is_unread)
        return folder;
    free(folder);
    return NULL;
}

struct dirent *windows_readdir(DIR *folder)
{
    if (!folder->is_unread && !FindNextFileW(folder->search, &folder->found)) {
        check(GetLastError() == ERROR_NO_MORE_FILES);
        return NULL;
    }
    folder->is_unread = false;
    struct dirent *entry = &folder->entry;
    return narrow(folder->found.cFileName, entry->d_name, sizeof entry->d_name) ? entry : NULL;
}

int windows_closedir(DIR *folder)
{
    FindClose(folder->search);
    free(folder);
    return 0;
}

char *platform_real_path(const char *path)
{
    struct wide_path full;
    char text[FILENAME_MAX];
    const DWORD length = GetFullPathNameW(wide(path).text, FILENAME_MAX, full.text, NULL);
    return check(length > 0 && length < FILENAME_MAX) && narrow(full.text, text, sizeof text)
               ? strdup(text)
               : NULL;
}

// Some network drives number no files, so there the names have to decide.
bool platform_is_same_file(const char *first, const char *second)
{
    struct stat one, other;
    if (stat(first, &one) != 0 || stat(second, &other) != 0 || one.st_dev != other.st_dev ||
        one.st_ino != other.st_ino)
        return false;
    char *names[] = {platform_real_path(first), platform_real_path(second)};
    const bool is_same = one.st_ino || (names[0] && names[1] && !_stricmp(names[0], names[1]));
    free(names[0]);
    free(names[1]);
    return is_same;
}

bool platform_temporary_file(char path[FILENAME_MAX])
{
    wchar_t folder[MAX_PATH + 1], name[MAX_PATH];
    return check(GetTempPathW(MAX_PATH + 1, folder) && GetTempFileNameW(folder, L"smf", 0, name)) &&
           narrow(name, path, FILENAME_MAX);
}

bool platform_make_folder(const char *path)
{
    return check(CreateDirectoryW(wide(path).text, NULL)) || errno == EEXIST;
}

bool platform_replace_file(const char *from, const char *to)
{
    if (check(MoveFileExW(wide(from).text, wide(to).text, MOVEFILE_REPLACE_EXISTING)))
        return true;
    // "Access denied" is also what it says of a file that another program holds.
    const int cause = errno;
    if (can_open(to, DELETE) || errno != EBUSY)
        errno = cause;
    return false;
}

bool platform_move(const char *from, const char *to)
{
    return check(MoveFileExW(wide(from).text, wide(to).text, MOVEFILE_COPY_ALLOWED));
}

bool platform_hold_lock(const char *path)
{
    if (check(CreateFileW(wide(path).text, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, 0, NULL) !=
              INVALID_HANDLE_VALUE))
        return true;
    errno = errno == EBUSY ? EAGAIN : errno;
    return false;
}

void platform_write_behind(FILE *file)
{
    (void)file;
}

bool platform_can_grow_to(const char *path, int64_t size)
{
    struct stat file;
    struct wide_path volume;
    ULARGE_INTEGER room;
    return stat(path, &file) != 0 || size <= file.st_size ||
           !GetVolumePathNameW(wide(path).text, volume.text, FILENAME_MAX) ||
           !GetDiskFreeSpaceExW(volume.text, &room, NULL, NULL) ||
           (uint64_t)(size - file.st_size) <= room.QuadPart;
}
