#pragma once

#include "lab/conditioning/learners.hpp"

#include <map>
#include <set>

namespace cogspan {

/// Those of all the learners, each once, and then the two that say how settings are treated.
const std::vector<LearnerSetting>& conditioning_settings();

using Learners = std::vector<const LearnerDeclaration*>;

/// A design's settings under a user's. A phase's win over its group's, which win over the design's, and the
/// user's win over the design's. Where a group or a phase has its own value, the setting own_values decides.
class DesignSettings {
public:
    /// The design must outlive this. Throws InputError for a name or a value that is not allowed, and for an
    /// override that would erase a group's or a phase's own value unasked.
    DesignSettings(const ConditioningDesign& design, std::span<const Setting> overrides);

    /// It refers to this object.
    PhaseSettings of_phase(const Group& group, const Phase& phase) const;

    /// These take a name as a user may write it, and throw InputError if there is no such setting.
    const LearnerSetting& declaration(std::string_view name) const;
    /// In its standard spelling. Also throws if the value is not allowed.
    Setting checked(const Setting& setting) const;
    /// Its value wherever no group or phase has its own.
    std::string value(std::string_view name) const;
    /// Refuses a setting that none of the learners heeds. Where only some of them heed a difference between
    /// groups or phases, the others' lack of one is their true prediction, and earns a warning.
    void check_heeding(const Learners& running, Diagnostics& diagnostics) const;

private:
    /// The group's or the phase's own setting from which `name` takes its value there, or null.
    const PlacedSetting* own_source(const std::string& name, const Group& group, const Phase& phase) const;
    void refuse_erasure() const;
    /// For each setting that the design or the user gives, the learners on which it has an effect.
    std::map<std::string, std::set<std::string>> heeding() const;

    const ConditioningDesign& design_;
    PhaseSettings::Declarations declarations_;
    std::map<std::string, std::string> overrides_;
    bool keep_own_values_ = false;
};

/// Gives the design's settings their standard spelling. Throws InputError, with every one that is not allowed
/// where it stands.
void check_settings(ConditioningDesign& design);

} // namespace cogspan
