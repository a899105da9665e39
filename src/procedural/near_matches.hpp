#pragma once

#include "kernel/production.hpp"
#include "kernel/simulation.hpp"
#include "procedural/evaluator.hpp"

namespace cogspan {

class PartialMatching;

/// Procedural partial matching (:ppm): a slot may hold something like the value that a production wants, at a
/// cost in utility.
class NearMatches {
public:
    explicit NearMatches(Simulation& simulation);

    /// Before each production's conditions are tested.
    void clear() { misses_.clear(); }
    /// Whether a condition that failed is near enough.
    bool admit(const Condition& failed, Bindings bindings);
    /// :ppm times the sum of the similarities of those admitted.
    float offset(const Production& production) const;
    /// Those admitted, in words.
    std::string describe() const;

private:
    struct Miss {
        BufferId buffer;
        Value slot, wanted, actual;
        float similarity;
    };

    Simulation& simulation_;
    const PartialMatching& similarities_;
    float scale_;
    Hook hook_;
    std::vector<Miss> misses_;
};

} // namespace cogspan
