// A part of the job that gfsim/engines/builtin/job.py writes.
//
// The JSON library is slow to compile, so only json.cc sees it whole. A missing key or a value of
// another type throws.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace gfsim {

class Settings {
  public:
    static Settings from_standard_input();

    Settings operator[](const char *key) const;

    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] uint64_t number() const;
    [[nodiscard]] std::string text() const;
    // A path or an argument need not be UTF-8, and so comes as a list of its bytes.
    [[nodiscard]] std::string bytes() const;
    [[nodiscard]] std::vector<uint64_t> numbers() const;
    [[nodiscard]] std::vector<Settings> list() const;

  private:
    explicit Settings(const nlohmann::json &value) : value(&value) {}

    const nlohmann::json *value;
};

} // namespace gfsim
