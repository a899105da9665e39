#pragma once

#include "lab/report/figure.hpp"

namespace cogspan {

/// The range that some numbers cover.
struct Extent {
    double low = no_value;
    double high = no_value;
    bool whole = true; ///< all were integers

    /// Ignores what is not finite.
    void include(double value);
};

/// What an axis shows: its ends and the distance between ticks.
struct Scale {
    double low = 0;
    double high = 1;
    double step = 1;

    /// printf's format for the ticks, which gives all of them the same number of decimals.
    std::string format() const;
    /// In characters.
    std::size_t label_width() const;
};

/// With a little room beyond the data.
Scale padded_scale(const Axis& axis, Extent data);
/// Out to the nearest ticks.
Scale rounded_scale(const Axis& axis, Extent data);
/// Just as far as the data.
Scale tight_scale(const Axis& axis, Extent data);

/// With few enough ticks for their labels to stand apart on an axis that is so many characters long.
Scale thinned(Scale scale, double characters);

} // namespace cogspan
