#include "compilation/compilation.hpp"
#include "declarative/retrieval.hpp"
#include "inspector/observer.hpp"
#include "language/reader.hpp"
#include "procedural/matching.hpp"
#include "procedural/procedural.hpp"
#include "support/paths.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

/// A verdict is what a production wanted, and where it looked. What was found there is kept apart, so that a
/// new value in a slot is one change, however many productions it fails.
class ProductionObserver final : public Observer {
public:
    ProductionObserver(Simulation& watched, Recording& kept)
        : Observer(watched, kept), procedural_(watched.module<Procedural>()),
          definitions_(kept.tracks("definitions", {text_column("text"), text_column("origin")})),
          verdicts_(kept.tracks("verdicts", {text_column("wanted"), real_column("finding", 0)})),
          findings_(kept.tracks("findings", {text_column("found")})),
          conflicts_(kept.rows("conflicts",
                               {integer_column("step"), text_column("selected"), real_column("threshold"),
                                real_column("random_ties", 0), real_column("has_offsets", 0),
                                real_column("matched", 0), real_column("contenders", 0)})),
          contenders_(
              kept.rows("contenders", {text_column("production"), real_column("utility"),
                                       real_column("noise"), real_column("total"), real_column("leads", 0)})),
          firings_(kept.rows("firings",
                             {integer_column("step"), text_column("production"), text_column("bindings")})) {
        listen(procedural_.matching_begun, [this] { begin_matching(); });
        listen(procedural_.tried, [this](std::size_t production, const Condition* failed, Bindings bindings) {
            note_try(production, failed, bindings);
        });
        listen(simulation.signals().event_done, [this] { end_conflict({}); });
        listen(procedural_.instantiated, [this](std::size_t production, std::span<const Value> bindings) {
            note_bindings(production, bindings);
        });
    }

    void begin_life() override {
        verdicts_.clear();
        known_.clear();
        conflict_.reset();
        firing_.reset();
    }

    void note(const TraceEvent& event) override {
        if (event.as<traced::ProductionSelected>()) end_conflict(event.detail);
        if (event.as<traced::ProductionFired>()) firing_ = firings_.add({recording.step(), event.detail});
    }

    void settle() override {
        recording.expect("procedural", "production-defined");
        const Productions& productions = procedural_.productions();
        while (known_.size() < productions.size()) {
            const std::string_view name = text(productions[known_.size()].name);
            const auto& [written, origin] = definition(known_.size());
            definitions_.set(definitions_.find({name}), {written, origin});
            known_.push_back({verdicts_.find({name})});
        }
    }

private:
    struct Known {
        Recording::Tracks::Id verdict = 0;
        const Condition* failed = nullptr; ///< last time, if its words never change
        Recording::Tracks::Id finding = 0;
    };
    using Definition = std::pair<std::string, std::string>;

    /// Its text, and where that is from.
    Definition definition(std::size_t index) {
        const std::optional<std::uint32_t> offset = procedural_.productions()[index].written_at;
        if (!offset) return {simulation.module<Compilation>().definition(index), ""};
        Definition& known = written_[*offset];
        if (!known.first.empty()) return known;
        const SourceFile& source = simulation.model().source;
        const Diagnostic place = locate(source, *offset, "");
        return known = {std::string(place.column - 1, ' ').append(form_text(source, *offset)),
                        fmt::format("{}, line {}", file_name(place.file), place.line)};
    }

    /// Conflict resolution leaves out what its index rules out, so those are judged here.
    void begin_matching() {
        settle();
        conflict_ = recording.step();
        matched_.clear();
        is_found_.assign(is_found_.size(), false);
        const bool partial = simulation.parameters().on(":ppm");
        const Productions& productions = procedural_.productions();
        for (std::size_t i = 0; i < known_.size(); ++i) {
            const Production& production = productions[i];
            bindings_.resize(std::max(bindings_.size(), production.variables.size()));
            if (production.disabled) {
                known_[i].failed = nullptr;
                if (productions.is_current(i)) verdicts_.set(known_[i].verdict, {"it is disabled"});
            } else if (const Condition* failed =
                           first_plain_failure(production, bindings_, simulation, partial)) {
                note_failure(i, *failed, bindings_);
            }
        }
    }

    void note_try(std::size_t production, const Condition* failed, Bindings bindings) {
        if (!conflict_) return;
        Known& known = known_[production];
        known.failed = nullptr;
        if (failed != nullptr) {
            note_failure(production, *failed, bindings);
            known.failed = nullptr; // since the index owns that condition
        } else {
            verdicts_.set(known.verdict, {""});
            matched_.push_back(production);
        }
    }

    void note_failure(std::size_t production, const Condition& failed, Bindings bindings) {
        Known& known = known_[production];
        const Pattern& pattern = failed.pattern;
        if (known.failed != &failed) {
            known.finding =
                findings_.find({buffer_name(failed.buffer), std::to_string(static_cast<int>(failed.kind)),
                                simulation.names().print(value_of(pattern.slot, bindings))});
            verdicts_.set(known.verdict, {describe_wanted(procedural_.productions()[production], failed,
                                                          bindings, simulation),
                                          known.finding});
            known.failed = pattern.slot.is_variable() || pattern.value.is_variable() ? nullptr : &failed;
        }
        is_found_.resize(std::max(is_found_.size(), known.finding + 1));
        if (!is_found_[known.finding])
            findings_.set(known.finding, {describe_found(failed, bindings, simulation)});
        is_found_[known.finding] = true;
    }

    void end_conflict(std::string_view selected) {
        const std::optional<std::size_t> step = std::exchange(conflict_, {});
        if (!step) return;
        const Parameters& parameters = simulation.parameters();
        const bool has_offsets =
            parameters.on(":ppm") || parameters.on(":utility-offsets") || parameters.on(":utility-hook");
        const auto total = [&](std::size_t production) {
            return procedural_.last_utility(production).value_or(0);
        };
        std::ranges::stable_sort(matched_, std::greater(), [&](std::size_t production) {
            return std::pair(production == procedural_.selected(), total(production));
        });
        const auto leading =
            std::span(matched_).first(std::min(matched_.size(), limits::inspected_contenders));
        conflicts_.add({*step, selected, parameters.optional_number(":ut").value_or(no_value),
                        parameters.on(":er"), has_offsets, matched_.size(), leading.size()});
        const float highest = matched_.empty() ? 0 : total(std::ranges::max(matched_, {}, total));
        for (const std::size_t i : leading)
            contenders_.add({text(procedural_.productions()[i].name), procedural_.utility(i),
                             total(i) - procedural_.utility(i), total(i), total(i) == highest});
    }

    void note_bindings(std::size_t production, std::span<const Value> bindings) {
        std::vector<Slot> bound;
        const std::vector<Symbol>& variables = procedural_.productions()[production].variables;
        for (std::size_t i = 0; i < variables.size(); ++i)
            if (text(variables[i]).starts_with('=')) bound.push_back({variables[i], bindings[i]});
        if (firing_) firings_.set(*firing_, "bindings", slots_text(bound, simulation.names()));
    }

    Procedural& procedural_;
    Recording::Tracks &definitions_, &verdicts_, &findings_;
    Recording::Rows &conflicts_, &contenders_, &firings_;
    std::map<std::uint32_t, Definition> written_; ///< by offset, since a reset may define them all again
    std::vector<Known> known_;
    std::vector<bool> is_found_; ///< by finding, in this conflict resolution
    std::vector<Value> bindings_;
    std::optional<std::size_t> conflict_; ///< the step of the one under way
    std::vector<std::size_t> matched_;
    std::optional<std::size_t> firing_;
};

} // namespace

std::unique_ptr<Observer> observe_productions(Simulation& simulation, Recording& recording) {
    return std::make_unique<ProductionObserver>(simulation, recording);
}

} // namespace cogspan
