// The files that a guest can reach: those it was given, to read, and its scratch folder.
#pragma once

#include <cerrno>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace gfsim {

class Settings;

// Every call returns as Linux's does: a negative result is an error number. Only an error of
// the guest's own making is returned. Any other would make the result depend on the host, and so
// stops the run.
class Files {
  public:
    // The flags of RISC-V Linux, which need not be the host's. The lowest two bits are the mode.
    enum Flag : uint16_t { create = 0100, exclusive = 0200, truncate = 01000, append = 02000 };

    explicit Files(const Settings &job);

    int64_t open(const std::string &path, uint64_t flags);

    int64_t close(int64_t descriptor);

    // The copy gets the first free descriptor from `lowest` up.
    int64_t duplicate(int64_t descriptor, int64_t lowest);

    int64_t remove(const std::string &path);

    int64_t rename(const std::string &from, const std::string &to);

    // Nothing else of a file's status is the same on every host. The console has ESPIPE.
    [[nodiscard]] int64_t size(int64_t descriptor) const;
    [[nodiscard]] int64_t size(const std::string &path) const;

    // Whether it is open to read (0), to write (1) or for both (2).
    [[nodiscard]] int64_t access_mode(int64_t descriptor) const;

    int64_t read(int64_t descriptor, char *buffer, uint64_t size);

    int64_t write(int64_t descriptor, const char *buffer, uint64_t size);

    int64_t seek(int64_t descriptor, int64_t offset, uint64_t whence);

    // The first few paths that the guest failed to open.
    [[nodiscard]] const std::set<std::string> &not_opened() const { return failures; }

  private:
    static constexpr size_t max_open = 64;
    static constexpr size_t max_created = 1024;
    static constexpr size_t max_reported = 4;
    static constexpr uint64_t max_console_bytes = 16 << 20;
    static constexpr uint64_t max_file_bytes = 256 << 20;

    struct File {
        // The host's descriptor, or a negative error number.
        int host;
        std::string path;
    };

    int64_t add(const File &file, int64_t lowest);

    void count_created(const std::string &path);

    static File open_given(const std::string &path);

    static File open_scratch(const std::string &path, int flags);

    [[nodiscard]] std::string scratch_path(const std::string &path) const;

    // A given file answers to its full path and to any ending of it, such as its bare name.
    [[nodiscard]] std::string find_given(const std::string &path) const;

    [[nodiscard]] const File &file_of(int64_t descriptor) const {
        static const File closed = {-EBADF, ""};
        const auto found = descriptors.find(descriptor);
        return found == descriptors.end() ? closed : found->second;
    }

    std::vector<std::string> given;
    std::string scratch;
    std::map<int64_t, File> descriptors;
    std::set<std::string> created;
    std::set<std::string> failures;
    uint64_t console_bytes = 0;
    uint64_t file_bytes = 0;
};

} // namespace gfsim
