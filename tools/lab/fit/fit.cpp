#include "lab/fit/fit.hpp"

#include "lab/fit/hold_out.hpp"
#include "lab/fit/scores.hpp"
#include "lab/limits.hpp"
#include "lab/run/parallel.hpp"
#include "support/csv.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace cogspan {
namespace {

constexpr std::size_t most_evaluations = 100'000;
constexpr std::size_t least_resamples = 100, most_resamples = 100'000;
/// By default an evaluation simulates one in this many of a study's people. The search pools evaluations,
/// and the final run has them all.
constexpr std::size_t subjects_divisor = 10;
/// The branches of the seed, below which each participant and each portion has one.
enum Branch : std::uint8_t { of_portions, of_participants };

Studies checked(Studies studies) {
    if (studies.empty()) throw InputError("a fit needs an experiment");
    for (auto study = studies.begin(); study != studies.end(); ++study)
        if (std::any_of(studies.begin(), study,
                        [&](const auto& other) { return other->name == (*study)->name; }))
            throw InputError(fmt::format(
                "two of the experiments are called {}; give their files different names", (*study)->name));
    return studies;
}

UnitPoint point_of(const SearchResult& found) { return collect(found.parameters, &UnitEstimate::value); }

/// Exact, and with null for a missing value.
std::string predictions_text(const Predictions& predictions) {
    return json_text(JsonRecord::array({predictions.values, predictions.cases}));
}

Predictions read_predictions(const std::string& text) {
    const JsonRecord lists = JsonRecord::parse(text);
    const auto number = [](const JsonRecord& value) {
        return value.is_null() ? no_value : value.get<double>();
    };
    return {collect(lists.at(0), number), collect(lists.at(1), number)};
}

} // namespace

Fit::Fit(Studies studies, FitOptions options)
    : studies_(checked(std::move(studies))), options_(std::move(options)),
      parameters_(studies_, options_.free, options_.free_each, options_.settings),
      participants_(participants_in(studies_)) {
    check_options();
    for (std::size_t study = 0; study < studies_.size(); ++study) {
        const Study::Run pilot{parameters_.fixed(study), seed(), subjects(study), options_.jobs};
        pilots_.push_back(
            run_varied(*studies_[study], pilot, parameters_.settings(study, parameters_.start())).summary);
    }
    portions_.push_back({"", Targets(studies_, pilots_, options_.loss)});
    for (std::size_t study = 0; study < studies_.size(); ++study)
        if (targets().size(study) == 0)
            throw InputError(
                fmt::format("{} has no human figures to fit: {}", studies_[study]->name,
                            studies_[study]->human.empty()
                                ? "give some with --human"
                                : "none is selected, with a weight above 0, and within its design"));
    if (options_.per_participant && participants_.empty())
        throw InputError("fits to each participant need trial data, not a summary; give them with --human");
    if (!options_.hold_out.empty()) add_folds();
}

void Fit::check_options() const {
    const std::size_t least = Budget::least_evaluations(parameters_.most_in_a_study());
    if (const auto given = options_.evaluations; given && (*given < least || *given > most_evaluations))
        throw InputError(
            fmt::format("this fit takes from {} to {} evaluations, not {}", least, most_evaluations, *given));
    if (options_.resamples < least_resamples || options_.resamples > most_resamples)
        throw InputError(fmt::format("the jackknife takes from {} to {} resamples, not {}", least_resamples,
                                     most_resamples, options_.resamples));
    if (options_.final_subjects > limits::subjects)
        throw InputError(fmt::format("the final run takes at most {} subjects", limits::subjects));
    if (options_.folds && options_.hold_out.empty()) throw InputError("--folds needs a --hold-out");
}

void Fit::add_folds() {
    for (const Fold& fold : make_folds(studies_, pilots_, options_.hold_out, options_.folds)) {
        Targets training(studies_, pilots_, options_.loss, fold.training);
        Targets test(studies_, pilots_, options_.loss, fold.test, &targets());
        const auto refusal = [&](const std::string& reason) {
            return InputError(fmt::format("with {} held out, {}", printable(fold.held_out), reason));
        };
        if (training.objective().size() == 0) throw refusal("no figure is left to fit");
        if (test.objective().size() == 0) throw refusal("no figure is left to score the fit on");
        if (const HumanData* data = training.overlap(test))
            throw refusal(fmt::format(
                "the fit would still see the same rows of {}; give each experiment its own data, in its file",
                shown_path(data->file)));
        const auto is_tested = [&](const FreeParameters::Parameter& own) {
            return !own.study || (training.size(*own.study) != 0 && test.size(*own.study) != 0);
        };
        if (std::ranges::none_of(parameters_.list(), is_tested))
            throw refusal("no estimate would be tested, since no free parameter is shared with the rest");
        portions_.push_back({fold.held_out, std::move(training)});
        portions_.push_back({fold.held_out, std::move(test)});
    }
}

std::size_t Fit::subjects(std::size_t study) const {
    const std::size_t share = (studies_[study]->subjects + subjects_divisor - 1) / subjects_divisor;
    return options_.subjects.value_or(in_whole_rounds(share, studies_[study]->rotation));
}

std::size_t Fit::final_subjects(std::size_t study) const {
    return options_.final_subjects.value_or(std::max(subjects(study), studies_[study]->subjects));
}

/// The identity has all that a piece depends on besides its request. The pilots stand for the host's
/// functions, which cannot be read.
Dispatcher Fit::dispatcher(Dispatcher::Options options) const {
    JsonRecord identity{options_.free, options_.free_each, options_.resamples};
    for (const Figures& portion : portions_) identity.push_back(portion.targets.layout());
    for (std::size_t study = 0; study < studies_.size(); ++study) {
        const Study& own = *studies_[study];
        identity.push_back(
            {own.name, own.variant, own.hashes, subjects(study), to_csv(pilots_[study].table())});
        for (const Setting& setting : parameters_.fixed(study))
            identity.push_back({setting.name, setting.value});
    }
    return {std::move(options), content_hash(record_text({{"fit", identity}})),
            std::bind_front(&Fit::run_piece, this), options_.jobs};
}

FitResult Fit::run(Dispatcher& dispatcher) const {
    const Goal goal = dispatched_goal(0, dispatcher);
    const SearchResult found = seek(goal);
    const UnitPoint point = point_of(found);
    FitResult result{findings(parameters_, found), found.parameters};
    dispatcher.progress().restate("Fitting: the final run", subjects_divisor * studies_.size());
    result.final = run_final(targets(), nullptr, point, goal.random, options_.jobs);
    result.statistics.scores = score(targets(), result.final, found);

    for (std::size_t fold = 0; 2 * fold + 1 < portions_.size(); ++fold)
        result.folds.push_back(run_fold(fold, dispatcher));
    if (!options_.per_participant) return result;

    // These options do not change a run, and so are not in the journal's identity.
    const JsonRecord search{seed(), options_.evaluations.value_or(0), options_.final_subjects.value_or(0),
                            options_.local};
    std::vector<std::string> requests;
    for (std::size_t i = 0; i < participants_.size(); ++i)
        requests.push_back(json_text({{"participant", i}, {"point", point}, {"search", search}}));
    dispatcher.progress().restart("Fitting each participant", requests.size());
    result.participants = collect(dispatcher.run(requests), FitStatistics::from_json);
    return result;
}

std::string Fit::run_piece(const std::string& request, std::size_t jobs) const {
    const JsonRecord asked = JsonRecord::parse(request);
    const auto point = asked.at("point").get<UnitPoint>();
    if (asked.contains("participant"))
        return json_text(run_participant(asked.at("participant").get<std::size_t>(), point, jobs).json());
    const StudyRun run{asked.at("study").get<std::size_t>(), point, asked.at("seed").get<std::uint64_t>()};
    return predictions_text(
        predict(portions_.at(asked.at("portion").get<std::size_t>()).targets, nullptr, run, jobs));
}

Predictions Fit::predict(const Targets& targets, const Participant* participant, const StudyRun& run,
                         std::size_t jobs) const {
    const Study::Run own{parameters_.fixed(run.study), Random(run.seed).branch(run.study).next(),
                         subjects(run.study), jobs, participant};
    Predictions predictions;
    targets.predict(run.study,
                    run_varied(*studies_[run.study], own, parameters_.settings(run.study, run.point)).summary,
                    predictions);
    return predictions;
}

Fit::Goal Fit::dispatched_goal(std::size_t portion, Dispatcher& dispatcher) const {
    const auto simulate = [portion, &dispatcher](std::span<const StudyRun> runs) {
        const auto request = [&](const StudyRun& run) {
            return json_text(
                {{"portion", portion}, {"study", run.study}, {"seed", run.seed}, {"point", run.point}});
        };
        return collect(dispatcher.run(collect(runs, request)), read_predictions);
    };
    const std::string title =
        portion == 0 ? "Fitting" : fmt::format("Fold {} of {}", (portion + 1) / 2, portions_.size() / 2);
    dispatcher.progress().restart(title, 0);
    const auto announce = [title, &dispatcher](std::string_view stage, double loss, std::size_t runs) {
        dispatcher.progress().restate(
            fmt::format("{}: {}{}", title, stage, std::isnan(loss) ? "" : fmt::format(", loss {:.5g}", loss)),
            runs);
    };
    return {portions_[portion].targets,
            parameters_.start(),
            std::vector(parameters_.list().size(), true),
            portion == 0,
            Random(seed()).branch(of_portions).branch(portion),
            simulate,
            announce};
}

SearchResult Fit::seek(const Goal& goal) const {
    const std::vector<PeopleSample> people = goal.targets.people(options_.resamples);
    Problem problem{.objective = goal.targets.objective(), .people = people, .start = goal.start};
    std::vector<std::size_t> study_of_part;
    for (std::size_t study = 0, first = 0; study < studies_.size(); first += goal.targets.size(study++)) {
        if (goal.targets.size(study) == 0) continue;
        study_of_part.push_back(study);
        Problem::Part& part = problem.parts.emplace_back(Problem::Part{{}, first, goal.targets.size(study)});
        for (std::size_t i = 0; i < goal.start.size(); ++i)
            if (goal.is_free[i] && parameters_.list()[i].applies_to(study)) part.parameters.push_back(i);
    }
    problem.simulate = [&](std::span<const Problem::Run> runs) {
        return goal.simulate(collect(runs, [&](const Problem::Run& run) {
            StudyRun own{study_of_part[run.part], goal.start, run.seed};
            for (const std::size_t i : problem.parts[run.part].parameters) own.point[i] = run.point[i];
            return own;
        }));
    };
    if (goal.announce)
        problem.announce = [&](std::string_view stage, double loss, std::size_t evaluations) {
            goal.announce(stage, loss, evaluations * problem.parts.size());
        };
    SearchResult found =
        search(problem, {options_.evaluations, !options_.local, goal.intervals}, goal.random.branch(0));
    for (std::size_t i = 0; i < goal.start.size(); ++i)
        if (!goal.is_free[i]) found.parameters[i].value = goal.start[i];
    return found;
}

FinalRuns Fit::run_final(const Targets& targets, const Participant* participant, const UnitPoint& point,
                         Random random, std::size_t jobs) const {
    const std::uint64_t fresh_seed = random.next() >> 33; // small enough for any JSON reader, and for --seed
    FinalRuns final;
    for (std::size_t study = 0; study < studies_.size(); ++study) {
        Study::Run& run = final.runs.emplace_back(
            Study::Run{parameters_.fixed(study), fresh_seed, final_subjects(study), jobs, participant});
        const std::vector<Setting> fitted = parameters_.settings(study, point);
        final.outcomes.push_back(targets.size(study) == 0 ? Study::Outcome()
                                                          : run_varied(*studies_[study], run, fitted));
        append(run.settings, fitted);
    }
    return final;
}

Scores Fit::score(const Targets& targets, const FinalRuns& final, const SearchResult& found) const {
    Scores scores = score_runs(targets, final.outcomes, found.parameters.size(), options_.resamples);
    if (!found.is_noisy && std::isnan(scores.aic_error)) scores.aic_error = scores.loss_error = 0;
    return scores;
}

/// A fold starts where the whole fit did, not from its estimates, which know what is held out.
FoldResult Fit::run_fold(std::size_t fold, Dispatcher& dispatcher) const {
    const Goal training = dispatched_goal(2 * fold + 1, dispatcher);
    SearchResult found = seek(training);
    FoldResult result{.held_out = portions_[2 * fold + 1].name, .finished = found.is_finished};

    // An experiment that was held out whole has nothing else to fit its own parameters to.
    Goal test = dispatched_goal(2 * fold + 2, dispatcher);
    for (std::size_t i = 0; i < test.start.size(); ++i) {
        const std::optional<std::size_t> study = parameters_.list()[i].study;
        test.is_free[i] = study && training.targets.size(*study) == 0;
        if (test.is_free[i]) result.refitted.push_back(parameters_.list()[i].label);
        if (!test.is_free[i]) test.start[i] = found.parameters[i].value;
    }
    if (contains(test.is_free, true)) found = seek(test);
    result.finished = result.finished && found.is_finished;

    const UnitPoint point = point_of(found);
    for (const ParameterEstimate& own : findings(parameters_, found).parameters)
        result.estimates.emplace_back(own.name, own.estimate);
    const FinalRuns final = run_final(test.targets, nullptr, point, test.random, options_.jobs);
    result.scores = score(test.targets, final, found);
    for (std::size_t study = 0; study < studies_.size(); ++study)
        result.comparisons.push_back(test.targets.comparisons(study, final.outcomes[study].summary));
    return result;
}

FitStatistics Fit::run_participant(std::size_t index, const UnitPoint& start, std::size_t jobs) const {
    const Participant& participant = participants_.at(index);
    const Targets targets(studies_, pilots_, options_.loss, own_trials(participant));
    if (targets.objective().size() == 0)
        return {.warnings = {"none of this participant's figures is both selected and within the design"}};
    const auto simulate = [&](std::span<const StudyRun> runs) {
        std::vector<Predictions> all(runs.size());
        parallel_for(runs.size(), jobs, [&](std::size_t i, std::size_t) {
            all[i] = predict(targets, &participant, runs[i], 1);
        });
        return all;
    };
    const Random random = Random(seed()).branch(of_participants).branch(index);
    const SearchResult found =
        seek({targets, start, std::vector(start.size(), true), true, random, simulate});
    FitStatistics statistics = findings(parameters_, found);
    const FinalRuns final = run_final(targets, &participant, point_of(found), random, jobs);
    statistics.scores = score(targets, final, found);
    return statistics;
}

} // namespace cogspan
