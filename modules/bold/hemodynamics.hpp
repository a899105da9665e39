#pragma once

#include "kernel/parameters.hpp"

#include <span>

namespace cogspan {

/// The BOLD response to a moment's work: one gamma density less a later one, which gives the undershoot.
class Hemodynamics {
public:
    static std::vector<ParameterDeclaration> parameters();

    /// Throws InputError, about that model's file, if the two cancel.
    Hemodynamics(const Parameters& parameters, const std::string& file);

    /// At `time`, to demands that run from start to end, in order. All are in seconds.
    double response(std::span<const std::pair<double, double>> demands, double time, bool pointwise) const;

private:
    struct Gamma {
        double exponent = 0, scale = 1, weight = 0;
        double at(double lag) const;
    };

    double at(double lag) const { return rise_.at(lag) - dip_.at(lag); }
    double area(double least_lag, double greatest_lag) const;

    Gamma rise_, dip_;
    double scan_, settling_;
};

} // namespace cogspan
