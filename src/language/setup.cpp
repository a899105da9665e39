#include "language/setup.hpp"

#include "kernel/simulation.hpp"
#include "procedural/evaluator.hpp"
#include "support/text.hpp"

namespace cogspan {

void SetupCommands::add(const Form& form, CommandName name) {
    offsets_[compiler_.model.setup.size()] = form.offset;
    if (auto call = compile(form, name))
        compiler_.model.setup.emplace_back(
            [call = std::move(*call)](Simulation& simulation) { evaluate(call, {}, simulation); });
}

std::optional<Form> SetupCommands::argument(const Form& form, CommandName name, std::string_view parameter) {
    // A file that opens no window of its own draws in the standard one, by whatever name.
    if (parameter == "window" && form.is_name()) return Form{.offset = form.offset};
    std::optional<Form> value = name.evaluates() ? compiler_.evaluate(form) : form;
    if (!value || (parameter == "chunk" && value->atom && !compiler_.require_chunk(*value))) return {};
    value->offset = form.offset;
    return value;
}

std::optional<Expression> SetupCommands::compile(const Form& form, CommandName name) {
    Expression call{.kind = Expression::Kind::command, .offset = form.offset, .command = name};
    const Forms given = form.arguments();
    std::optional<Form> action;
    for (std::size_t i = 0; i < given.size(); ++i) {
        const std::string head = compiler_.word(given[i].head());
        const CommandName inner = name.evaluates() ? find_command(head, compiler_.catalogue) : CommandName();
        if (inner && !head.starts_with("define-chunks") && !head.starts_with("add-dm")) {
            std::optional<Expression> nested = compile(given[i], inner);
            if (!nested) return {};
            call.arguments.push_back(std::move(*nested));
            continue;
        }
        const auto* parameter = name.command->parameter_of(given, i, compiler_.names());
        const std::optional<Form> value =
            argument(given[i], name, parameter != nullptr ? parameter->name : "");
        if (!value) return {};
        if (parameter != nullptr && parameter->name == "action" && !value->is_nil()) action = value;
        call.arguments.push_back({.offset = value->offset, .operand = {pack(*value, compiler_.names())}});
    }
    if (action) note_action(call, action->is_list() ? action->items()[0] : *action);
    return call;
}

void SetupCommands::note_action(const Expression& call, const Form& action) {
    Names& names = compiler_.names();
    const std::string name = lower_case(names.display(action.atom));
    const CommandName command = find_command(name, compiler_.catalogue);
    if (!command) {
        std::vector<std::string> known;
        for (const ModuleDeclaration* module : compiler_.catalogue)
            append(known, collect(module->commands, &CommandDeclaration::name));
        if (const std::string hint = suggest(name, known); !hint.empty())
            compiler_.warning(
                action, fmt::format("'{}' is taken to be a function of the host program{}", name, hint));
        return compiler_.require_host_function(action, name);
    }
    if (!action.is_name() || !call.command.command->name.starts_with("schedule-")) return;
    Expression& later = scheduled_.emplace_back(
        Expression{.kind = Expression::Kind::command, .offset = action.offset, .command = command});
    const Value keyword = names.symbol(":params");
    for (std::size_t i = 1; i < call.arguments.size(); ++i) {
        const Expression& listed = call.arguments[i];
        if (call.arguments[i - 1].operand.constant != keyword) continue;
        if (listed.kind != Expression::Kind::operand ||
            (listed.operand.constant && !listed.operand.constant.is_list()))
            return scheduled_.pop_back();
        for (const Value item : names.items(listed.operand.constant))
            later.arguments.push_back({.offset = listed.offset, .operand = {item}});
    }
}

void SetupCommands::rehearse(const std::shared_ptr<Model>& model, Diagnostics& diagnostics) const {
    if (model->setup.empty()) return;
    std::vector<SetupStep> steps = std::exchange(model->setup, {});
    const auto attempt = [&](const auto& step) {
        try {
            step();
        } catch (const InputError& fault) {
            for (const Diagnostic& diagnostic : fault.diagnostics()) diagnostics.add(diagnostic);
        }
    };
    Simulation simulation(model);
    for (const HostFunction& function : model->host_functions)
        simulation.bind(function.name, [](auto&, auto) { return Value(); });
    for (std::size_t i = 0; i < steps.size(); ++i) {
        attempt([&] { steps[i](simulation); });
        for (const RunWarning& warning : simulation.take_warnings())
            diagnostics.warning(model->source, offsets_.contains(i) ? offsets_.at(i) : nowhere,
                                warning.message);
    }
    for (const Expression& later : scheduled_)
        attempt([&] {
            try {
                evaluate(later, {}, simulation);
            } catch (const BadArgument&) {
                throw;
            } catch (const Refusal&) {
                return; // when its time comes, things may stand otherwise
            }
        });
    model->setup = std::move(steps);
}

} // namespace cogspan
