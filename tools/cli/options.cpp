#include "cli/options.hpp"

#include "support/diagnostics.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <fmt/core.h>

namespace cogspan::cli {
namespace {

/// CLI11's own conversion would take 010 as octal, and -1 as a very large number.
std::uint64_t read_count(const std::string& name, const std::string& text, std::uint64_t least) {
    std::uint64_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc() || end != text.data() + text.size() || count < least)
        throw UsageError(fmt::format("{} must be a whole number of {} or more, not '{}'", name, least, text));
    return count;
}

CLI::Option* add_repeatable(CLI::App& app, const std::string& name, const std::string& form,
                            const std::string& help, const std::function<void(const std::string&)>& take) {
    const auto store = [name, take](const std::vector<std::string>& texts) {
        try {
            for (const std::string& text : texts) take(text);
        } catch (const InputError& error) {
            throw UsageError(name + ": " + error.diagnostics().front().message);
        }
    };
    return app.add_option_function<std::vector<std::string>>(name, store, help + "; repeatable")
        ->allow_extra_args(false)
        ->type_name(form);
}

} // namespace

Option& Option::required() {
    option_->required();
    return *this;
}

Option& Option::one_of(const std::vector<std::string>& choices) {
    option_->check(CLI::IsMember(choices))->type_name("");
    return *this;
}

Option& Option::called(const std::string& name) {
    option_->type_name(name);
    return *this;
}

Option Subcommand::add(const std::string& name, std::string& value, const std::string& help) {
    return Option(app_->add_option(name, value, help)->capture_default_str());
}

Option Subcommand::add(const std::string& name, std::vector<std::string>& values, const std::string& help) {
    return Option(app_->add_option(name, values, help)->allow_extra_args(!name.starts_with('-')));
}

Option Subcommand::add(const std::string& name, bool& flag, const std::string& help) {
    return Option(app_->add_flag(name, flag, help));
}

Option Subcommand::add(const std::string& name, std::uint64_t& value, const std::string& help,
                       std::uint64_t least) {
    const auto store = [&value, name, least](const std::string& text) {
        value = read_count(name, text, least);
    };
    CLI::Option* option = app_->add_option_function<std::string>(name, store, help)->type_name("N");
    return Option(value >= least ? option->default_str(std::to_string(value)) : option);
}

Option Subcommand::add(const std::string& name, std::optional<std::uint64_t>& value, const std::string& help,
                       std::uint64_t least) {
    const auto store = [&value, name, least](const std::string& text) {
        value = read_count(name, text, least);
    };
    return Option(app_->add_option_function<std::string>(name, store, help)->type_name("N"));
}

Option Subcommand::add(const std::string& name, double& value, const std::string& help, Range range) {
    const auto store = [&value, name, range](const std::string& text) {
        const auto x = parse_number(text);
        if (!x || !range.contains(*x))
            throw UsageError(fmt::format("{} must be {}, not '{}'", name,
                                         ParameterDeclaration{.range = range}.expectation(), text));
        value = *x;
    };
    CLI::Option* option = app_->add_option_function<std::string>(name, store, help)->type_name("X");
    return Option(range.contains(value) ? option->default_str(fmt::format("{}", value)) : option);
}

void Subcommand::add_seed(std::optional<std::uint64_t>& seed) {
    add("--seed", seed, "Seed of the random numbers", 0);
}

void Subcommand::add_jobs(std::uint64_t& jobs) { add("--jobs", jobs, "Threads to use (default: all cores)"); }

void Subcommand::add_settings(std::vector<Setting>& settings) {
    add_repeatable(*app_, "--set", "NAME=VALUE", "Set a parameter, over what the files say",
                   [&settings](const std::string& text) { settings.push_back(parse_setting(text)); });
}

void Subcommand::add_data_options(DataOptions& data) {
    const std::string group = "Reading data";
    const auto add_each = [&](const char* name, const char* form, const char* help,
                              void (DataOptions::*take)(const std::string&)) {
        add_repeatable(*app_, name, form, help, std::bind_front(take, &data))->group(group);
    };
    add_each("--column", "NAME=YOURS", "Your name for a column, such as subject=ID",
             &DataOptions::add_column);
    add_each("--where", "COLUMN=VALUE", "Read only these rows; COLUMN!=VALUE leaves rows out",
             &DataOptions::add_filter);
    add_each("--recode", "COLUMN:FROM=TO", "Replace a value, or an item in a sequence",
             &DataOptions::add_recoding);
    add_each("--constant", "COLUMN=VALUE", "A column that the files lack, such as direction=backward",
             &DataOptions::add_constant);
    app_->add_option("--times", data.times,
                     "Whether a list's times run from the response before, or from the cue")
        ->check(CLI::IsMember({"gaps", "from-cue"}))
        ->type_name("")
        ->group(group);
    app_->add_option("--separator", data.separator, "Between cells, if not a comma, a semicolon or a tab")
        ->group(group);
    app_->add_option("--encoding", data.encoding,
                     "Of the files, if not UTF-8: windows-1252, utf-16 and so on")
        ->type_name("NAME")
        ->group(group);
    app_->add_flag("--same-people", data.same_people, "A subject's name means one person in all the files")
        ->group(group);
}

void Subcommand::keep_together(const std::string& name) {
    app_->parse_complete_callback([app = app_, option = app_->get_option(name), name] {
        std::vector<CLI::Option*> order = app->parse_order();
        order.erase(std::unique(order.begin(), order.end()), order.end());
        if (std::ranges::count(order, option) > 1)
            throw UsageError(fmt::format(
                "give the {} together; an option such as --human takes one file or folder each time", name));
    });
}

CommandLine::CommandLine()
    : app_(std::make_unique<CLI::App>("A cognitive architecture in the ACT-R family", "cogspan")) {
    app_->set_version_flag("--version", fmt::format("cogspan {}", version()));
    app_->require_subcommand(1);
}

CommandLine::~CommandLine() = default;

Subcommand CommandLine::add_command(const std::string& name, const std::string& help,
                                    std::function<void()> run) {
    return Subcommand(app_->add_subcommand(name, help)->callback(std::move(run)));
}

int CommandLine::run(int argc, char** argv) {
    std::vector<std::string> commands;
    for (const CLI::App* command : app_->get_subcommands({})) commands.push_back(command->get_name());
    const std::string first = argc > 1 ? argv[1] : "";
    const bool known = std::ranges::find(commands, first) != commands.end();
    try {
        if (!known && !first.empty() && !first.starts_with('-'))
            throw UsageError(fmt::format("there is no command '{}'{}", first, suggest(first, commands)));
        app_->parse(argc, argv);
        return 0;
    } catch (const CLI::Success& request) {
        return app_->exit(request);
    } catch (const CLI::ParseError& error) {
        fmt::print(stderr, "error: {}\n", error.what());
    } catch (const UsageError& error) {
        fmt::print(stderr, "error: {}\n", error.what());
    }
    fmt::print(stderr, "See `cogspan {}--help`.\n", known ? first + " " : "");
    return 2;
}

} // namespace cogspan::cli
