/* What picolibc needs of an operating system for stdio, malloc and exit. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdio-bufio.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "linux_call.h"

/* A user's program may bring its own version of any of these. */
#define REPLACEABLE __attribute__((weak))

enum { WORKING_FOLDER = -100, CONSOLE_BUFFER = 256, LINUX_NO_SUCH_CALL = 38 };

/* The builtin engine's, so that malloc fails at the same size in gem5. */
enum { HEAP_LIMIT = 128 << 20 };

/* picolibc numbers errors as Linux does up to ERANGE. These are the later ones of calls on files.
 */
static int library_error(long linux_error) {
    switch (linux_error) {
    case 36:
        return ENAMETOOLONG;
    case LINUX_NO_SUCH_CALL:
        return ENOSYS;
    case 39:
        return ENOTEMPTY;
    case 40:
        return ELOOP;
    case 75:
        return EOVERFLOW;
    case 84:
        return EILSEQ;
    case 95:
        return EOPNOTSUPP;
    case 116:
        return ESTALE;
    case 122:
        return EDQUOT;
    default:
        return linux_error <= ERANGE ? (int)linux_error : EIO;
    }
}

static long checked(long result) {
    if (result >= 0 || result < -4095)
        return result;
    errno = library_error(-result);
    return -1;
}

REPLACEABLE ssize_t read(int descriptor, void *buffer, size_t size) {
    return checked(linux_call(LINUX_READ, descriptor, (long)buffer, (long)size, 0, 0));
}

REPLACEABLE ssize_t write(int descriptor, const void *buffer, size_t size) {
    return checked(linux_call(LINUX_WRITE, descriptor, (long)buffer, (long)size, 0, 0));
}

REPLACEABLE int open(const char *path, int flags, ...) {
#if __riscv_xlen == 32
    /* On RV32 gem5 reads the flags as newlib numbers them, and so would empty a file that is opened
       for appending. Both engines read those of the old call in that way. */
    const long old_flags = (flags & O_ACCMODE) | (flags & O_APPEND ? 0x8 : 0) |
                           (flags & O_CREAT ? 0x200 : 0) | (flags & O_TRUNC ? 0x400 : 0) |
                           (flags & O_EXCL ? 0x800 : 0);
    const long old = linux_call(LINUX_OLD_OPEN, (long)path, old_flags, 0666, 0, 0);
    if (old != -LINUX_NO_SUCH_CALL)
        return (int)checked(old);
#endif
    const long linux_flags = (flags & O_ACCMODE) | (flags & O_CREAT ? 0100 : 0) |
                             (flags & O_EXCL ? 0200 : 0) | (flags & O_TRUNC ? 01000 : 0) |
                             (flags & O_APPEND ? 02000 : 0);
    return (int)checked(linux_call(LINUX_OPENAT, WORKING_FOLDER, (long)path, linux_flags, 0666, 0));
}

REPLACEABLE int close(int descriptor) {
    return (int)checked(linux_call(LINUX_CLOSE, descriptor, 0, 0, 0, 0));
}

REPLACEABLE int unlink(const char *path) {
    return (int)checked(linux_call(LINUX_UNLINKAT, WORKING_FOLDER, (long)path, 0, 0, 0));
}

REPLACEABLE off_t lseek(int descriptor, off_t offset, int whence) {
#if __riscv_xlen == 64
    return checked(linux_call(LINUX_LSEEK, descriptor, offset, whence, 0, 0));
#else
    /* On RV32 the call is llseek, with the offset in two halves. gem5 mistakes it for lseek, so the
       old call, which both engines serve, comes first. */
    const long high = (long)((long long)offset >> 32);
    const long old = linux_call(LINUX_OLD_LSEEK, descriptor, (long)offset, high, whence, 0);
    if (old != -LINUX_NO_SUCH_CALL)
        return checked(old);
    long long position = 0;
    const long status =
        linux_call(LINUX_LSEEK, descriptor, high, (long)offset, (long)&position, whence);
    return checked(status) < 0 ? -1 : (off_t)position;
#endif
}

REPLACEABLE int isatty(int descriptor) {
    (void)descriptor;
    errno = ENOTTY;
    return 0;
}

/* Only a file's kind and size are the same on every host, so the other fields are constants. */
REPLACEABLE int fstat(int descriptor, struct stat *status) {
    *status = (struct stat){.st_mode = S_IFCHR | 0600, .st_nlink = 1, .st_blksize = BUFSIZ};
    if (descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO)
        return 0;
    const off_t position = lseek(descriptor, 0, SEEK_CUR);
    if (position < 0)
        return -1;
    status->st_mode = S_IFREG | 0600;
    status->st_size = lseek(descriptor, 0, SEEK_END);
    return lseek(descriptor, position, SEEK_SET) < 0 ? -1 : 0;
}

REPLACEABLE int stat(const char *restrict path, struct stat *restrict status) {
    const int descriptor = open(path, O_RDONLY);
    if (descriptor < 0)
        return -1;
    const int result = fstat(descriptor, status);
    close(descriptor);
    return result;
}

REPLACEABLE void *sbrk(ptrdiff_t increment) {
    static long base;
    static long end;
    if (end == 0)
        base = end = linux_call(LINUX_BRK, 0, 0, 0, 0, 0);
    const long start = end;
    const long wanted = (long)((unsigned long)start + (unsigned long)increment);
    if (increment > HEAP_LIMIT - (end - base) ||
        linux_call(LINUX_BRK, wanted, 0, 0, 0, 0) != wanted) {
        errno = ENOMEM;
        return (void *)-1;
    }
    end = wanted;
    return (void *)start;
}

REPLACEABLE void _exit(int status) {
    for (;;)
        linux_call(LINUX_EXIT, status, 0, 0, 0, 0);
}

/* abort() and a failed assert() come here, and end with the status that a shell would show. */
REPLACEABLE int kill(pid_t process, int signal_number) {
    (void)process;
    _exit(128 + signal_number);
}

REPLACEABLE pid_t getpid(void) {
    return 1;
}

static char buffers[3][CONSOLE_BUFFER];

#define CONSOLE(descriptor, direction, buffering)                                                  \
    FDEV_SETUP_BUFIO(descriptor, buffers[descriptor], CONSOLE_BUFFER, read, write, lseek, close,   \
                     direction, buffering)

/* Output goes by lines, so that a fault loses little of it. */
static struct __file_bufio input = CONSOLE(0, __SRD, 0);
static struct __file_bufio output = CONSOLE(1, __SWR, __BLBF);
static struct __file_bufio errors = CONSOLE(2, __SWR, __BLBF);

REPLACEABLE FILE *const stdin = &input.xfile.cfile.file;
REPLACEABLE FILE *const stdout = &output.xfile.cfile.file;
REPLACEABLE FILE *const stderr = &errors.xfile.cfile.file;

int main(int argc, char **argv, char **environment);
extern char **environ;
void __libc_init_array(void); /* NOLINT(bugprone-reserved-identifier): picolibc's name */

int gfsim_run_main(int argc, char **argv) {
    __libc_init_array();
    exit(main(argc, argv, environ));
}
