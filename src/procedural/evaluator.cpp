#include "procedural/evaluator.hpp"

#include "kernel/simulation.hpp"
#include "support/ranges.hpp"
#include "support/temporarily.hpp"

#include <array>
#include <boost/container/small_vector.hpp>
#include <fmt/core.h>

namespace cogspan {
namespace {

/// Most arguments are constants or variables, and this saves a call for each of those.
[[gnu::always_inline]] inline Value argument_value(const Expression& argument, Bindings bindings,
                                                   Simulation& simulation) {
    if (argument.kind == Expression::Kind::operand)
        return simulation.true_name(value_of(argument.operand, bindings));
    return evaluate(argument, bindings, simulation);
}

/// Calls `use` with the values of the call's arguments.
template <class Use>
Value with_arguments(const Expression& call, Bindings bindings, Simulation& simulation, Use use) {
    const auto fill = [&](std::span<Value> arguments) {
        for (std::size_t i = 0; i < arguments.size(); ++i)
            arguments[i] = argument_value(call.arguments[i], bindings, simulation);
        return use(arguments);
    };
    if (std::array<Value, 4> few; call.arguments.size() <= few.size())
        return fill(std::span(few).first(call.arguments.size()));
    std::vector<Value> many(call.arguments.size());
    return fill(many);
}

[[gnu::noinline]] Value call_function(const Expression& call, Bindings bindings, Simulation& simulation) {
    return with_arguments(call, bindings, simulation, [&](std::span<const Value> arguments) {
        if (call.kind == Expression::Kind::host_call)
            return simulation.call(call.operand.constant, arguments);
        try {
            return call.function->call(simulation, arguments);
        } catch (const InputError& error) {
            throw InputError(locate(simulation.model().source, call.offset,
                                    fmt::format("at {:.3f} s, in {}: {}", to_seconds(simulation.now()),
                                                call.function->name, error.diagnostics().front().message)));
        }
    });
}

[[gnu::noinline]] Value execute(const Expression& call, std::span<const Value> arguments,
                                Simulation& simulation) {
    FormArena arena;
    boost::container::small_vector<Form, 4> forms;
    for (std::size_t i = 0; i < arguments.size(); ++i)
        forms.push_back(arena.unpack(arguments[i], call.arguments[i].offset, simulation.names()));
    return simulation.dispatcher().execute(call.command, {forms.data(), forms.size()}, call.offset);
}

[[gnu::noinline]] Value call_command(const Expression& call, Bindings bindings, Simulation& simulation) {
    return with_arguments(call, bindings, simulation, [&](std::span<const Value> arguments) {
        if (call.shortcut == Expression::Shortcut::slot_value && arguments[1].is_name() &&
            simulation.names_chunk(arguments[0]))
            return simulation.true_name(
                slot_value(simulation.find_chunk(arguments[0]).value_or(ChunkView()), arguments[1].symbol()));
        return execute(call, arguments, simulation);
    });
}

[[gnu::noinline]] Value make_list(const Expression& list, Bindings bindings, Simulation& simulation) {
    std::vector<Value> items;
    for (const Expression& item : list.arguments) {
        if (item.kind == Expression::Kind::splice)
            append(items, simulation.names().items(evaluate(item, bindings, simulation)));
        else
            items.push_back(argument_value(item, bindings, simulation));
    }
    return simulation.names().list(items);
}

} // namespace

Value evaluate(const Expression& expression, Bindings bindings, Simulation& simulation) {
    using Kind = Expression::Kind;
    const auto argument = [&](std::size_t i) {
        return argument_value(expression.arguments[i], bindings, simulation);
    };
    switch (expression.kind) {
    case Kind::operand: return simulation.true_name(value_of(expression.operand, bindings));
    case Kind::global: return simulation.true_name(simulation.globals()[expression.index]);
    case Kind::set_global: return simulation.globals()[expression.index] = argument(0);
    case Kind::set_local: return bindings[expression.index] = argument(0);
    case Kind::branch: return argument(argument(0) ? 1 : 2);
    case Kind::call:
        if (expression.shortcut == Expression::Shortcut::identical) {
            const Value first = argument(0);
            return Value::boolean(first.identical(argument(1)));
        }
        [[fallthrough]];
    case Kind::host_call: return call_function(expression, bindings, simulation);
    case Kind::command:
        if (expression.shortcut == Expression::Shortcut::buffer_read)
            return simulation.buffer(expression.index).name;
        return call_command(expression, bindings, simulation);
    case Kind::choice:
        for (std::size_t i = 0; i < expression.arguments.size(); i += 2)
            if (argument(i)) return argument(i + 1);
        return {};
    case Kind::list: return make_list(expression, bindings, simulation);
    case Kind::splice: return argument(0);
    case Kind::quietly: {
        const Temporarily quiet(simulation.dispatcher().quiet, true);
        return argument(0);
    }
    case Kind::all:
    case Kind::any:
    case Kind::sequence: break;
    }
    Value last = Value::boolean(expression.kind == Kind::all);
    for (const Expression& each : expression.arguments) {
        last = argument_value(each, bindings, simulation);
        if (expression.kind == (last ? Kind::any : Kind::all)) break;
    }
    return last;
}

Value evaluate(const Formula& formula, std::initializer_list<Value> variables, Simulation& simulation) {
    boost::container::small_vector<Value, 32> values(variables);
    values.resize(std::max(formula.bindings, variables.size()));
    const std::span bindings(values.data(), values.size());
    const Temporarily frozen(simulation.frozen_by, formula.parameter.c_str());
    try {
        return evaluate(formula.expression, bindings, simulation);
    } catch (const InputError& error) {
        if (!formula.from_setting || error.diagnostics().front().line == 0) throw;
        throw formula_error(formula, simulation.model(), error.diagnostics().front().message);
    }
}

InputError formula_error(const Formula& formula, const Model& model, std::string_view fault) {
    const std::string& name = formula.parameter;
    if (formula.from_setting)
        return {model.source.name,
                fmt::format("in the setting {}={}: {}", name, model.parameters.text(name), fault)};
    return InputError(locate(model.source, formula.expression.offset, fmt::format("in {}: {}", name, fault)));
}

} // namespace cogspan
