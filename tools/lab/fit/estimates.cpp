#include "lab/fit/estimates.hpp"

#include "support/json.hpp"
#include "support/ranges.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace cogspan {

namespace {

/// Four, or as many as give every interval three figures.
int decimals_for(std::span<const ParameterEstimate> parameters) {
    int decimals = 4;
    for (const ParameterEstimate& parameter : parameters)
        while (decimals < 12 && std::max(-parameter.low, parameter.high) < std::pow(10, 2 - decimals))
            ++decimals;
    return decimals;
}

JsonRecord estimates_json(std::span<const ParameterEstimate> parameters) {
    JsonRecord object = JsonRecord::object();
    for (const ParameterEstimate& parameter : parameters)
        object[parameter.name] = {
            {"estimate", parameter.estimate}, {"low", parameter.low},
            {"high", parameter.high},         {"monte_carlo_error", parameter.monte_carlo_error},
            {"at_bound", parameter.at_bound}, {"identified", parameter.identified}};
    return object;
}

double number_in(const Json& owner, const char* key) {
    return owner.find(key) != nullptr ? owner.at(key).number_or_none() : no_value;
}

std::vector<ParameterEstimate> estimates_in(const Json& owner) {
    return collect(owner.at("parameters").members(), [](const Json& own) {
        const bool at_bound = own.at("at_bound").flag(), identified = own.at("identified").flag();
        const double estimate = number_in(own, "estimate"), low = number_in(own, "low"),
                     high = number_in(own, "high"), error = number_in(own, "monte_carlo_error");
        return ParameterEstimate{own.key(), estimate, low, high, error, at_bound, identified};
    });
}

} // namespace

Table FitStatistics::table() const {
    const int decimals = decimals_for(parameters);
    Table table({text_column("parameter"), real_column("estimate", decimals), real_column("low", decimals),
                 real_column("high", decimals), real_column("monte_carlo_error", decimals),
                 text_column("caution")});
    for (const ParameterEstimate& parameter : parameters) {
        const auto lies_apart = [&](const Rival& rival) { return contains(rival.apart_in, parameter.name); };
        const char* caution = !finished                                 ? "unfinished"
                              : !parameter.identified                   ? "not pinned down"
                              : std::ranges::any_of(rivals, lies_apart) ? "has a rival"
                              : parameter.at_bound                      ? "at bound"
                                                                        : "";
        table.add_row({parameter.name, parameter.estimate, parameter.low, parameter.high,
                       parameter.monte_carlo_error, caution});
    }
    return table;
}

Table FitStatistics::rival_table() const {
    const int decimals = decimals_for(parameters);
    Table table({integer_column("rival"), text_column("parameter"), real_column("estimate", decimals),
                 real_column("low", decimals), real_column("high", decimals), real_column("loss_rise")});
    for (std::size_t i = 0; i < rivals.size(); ++i)
        for (const ParameterEstimate& parameter : rivals[i].parameters)
            table.add_row({i + 1, parameter.name, parameter.estimate, parameter.low, parameter.high,
                           rivals[i].loss_rise});
    return table;
}

Table FitStatistics::criteria() const {
    Table table({integer_column("points"), real_column("loss"), real_column("log_likelihood", 1),
                 real_column("aic", 1), real_column("bic", 1), real_column("aic_error", 1),
                 real_column("loss_error")});
    table.add_row({scores.points, scores.loss, scores.log_likelihood, scores.aic, scores.bic,
                   scores.aic_error, scores.loss_error});
    return table;
}

JsonRecord FitStatistics::json() const {
    JsonRecord object{{"parameters", estimates_json(parameters)}, {"rivals", JsonRecord::array()}};
    for (const Rival& rival : rivals)
        object["rivals"].push_back({{"loss_rise", rival.loss_rise},
                                    {"apart_in", rival.apart_in},
                                    {"parameters", estimates_json(rival.parameters)}});
    object["points"] = scores.points;
    if (scores.points > 0)
        object.update({{"loss", scores.loss},
                       {"log_likelihood", scores.log_likelihood},
                       {"aic", scores.aic},
                       {"bic", scores.bic}});
    if (!std::isnan(scores.aic_error))
        object.update({{"aic_error", scores.aic_error}, {"loss_error", scores.loss_error}});
    object.update({{"evaluations", evaluations}, {"finished", finished}, {"warnings", warnings}});
    return object;
}

FitStatistics FitStatistics::from_json(std::string_view text) {
    const SourceFile source{"a worker's result", std::string(text)};
    const Json object = Json::parse(source, Json::Author::cogspan);
    FitStatistics statistics;
    statistics.parameters = estimates_in(object);
    for (const Json& own : object.at("rivals").elements()) {
        Rival& rival = statistics.rivals.emplace_back();
        rival.loss_rise = number_in(own, "loss_rise");
        rival.parameters = estimates_in(own);
        rival.apart_in = collect(own.at("apart_in").elements(), &Json::text);
    }
    statistics.scores = {
        object.at("points").count(0, SIZE_MAX), number_in(object, "loss"), number_in(object, "loss_error"),
        number_in(object, "log_likelihood"),    number_in(object, "aic"),  number_in(object, "bic"),
        number_in(object, "aic_error")};
    statistics.evaluations = object.at("evaluations").count(0, SIZE_MAX);
    statistics.finished = object.at("finished").flag();
    statistics.warnings = collect(object.at("warnings").elements(), &Json::text);
    return statistics;
}

std::vector<Setting> read_estimates(const SourceFile& source, const std::string& experiment,
                                    const std::string& model, std::vector<Diagnostic>& warnings) {
    const Json file = Json::parse(source);
    if (file.kind() != Json::Kind::object || file.find("experiments") == nullptr ||
        file.find("settings") == nullptr)
        throw InputError(source.name, "this is not the fit.json of a fit");
    file.require_format();
    const std::vector<Json>& experiments = file.at("experiments").members();
    const Json* own = file.at("experiments").find(experiment);
    // An experiment that was not in the fit gets what all those that were have in common.
    const std::vector<Json>& values = (own != nullptr ? *own : file).at("settings").members();
    const auto has_more = [&](const Json& other) {
        return other.at("settings").members().size() > values.size();
    };
    if (own == nullptr && std::ranges::any_of(experiments, has_more))
        warnings.push_back(
            {Severity::warning,
             experiment + " was not in this fit, so it gets only the values that all its experiments share",
             source.name});
    if (!experiments.empty())
        if (const std::string& fitted = (own != nullptr ? *own : experiments.front()).at("model").text();
            fitted != model)
            warnings.push_back({Severity::warning,
                                fmt::format("these estimates are for {}, but are given to {}", fitted, model),
                                source.name});
    // A fit holds only what was free or set, so its estimates rest on the defaults of its release.
    if (const Json* release = file.find("version");
        model == "attention-network" && release != nullptr && release->text() == "0.1.0")
        warnings.push_back(
            {Severity::warning,
             "this fit is from cogspan 0.1.0, whose network had other defaults; for its results, "
             "--set within_cs=1, and beta_e=0.02 and beta_i=0.1 unless the fit or the design has them",
             source.name});
    return collect(values, [](const Json& value) {
        return Setting{value.key(), value.kind() == Json::Kind::number ? value.spelling() : value.text()};
    });
}

} // namespace cogspan
