// Lisp's arithmetic: whole numbers stay whole until a float joins in, and floats have single precision.
#include "kernel/names.hpp"
#include "language/builtins.hpp"
#include "support/diagnostics.hpp"

#include <cmath>
#include <fmt/core.h>
#include <limits>

namespace cogspan {
namespace {

Value integer_result(double x) {
    if (!(std::abs(x) <= Value::largest_integer))
        throw InputError(
            fmt::format("the result is over the limit of {} for whole numbers", Value::largest_integer));
    return Value::integer(static_cast<std::int64_t>(x));
}

template <class Operation>
Value combine(const Names& names, Value a, Value b, Operation operation) {
    const double x = number_of(a, names);
    const double y = number_of(b, names);
    if (!a.is_integer() || !b.is_integer())
        return real_result(operation(static_cast<float>(x), static_cast<float>(y)));
    const double result = operation(x, y);
    return result == std::trunc(result) ? integer_result(result) : real_result(result);
}

/// With one argument, `unit` stands before it: (- x) is 0 - x.
template <class Operation, int unit>
Value fold(Names& names, Arguments arguments) {
    Value result = arguments.size() > 1 ? arguments[0] : Value::integer(unit);
    for (const Value next : arguments.subspan(arguments.size() > 1 ? 1 : 0))
        result = combine(names, result, next, Operation());
    return result;
}

struct Divide {
    double operator()(double x, double y) const {
        if (y == 0) throw InputError("division by zero");
        return x / y;
    }
};

template <class Comparison>
Value ordered(Names& names, Arguments arguments) {
    bool holds = true;
    double previous = number_of(arguments[0], names);
    for (const Value next : arguments.subspan(1)) {
        holds = Comparison()(previous, number_of(next, names)) && holds;
        previous = next.number();
    }
    return Value::boolean(holds);
}

Value all_different(Names& names, Arguments arguments) {
    for (std::size_t i = 0; i < arguments.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (number_of(arguments[i], names) == number_of(arguments[j], names)) return {};
    return symbols::t;
}

template <class Comparison>
Value extreme(Names& names, Arguments arguments) {
    Value best = arguments[0];
    for (const Value next : arguments)
        if (Comparison()(number_of(next, names), number_of(best, names))) best = next;
    return best;
}

template <double (*function)(double)>
Value real_function(Names& names, Arguments arguments) {
    return real_result(function(number_of(arguments[0], names)));
}

template <double (*rounding)(double)>
Value quotient(Names& names, Arguments arguments) {
    const double divisor = arguments.size() > 1 ? number_of(arguments[1], names) : 1;
    const double ratio = Divide()(number_of(arguments[0], names), divisor);
    const bool whole = std::ranges::all_of(arguments, &Value::is_integer);
    return integer_result(rounding(whole ? ratio : real_result(ratio).number()));
}

template <double (*rounding)(double)>
Value remainder_after(Names& names, Arguments arguments) {
    const Value multiple =
        combine(names, quotient<rounding>(names, arguments), arguments[1], std::multiplies());
    return combine(names, arguments[0], multiple, std::minus());
}

template <class Comparison>
Value against_zero(Names& names, Arguments arguments) {
    return Value::boolean(Comparison()(number_of(arguments[0], names), 0));
}

Value power(Names& names, Arguments arguments) {
    return combine(names, arguments[0], arguments[1], [](double x, double y) { return std::pow(x, y); });
}

Value logarithm(Names& names, Arguments arguments) {
    const double base = arguments.size() > 1 ? std::log(number_of(arguments[1], names)) : 1;
    return real_result(std::log(number_of(arguments[0], names)) / base);
}

Value arc_tangent(Names& names, Arguments arguments) {
    return real_result(std::atan2(number_of(arguments[0], names),
                                  arguments.size() > 1 ? number_of(arguments[1], names) : 1));
}

Value like(Value model, double x) { return model.is_integer() ? integer_result(x) : real_result(x); }

} // namespace

double number_of(Value value, const Names& names) {
    if (!value.is_number()) throw InputError(fmt::format("{} is not a number", names.print(value)));
    return value.number();
}

std::int64_t integer_of(Value value, const Names& names) {
    if (!value.is_integer()) throw InputError(fmt::format("{} is not a whole number", names.print(value)));
    return static_cast<std::int64_t>(value.number());
}

Value real_result(double x) {
    if (!(std::abs(x) <= std::numeric_limits<float>::max()))
        throw InputError("the result is not a finite real number");
    return Value::real(static_cast<float>(x));
}

std::span<const PureFunction> number_functions() {
    static constexpr PureFunction functions[] = {
        {"+", 0, any_number, fold<std::plus<>, 0>},
        {"-", 1, any_number, fold<std::minus<>, 0>},
        {"*", 0, any_number, fold<std::multiplies<>, 1>},
        {"/", 1, any_number, fold<Divide, 1>},
        {"1+", 1, 1, [](Names& n, Arguments a) { return combine(n, a[0], Value::integer(1), std::plus()); }},
        {"1-", 1, 1, [](Names& n, Arguments a) { return combine(n, a[0], Value::integer(1), std::minus()); }},
        {"mod", 2, 2, remainder_after<std::floor>},
        {"rem", 2, 2, remainder_after<std::trunc>},
        {"floor", 1, 2, quotient<std::floor>},
        {"ceiling", 1, 2, quotient<std::ceil>},
        {"round", 1, 2, quotient<std::nearbyint>},
        {"truncate", 1, 2, quotient<std::trunc>},
        {"abs", 1, 1, [](Names& n, Arguments a) { return like(a[0], std::abs(number_of(a[0], n))); }},
        {"signum", 1, 1,
         [](Names& n, Arguments a) {
             return like(a[0], number_of(a[0], n) == 0 ? 0 : std::copysign(1, a[0].number()));
         }},
        {"float", 1, 1, [](Names& n, Arguments a) { return real_result(number_of(a[0], n)); }},
        {"min", 1, any_number, extreme<std::less<>>},
        {"max", 1, any_number, extreme<std::greater<>>},
        {"sqrt", 1, 1, real_function<std::sqrt>},
        {"exp", 1, 1, real_function<std::exp>},
        {"expt", 2, 2, power},
        {"log", 1, 2, logarithm},
        {"sin", 1, 1, real_function<std::sin>},
        {"cos", 1, 1, real_function<std::cos>},
        {"tan", 1, 1, real_function<std::tan>},
        {"tanh", 1, 1, real_function<std::tanh>},
        {"asin", 1, 1, real_function<std::asin>},
        {"acos", 1, 1, real_function<std::acos>},
        {"atan", 1, 2, arc_tangent},
        {"=", 1, any_number, ordered<std::equal_to<>>},
        {"/=", 1, any_number, all_different},
        {"<", 1, any_number, ordered<std::less<>>},
        {">", 1, any_number, ordered<std::greater<>>},
        {"<=", 1, any_number, ordered<std::less_equal<>>},
        {">=", 1, any_number, ordered<std::greater_equal<>>},
        {"zerop", 1, 1, against_zero<std::equal_to<>>},
        {"plusp", 1, 1, against_zero<std::greater<>>},
        {"minusp", 1, 1, against_zero<std::less<>>},
        {"evenp", 1, 1, [](Names& n, Arguments a) { return Value::boolean(integer_of(a[0], n) % 2 == 0); }},
        {"oddp", 1, 1, [](Names& n, Arguments a) { return Value::boolean(integer_of(a[0], n) % 2 != 0); }},
        {"numberp", 1, 1, [](Names&, Arguments a) { return Value::boolean(a[0].is_number()); }},
        {"integerp", 1, 1, [](Names&, Arguments a) { return Value::boolean(a[0].is_integer()); }},
        {"floatp", 1, 1,
         [](Names&, Arguments a) { return Value::boolean(a[0].is_number() && !a[0].is_integer()); }},
    };
    return functions;
}

} // namespace cogspan
