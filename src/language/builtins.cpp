#include "language/builtins.hpp"

#include "kernel/simulation.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

/// Lisp's own `random` leaves ACT-R's generator alone.
Value lisp_random(Simulation& simulation, Arguments arguments) {
    if (number_of(arguments[0], simulation.names()) <= 0)
        throw InputError(fmt::format("{} is not above 0", simulation.names().print(arguments[0])));
    return fraction_of(arguments[0], simulation.random().fraction(), simulation.random());
}

template <std::string (Names::*spell)(Value) const>
Value print_value(Simulation& simulation, Arguments arguments) {
    if (simulation.tracing()) simulation.output((simulation.names().*spell)(arguments[0]));
    return arguments[0];
}

std::vector<FunctionDeclaration> declare_builtins() {
    std::vector<FunctionDeclaration> functions = {
        {"random", 1, 1, lisp_random},
        {"print", 1, 1, print_value<&Names::print>},
        {"princ", 1, 1, print_value<&Names::display>},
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

Value fraction_of(Value limit, double fraction, const Random& random) {
    if (limit.is_integer()) return Value::integer(static_cast<std::int64_t>(fraction * limit.number()));
    const auto top = static_cast<float>(limit.number());
    if (random.follows_act_r()) return Value::real(top * static_cast<float>(fraction));
    return Value::real(std::min(static_cast<float>(fraction * limit.number()), std::nextafter(top, 0.0F)));
}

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
