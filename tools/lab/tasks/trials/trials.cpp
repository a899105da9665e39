#include "lab/tasks/trials/trials.hpp"

#include "kernel/simulation.hpp"
#include "lab/data/data_file.hpp"
#include "lab/tasks/trials/procedure.hpp"
#include "support/interrupt.hpp"
#include "support/ranges.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

std::vector<std::string> trial_conditions(const TrialsDesign& design) {
    std::vector<std::string> names = design.conditions;
    if (design.by_block) names.emplace_back("block");
    return names;
}

std::string describe_stimulus(const TrialStimulus& stimulus) {
    std::string text;
    if (const auto* item = std::get_if<ScreenItem>(&stimulus.what))
        text =
            fmt::format(R"({} "{}")", item->kind == ScreenItem::Kind::button ? "button" : "text", item->text);
    else if (const auto& sound = std::get<Sound>(stimulus.what); sound.kind == Sound::Kind::word)
        text = fmt::format(R"(word "{}")", sound.word);
    else
        text = fmt::format("{} {}", sound.kind == Sound::Kind::tone ? "tone" : "digit", sound.number);
    return stimulus.onset == 0 ? text : fmt::format("{} after {} s", text, to_seconds(stimulus.onset));
}

Answered review(const Trial& trial, const TrialOutcome& outcome, Time opening) {
    std::string text = outcome.responded
                           ? fmt::format("response {}; latency {:.3f} s", outcome.response, outcome.latency_s)
                           : "no response";
    if (outcome.correct) text += *outcome.correct ? "; right" : "; wrong";
    if (!outcome.responded && !outcome.correct) return {std::move(text)};
    Answered::Mark mark{outcome.correct ? trial.correct : "", outcome.response};
    if (outcome.correct == false) mark.error = outcome.responded ? "wrong" : "omission";
    if (outcome.responded) mark.time = opening + clock_ms(outcome.latency_s);
    return {std::move(text), {std::move(mark)}};
}

class TrialsCohort : public Cohort {
public:
    TrialsCohort(const TrialsDesign& design, std::size_t people, bool keep_trials)
        : design_(design), scorer_(trial_conditions(design), !design.responses.empty()),
          kept_(keep_trials ? people : 0) {
        for (std::size_t person = 1; person <= people; ++person) scorer_.add_person(std::to_string(person));
        for (const std::string& response : design.responses) scorer_.expect(response);
        for (const TrialPhase& phase : design.phases) {
            for (std::size_t block = 1; block <= phase.blocks; ++block) {
                if (phase.shuffled) shuffled_.emplace_back(plan_.size(), phase.trials.size());
                for (const Trial& trial : phase.trials) {
                    Levels levels = trial.levels;
                    if (design.by_block) levels.push_back(std::to_string(block));
                    plan_.push_back({&trial, block, trial.scored ? scorer_.group(levels) : 0});
                }
            }
        }
    }

    void run(std::size_t person, Simulation& simulation, Random random, Watcher& watcher) override {
        std::vector<Planned> order = plan_;
        for (const auto& [first, size] : shuffled_)
            stream(random, Stream::order, first).shuffle(std::span(order).subspan(first, size));
        TrialProcedure procedure(design_, simulation);
        for (std::size_t index = 0; index < order.size(); ++index) {
            const Trial& trial = *order[index].trial;
            if (design_.reset || index == 0)
                simulation.reset(stream(random, Stream::noise, index));
            else
                simulation.random() = stream(random, Stream::noise, index);
            watcher.begin(index, [&] { return describe_trial(order[index]); });
            const TrialOutcome outcome = procedure.give(trial);
            if (!design_.reset) procedure.follow_up(trial, outcome);
            watcher.end(index, [&] { return review(trial, outcome, procedure.opening()); });
            if (!trial.scored) continue;
            scorer_.add(person, order[index].group, outcome);
            if (!kept_.empty()) kept_[person].push_back({order[index], index + 1, outcome});
        }
    }

    TalliesByPerson take_tallies() override { return scorer_.tallies(); }

    Table trials() const override {
        std::vector<Column> columns{integer_column("subject"), integer_column("trial"),
                                    integer_column("block"), integer_column("row")};
        for (const std::string& name : design_.conditions) columns.push_back(text_column(name));
        columns.insert(columns.end(),
                       {text_column("response"), integer_column("correct"), real_column("latency_s")});
        Table table(columns);
        std::vector<Cell> cells;
        for (std::size_t person = 0; person < kept_.size(); ++person) {
            for (const auto& [planned, number, outcome] : kept_[person]) {
                InterruptWatch::poll();
                cells = {person + 1, number, planned.block, planned.trial->row};
                append(cells, planned.trial->levels);
                cells.insert(
                    cells.end(),
                    {outcome.response, outcome.correct ? Cell(*outcome.correct) : Cell(), outcome.latency_s});
                table.add_row(cells);
            }
        }
        return table;
    }

private:
    struct Planned {
        const Trial* trial;
        std::size_t block;
        std::size_t group; ///< the scorer's
    };
    struct Kept {
        Planned planned;
        std::size_t number;
        TrialOutcome outcome;
    };

    std::string describe_trial(const Planned& planned) const {
        const Trial& trial = *planned.trial;
        std::vector<std::string> facts = collect(trial.stimuli, describe_stimulus);
        for (std::size_t i = 0; i < design_.conditions.size(); ++i)
            if (!trial.levels[i].empty()) facts.push_back(design_.conditions[i] + ' ' + trial.levels[i]);
        if (!trial.correct.empty()) facts.push_back("right response " + trial.correct);
        facts.push_back(fmt::format("block {}; row {}", planned.block, trial.row));
        if (!trial.scored) facts.emplace_back("not scored");
        return fmt::to_string(fmt::join(facts, "; "));
    }

    const TrialsDesign& design_;
    ResponseScorer scorer_;
    std::vector<Planned> plan_;
    std::vector<std::pair<std::size_t, std::size_t>> shuffled_; ///< the start and size of blocks in the plan
    std::vector<std::vector<Kept>> kept_;                       ///< by person
};

class Trials : public Task {
public:
    explicit Trials(TrialsDesign design) : design_(std::move(design)) {}

    std::vector<std::string> conditions() const override {
        std::vector<std::string> names = trial_conditions(design_);
        if (!design_.responses.empty()) names.emplace_back("response");
        return names;
    }

    std::size_t presentations() const override { return design_.trial_count(); }

    Parts parts(std::size_t /*person*/) const override {
        return {"trial", design_.trial_count(), design_.reset};
    }

    std::vector<std::string> method() const override {
        std::vector<std::string> sentences;
        for (const TrialPhase& phase : design_.phases)
            sentences.push_back(fmt::format(
                "{} {} trials from {}, {}, {}{}.", sentences.empty() ? "Each person gets" : "Then come",
                phase.trials.size(), design_.file, phase.shuffled ? "shuffled" : "in order",
                phase.blocks == 1 ? "once" : fmt::format("in each of {} blocks", phase.blocks),
                std::ranges::none_of(phase.trials, &Trial::scored) ? ", not scored" : ""));
        sentences.push_back(fmt::format("The model is {}reset between trials.", design_.reset ? "" : "not "));
        return sentences;
    }

    std::unique_ptr<Cohort> recruit(std::size_t people, bool keep_trials) const override {
        return std::make_unique<TrialsCohort>(design_, people, keep_trials);
    }

private:
    TrialsDesign design_;
};

std::shared_ptr<const Task> read_trials(const Json& design, InputFiles& files, const std::string& path,
                                        Diagnostics& notes) {
    return std::make_shared<Trials>(read_trials_design(design, files, path, notes));
}

TrialForm form_of_responses(const DataFile& file, FormSign sign) {
    const bool fits = sign == FormSign::columns_named_by_user
                          ? file.is_wanted("expected") || (file.is_named("correct") && !file.is_named("item"))
                          : sign == FormSign::some_columns && (file.find("correct") || file.find("response"));
    return fits ? score_responses : nullptr;
}

} // namespace

TaskDeclaration trials_task() {
    return {"trials",
            read_trials,
            {response_measures(),
             form_of_responses,
             {"response", "correct", "expected"},
             "response and correct (a row per trial)"}};
}

} // namespace cogspan
