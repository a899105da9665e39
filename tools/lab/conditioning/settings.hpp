#pragma once

#include "attention/rates.hpp"
#include "lab/conditioning/design.hpp"

#include <map>

namespace cogspan {

namespace limits {
constexpr std::size_t conditioning_elements = 2'500; ///< of one group's network
constexpr int trial_moments = 100'000;
} // namespace limits

/// Which learners heed a setting. Combine with |.
namespace learners {
constexpr unsigned network = 1, rescorla_wagner = 2, pearce = 4;
}

/// Where a setting stands, from the weakest place to the strongest.
enum class SettingScope { design, group, phase, user };

struct SettingDeclaration {
    ParameterDeclaration parameter; ///< its name has no colon; `cs.X` may also be set for each stimulus
    unsigned heeded_by = 0;
    SettingScope scope = SettingScope::phase; ///< the narrowest part of a design that may have its own value
};

std::span<const SettingDeclaration> conditioning_settings();

struct Stimulus {
    double intensity = 0;
    double salience = 0; ///< for the learners that work trial by trial
    int onset = 0;       ///< it is on from this moment, until but not at `offset`
    int offset = 0;
    std::string modality; ///< empty if it shares none
};

/// What the settings come to in one phase of one group.
struct Conditions {
    std::map<std::size_t, Stimulus> stimuli; ///< the group's, by their indexes in the design
    Stimulus usual_cs;
    Stimulus us;
    Stimulus context;

    NetworkRates rates;
    std::uint32_t elements = 0;
    double connection_probability = 0;
    bool within_links = false;
    int moments = 0;

    double beta = 0;
    double beta_minus = 0;
    double lambda = 0;
    double unique_salience = 0; ///< 0 without a unique cue
};

/// A design's settings under a user's. A phase's win over its group's, which win over the design's, and the
/// user's win over the design's. Where a group or a phase has its own value, the setting own_values decides.
class DesignSettings {
public:
    /// The design must outlive this. Throws InputError for a name or a value that is not allowed, and for an
    /// override that would erase a group's or a phase's own value unasked.
    DesignSettings(const Design& design, std::span<const Setting> overrides);

    /// Throws InputError if the settings contradict one another or pass a limit.
    Conditions conditions(const Group& group, const Phase& phase) const;

    /// These take a name as a user may write it, and throw InputError if there is no such setting.
    const SettingDeclaration& declaration(std::string_view name) const;
    /// In its standard spelling. Also throws if the value is not allowed.
    Setting checked(const Setting& setting) const;
    /// Its value wherever no group or phase has its own.
    std::string value(std::string_view name) const;
    /// For each setting that the design or the user gives, the learners on which it has an effect.
    std::map<std::string, unsigned> heeding() const;

    struct Given {
        std::string value;
        SettingScope place = SettingScope::design;
    };
    using Values = std::map<std::string, Given>;

private:
    Values layered(const Group& group, const Phase& phase) const;
    /// The group's or the phase's own setting from which `name` takes its value there, or null.
    const PlacedSetting* own_source(const std::string& name, const Group& group, const Phase& phase) const;
    void refuse_erasure() const;
    unsigned heeded_by(const std::string& name, const Values& values, const Compound& stimuli) const;

    const Design& design_;
    std::map<std::string, const SettingDeclaration*> declarations_;
    std::map<std::string, std::string> overrides_;
    bool keep_own_values_ = false;
};

/// Gives the design's settings their standard spelling. Throws InputError, with every one that is not allowed
/// where it stands.
void check_settings(Design& design);

} // namespace cogspan
