#include "cli/command_line.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "lab/jobs/job.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

cli::Subcommand job_command(const std::shared_ptr<Job>& job) {
    const auto run = [job](const Catalogue& catalogue) {
        job->host = {catalogue, cli::print_diagnostics};
        cli::print(job->run().text);
        cli::print(fmt::format("\nThe results and report.html are in {}\n", job->out().value_or("")));
    };
    return {job->name, job->help, job->options, run};
}

} // namespace

int run_command_line(int argc, char** argv, const Catalogue& catalogue) {
    std::vector commands{cli::run_command(),     cli::check_command(),  cli::explain_command(),
                         cli::inspect_command(), cli::params_command(), cli::commands_command(),
                         cli::new_command()};
    for (const auto make : all_jobs) commands.push_back(job_command(make()));
    const std::string program = argc > 0 ? file_name(argv[0]) : "cogspan";
    try {
        if (const cli::Subcommand* command = cli::parse_arguments(argc, argv, program, commands))
            command->run(catalogue);
        cli::flush_output();
        return 0;
    } catch (const UsageError& error) {
        const bool is_known = argc > 1 && contains(commands, argv[1], &cli::Subcommand::name);
        fmt::print(stderr, "{}\nSee `{} {}{}--help`.\n", error.what(), program, is_known ? argv[1] : "",
                   is_known ? " " : "");
        return 2;
    } catch (const InputError& error) {
        cli::print_diagnostics(error.diagnostics());
        return 1;
    } catch (const std::bad_alloc&) {
        std::fputs("error: out of memory; try a smaller model, run or table\n", stderr);
        return 1;
    } catch (const std::exception& error) {
        fmt::print(stderr, "internal error: {}\nThis is a fault in cogspan; please report it.\n",
                   error.what());
        return 70;
    }
}

} // namespace cogspan
