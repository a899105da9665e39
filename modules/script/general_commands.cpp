// The clock, random numbers, printing, and measures of fit.
#include "language/builtins.hpp"
#include "language/format.hpp"
#include "script/commands.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <chrono>
#include <numeric>

namespace cogspan {
namespace {

Value get_time(Call& call) {
    if (call.flag("model-time", true)) return milliseconds_value(call.simulation.now());
    if (!script_of(call).driven) call.lack(call["model-time"], "only a driver has the real time");
    using Clock = std::chrono::steady_clock;
    static const Clock::time_point first = Clock::now();
    return milliseconds_value(
        std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - first).count());
}

Value random_below(Call& call) {
    call.number(call["limit"], positive);
    Random& random = call.simulation.random();
    return fraction_of(call["limit"].atom, random.uniform(), random);
}

Value logistic_noise(Call& call) {
    return real_result(
        call.simulation.random().logistic(static_cast<float>(call.number(call["s"], positive))));
}

Value randomize_time(Call& call) {
    const auto seconds = static_cast<float>(call.number(call["time"]));
    const float drawn = call.simulation.randomize_seconds(seconds);
    return drawn == seconds ? call["time"].atom : real_result(drawn);
}

/// As ACT-R draws them, and so it takes the first of several items that are the same.
Value permute_list(Call& call) {
    std::vector left =
        collect(call.list(call["list"]), [&](const Form& item) { return pack(item, call.names); });
    std::vector<Value> drawn(left.size());
    while (!left.empty()) {
        auto item = left.begin() + static_cast<std::ptrdiff_t>(call.simulation.random().below(left.size()));
        const Value chosen = drawn[left.size() - 1] = *item;
        if (!chosen.is_string())
            item = std::ranges::find_if(left, [&](Value other) { return other.identical(chosen); });
        left.erase(item);
    }
    return call.names.list(drawn);
}

/// A driver has done its own formatting.
std::string output_text(const Call& call) {
    std::string control = call.names.display(pack(call["text"], call.names));
    if (call.rest.empty() && call.whole.offset == nowhere) return control;
    try {
        return lisp_format(control,
                           collect(call.rest, [&](const Form& each) { return pack(each, call.names); }),
                           call.names);
    } catch (const InputError& error) {
        call.lack(call["text"], error.diagnostics().front().message);
    }
}

Value model_output(Call& call) {
    if (call.simulation.tracing()) call.simulation.output(output_text(call));
    return {};
}

Value command_output(Call& call) {
    call.print(output_text(call));
    return {};
}

Value general_output(Call& call) {
    if (Driver* driver = script_of(call).driver)
        driver->write("general-trace", output_text(call));
    else
        call.simulation.output(output_text(call));
    return {};
}

Value model_warning(Call& call) {
    call.simulation.warn(output_text(call));
    return {};
}

Value print_warning(Call& call) {
    Driver* driver = script_of(call).driver;
    if (driver == nullptr) return model_warning(call);
    driver->write("warning-trace", fmt::format("#|Warning: {} |#", output_text(call)));
    return {};
}

void gather_numbers(const Form& form, std::vector<double>& numbers) {
    if (form.atom.is_number()) numbers.push_back(form.atom.number());
    for (const Form& item : form.items()) gather_numbers(item, numbers);
}

using Numbers = std::vector<double>;

Value measure_fit(const Call& call, std::string_view label, double (*measure)(Numbers, Numbers)) {
    Numbers results, data;
    gather_numbers(call["results"], results);
    gather_numbers(call["data"], data);
    // ACT-R would go on, and give a number that means nothing.
    if (results.size() != data.size() || data.empty())
        call.lack(call["results"], fmt::format("there are {} results for {} data; give as many of each",
                                               results.size(), data.size()));
    if (call["output"].atom && call["output"].atom != symbols::t)
        call.lack(call["output"], "the output cannot go to a file");
    const double value = measure(std::move(results), std::move(data));
    if (call.flag("output", true)) call.print(fmt::format("{}: {:6.3f}", label, value));
    return real_result(value);
}

/// As in ACT-R, it is 0 if either side is constant.
double pearson_r(Numbers x, Numbers y) {
    for (Numbers* side : {&x, &y}) {
        const double mean = std::reduce(side->begin(), side->end()) / static_cast<double>(side->size());
        for (double& value : *side) value -= mean;
    }
    const auto dot = [](const Numbers& a, const Numbers& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    const double spread = std::sqrt(dot(x, x) * dot(y, y));
    return spread == 0 ? 0 : dot(x, y) / spread;
}

double root_mean_square_error(Numbers x, Numbers y) {
    std::ranges::transform(x, y, x.begin(), [](double a, double b) { return (a - b) * (a - b); });
    return std::sqrt(std::reduce(x.begin(), x.end()) / static_cast<double>(x.size()));
}

Value model_name(Call& call) {
    const std::string& name = call.simulation.model().name;
    return name.empty() ? Value() : call.names.symbol(name);
}

} // namespace

Commands general_commands() {
    constexpr unsigned reads = trait::reads;
    return {
        {"mp-time", reads, [](Call& call) { return seconds_value(call.simulation.now()); },
         "The model's clock, in seconds"},
        {"mp-time-ms", reads, [](Call& call) { return milliseconds_value(call.simulation.now()); },
         "The same in milliseconds"},
        {"get-time &optional model-time", reads, get_time,
         "The same as mp-time-ms or, given nil, a driver's real time"},
        {"current-model", reads, model_name, "The model's name"},
        {"act-r-random limit", reads, random_below,
         "A random number from 0 up to the limit, and whole if that is"},
        {"act-r-noise s", reads, logistic_noise, "Logistic noise with that scale"},
        {"randomize-time time", reads, randomize_time, "A time under :randomize-time"},
        {"permute-list list", reads, permute_list, "The items in a random order"},
        {"model-output $text &rest $values", reads, model_output, "Prints a line in the trace"},
        {"command-output $text &rest $values", reads, command_output, "Prints a line unless :cmdt is nil"},
        {"act-r-output $text &rest $values", reads, general_output, "Prints a line"},
        {"model-warning $text &rest $values", reads, model_warning, "Warns, unless :model-warnings is nil"},
        {"print-warning $text &rest $values", reads, print_warning, "Warns"},
        {"correlation results data &optional output", reads,
         [](Call& call) { return measure_fit(call, "CORRELATION", pearson_r); },
         "Pearson's r between two lists of numbers"},
        {"mean-deviation results data &optional output", reads,
         [](Call& call) { return measure_fit(call, "MEAN DEVIATION", root_mean_square_error); },
         "The root of their mean squared difference"},
    };
}

} // namespace cogspan
