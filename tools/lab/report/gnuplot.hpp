#pragma once

#include "lab/report/figure.hpp"

namespace cogspan {

/// Runs the script, and adds the "svg" and the "pdf" that it draws. Returns false if gnuplot is not
/// installed, and throws InputError if it fails.
bool run_gnuplot(FigureFiles& files);

} // namespace cogspan
