#pragma once

#include "kernel/parameters.hpp"
#include "support/diagnostics.hpp"
#include "support/json_record.hpp"
#include "support/table.hpp"

namespace cogspan {

struct ParameterEstimate {
    std::string name;
    double estimate = 0;
    double low = 0; ///< of the 95% interval
    double high = 0;
    double monte_carlo_error = 0;
    bool at_bound = false;
    bool identified = true;
};

/// Values far from the estimates that fit about as well.
struct Rival {
    double loss_rise = 0;
    std::vector<ParameterEstimate> parameters; ///< with the intervals of its own neighbourhood
    std::vector<std::string> apart_in;         ///< the names of those that are far from the estimates
};

/// How well a run on a fresh seed fits some figures.
struct Scores {
    std::size_t points = 0;
    double loss = 0;
    double loss_error = no_value; ///< the Monte Carlo error
    double log_likelihood = 0;
    double aic = 0;
    double bic = 0;
    double aic_error = no_value; ///< that of AIC and BIC
};

/// The fit to one set of figures: everybody's, or one participant's.
struct FitStatistics {
    std::vector<ParameterEstimate> parameters;
    std::vector<Rival> rivals;
    Scores scores;
    std::size_t evaluations = 0; ///< that the search made
    bool finished = true;
    std::vector<std::string> warnings;

    Table table() const;
    /// A row for each rival and parameter.
    Table rival_table() const;
    /// In one row.
    Table criteria() const;
    /// From its text, from_json() makes the same again.
    JsonRecord json() const;
    static FitStatistics from_json(std::string_view text);
};

/// What a fit.json sets in the experiment of that name: the fit's fixed settings, then its
/// estimates. It warns if they are not those of `model`, a file's name or a learner. Throws InputError.
std::vector<Setting> read_estimates(const SourceFile& source, const std::string& experiment,
                                    const std::string& model, std::vector<Diagnostic>& warnings);

} // namespace cogspan
