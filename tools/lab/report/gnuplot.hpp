#pragma once

#include <fmt/core.h>
#include <optional>
#include <string>
#include <vector>

namespace cogspan {

/// A gnuplot script that no user's text ever enters: gnuplot lays out a stand-in of the same length, and the
/// text takes its place in the SVG.
class GnuplotScript {
public:
    template <class... Arguments>
    void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        script_ += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
    }
    /// The quoted stand-in for `text`.
    std::string quoted(std::string_view text);

    /// The SVG, or nothing if gnuplot is not installed.
    std::optional<std::string> run() const;

private:
    std::string with_texts(std::string_view svg) const;

    std::string script_;
    std::vector<std::string> texts_;
};

} // namespace cogspan
