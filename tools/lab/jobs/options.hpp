#pragma once

#include "kernel/parameters.hpp"
#include "support/diagnostics.hpp"

#include <cstdint>
#include <deque>
#include <functional>

namespace cogspan {

/// Options that cannot go together, and the like. The program then exits with status 2.
struct UsageError : InputError {
    using InputError::InputError;
};

struct Option {
    std::string name; ///< such as --seed, or MODEL for an argument
    std::string form; ///< what the help calls its value, such as FILE; empty for a flag, which has none
    std::string help;
    std::function<void(const std::string&)> take;
    bool repeatable = false;
    bool required = false;
    /// No option may stand between its values, as one would if a shell's pattern followed --human.
    bool together = false;
    std::string group = "Options";
};

/// What a command takes, for the command line and Python alike. The variables must outlive it.
struct Options {
    Option& add(Option option) { return list.emplace_back(std::move(option)); }
    Option& add(const std::string& name, std::string& value, const std::string& form,
                const std::string& help);
    Option& add(const std::string& name, std::vector<std::string>& values, const std::string& form,
                const std::string& help);
    Option& add_flag(const std::string& name, bool& flag, const std::string& help);
    Option& add_choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                       const std::string& help);
    Option& add_count(const std::string& name, std::optional<std::uint64_t>& value, const std::string& help,
                      std::uint64_t least = 1);
    Option& add_number(const std::string& name, std::optional<double>& value, const std::string& form,
                       Range range, const std::string& help);
    void add_seed(std::optional<std::uint64_t>& seed) {
        add_count("--seed", seed, "Seed of the random numbers", 0);
    }
    void add_settings(std::vector<Setting>& settings);

    std::deque<Option> list;
};

} // namespace cogspan
