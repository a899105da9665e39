#pragma once

#include "kernel/parameters.hpp"
#include "lab/data/data_options.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
} // namespace CLI

/// A thin face on CLI11, so that only one file has to compile it.
namespace cogspan::cli {

/// Flags that cannot go together, and the like: exit status 2.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Option {
public:
    explicit Option(CLI::Option* option) : option_(option) {}

    Option& required();
    Option& one_of(const std::vector<std::string>& choices);
    /// What the help calls its value, such as FILE.
    Option& called(const std::string& name);

private:
    CLI::Option* option_;
};

/// A name with dashes declares an option, and one without an argument. The variables must outlive the parse.
/// A vector takes any number of arguments, or one value for each time that its option is given.
class Subcommand {
public:
    explicit Subcommand(CLI::App* app) : app_(app) {}

    Option add(const std::string& name, std::string& value, const std::string& help);
    Option add(const std::string& name, std::vector<std::string>& values, const std::string& help);
    Option add(const std::string& name, bool& flag, const std::string& help);
    /// A whole number of at least `least`.
    Option add(const std::string& name, std::uint64_t& value, const std::string& help,
               std::uint64_t least = 1);
    Option add(const std::string& name, std::optional<std::uint64_t>& value, const std::string& help,
               std::uint64_t least = 1);
    /// A finite number within `range`.
    Option add(const std::string& name, double& value, const std::string& help, Range range = non_negative);

    void add_seed(std::optional<std::uint64_t>& seed);
    /// Left at 0, it means all cores.
    void add_jobs(std::uint64_t& jobs);
    void add_settings(std::vector<Setting>& settings);
    void add_data_options(DataOptions& data);
    /// Refuses arguments that options stand between, as when a shell's pattern follows an option that takes
    /// one file.
    void keep_together(const std::string& name);

private:
    CLI::App* app_;
};

class CommandLine {
public:
    CommandLine();
    ~CommandLine();

    /// Adds a command whose `Options` are filled in by `declare`'s options and then passed to `run`.
    template <class Options>
    void add(const std::string& name, const std::string& help, void (*declare)(Subcommand&, Options&),
             void (*run)(const Options&)) {
        const auto options = std::make_shared<Options>();
        Subcommand command = add_command(name, help, [options, run] { run(*options); });
        declare(command, *options);
    }

    /// Parses and runs. Returns 0, or 2 after printing what is wrong with the usage.
    int run(int argc, char** argv);

private:
    Subcommand add_command(const std::string& name, const std::string& help, std::function<void()> run);

    std::unique_ptr<CLI::App> app_;
};

} // namespace cogspan::cli
