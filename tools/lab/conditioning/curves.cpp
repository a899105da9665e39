#include "lab/conditioning/curves.hpp"

namespace cogspan {
namespace {

/// Gives each presentation of each trial type in a design a number: its key.
class Presentations {
public:
    explicit Presentations(const ConditioningDesign& design) {
        for (std::size_t group = 0; group < design.groups.size(); ++group) {
            first_curves_.emplace_back();
            const std::vector<Phase>& phases = design.groups[group].phases;
            for (std::size_t phase = 0; phase < phases.size(); ++phase) add(group, phase, phases[phase]);
        }
        for (const LearningCurve& curve : curves) {
            first_keys_.push_back(count);
            count += curve.points.size();
        }
    }

    /// Calls visit(key, trial from 1, response) for each of a run's trials, in all groups.
    template <class Visit>
    void each(const ConditioningResults& results, std::size_t learner, std::size_t run, Visit visit) const {
        std::vector<std::size_t> next_keys = first_keys_;
        for (std::size_t group = 0; group < first_curves_.size(); ++group) {
            std::size_t number = 0;
            for (const auto& [phase, type, response] : results.trials(learner, group, run))
                visit(next_keys[first_curves_[group][phase] + type]++, ++number, response);
        }
    }

    std::vector<LearningCurve> curves; ///< with their points at 0, in the order of the keys
    std::size_t count = 0;

private:
    void add(std::size_t group, std::size_t index, const Phase& phase) {
        const std::size_t first = curves.size();
        first_curves_.back().push_back(first);
        for (const TrialType& type : phase.types) curves.push_back({group, index, &type});
        for (const Phase::Entry& entry : phase.entries) {
            auto& points = curves[first + entry.type].points;
            points.resize(points.size() + entry.count);
        }
    }

    std::vector<std::vector<std::size_t>> first_curves_; ///< by group and phase
    std::vector<std::size_t> first_keys_;                ///< by curve
};

/// In a summary an empty level would stand for all the others together.
std::string stimuli_level(const TrialType& type) { return type.stimuli.empty() ? "(context)" : type.stimuli; }

} // namespace

TalliesByPerson conditioning_tallies(const ConditioningResults& results, std::size_t learner) {
    const ConditioningDesign& design = results.plan.design;
    const Presentations presentations(design);
    TalliesByPerson tallies{.conditions = {"group", "phase", "stimuli", "outcome", "presentation"}};
    for (const LearningCurve& curve : presentations.curves)
        for (std::size_t n = 1; n <= curve.points.size(); ++n)
            tallies.keys.push_back({&conditioned_response,
                                    {design.groups[curve.group].name, std::to_string(curve.phase + 1),
                                     stimuli_level(*curve.type),
                                     std::string(outcome_text(curve.type->outcome)), std::to_string(n)}});
    for (std::size_t run = 0; run < results.plan.runs; ++run) {
        TalliesByPerson::Person& person =
            tallies.people.emplace_back(TalliesByPerson::Person{std::to_string(run + 1)});
        person.entries.resize(presentations.count);
        presentations.each(results, learner, run, [&](std::size_t key, std::size_t, double response) {
            person.entries[key].key = key;
            person.entries[key].tally.add(response);
        });
    }
    return tallies;
}

std::vector<LearningCurve> learning_curves(const ConditioningResults& results, std::size_t learner) {
    Presentations presentations(results.plan.design);
    std::vector<double> places(presentations.count);
    for (std::size_t run = 0; run < results.plan.runs; ++run)
        presentations.each(results, learner, run,
                           [&](std::size_t key, std::size_t trial, double) { places[key] += trial; });

    const Summary summary = conditioning_tallies(results, learner).summary();
    std::size_t key = 0;
    for (LearningCurve& curve : presentations.curves) {
        for (LearningCurve::Point& point : curve.points) {
            point = {places[key] / results.plan.runs, summary.rows[key].value, summary.rows[key].se};
            ++key;
        }
    }
    return std::move(presentations.curves);
}

Table responses_table(const ConditioningResults& results, std::size_t learner, std::size_t group,
                      std::size_t run) {
    Table table({text_column("learner"), text_column("group"), integer_column("run"), integer_column("phase"),
                 integer_column("trial"), text_column("stimuli"), text_column("outcome"),
                 real_column("response", 5)});
    const Group& its = results.plan.design.groups[group];
    std::vector<std::size_t> counts(its.phases.size());
    for (const auto& [phase, index, response] : results.trials(learner, group, run)) {
        const TrialType& type = its.phases[phase].types[index];
        table.add_row({results.plan.learners[learner]->name, its.name, run + 1, phase + 1, ++counts[phase],
                       type.stimuli, outcome_text(type.outcome), response});
    }
    return table;
}

Table responses_table(const ConditioningResults& results) {
    Table table = responses_table(results, 0, 0, 0).without_rows();
    for (std::size_t learner = 0; learner < results.plan.learners.size(); ++learner)
        for (std::size_t group = 0; group < results.plan.design.groups.size(); ++group)
            for (std::size_t run = 0; run < results.plan.runs; ++run)
                table.append(responses_table(results, learner, group, run));
    return table;
}

Table final_responses(const ConditioningResults& results) {
    std::vector<Column> columns{text_column("group"), integer_column("phase"), text_column("trial type"),
                                integer_column("trials")};
    std::vector<std::vector<LearningCurve>> by_learner;
    for (const LearnerDeclaration* learner : results.plan.learners) {
        columns.push_back(real_column(learner->name, 5));
        by_learner.push_back(learning_curves(results, by_learner.size()));
    }
    Table table(columns);
    for (std::size_t i = 0; i < by_learner[0].size(); ++i) {
        const LearningCurve& curve = by_learner[0][i];
        const std::string type = curve.type->text();
        std::vector<Cell> cells{results.plan.design.groups[curve.group].name, curve.phase + 1, type,
                                curve.points.size()};
        for (const auto& curves : by_learner) cells.emplace_back(curves[i].points.back().response);
        table.add_row(cells);
    }
    return table;
}

} // namespace cogspan
