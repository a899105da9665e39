#include "inhibition/inhibition.hpp"

#include "declarative/retrieval.hpp"

namespace cogspan {
namespace {

class Inhibition final : public Module, public ActivationOffset {
public:
    explicit Inhibition(Simulation& owner) : Module(owner), declarative_(owner.module<DeclarativeModule>()) {
        declarative_.base_levels().keep_times();
        declarative_.competition().use(*this);
        for (ChunkId id = 0; id < declarative_.memory().size(); ++id) note_history(id);
        listen(declarative_.history_set, [this](ChunkId id, bool) { note_history(id); });
    }
    ~Inhibition() override { declarative_.competition().drop(*this); }

    void configure() override {
        const Parameters& parameters = simulation.parameters();
        scale_ = static_cast<float>(parameters.number(":inhibition-scale"));
        decay_ = static_cast<float>(parameters.number(":inhibition-decay"));
        forgets_times_ = parameters.text(":ol") == "t";
    }
    bool is_wanted() const override { return simulation.parameters().on(":enable-inhibition"); }

    // The references are declarative memory's.
    void reset() override {}
    void serialize(Archive& /*archive*/) override {}

    float offset(ChunkId chunk) const override {
        const auto time = last_use(chunk);
        return time ? since(*time) : 0;
    }

    float greatest_offset() const override { return forgets_times_ ? 0 : since(earliest_); }

private:
    void note_history(ChunkId id) {
        earliest_ = std::min(earliest_, last_use(id).value_or(-limits::seconds * 1000));
    }

    std::optional<double> last_use(ChunkId chunk) const {
        std::optional<double> newest;
        declarative_.base_levels().list_times(chunk, [&](double time) {
            newest = time;
            return false;
        });
        return newest;
    }

    /// -ln(1 + (t / ts)^-ds)
    float since(double time) const {
        const float age =
            std::max(static_cast<float>(static_cast<double>(simulation.now()) - time) / 1000, 0.05F);
        return -single::log(1 + std::min(single::pow(age / scale_, -decay_), 1e38F));
    }

    DeclarativeModule& declarative_;
    float scale_ = 0, decay_ = 0;
    bool forgets_times_ = false;
    double earliest_ = 0; ///< no chunk was last used before this
};

} // namespace

const ModuleDeclaration& inhibition_module() {
    constexpr Range above_zero{0, 1e6, true};
    static const ModuleDeclaration declaration{
        .name = "base-level-inhibition",
        .parameters = {needs(":esc", flag_parameter(":enable-inhibition", "nil",
                                                    "Whether a chunk is inhibited just after a use; "
                                                    "(require-extra \"base-level-inhibition\") turns it on")),
                       needs(":enable-inhibition",
                             duration_parameter(":inhibition-scale", "5",
                                                "The time after a use at which inhibition has fallen to ln 2",
                                                above_zero)),
                       needs(":enable-inhibition", number_parameter(":inhibition-decay", "1", above_zero,
                                                                    "How steeply inhibition falls"))},
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return simulation.parameters().on(":enable-inhibition") ? std::make_unique<Inhibition>(simulation)
                                                                    : nullptr;
        },
        .when_required = {{{":enable-inhibition", "t"}}},
        .adjustable = true};
    return declaration;
}

} // namespace cogspan
