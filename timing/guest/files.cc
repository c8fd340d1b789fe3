#include "files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <initializer_list>

#include "../settings.h"
#include "fault.h"

namespace gfsim {
namespace {

int64_t checked(int64_t result, const char *act, const std::string &path,
                std::initializer_list<int> guests_errors) {
    if (result < 0 && std::ranges::count(guests_errors, errno) == 0)
        host_failed(act, path);
    return result < 0 ? -errno : result;
}

bool is_console(int host) {
    return host == STDOUT_FILENO || host == STDERR_FILENO;
}

int host_flags(uint64_t flags) {
    return static_cast<int>(flags & O_ACCMODE) | ((flags & Files::create) != 0 ? O_CREAT : 0) |
           ((flags & Files::exclusive) != 0 ? O_EXCL : 0) |
           ((flags & Files::truncate) != 0 ? O_TRUNC : 0) |
           ((flags & Files::append) != 0 ? O_APPEND : 0);
}

std::string normal(const std::string &path) {
    return std::filesystem::path(path).lexically_normal().string();
}

// The guest can make no folders or links, so a plain name cannot lead out of its folder.
bool in_scratch(const std::string &path) {
    const std::string name = normal(path);
    return !name.empty() && name.find('/') == std::string::npos && name != "." && name != "..";
}

} // namespace

Files::Files(const Settings &job) : scratch(job["scratch"].bytes()) {
    for (const Settings &path : job["files"].list())
        given.push_back(path.bytes());
    descriptors = {{0, open_given(job["stdin"].bytes())},
                   {1, {STDOUT_FILENO, "the guest's standard output"}},
                   {2, {STDERR_FILENO, "the guest's standard error"}}};
}

int64_t Files::open(const std::string &path, uint64_t flags) {
    if (descriptors.size() >= max_open)
        return -EMFILE;
    const bool changes = (flags & (O_ACCMODE | truncate)) != 0;
    const std::string source = find_given(path);
    File file = {-EACCES, ""};
    if (!source.empty() && !changes) {
        file = open_given(source);
    } else if (source.empty() && in_scratch(path)) {
        if ((flags & create) != 0)
            count_created(path);
        file = open_scratch(scratch_path(path), host_flags(flags));
    }
    if (file.host < 0) {
        if (failures.size() < max_reported)
            failures.insert(path);
        return file.host;
    }
    return add(file, 0);
}

int64_t Files::add(const File &file, int64_t lowest) {
    while (descriptors.contains(lowest))
        lowest++;
    descriptors[lowest] = file;
    return lowest;
}

void Files::count_created(const std::string &path) {
    if (created.insert(path).second && created.size() > max_created)
        throw Fault{"it created more than 1024 files"};
}

int64_t Files::duplicate(int64_t descriptor, int64_t lowest) {
    File file = file_of(descriptor);
    if (file.host < 0 || lowest < 0)
        return -EBADF;
    if (descriptors.size() >= max_open)
        return -EMFILE;
    if (!is_console(file.host))
        file.host = static_cast<int>(checked(::dup(file.host), "open", file.path, {}));
    return add(file, lowest);
}

int64_t Files::close(int64_t descriptor) {
    const File &file = file_of(descriptor);
    if (file.host > STDERR_FILENO)
        checked(::close(file.host), "close", file.path, {});
    return descriptors.erase(descriptor) > 0 ? 0 : -EBADF;
}

int64_t Files::remove(const std::string &path) {
    if (!find_given(path).empty() || !in_scratch(path))
        return -EACCES;
    const std::string place = scratch_path(path);
    return checked(::unlink(place.c_str()), "remove", place, {ENOENT, ENAMETOOLONG});
}

int64_t Files::rename(const std::string &from, const std::string &to) {
    for (const std::string &path : {from, to}) {
        if (!find_given(path).empty() || !in_scratch(path))
            return -EACCES;
    }
    count_created(to);
    const std::string place = scratch_path(from);
    return checked(std::rename(place.c_str(), scratch_path(to).c_str()), "rename", place,
                   {ENOENT, ENAMETOOLONG});
}

int64_t Files::size(int64_t descriptor) const {
    const File &file = file_of(descriptor);
    if (is_console(file.host))
        return -ESPIPE;
    if (file.host < 0)
        return -EBADF;
    struct stat status {};
    checked(::fstat(file.host, &status), "read", file.path, {});
    return status.st_size;
}

int64_t Files::size(const std::string &path) const {
    const std::string source = find_given(path);
    if (source.empty() && !in_scratch(path))
        return -EACCES;
    const std::string place = source.empty() ? scratch_path(path) : source;
    struct stat status {};
    const int64_t error =
        checked(::stat(place.c_str(), &status), "read", place, {ENOENT, ENAMETOOLONG});
    return error < 0 ? error : status.st_size;
}

int64_t Files::access_mode(int64_t descriptor) const {
    const File &file = file_of(descriptor);
    if (file.host < 0)
        return -EBADF;
    return is_console(file.host) ? O_WRONLY : ::fcntl(file.host, F_GETFL) & O_ACCMODE;
}

int64_t Files::read(int64_t descriptor, char *buffer, uint64_t size) {
    const File &file = file_of(descriptor);
    return is_console(file.host)
               ? -EBADF
               : checked(::read(file.host, buffer, size), "read", file.path, {EBADF, EINVAL});
}

int64_t Files::write(int64_t descriptor, const char *buffer, uint64_t size) {
    const File &file = file_of(descriptor);
    if (is_console(file.host)) {
        if ((console_bytes += size) > max_console_bytes)
            throw Fault{"it printed more than 16 MiB"};
    } else if ((file_bytes += size) > max_file_bytes) {
        throw Fault{"it wrote more than 256 MiB to files"};
    }
    // A disk that fills up takes a part, and tells why only at the next attempt.
    uint64_t done = 0;
    do {
        const int64_t part = checked(::write(file.host, buffer + done, size - done), "write",
                                     file.path, {EBADF, EINVAL});
        if (part < 0)
            return part;
        done += part;
    } while (done < size);
    return static_cast<int64_t>(size);
}

int64_t Files::seek(int64_t descriptor, int64_t offset, uint64_t whence) {
    const File &file = file_of(descriptor);
    if (is_console(file.host))
        return -ESPIPE;
    return whence > SEEK_END ? -EINVAL
                             : checked(::lseek(file.host, offset, static_cast<int>(whence)),
                                       "seek in", file.path, {EBADF, EINVAL, EOVERFLOW});
}

Files::File Files::open_given(const std::string &path) {
    return {static_cast<int>(checked(::open(path.c_str(), O_RDONLY), "open", path, {})), path};
}

Files::File Files::open_scratch(const std::string &path, int flags) {
    // Where the file was to be created, ENOENT says that the folder is gone.
    const int by_mode = (flags & O_CREAT) != 0 ? EEXIST : ENOENT;
    const int host = ::open(path.c_str(), flags, 0600);
    return {static_cast<int>(checked(host, "open", path, {by_mode, ENAMETOOLONG})), path};
}

std::string Files::scratch_path(const std::string &path) const {
    return scratch + "/" + normal(path);
}

std::string Files::find_given(const std::string &path) const {
    std::string ending = normal(path);
    while (ending.starts_with("../"))
        ending.erase(0, 3);
    for (const std::string &file : given) {
        if (file == ending || file.ends_with("/" + ending))
            return file;
    }
    return "";
}

} // namespace gfsim
