#include "lab/conditioning/conditioning.hpp"
#include "lab/data/input_files.hpp"
#include "lab/data/task_data.hpp"
#include "lab/fit/study.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace cogspan {
namespace {

/// A learner's responses have no unit. These two settings map them onto the data's: offset + scale response.
struct ResponseScale {
    double scale = 1;
    double offset = 0;

    double* find(const std::string& name) {
        return lower_case(name) == "response.scale"    ? &scale
               : lower_case(name) == "response.offset" ? &offset
                                                       : nullptr;
    }

    Tally scaled(double response) const {
        Tally tally;
        tally.add(offset + scale * response);
        return tally;
    }

    /// Returns the other settings.
    std::vector<Setting> take(std::span<const Setting> settings) {
        std::vector<Setting> others;
        for (const Setting& setting : settings) {
            double* value = find(setting.name);
            const auto number = parse_number(setting.value);
            if (value == nullptr)
                others.push_back(setting);
            else if (number && std::abs(*number) <= 1e12)
                *value = *number;
            else
                throw InputError(fmt::format("{} must be a number from -1e12 to 1e12, not {}", setting.name,
                                             setting.value));
        }
        return others;
    }
};

/// The summary of `cogspan condition` has a first column for the learner. Of several, only ours is kept.
void choose_learner(HumanData& data, const std::string& learner) {
    Summary& summary = data.summary;
    const std::size_t column = index_of(summary.conditions, "learner");
    if (column == summary.conditions.size()) return;
    const auto ours = [&](const SummaryRow& row) { return row.levels[column] == learner; };
    if (std::ranges::any_of(summary.rows, ours)) std::erase_if(summary.rows, std::not_fn(ours));
    const auto is_another = [&](const SummaryRow& row) {
        return row.levels[column] != summary.rows[0].levels[column];
    };
    if (std::ranges::any_of(summary.rows, is_another))
        throw InputError(data.file,
                         "it has several learners' responses; choose one with --where learner=NAME");
    summary.conditions.erase(summary.conditions.begin() + column);
    for (SummaryRow& row : summary.rows) row.levels.erase(row.levels.begin() + column);
}

class ConditioningStudy : public Study {
public:
    ConditioningStudy(ExperimentSource& source, const std::string& learner) {
        if (!source.model.empty()) throw InputError("a conditioning design takes a learner, not a model");
        InputFiles files(source.files, source.tables);
        plan_.design = read_design(files.read(source.path));
        plan_.learners = {learner.empty() ? &all_learners().front() : &learner_named(learner)};
        model = variant = plan_.learners[0]->name;
        name = file_stem(source.path);
        seed = plan_.seed;
        subjects = plan_.runs;

        Diagnostics notes;
        const std::string conditions[] = {"learner", "group", "phase", "stimuli", "outcome", "presentation"};
        human = read_given_human(source, {{{&conditioned_response}}}, files, conditions, notes);
        for (HumanData& data : human) {
            if (data.tallies)
                throw InputError(data.file, "a conditioning design is compared with a summary, not trials");
            choose_learner(data, variant);
        }
        warnings = notes.list();
        hashes = input_hashes(source.files);
        for (const std::string& option : source.data.spelled()) variant += ' ' + option;
    }

    Outcome run(const Run& run) const override {
        ResponseScale response;
        ConditioningPlan plan = plan_;
        plan.settings = response.take(run.settings);
        plan.seed = run.seed;
        plan.runs = run.subjects;
        ConditioningResults results = condition(std::move(plan), run.jobs);
        TalliesByPerson tallies = conditioning_tallies(results);
        for (TalliesByPerson::Person& person : tallies.people)
            for (TalliesByPerson::Entry& entry : person.entries) // each holds one response
                entry.tally = response.scaled(entry.tally.sum);
        return {tallies.summary(), std::move(results.warnings), std::move(tallies)};
    }

    Quantity inspect(std::span<const Setting> settings, const std::string& parameter) const override {
        ResponseScale response;
        const DesignSettings values(plan_.design, response.take(settings));
        if (const double* value = response.find(parameter)) return {*value};
        const std::string& unit = values.declaration(parameter).parameter.unit;
        return {parse_number(values.value(parameter)), unit};
    }

private:
    ConditioningPlan plan_;
};

} // namespace

std::shared_ptr<const Study> conditioning_study(ExperimentSource& source, const std::string& learner) {
    return std::make_shared<ConditioningStudy>(source, learner);
}

} // namespace cogspan
