#include "language/histories.hpp"

#include <cmath>
#include <fmt/core.h>

namespace cogspan {
namespace {

/// Keeps the first `most` times as written.
void list_references(ChunkHistory& history, const Form& times, std::size_t most, Compiler& compiler) {
    history.spaced = 0;
    history.references.clear();
    for (const Form& time : times.items().first(std::min<std::size_t>(times.size, most)))
        history.references.push_back(
            clock_ms(compiler.number(time, "a reference's time", time_range).value_or(0)));
    if (compiler.parameters().on(":ol") && !std::ranges::is_sorted(history.references, std::greater()))
        compiler.error(times,
                       "list the newest first: under :ol, ACT-R assumes that, and would give another level");
    std::ranges::sort(history.references);
}

/// Under `:ol k` the times that are known stay, if they are enough.
void count_references(ChunkHistory& history, double count, std::size_t k, Time now) {
    const auto known = history.references.size() + static_cast<std::size_t>(std::llrint(history.spaced));
    const auto wanted = std::min(static_cast<std::size_t>(std::llrint(count)), k);
    if (known < wanted) return history.space_evenly(count, now);
    for (std::size_t i = 1; history.spaced > 0 && i <= wanted; ++i)
        history.references.push_back(
            history.spaced_until +
            std::llrint(static_cast<double>(history.spaced_since - history.spaced_until) *
                        static_cast<double>(i) / history.spaced));
    std::ranges::sort(history.references);
    history.references.erase(history.references.begin(),
                             history.references.end() - static_cast<std::ptrdiff_t>(wanted));
    history.spaced = 0;
    history.reference_count = count;
}

} // namespace

void set_history(ChunkHistory& history, const Form& name, const Form& value, Time now, Compiler& compiler) {
    const std::string parameter = compiler.word(name);
    const std::string& ol = compiler.parameters().text(":ol");
    const auto k =
        static_cast<std::size_t>(compiler.parameters().optional_number(":ol").value_or(limits::references));
    const bool counts = parameter == ":reference-count";
    const bool lists =
        parameter == ":reference-list" || (parameter == ":references" && !value.atom && ol == "nil");
    if ((counts && ol == "nil") || (lists && ol == "t"))
        return compiler.warning(
            name, fmt::format("as in ACT-R, {} is ignored while :ol is {}; use :references", parameter, ol));

    history.assessed &= parameter == ":creation-time";
    if (parameter == ":creation-time") {
        history.creation =
            clock_ms(compiler
                         .number(value, parameter,
                                 {.low = time_range.low, .high = static_cast<float>(to_seconds(now))})
                         .value_or(0));
    } else if (lists) {
        if (value.atom) return compiler.malformed(value, ":reference-list takes a list of times");
        list_references(history, value, k, compiler);
        const auto listed = static_cast<double>(history.references.size());
        history.reference_count = ol == "nil" ? listed : std::max(history.reference_count, listed);
    } else {
        const double count =
            !counts && !value.atom ? value.size : compiler.number(value, parameter, count_range).value_or(1);
        if (ol == "t")
            history.reference_count = count;
        else if (counts)
            count_references(history, count, k, now);
        else
            history.space_evenly(count, now);
        if (ol == "t" && !counts) history.spaced = 0;
    }
}

std::optional<LevelSetting> read_level(Forms level_and_time, Compiler& compiler) {
    const auto level =
        compiler.parameters().on(":bll")
            ? compiler.number(level_and_time[0], "with :bll, this is a count of references, and", count_range)
            : compiler.number(level_and_time[0], "a base level", activation_range);
    const bool timed = level_and_time.size() > 1 && !level_and_time[1].is_nil();
    const auto creation = timed ? compiler.number(level_and_time[1], "a creation time", time_range) : 0;
    if (!level || !creation) return {};
    return LevelSetting{*level, timed ? std::optional(clock_ms(*creation)) : std::nullopt};
}

void set_level(ChunkHistory& history, const LevelSetting& setting, const Parameters& parameters, Time now) {
    history.creation = setting.creation.value_or(history.creation);
    if (!parameters.on(":bll")) {
        history.base_level = static_cast<float>(setting.level);
        return;
    }
    history.space_evenly(setting.level, now);
    history.assessed = true;
    if (parameters.text(":ol") == "t") history.spaced = 0;
}

} // namespace cogspan
