#include "spacing/spacing.hpp"

#include "declarative/retrieval.hpp"
#include "kernel/archive.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

/// Working out the decays of n given references takes n^2 / 2 powers.
constexpr double most_given_references = 10'000;

class SpacingEffect final : public Module, public BaseLevelRule {
public:
    explicit SpacingEffect(Simulation& owner)
        : Module(owner), declarative_(owner.module<DeclarativeModule>()), memory_(declarative_.memory()) {
        for (const ChunkHistory& history : owner.model().histories)
            require_moderate(history.chunk, history.reference_count);
        declarative_.competition().use(this);
        listen(declarative_.history_set, std::bind_front(&SpacingEffect::note_history, this));
        listen(owner.signals().chunk_stored, std::bind_front(&SpacingEffect::note_stored, this));
    }

    ~SpacingEffect() override { declarative_.competition().use(static_cast<BaseLevelRule*>(nullptr)); }

    static bool is_on(const Parameters& parameters) {
        return parameters.on(":eblse") && parameters.on(":esc");
    }
    bool is_wanted() const override { return is_on(simulation.parameters()); }
    void configure() override {
        const auto intercept = static_cast<float>(simulation.parameters().number(":se-intercept"));
        unbounded_ |= intercept != intercept_ && simulation.events_run() != 0;
        intercept_ = intercept;
        scale_ = static_cast<float>(simulation.parameters().number(":se-scale"));
        levels_.clear();
        recent_.clear();
    }

    void reset() override {
        practice_.clear();
        competed_.clear();
        levels_.clear();
        recent_.clear();
        make_room();
        for (const ChunkHistory& history : simulation.model().histories)
            if (history.assessed) competed_[memory_.find(history.chunk).value()] = 0;
    }

    void serialize(Archive& archive) override {
        make_room();
        std::map<Symbol, Saved> saved;
        for (ChunkId id = 0; id < memory_.size(); ++id)
            if (competed_[id] != settled || !practice_[id].decays.empty())
                saved[memory_.name(id)] = {practice_[id], competed_[id]};
        archive("chunks", saved);
        if (!archive.loading()) return;
        for (const auto& [name, each] : saved) {
            const auto id = memory_.find(name);
            archive.require(id.has_value(), "a chunk is not in memory");
            practice_[id.value_or(0)] = each.practice;
            competed_[id.value_or(0)] = each.competed;
            // Saved under other parameters, it may decay more slowly than the bounds assume.
            unbounded_ |= std::ranges::any_of(each.practice.decays, [&](float d) { return d < intercept_; });
        }
    }

    float base_level(ChunkId chunk) override {
        make_room();
        list_times(chunk);
        return assess(chunk, simulation.now());
    }

    void note_candidates(std::span<const ChunkId> chunks) override {
        if (chunks.empty()) return;
        if (chunks.back() - chunks.front() + 1 == chunks.size() && std::ranges::is_sorted(chunks))
            std::fill_n(competed_.begin() + chunks.front(), chunks.size(), simulation.now());
        else
            for (const ChunkId id : chunks) competed_[id] = simulation.now();
    }

    /// No use decays more slowly than the first, and none is younger than the last. But under an age of 1 s a
    /// faster decay gives more strength, so a chunk that has just been practised is left unbounded.
    std::optional<BaseLevels::Bounds> bounds() override {
        if (scale_ < 0 || intercept_ < 0 || unbounded_) return {};
        make_room();
        for (auto id = static_cast<ChunkId>(levels_.size()); id < memory_.size(); ++id) recent_.push_back(id);
        levels_.resize(memory_.size());
        anchors_.resize(memory_.size());
        std::erase_if(recent_, [&](ChunkId id) {
            list_times(id);
            const bool bounded =
                times_.size() == 1 || static_cast<double>(simulation.now()) - times_.back() >= 1000;
            anchors_[id] = static_cast<float>(times_.back());
            levels_[id] =
                bounded ? std::log(static_cast<float>(times_.size())) + intercept_ * std::log(1000.0F) : 1e9F;
            return bounded;
        });
        return BaseLevels::Bounds{levels_, anchors_, intercept_};
    }

    std::string account() const override {
        const auto id = memory_.find(simulation.buffer(simulation.buffer_id("retrieval")).ancestor);
        if (!id || *id >= practice_.size() || practice_[*id].decays.empty()) return {};
        std::string text =
            fmt::format("Spacing\n  the uses of {} decay at", simulation.names().text(memory_.name(*id)));
        for (const float decay : practice_[*id].decays) text += fmt::format(" {:.3f}", decay);
        return text + ", the oldest first\n";
    }

private:
    static constexpr Time settled = -1;

    struct Practice {
        std::vector<float> decays;       ///< of its uses, the oldest first; unless their numbers differ
        std::optional<float> activation; ///< m, when it last took part in a retrieval

        void serialize(Archive& archive) {
            archive("decays", decays);
            archive("activation", activation);
        }
    };

    struct Saved {
        Practice practice;
        Time competed = settled;

        void serialize(Archive& archive) {
            practice.serialize(archive);
            archive("competed", competed);
        }
    };

    void require_moderate(Symbol chunk, double references) const {
        if (references > most_given_references || references < 1)
            throw InputError(
                simulation.model().source.name,
                fmt::format("under :eblse a chunk must start with 1 to {} references, but {} has {}",
                            most_given_references, simulation.names().text(chunk), references));
    }

    void note_history(ChunkId id, bool assessed) {
        require_moderate(memory_.name(id), declarative_.base_levels().history(id).reference_count);
        make_room();
        competed_[id] = assessed ? simulation.now() : settled;
        unbound(id);
    }

    void unbound(ChunkId id) {
        if (id >= levels_.size() || levels_[id] >= 1e9F) return;
        levels_[id] = 1e9F;
        recent_.push_back(id);
    }

    void make_room() {
        practice_.resize(memory_.size());
        competed_.resize(memory_.size(), settled);
    }

    void list_times(ChunkId chunk) {
        times_.clear();
        declarative_.base_levels().list_times(chunk, [&](double time) {
            times_.push_back(time);
            return true;
        });
        if (times_.empty())
            throw InputError(simulation.model().source.name,
                             fmt::format("the spacing effect needs the times of {}'s uses, which were not "
                                         "kept; set :eblse before the run",
                                         simulation.names().text(memory_.name(chunk))));
        std::ranges::reverse(times_);
    }

    /// m = ln(sum of t_k^-d_k), over as many of times_ as there are decays.
    float strength(std::span<const float> decays, double now) const {
        float sum = 0;
        for (std::size_t k = decays.size(); k-- > 0;)
            sum += single::pow(std::max(static_cast<float>(now - times_[k]) / 1000, 0.05F), -decays[k]);
        if (sum > std::numeric_limits<float>::max())
            throw InputError(
                simulation.model().source.name,
                fmt::format("at {:.3f} s, the spacing effect has run away: uses under 1 s apart make each "
                            "other stronger without end; lower :se-scale",
                            to_seconds(simulation.now())));
        return sum > 0 ? single::log(sum) : Decay::unreferenced_level;
    }

    /// d = c e^m + a
    float decay_after(float activation) const {
        return std::min(scale_ * single::exp(activation) + intercept_, 1e38F);
    }

    /// The base level at `now`, from times_.
    float assess(ChunkId chunk, Time now) {
        std::vector<float>& decays = practice_[chunk].decays;
        const float noise = declarative_.competition().permanent_noise().of(chunk);
        if (decays.size() != times_.size()) {
            decays = {intercept_};
            while (decays.size() < times_.size())
                decays.push_back(decay_after(strength(decays, times_[decays.size()]) + noise));
        }
        const float level = strength(decays, static_cast<double>(now));
        practice_[chunk].activation = level + noise;
        competed_[chunk] = settled;
        return level;
    }

    /// Works out m for a retrieval that had no need of it. The `newest` uses have come since.
    void settle(ChunkId chunk, std::size_t newest) {
        if (competed_[chunk] == settled) return;
        list_times(chunk);
        if (times_.size() <= newest) return; // a command has taken the others away
        times_.resize(times_.size() - newest);
        assess(chunk, competed_[chunk]);
    }

    /// As in ACT-R, a use decays by the chunk's activation when it was last a candidate, and not by that now.
    void note_stored(BufferId buffer, Symbol name, bool merged) {
        make_room();
        const ChunkId id = memory_.find(name).value();
        Practice& practice = practice_[id];
        if (merged) {
            settle(id, 1);
            if (practice.activation) practice.decays.push_back(decay_after(*practice.activation));
            unbound(id);
        } else if (const auto parent = memory_.find(simulation.buffer(buffer).ancestor)) {
            settle(*parent, 0);
            if (practice_[*parent].decays.size() == 1) practice = practice_[*parent];
        }
    }

    DeclarativeModule& declarative_;
    const Memory& memory_;
    float intercept_ = 0, scale_ = 0;
    bool unbounded_ = false;

    // By chunk
    std::vector<Practice> practice_;
    std::vector<Time>
        competed_; ///< when it was last a candidate, if its activation then is yet to be worked out
    std::vector<float> levels_, anchors_;

    std::vector<ChunkId> recent_; ///< whose bounds are yet to be set
    std::vector<double> times_;   ///< of one chunk's uses, the oldest first
};

ModuleDeclaration declare_spacing() {
    ParameterDeclaration enabled =
        needs(":esc",
              flag_parameter(":eblse", "nil",
                             "Whether base levels show the spacing effect, in place of :bll, :ol and :blc"));
    enabled.implies = {{":bll", "0.5"}, {":ol", "nil"}, {":blc", "0"}, {":bl-hook", "nil"}};
    return {
        .name = "spacing-effect",
        .parameters =
            {enabled,
             needs(":eblse", number_parameter(":se-intercept", "0.5", {-5, 5}, "The decay a of a first use")),
             needs(":eblse",
                   number_parameter(
                       ":se-scale", "0", {-1e3, 1e3},
                       "The scale c by which a chunk's activation speeds the decay of its next use"))},
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return SpacingEffect::is_on(simulation.parameters()) ? std::make_unique<SpacingEffect>(simulation)
                                                                 : nullptr;
        },
        .when_required = std::vector<Setting>(),
        .adjustable = true};
}

} // namespace

const ModuleDeclaration& spacing_module() {
    static const ModuleDeclaration declaration = declare_spacing();
    return declaration;
}

} // namespace cogspan
