#include "lab/fit/ranking.hpp"

#include "lab/search/sampling_error.hpp"
#include "support/json.hpp"
#include "support/ranges.hpp"

#include <boost/math/statistics/univariate_statistics.hpp>
#include <fmt/core.h>
#include <numeric>

namespace cogspan {
namespace {

/// Burnham & Anderson (2004): a model within this of the least AIC has substantial support.
constexpr double close_aic = 2;
constexpr double normal_critical = 1.96;

struct Entrant {
    std::string name;
    std::string file;
    std::string model;
    std::string figures;
    std::size_t parameters = 0;
    double aic = 0;
    double bic = 0;
    double aic_error = no_value;
    std::vector<std::string> held_out;
    std::vector<double> fold_losses;
    std::size_t refitted = 0; ///< how many parameters were fitted to what was held out
    double held_out_loss = no_value;
    double held_out_error = no_value;
    bool finished = true;
};

Entrant read_entrant(const SourceFile& source, const std::string& name) {
    const Json file = Json::parse(source);
    if (file.kind() != Json::Kind::object || file.find("experiments") == nullptr ||
        file.find("aic") == nullptr)
        throw InputError(source.name, "this is not the fit.json of a fit");
    file.require_format();
    if (file.find("figures") == nullptr)
        throw InputError(source.name,
                         "this fit is from cogspan 0.1.0, whose AIC depended on how many people were "
                         "simulated; fit again to compare it");
    constexpr double largest = 1e300;
    Entrant own{name, source.name};
    std::vector<std::string> models;
    for (const Json& experiment : file.at("experiments").members())
        if (const std::string& model = experiment.at("model").text(); !contains(models, model)) {
            own.model += (models.empty() ? "" : ", ") + model;
            models.push_back(model);
        }
    own.figures = file.at("figures").text();
    own.parameters = file.at("parameters").members().size();
    own.aic = file.at("aic").number(-largest, largest);
    own.bic = file.at("bic").number(-largest, largest);
    if (const Json* error = file.find("aic_error")) own.aic_error = error->number_or_none();
    own.finished = file.at("finished").flag();
    if (const Json* held = file.find("held_out")) {
        for (const Json& fold : held->at("folds").some_elements()) {
            own.held_out.push_back(fold.at("held_out").text());
            own.fold_losses.push_back(fold.at("loss").number(-largest, largest));
            own.refitted += fold.at("refitted").elements().size();
            own.finished = own.finished && fold.at("finished").flag();
        }
        own.held_out_loss = std::reduce(own.fold_losses.begin(), own.fold_losses.end());
        own.held_out_error = held->at("loss_error").number_or_none();
    }
    return own;
}

/// How much worse one fit is than another.
struct Gap {
    double size = no_value;
    double error = no_value;
    double doubt = no_value; ///< a gap no larger than this decides nothing
};

Gap aic_gap(const Entrant& own, const Entrant& best) {
    const double error = &own == &best ? 0 : std::hypot(own.aic_error, best.aic_error);
    return {own.aic - best.aic, error, close_aic + normal_critical * error};
}

/// The folds are paired, and their differences hold the simulation's error as well as the data's.
Gap held_out_gap(const Entrant& own, const Entrant& best) {
    if (own.fold_losses.empty()) return {};
    const double size = own.held_out_loss - best.held_out_loss;
    const double by_simulation = &own == &best ? 0 : std::hypot(own.held_out_error, best.held_out_error);
    const auto folds = static_cast<double>(own.fold_losses.size());
    if (folds == 1) return {size, by_simulation, normal_critical * by_simulation};
    std::vector<double> differences = own.fold_losses;
    for (std::size_t i = 0; i < differences.size(); ++i) differences[i] -= best.fold_losses[i];
    const double error =
        std::fmax(std::sqrt(folds * boost::math::statistics::sample_variance(differences)), by_simulation);
    return {size, error, error * student_t(folds - 1)};
}

std::string verdict(const Entrant& own, const Entrant& best) {
    const bool is_held_out = !own.fold_losses.empty();
    const Gap gap = is_held_out ? held_out_gap(own, best) : aic_gap(own, best);
    const std::size_t folds = own.fold_losses.size();
    std::size_t won = 0;
    for (std::size_t i = 0; i < folds; ++i) won += best.fold_losses[i] < own.fold_losses[i] ? 1 : 0;
    const char* by = is_held_out ? "On what was held out" : "By AIC";
    if (std::isnan(gap.doubt))
        return fmt::format(
            "{}, {} is ahead of {}, but the simulation's error is unknown; raise --final-subjects.", by,
            best.name, own.name);
    if (gap.size > gap.doubt)
        return fmt::format("{}, {} is better than {}{}.", by, best.name, own.name,
                           folds == 1 ? ", but one fold does not show how that varies with the data" : "");
    if (folds > 1 && won == folds)
        return fmt::format(
            "{}, {} is ahead of {} in all {} folds, but they vary too much for so few to settle it.", by,
            best.name, own.name, folds);
    return fmt::format("{}, {} and {} cannot be told apart.", by, best.name, own.name);
}

} // namespace

Ranking rank_fits(std::span<const SourceFile> files, std::span<const std::string> names) {
    Ranking ranking;
    std::vector<Entrant> all;
    for (const SourceFile& file : files) {
        all.push_back(read_entrant(file, names[all.size()]));
        const Entrant &own = all.back(), &first = all.front();
        if (own.figures != first.figures)
            throw InputError(
                own.file,
                fmt::format("this fit scores other figures than {} does, or weights them otherwise; "
                            "give both the same data, --objective, --measure and --weight",
                            first.name));
        if (own.held_out != first.held_out)
            throw InputError(
                own.file,
                fmt::format("this fit does not hold out what {} does; give both the same --hold-out "
                            "and --folds",
                            first.name));
        if (own.refitted != first.refitted)
            throw InputError(
                own.file,
                fmt::format("this fit has {} parameters fitted to the experiments that it holds out, and {} "
                            "has {}, so the contest is not fair; give both as many, or hold out people",
                            own.refitted, first.name, first.refitted));
        if (!own.finished)
            ranking.warnings.push_back(
                {Severity::warning, "a search of this fit was unfinished, so it may rank too low", own.file});
    }
    const bool is_held_out = !all.front().held_out.empty();
    std::ranges::stable_sort(all, {}, is_held_out ? &Entrant::held_out_loss : &Entrant::aic);

    std::vector<Column> columns{text_column("fit"),
                                text_column("model"),
                                integer_column("parameters"),
                                real_column("aic", 1),
                                real_column("bic", 1),
                                real_column("aic_gap", 1),
                                real_column("aic_gap_error", 1)};
    if (is_held_out)
        columns.insert(columns.end(), {real_column("held_out_loss"), real_column("held_out_gap"),
                                       real_column("held_out_gap_error")});
    ranking.table = Table(columns);
    for (const Entrant& own : all) {
        const Gap aic = aic_gap(own, all.front()), held = held_out_gap(own, all.front());
        const Cell cells[] = {own.name, own.model, own.parameters,    own.aic,   own.bic,
                              aic.size, aic.error, own.held_out_loss, held.size, held.error};
        ranking.table.add_row(std::span(cells).first(columns.size()));
        if (&own != &all.front()) ranking.verdicts.push_back(verdict(own, all.front()));
    }
    return ranking;
}

} // namespace cogspan
