#pragma once

#include "kernel/random.hpp"
#include "lab/conditioning/settings.hpp"

#include <memory>

namespace cogspan {

/// One stimulus's units through a trial: for each moment, the mean over its elements.
struct UnitCourse {
    std::string stimulus;
    std::vector<double> excitation;
    std::vector<double> inhibition;
    std::vector<double> attention;
};

/// One subject, from its first trial to its last.
class Learner {
public:
    virtual ~Learner() = default;

    /// Returns the response, which comes before the outcome. A probe leaves the learner as it was.
    /// A learner that has units adds their courses to `courses`, if that is not null.
    virtual double present(const TrialType& trial, const Conditions& conditions,
                           std::vector<UnitCourse>* courses) = 0;
};

/// `wiring` decides which links exist. A link depends on the names of its two stimuli, not on what else is in
/// the design, so groups with the same wiring share their links.
std::unique_ptr<Learner> make_network_learner(const Design& design, Random wiring);
std::unique_ptr<Learner> make_rescorla_wagner();
std::unique_ptr<Learner> make_pearce();

} // namespace cogspan
