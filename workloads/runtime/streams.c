/* C's exit and fflush(NULL) flush every open stream, but picolibc keeps no list of them. The linker
   sends the calls of fdopen, which fopen makes, of fclose and of fflush through here. */
#include <stddef.h>
#include <stdio.h>

/* As many as the builtin engine lets a guest open. */
enum { MAX_STREAMS = 64 };

static FILE *streams[MAX_STREAMS];
static size_t count;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
FILE *__real_fdopen(int descriptor, const char *mode);
int __real_fclose(FILE *stream);
int __real_fflush(FILE *stream);

FILE *__wrap_fdopen(int descriptor, const char *mode) {
    FILE *stream = __real_fdopen(descriptor, mode);
    if (stream && count < MAX_STREAMS)
        streams[count++] = stream;
    return stream;
}

int __wrap_fclose(FILE *stream) {
    for (size_t i = 0; i < count; i++) {
        if (streams[i] == stream)
            streams[i] = streams[--count];
    }
    return __real_fclose(stream);
}

static int flush_all(void) {
    int status = __real_fflush(stdout);
    status |= __real_fflush(stderr);
    for (size_t i = 0; i < count; i++)
        status |= __real_fflush(streams[i]);
    return status ? EOF : 0;
}

int __wrap_fflush(FILE *stream) {
    return stream ? __real_fflush(stream) : flush_all();
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void flush_at_exit(void) {
    (void)flush_all();
}

/* A destructor of priority 0, which a program may not use, so it runs after all of theirs. */
__attribute__((used,
               section(".fini_array.00000"))) static void (*last_destructor)(void) = flush_at_exit;
