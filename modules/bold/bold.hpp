#pragma once

#include "kernel/declaration.hpp"
#include "kernel/module.hpp"
#include "support/table.hpp"

namespace cogspan {

const ModuleDeclaration& bold_module();

/// Notes when each buffer's module is at work, and predicts the BOLD response to that.
class Bold final : public Module {
public:
    explicit Bold(Simulation& owner);

    void configure() override;
    bool is_wanted() const override;
    void reset() override;
    void serialize(Archive& archive) override;

    /// A row for each scan up to now: `time`, and then `production` and each buffer.
    Table response() const;

private:
    struct Demand {
        Time start = 0, end = 0;
        void serialize(Archive& archive);
    };

    /// What one buffer has done.
    struct Record {
        std::vector<Demand> demands;
        std::optional<Time> since; ///< of the demand that is under way

        // Within this instant
        bool busy = false, freed = false, failed = false, requested = false, filled = false;

        void sample(ModuleState state);
        void end_instant(Time time);
        void serialize(Archive& archive);
    };

    void sample();
    std::string_view name_of(std::size_t record) const;

    std::vector<Record> records_; ///< by buffer, and last the productions'
    Time clock_ = 0;              ///< as far as this module has followed it
    bool records_ticks_ = true;
    bool eventful_ = false; ///< this instant has had an event
    std::optional<std::size_t> selected_;
};

/// The simulation's Bold::response(). Throws InputError if :bold is off.
Table bold_response(const Simulation& simulation);

} // namespace cogspan
