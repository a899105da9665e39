#include "lab/conditioning/conditioning.hpp"

#include "lab/run/parallel.hpp"
#include "lab/run/progress.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

namespace cogspan {
namespace {

/// Far beyond any response of a learner that is stable.
constexpr double runaway_response = 1e9;

/// One of the constants in `learners`, which follow the order of learner_names().
unsigned learner_bit(const std::string& name) {
    const auto names = learner_names();
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return 1U << (found - names.begin());
    const std::string advice = suggest(name, names);
    throw InputError(
        fmt::format("there is no learner '{}'{}", name,
                    advice.empty() ? fmt::format("; there are {}", fmt::join(names, ", ")) : advice));
}

std::unique_ptr<Learner> make_learner(unsigned bit, const Design& design, Random wiring) {
    if (bit == learners::network) return make_network_learner(design, wiring);
    return bit == learners::rescorla_wagner ? make_rescorla_wagner() : make_pearce();
}

std::vector<std::string> chosen_learners(const ConditioningPlan& plan) {
    if (plan.learners.empty()) return {learner_names().begin(), learner_names().end()};
    std::vector<std::string> chosen;
    for (const std::string& given : plan.learners)
        if (const std::string name = lower_case(given); std::ranges::find(chosen, name) == chosen.end())
            chosen.push_back(name);
    return chosen;
}

/// The type of each trial. A shuffled phase is cut into as many equal blocks as its counts allow.
std::vector<std::uint32_t> trial_order(const Phase& phase, Random random) {
    std::size_t blocks = phase.shuffled ? 0 : 1;
    for (const Phase::Entry& entry : phase.entries) blocks = std::gcd(blocks, entry.count);
    std::vector<std::uint32_t> order;
    for (std::size_t block = 0; block < blocks; ++block) {
        const std::size_t start = order.size();
        for (const Phase::Entry& entry : phase.entries)
            order.insert(order.end(), entry.count / blocks, entry.type);
        if (phase.shuffled) random.shuffle(std::span(order).subspan(start));
    }
    return order;
}

/// The stream that gives a run its links (label 0) or the order of a phase's trials (from 1).
Random run_stream(const ConditioningPlan& plan, std::size_t run, std::size_t label) {
    return Random(plan.seed).branch(run).branch(label);
}

std::vector<TrialPlace> trials_to_show(const ConditioningPlan& plan) {
    std::vector<TrialPlace> places;
    for (const TrialPlace& place : plan.shown)
        if (std::ranges::find(places, place) == places.end()) places.push_back(place);
    if (!places.empty()) return places;

    const std::vector<Phase>& phases = plan.design.groups[0].phases;
    for (std::size_t phase = 0; phase < phases.size(); ++phase) {
        const std::vector<std::uint32_t> order = trial_order(phases[phase], run_stream(plan, 0, phase + 1));
        for (std::size_t trial = 0; trial < order.size(); ++trial) {
            if (phases[phase].types[order[trial]].outcome != Outcome::reinforced) continue;
            if (places.size() == 2) places.pop_back();
            places.push_back({0, phase, trial});
        }
    }
    return places;
}

void check_plan_size(const ConditioningPlan& plan) {
    if (plan.runs == 0 || plan.runs > limits::conditioning_runs)
        throw InputError(fmt::format("the number of runs must be from 1 to the limit of {}, not {}",
                                     limits::conditioning_runs, plan.runs));
    if (plan.steps() > limits::conditioning_responses)
        throw InputError(
            fmt::format("these trials, runs and learners come to {} responses, which is over the "
                        "limit of {}",
                        plan.steps(), limits::conditioning_responses));
    if (plan.shown.size() > limits::shown_trials)
        throw InputError(fmt::format("the limit is {} trials shown moment by moment", limits::shown_trials));
}

std::string learner_list(unsigned bits, std::string_view conjunction) {
    std::vector<std::string> names;
    for (const std::string& name : learner_names())
        if ((learner_bit(name) & bits) != 0) names.push_back(name);
    return fmt::format("{}", fmt::join(names, conjunction));
}

/// The first place at which a group or a phase gives `name` its own value, or null.
const PlacedSetting* first_own(const Design& design, const std::string& name) {
    const auto find = [&](const std::vector<PlacedSetting>& settings) {
        const auto found = std::ranges::find(settings, name, &Setting::name);
        return found == settings.end() ? nullptr : &*found;
    };
    for (const Group& group : design.groups) {
        if (const PlacedSetting* own = find(group.settings)) return own;
        for (const Phase& phase : group.phases)
            if (const PlacedSetting* own = find(phase.settings)) return own;
    }
    return nullptr;
}

/// How to give an effect to a setting that the `running` learners do not heed.
std::string remedy(const SettingDeclaration& setting, unsigned heeding, unsigned running) {
    if ((setting.heeded_by & running) == 0)
        return fmt::format("choose --learner {}", learner_list(setting.heeded_by, " or "));
    if (setting.parameter.name == "unique_cue.alpha") return "add --set unique_cue=on";
    return heeding != 0 ? "remove the lambda that wins over it"
                        : "remove the more particular settings that win over it everywhere";
}

/// Refuses a setting that no chosen learner heeds. Where only some of them heed a difference between groups
/// or phases, the others' lack of one is their true prediction, and earns a warning.
std::vector<Diagnostic> check_heeding(const ConditioningPlan& plan, const DesignSettings& settings) {
    unsigned running = 0;
    for (const std::string& learner : plan.learners) running |= learner_bit(learner);
    const bool lenient = settings.value("unused_settings") == "ignore";
    Diagnostics diagnostics;
    for (const auto& [name, heeding] : settings.heeding()) {
        const PlacedSetting* own = first_own(plan.design, name);
        const bool unused = (heeding & running) == 0;
        if (!unused && (own == nullptr || (running & ~heeding) == 0)) continue;
        std::string message =
            fmt::format("{} has no effect on {}", name, learner_list(running & ~heeding, " or "));
        const Severity severity = unused && !lenient ? Severity::error : Severity::warning;
        if (severity == Severity::error)
            message += fmt::format("; {}, or go on without it by --set unused_settings=ignore",
                                   remedy(settings.declaration(name), heeding, running));
        if (own != nullptr)
            diagnostics.add(severity, plan.design.source, own->offset, message);
        else
            diagnostics.add({severity, message});
    }
    if (!plan.shown.empty() && (running & learners::network) == 0)
        diagnostics.add({Severity::warning, "only attention-network has units to show through a trial"});
    diagnostics.throw_if_errors();
    return diagnostics.list();
}

/// The network's response ends where the US starts, unless the US does not come after the first stimulus.
std::optional<Diagnostic> us_within_response(const ConditioningPlan& plan,
                                             const std::vector<std::vector<Conditions>>& conditions) {
    if (std::ranges::count(plan.learners, learners::network, learner_bit) == 0) return {};
    for (std::size_t group = 0; group < conditions.size(); ++group) {
        for (std::size_t index = 0; index < conditions[group].size(); ++index) {
            const Phase& phase = plan.design.groups[group].phases[index];
            const Conditions& its = conditions[group][index];
            const auto follows_us = [&](std::size_t cs) { return its.stimuli.at(cs).onset >= its.us.onset; };
            for (const TrialType& type : phase.types)
                if (type.outcome == Outcome::reinforced && !type.compound.empty() &&
                    std::ranges::all_of(type.compound, follows_us))
                    return locate(plan.design.source, phase.offset,
                                  "here the US comes before the CS or with it, so the network's response on "
                                  "these trials includes the US's own effect; compare probes",
                                  Severity::warning);
        }
    }
    return {};
}

/// Takes one subject through its group's phases. Subjects write to different parts of the results.
class SubjectRun {
public:
    SubjectRun(ConditioningResults& results, std::size_t subject, Progress* progress)
        : results_(results), plan_(results.plan), trials_(results.subjects[subject]), progress_(progress),
          run_(subject % plan_.runs), group_(subject / plan_.runs % plan_.design.groups.size()),
          name_(plan_.learners[subject / plan_.runs / plan_.design.groups.size()]),
          learner_(make_learner(learner_bit(name_), plan_.design, run_stream(plan_, run_, 0))) {}

    void run(std::span<const Conditions> conditions) {
        for (std::uint32_t phase = 0; phase < conditions.size(); ++phase) run_phase(phase, conditions[phase]);
    }

    std::size_t group() const { return group_; }

private:
    void run_phase(std::uint32_t index, const Conditions& conditions) {
        const Phase& phase = plan_.design.groups[group_].phases[index];
        TrialPlace place{group_, index};
        for (const std::uint32_t type : trial_order(phase, run_stream(plan_, run_, index + 1))) {
            const TrialType& trial = phase.types[type];
            const double response = learner_->present(trial, conditions, recording_of(place, trial));
            if (!(std::abs(response) < runaway_response))
                throw InputError(locate(plan_.design.source, phase.offset,
                                        fmt::format("the responses of {} grow without bound in this phase; "
                                                    "lower beta or the saliences",
                                                    name_)));
            trials_.push_back({index, type, response});
            ++place.trial;
            if (progress_ != nullptr) progress_->advance();
        }
    }

    std::vector<UnitCourse>* recording_of(const TrialPlace& place, const TrialType& trial) {
        if (run_ != 0 || learner_bit(name_) != learners::network) return nullptr;
        const auto found =
            std::ranges::find(results_.recordings, place, &ConditioningResults::Recording::place);
        if (found == results_.recordings.end()) return nullptr;
        found->type = trial;
        return &found->courses;
    }

    ConditioningResults& results_;
    const ConditioningPlan& plan_;
    std::vector<ConditioningResults::Trial>& trials_;
    Progress* progress_;
    std::size_t run_;
    std::size_t group_;
    const std::string& name_;
    std::unique_ptr<Learner> learner_;
};

} // namespace

std::span<const std::string> learner_names() {
    static const std::string names[] = {"attention-network", "rescorla-wagner", "pearce"};
    return names;
}

TrialPlace find_trial(const Design& design, std::string_view text) {
    const std::size_t second = text.rfind(':');
    const std::size_t first = text.substr(0, second).rfind(':');
    if (first == std::string_view::npos)
        throw InputError(fmt::format("'{}' does not name a trial; write GROUP:PHASE:TRIAL, such as {}:1:1",
                                     text, design.groups[0].name));
    const auto index = [&](std::string_view digits, std::size_t count, std::string_view what) {
        const double number = parse_number(digits).value_or(0);
        if (number >= 1 && number <= count && number == std::trunc(number))
            return static_cast<std::size_t>(number) - 1;
        throw InputError(fmt::format("there is no trial {}: the number of {} is {}", text, what, count));
    };

    std::vector<std::string> names;
    for (const Group& group : design.groups) names.push_back(group.name);
    const std::string_view name = text.substr(0, first);
    TrialPlace place{
        static_cast<std::size_t>(std::ranges::find(names, lower_case(name), lower_case) - names.begin())};
    if (place.group == names.size())
        throw InputError(fmt::format("the design has no group '{}'{}", name, suggest(name, names)));
    const std::vector<Phase>& phases = design.groups[place.group].phases;
    place.phase = index(text.substr(first + 1, second - first - 1), phases.size(), "phases in that group");
    place.trial = index(text.substr(second + 1), phases[place.phase].trials(), "trials in that phase");
    return place;
}

std::size_t ConditioningPlan::steps() const {
    std::size_t trials = 0;
    for (const Group& group : design.groups)
        for (const Phase& phase : group.phases) trials += phase.trials();
    return trials * runs * chosen_learners(*this).size();
}

ConditioningResults condition(ConditioningPlan given, std::size_t jobs, Progress* progress) {
    given.learners = chosen_learners(given);
    check_plan_size(given);
    ConditioningResults results{std::move(given)};
    const ConditioningPlan& plan = results.plan;
    const DesignSettings settings(plan.design, plan.settings);

    std::vector<std::vector<Conditions>> conditions;
    for (const Group& group : plan.design.groups) {
        conditions.emplace_back();
        for (const Phase& phase : group.phases)
            conditions.back().push_back(phase.types.empty() ? Conditions()
                                                            : settings.conditions(group, phase));
    }
    results.warnings = check_heeding(plan, settings);
    if (auto warning = us_within_response(plan, conditions)) results.warnings.push_back(std::move(*warning));
    for (const TrialPlace& place : trials_to_show(plan)) results.recordings.push_back({place});
    results.subjects.resize(plan.learners.size() * plan.design.groups.size() * plan.runs);
    parallel_for(results.subjects.size(), jobs, [&](std::size_t subject, std::size_t) {
        SubjectRun run(results, subject, progress);
        run.run(conditions[run.group()]);
    });
    std::erase_if(results.recordings, [](const auto& recording) { return recording.courses.empty(); });
    return results;
}

} // namespace cogspan
