#pragma once

#include "kernel/declaration.hpp"
#include "kernel/random.hpp"

#include <span>
#include <string_view>

namespace cogspan {

using Arguments = std::span<const Value>;
constexpr std::size_t any_number = ~std::size_t{0};

/// A function whose result depends on its arguments alone, so that the compiler may call it too.
struct PureFunction {
    const char* name;
    std::size_t least_arguments;
    std::size_t most_arguments;
    Value (*call)(Names& names, Arguments arguments);
};

std::span<const PureFunction> number_functions();
std::span<const PureFunction> text_functions();
const PureFunction* find_pure_function(std::string_view name);

/// The pure functions, and Lisp's own that draw a random number or print.
/// None reaches outside the simulation.
std::span<const FunctionDeclaration> builtin_functions();

/// A random number under `limit`, and of its kind, from a draw in [0, 1).
Value fraction_of(Value limit, double fraction, const Random& random);

/// These throw InputError for a value of another kind.
double number_of(Value value, const Names& names);
std::int64_t integer_of(Value value, const Names& names);
/// Throws InputError unless `x` is finite in single precision.
Value real_result(double x);

} // namespace cogspan
