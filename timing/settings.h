// The job that gfsim/engines/builtin/driver.py writes: keys and values, each ended by a zero byte.
#pragma once

#include <cstdint>
#include <istream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace gfsim {

class Settings {
  public:
    explicit Settings(std::istream &in) {
        std::string key;
        std::string value;
        while (std::getline(in, key, '\0') && std::getline(in, value, '\0'))
            values[key].push_back(value);
    }

    [[nodiscard]] bool has(const std::string &key) const { return values.contains(key); }

    [[nodiscard]] const std::string &text(const std::string &key) const {
        if (!has(key))
            throw std::runtime_error("the job lacks " + key);
        return values.at(key).front();
    }

    [[nodiscard]] uint64_t number(const std::string &key) const { return std::stoull(text(key)); }

    // Every value of a repeated key.
    [[nodiscard]] std::vector<std::string> list(const std::string &key) const {
        return has(key) ? values.at(key) : std::vector<std::string>{};
    }

    // Likewise, where each value is numbers with spaces between them.
    [[nodiscard]] std::vector<std::vector<uint64_t>> rows(const std::string &key) const {
        std::vector<std::vector<uint64_t>> result;
        for (const std::string &value : list(key)) {
            result.emplace_back();
            for (size_t at = 0, used = 0; at < value.size(); at += used)
                result.back().push_back(std::stoull(value.substr(at), &used));
        }
        return result;
    }

  private:
    std::map<std::string, std::vector<std::string>> values;
};

} // namespace gfsim
