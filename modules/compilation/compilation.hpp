#pragma once

#include "compilation/precedents.hpp"
#include "kernel/module.hpp"

#include <deque>
#include <unordered_map>

namespace cogspan {

class Procedural;

const ModuleDeclaration& compilation_module();

/// Production compilation (:epl): each two productions that fire in a row may make a new one.
class Compilation final : public Module {
public:
    explicit Compilation(Simulation& owner);

    void configure() override;
    void reset() override;
    void serialize(Archive& archive) override;
    std::string account() const override;

    void set_style(BufferId buffer, BufferStyle style) {
        composer_.set_style(buffer, style);
        precedents_.clear();
    }

    /// The productions learned since the reset, and their parameters, as they would stand in a model file.
    std::string listing() const;
    /// Any production, learned or not, as (p ...).
    std::string definition(std::size_t production) const;

private:
    struct Learned {
        Rule rule;
        std::string origin;     ///< such as "ASK & ANSWER - FACT"
        std::size_t parent = 0; ///< the second
    };

    /// What is worked out once for each production.
    struct Known {
        Rule rule; ///< sorted
        std::string_view flaw, flaw_as_first;
        std::vector<std::string> own_variables;
        bool is_indirect = false; ///< in one of its actions
    };

    struct Fired {
        std::size_t production = 0;
        Time time = 0;
        std::vector<Value> bindings;
    };

    /// What came of the latest firing.
    struct Outcome {
        std::optional<std::size_t> first;
        std::size_t second = 0;
        std::string_view why_not;
        std::optional<std::size_t> result;
    };

    void learn(std::size_t production, std::span<const Value> bindings);
    void compose(const Fired& first, const Fired& second);
    bool is_known_already(const std::string& key, std::size_t first);
    const Precedents::Occasion* occasion(const Fired& first, const Fired& second);
    Parent parent(Rule rule, std::size_t production, std::span<const Value> bindings) const;
    Parent parent(const Fired& fired) {
        return parent(known(fired.production).rule, fired.production, fired.bindings);
    }
    const Known& known(std::size_t production);
    void know(Rule sorted);
    void know_unlearned();
    void listen_if_enabled();
    void require_moderate(const Rule& rule, std::size_t parent) const;
    std::string next_name();
    bool define(Learned learned, std::string_view name, Value reward, Time action_time);
    std::string_view name_of(std::size_t production) const;
    std::string describe(const Outcome& outcome) const;
    void serialize_learned(Archive& archive);
    void serialize_previous(Archive& archive);
    void serialize_obstacles(Archive& archive);

    const std::size_t written_; ///< how many productions the Model has
    Time longest_gap_ = 0;
    float new_utility_ = 0;
    bool enabled_ = false, learns_utilities_ = false, explains_ = false, listening_ = false;
    Procedural* procedural_ = nullptr;
    Composer composer_;

    std::deque<Known> known_; ///< by production; empty until it is needed
    std::unordered_map<std::string, std::size_t> written_keys_, later_keys_;
    std::map<std::size_t, Learned> learned_; ///< by production
    /// Why each pair cannot be composed, or nothing. As in ACT-R, the first meeting settles it.
    std::map<std::pair<std::size_t, std::size_t>, std::string> obstacles_;
    Precedents precedents_;
    Precedents::Occasion occasion_;
    std::optional<Fired> previous_;
    Fired current_;
    std::int64_t next_number_ = 0;
    std::optional<Outcome> outcome_;
};

} // namespace cogspan
