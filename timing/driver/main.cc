// Runs the job on standard input, and writes the file that its key "result" names.
// Standard output and standard error are the guest's.
#include <csignal>
#include <exception>
#include <fstream>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "../settings.h"
#include "report.h"
#include "simulation.h"

namespace gfsim {
namespace {

JsonObject simulate(const Settings &settings) {
    const auto simulation = std::make_unique<Simulation>(settings);
    JsonObject result;
    try {
        const int status = simulation->run();
        const Report report(*simulation);
        result = report.totals();
        result["exit_code"] = json(status);
        if (settings.has("listing")) {
            result["listing"] = report.listing();
            result["call_edges"] = report.call_edges();
        }
        if (simulation->trace)
            result["trace"] = json(*simulation->trace);
    } catch (const Fault &fault) {
        result["fault"] = json(JsonObject{{"cause", json(fault.cause)}, {"pc", json(fault.pc)}});
    }
    std::vector<std::string> not_opened;
    for (const std::string &path : simulation->files.not_opened())
        not_opened.push_back(json(path));
    result["not_opened"] = json_list(not_opened);
    return result;
}

} // namespace
} // namespace gfsim

int main() {
    try {
        // A limit on the size of files then fails the write, whose message names the file.
        std::signal(SIGXFSZ, SIG_IGN);
        std::ios::sync_with_stdio(false);
        const gfsim::Settings settings(std::cin);
        const std::string result = gfsim::json(gfsim::simulate(settings));
        std::ofstream file(settings.text("result"));
        file << result;
        file.close();
        if (!file)
            gfsim::host_failed("write", settings.text("result"));
        return 0;
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
