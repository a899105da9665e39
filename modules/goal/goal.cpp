#include "goal/goal.hpp"

#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"
#include "module_kit/chunk_request.hpp"

#include <fmt/core.h>

namespace cogspan {

Goal::Goal(Simulation& simulation) : Module(simulation), buffer_(simulation.buffer_id("goal")) {}

bool Goal::request(const Request& request) {
    if (request.modification)
        enqueue(request, Step::modify, priority::requested_modification);
    else
        enqueue(request, Step::create, priority::new_chunk);
    return true;
}

void Goal::enqueue(const Request& request, Step step, Priority priority) {
    if (waiting_ == changes_.size()) changes_.emplace_back();
    read_changes(request, changes_[waiting_]);
    schedule(step, 0, priority, Value::integer(static_cast<std::int64_t>(waiting_++)));
}

void Goal::handle(const Event& event) {
    if (event.as<Step>() == Step::focus) {
        if (!event.argument.is_name()) return;
        const ChunkView chunk = simulation.find_chunk(event.argument).value_or(ChunkView());
        return simulation.set_buffer(buffer_, chunk,
                                     {.requested = false, .original = event.argument.symbol()});
    }
    if (!holds(event.argument, Relation::less, Value::integer(static_cast<std::int64_t>(waiting_))) ||
        event.argument.number() < 0)
        return;
    const std::vector<Slot>& changes = changes_[static_cast<std::size_t>(event.argument.number())];
    if (++done_ >= waiting_) reset();
    if (event.as<Step>() == Step::modify) return simulation.modify_buffer(buffer_, changes);
    if (make_chunk(changes, chunk_, simulation))
        simulation.set_buffer(buffer_, chunk_, {.requested = event.as<Step>() == Step::create});
}

void Goal::serialize(Archive& archive) {
    changes_.resize(waiting_);
    archive("changes", changes_);
    archive("done", done_);
    waiting_ = changes_.size();
}

namespace {

/// The argument of a macro as written, or that of its -fct form evaluated.
std::optional<Form> only_argument(const Form& form, CompileContext& context) {
    if (form.arguments().size() != 1) {
        context.error(form, "this takes one argument: the name of a chunk");
        return {};
    }
    if (context.is_function_form(form)) return context.evaluate(form.arguments()[0]);
    return form.arguments()[0];
}

SetupStep compile_goal_focus(const Form& form, CompileContext& context) {
    if (form.arguments().empty()) return {}; // prints the goal
    const auto goal = only_argument(form, context);
    if (goal && goal->is_nil()) return {};
    if (goal && goal->is_list())
        return [slots = context.read_request("goal", goal->items())](Simulation& simulation) {
            simulation.module<Goal>().focus(slots);
        };
    if (!goal || !context.require_chunk(*goal)) return {};
    return [name = goal->atom.symbol()](Simulation& simulation) { simulation.module<Goal>().focus(name); };
}

SetupStep compile_mod_focus(const Form& form, CompileContext& context) {
    const bool evaluates = context.is_function_form(form) && form.arguments().size() == 1;
    const Form list = evaluates ? context.evaluate(form.arguments()[0]).value_or(Form()) : Form();
    return [changes = context.read_request("goal", evaluates ? list.items() : form.arguments())](
               Simulation& simulation) { simulation.module<Goal>().modify_focus(changes); };
}

Value call_goal_focus(Simulation& simulation, std::span<const Value> arguments) {
    if (!simulation.find_chunk(arguments[0]))
        throw InputError(fmt::format("{} does not name a chunk", simulation.names().print(arguments[0])));
    simulation.module<Goal>().focus(arguments[0].symbol());
    return arguments[0];
}

} // namespace

const ModuleDeclaration& goal_module() {
    static const ModuleDeclaration declaration{
        .name = "goal",
        .buffers = {{.name = "goal",
                     .activation_parameter = ":ga",
                     .harvested = false,
                     .implicitly_queried = false,
                     .takes_modifications = true,
                     .check_request = check_chunk_request,
                     .style = BufferStyle::goal}},
        .commands = {{"goal-focus", "(goal-focus chunk): start with a copy of the chunk in the goal buffer",
                      compile_goal_focus},
                     {"goal-focus-fct", "The same, with its argument evaluated", compile_goal_focus},
                     {"mod-focus", "(mod-focus slot value ...): modify that copy", compile_mod_focus},
                     {"mod-focus-fct", "The same, with its list evaluated", compile_mod_focus}},
        .functions = {{"goal-focus-fct", 1, 1, call_goal_focus}},
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Goal>(simulation);
        }};
    return declaration;
}

} // namespace cogspan
