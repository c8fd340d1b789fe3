// Runs the job on standard input, and writes the file that its key "result" names.
// Standard output and standard error are the guest's.
#include <csignal>
#include <cstdio>
#include <exception>
#include <string>

#include "results.h"
#include "settings.h"

int main() {
    try {
        // A limit on the size of files then fails the write, whose message names the file.
        std::signal(SIGXFSZ, SIG_IGN);
        const auto job = gfsim::Settings::from_standard_input();
        const std::string text = gfsim::as_json(gfsim::simulate(job));
        const std::string path = job["result"].bytes();
        std::FILE *const file = std::fopen(path.c_str(), "w");
        if (file == nullptr || std::fputs(text.c_str(), file) < 0 || std::fclose(file) != 0)
            gfsim::host_failed("write", path);
        return 0;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
