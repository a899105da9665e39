#pragma once

#include "cli/options.hpp"
#include "lab/fit/targets.hpp"

namespace cogspan::cli {

/// The flags that sweep and fit share.
struct StudyOptions {
    std::string out;
    std::string model;
    std::string learner;
    std::vector<std::string> human;
    DataOptions data;
    std::string parameters;
    std::vector<Setting> settings;
    std::string objective = "likelihood";
    std::vector<std::string> measures;
    std::vector<std::string> weights;
    std::optional<std::uint64_t> seed;
    std::uint64_t jobs = 0;

    void declare(Subcommand& command);
    std::shared_ptr<const Study> open(const std::string& path) const;
    std::vector<std::string> inputs(const Studies& studies) const;
    /// What --parameters gives that study.
    std::vector<Setting> earlier_estimates(const Study& study, std::vector<Diagnostic>& warnings) const;
    Scoring scoring() const { return {criterion_named(objective), measures, weights}; }
};

} // namespace cogspan::cli
