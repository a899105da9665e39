#include "lab/fit/study.hpp"

#include "support/limits.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace cogspan {

std::vector<double> colon_numbers(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string& part : split(text, ':')) {
        const auto number = parse_number(part);
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

std::string setting_text(double value, int digits) { return fmt::format("{:.{}g}", value + 0.0, digits); }

Study::Outcome run_varied(const Study& study, Study::Run run, std::span<const Setting> varied) {
    append(run.settings, varied);
    try {
        return study.run(run);
    } catch (const InputError& error) {
        std::string note = "that was in " + study.name + (varied.empty() ? "" : ", with");
        for (const Setting& setting : varied) note += fmt::format(" {}={}", setting.name, setting.value);
        std::vector<Diagnostic> diagnostics = error.diagnostics();
        diagnostics.push_back({.severity = Severity::note, .message = note});
        throw InputError(std::move(diagnostics));
    }
}

void merge_warnings(std::vector<Diagnostic>& warnings, std::span<const Diagnostic> more) {
    for (const Diagnostic& warning : more) {
        const auto same = [&](const Diagnostic& known) {
            return known.file == warning.file && known.line == warning.line &&
                   known.subject == warning.subject &&
                   (!known.subject.empty() || known.message == warning.message);
        };
        if (warnings.size() < limits::diagnostics && std::ranges::none_of(warnings, same))
            warnings.push_back(warning);
    }
}

} // namespace cogspan
