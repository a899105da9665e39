#include "inspector/observer.hpp"

namespace cogspan {
namespace {

class ModuleObserver final : public Observer {
public:
    ModuleObserver(Simulation& watched, Recording& kept)
        : Observer(watched, kept), parameters_(kept.tracks("parameters", {text_column("value")})),
          accounts_(kept.tracks("accounts", {text_column("text")})), account_(accounts_.find({})) {
        listen(simulation.signals().clock_moving, [this](Time) { flush(); });
    }

    void begin_life() override {
        parameters_.clear();
        accounts_.clear();
        values_.clear();
    }

    void settle() override {
        if (!recording.has_open_step()) return;
        const auto& entries = simulation.parameters().entries();
        values_.resize(entries.size());
        for (std::size_t i = 0; i < values_.size(); ++i) {
            const auto& [declaration, module, value, initial] = entries[i];
            if (values_[i] == value) continue;
            values_[i] = value;
            if (const auto track = parameters_.find({declaration.name}); value == initial)
                parameters_.set(track, {});
            else
                parameters_.set(track, {value});
        }
    }

    /// Within an instant an account may be half new, so it is taken at the end, as `explain` takes it.
    void flush() override {
        constexpr std::size_t longest = 4000;
        const std::string accounts = simulation.accounts();
        if (accounts.empty() || recording.step_count() == 0) return;
        accounts_.set(account_, {accounts.substr(1, longest) + (accounts.size() > longest + 1 ? "…" : "")},
                      static_cast<Time>(recording.step_count() - 1));
    }

private:
    Recording::Tracks &parameters_, &accounts_;
    const Recording::Tracks::Id account_;
    std::vector<std::optional<std::string>> values_; ///< by parameter, as last seen
};

} // namespace

std::unique_ptr<Observer> observe_modules(Simulation& simulation, Recording& recording) {
    return std::make_unique<ModuleObserver>(simulation, recording);
}

} // namespace cogspan
