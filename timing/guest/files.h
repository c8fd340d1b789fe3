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
    explicit Files(const Settings &job);

    // `flags` are those of RISC-V Linux, which need not be the host's.
    int64_t open(const std::string &path, uint64_t flags);

    int64_t close(int64_t descriptor);

    int64_t remove(const std::string &path);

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
