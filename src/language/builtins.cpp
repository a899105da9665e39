#include "language/builtins.hpp"

#include "kernel/simulation.hpp"
#include "language/format.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

Value clock_seconds(Simulation& simulation, Arguments /*arguments*/) {
    return real_result(to_seconds(simulation.now()));
}

Value clock_milliseconds(Simulation& simulation, Arguments /*arguments*/) {
    if (simulation.now() > Value::largest_integer) return real_result(static_cast<double>(simulation.now()));
    return Value::integer(simulation.now());
}

double positive_of(Value value, const Names& names) {
    if (number_of(value, names) <= 0) throw InputError(fmt::format("{} is not above 0", names.print(value)));
    return value.number();
}

/// Lisp's own `random` leaves ACT-R's generator alone.
template <double (Random::*draw)()>
Value random_below(Simulation& simulation, Arguments arguments) {
    const double limit = positive_of(arguments[0], simulation.names());
    const double fraction = (simulation.random().*draw)();
    if (arguments[0].is_integer()) return Value::integer(static_cast<std::int64_t>(fraction * limit));
    const auto top = static_cast<float>(limit);
    if (simulation.random().follows_act_r()) return Value::real(top * static_cast<float>(fraction));
    return Value::real(std::min(static_cast<float>(fraction * limit), std::nextafter(top, 0.0F)));
}

Value logistic_noise(Simulation& simulation, Arguments arguments) {
    return real_result(
        simulation.random().logistic(static_cast<float>(positive_of(arguments[0], simulation.names()))));
}

Value randomized_time(Simulation& simulation, Arguments arguments) {
    const auto seconds = static_cast<float>(number_of(arguments[0], simulation.names()));
    const float drawn = simulation.randomize_seconds(seconds);
    return drawn == seconds ? arguments[0] : real_result(drawn);
}

Value model_output(Simulation& simulation, Arguments arguments) {
    const Names& names = simulation.names();
    if (simulation.tracing())
        simulation.output(lisp_format(names.display(arguments[0]), arguments.subspan(1), names));
    return {};
}

template <std::string (Names::*spell)(Value) const>
Value print_value(Simulation& simulation, Arguments arguments) {
    if (simulation.tracing()) simulation.output((simulation.names().*spell)(arguments[0]));
    return arguments[0];
}

Value chunk_slot_value(Simulation& simulation, Arguments arguments) {
    if (!simulation.model().names_chunk(arguments[0]) || !arguments[1].is_name())
        throw InputError(fmt::format("{} and {} are not a chunk and a slot",
                                     simulation.names().print(arguments[0]),
                                     simulation.names().print(arguments[1])));
    return slot_value(simulation.find_chunk(arguments[0]).value_or(ChunkView()), arguments[1].symbol());
}

Value buffer_read(Simulation& simulation, Arguments arguments) {
    const std::string name = simulation.names().display(arguments[0]);
    const auto id = simulation.model().find_buffer(name);
    if (!id) throw InputError(fmt::format("there is no buffer {}", name));
    return simulation.buffer(*id).name;
}

std::vector<FunctionDeclaration> declare_builtins() {
    std::vector<FunctionDeclaration> functions = {
        {"mp-time", 0, 0, clock_seconds},
        {"mp-time-ms", 0, 0, clock_milliseconds},
        {"get-time", 0, 1, clock_milliseconds},
        {"random", 1, 1, random_below<&Random::fraction>},
        {"act-r-random", 1, 1, random_below<&Random::uniform>},
        {"act-r-noise", 1, 1, logistic_noise},
        {"randomize-time", 1, 1, randomized_time},
        {"model-output", 1, any_number, model_output},
        {"print", 1, 1, print_value<&Names::print>},
        {"princ", 1, 1, print_value<&Names::display>},
        {"chunk-slot-value-fct", 2, 2, chunk_slot_value},
        {"buffer-read", 1, 1, buffer_read},
    };
    for (const auto table : {number_functions(), text_functions()})
        for (const PureFunction& pure : table)
            functions.push_back({pure.name, pure.least_arguments, pure.most_arguments,
                                 [call = pure.call](Simulation& simulation, Arguments arguments) {
                                     return call(simulation.names(), arguments);
                                 }});
    return functions;
}

} // namespace

const PureFunction* find_pure_function(std::string_view name) {
    for (const auto table : {number_functions(), text_functions()})
        for (const PureFunction& function : table)
            if (function.name == name) return &function;
    return nullptr;
}

std::span<const FunctionDeclaration> builtin_functions() {
    static const std::vector<FunctionDeclaration> functions = declare_builtins();
    return functions;
}

} // namespace cogspan
