#include "lab/report/figure_style.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace cogspan {

Figure FigureStyle::relabelled(Figure figure, std::set<std::string>& seen) const {
    const auto relabel = [&](std::string& text) {
        if (text.empty()) return;
        const std::string lead = *seen.insert(text).first + '=';
        for (const std::string& label : labels)
            if (label.starts_with(lead)) text = label.substr(lead.size());
    };
    for (Panel& panel : figure.panels) {
        for (std::string* text : {&panel.title, &panel.x.label, &panel.y.label}) relabel(*text);
        for (Axis* axis : {&panel.x, &panel.y})
            for (std::string& category : axis->categories) relabel(category);
        for (Series& series : panel.series) relabel(series.name);
        if (panel.heat_map) relabel(panel.heat_map->label);
    }
    return figure;
}

std::vector<Diagnostic> FigureStyle::unused_labels(const std::set<std::string>& seen) const {
    const std::vector known(seen.begin(), seen.end());
    std::vector<Diagnostic> warnings;
    for (const std::string& label : labels) {
        if (std::ranges::any_of(seen, [&](const std::string& text) { return label.starts_with(text + '='); }))
            continue;
        const std::string old = label.substr(0, label.find('='));
        const std::string message =
            fmt::format("no figure has the label '{}'{}", printable(old), printable(suggest(old, known)));
        warnings.push_back({Severity::warning, message});
    }
    return warnings;
}

} // namespace cogspan
