#pragma once

#include "lab/fit/portion.hpp"

namespace cogspan {

/// One split of the data: a fit sees the training portion, and is scored on the test portion.
struct Fold {
    std::string held_out; ///< in words, such as "length=3,8"
    Portion training;
    Portion test;
};

/// `hold_out` is "people", "experiments" or the name of a condition. Those are dealt into `count` folds in
/// turn, whatever the seed. With "=A,B" after it, there is one fold that holds out just these. Throws
/// InputError.
std::vector<Fold> make_folds(const Studies& studies, std::span<const Summary> pilots,
                             const std::string& hold_out, std::optional<std::size_t> count);

} // namespace cogspan
