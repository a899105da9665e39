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
        simulation.count_events(1);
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

std::optional<Value> Goal::coming() const {
    for (const Event& event : simulation.pending_events()) {
        if (event.module == id() && event.as<Step>() == Step::focus) return event.argument;
        if (event.module == id() && event.as<Step>() == Step::focus_on_slots) return Value();
    }
    return {};
}

void Goal::serialize(Archive& archive) {
    changes_.resize(waiting_);
    archive("changes", changes_);
    archive("done", done_);
    waiting_ = changes_.size();
}

namespace {

Value goal_focus(Call& call) {
    Simulation& simulation = call.simulation;
    auto& goal = simulation.module<Goal>();
    const Form& chunk = call["chunk"];
    if (chunk.is_list())
        goal.focus(call.request("goal", chunk.items()));
    else if (chunk.atom)
        goal.focus(call.chunk(chunk));
    if (!chunk.is_nil()) return pack(chunk, call.names);

    const std::optional<Value> coming = goal.coming();
    const Value shown = coming ? *coming : simulation.buffer(simulation.buffer_id("goal")).name;
    if (!shown) call.print(coming ? "The goal will be set when the model runs" : "Goal buffer is empty");
    if (shown && coming)
        call.print(fmt::format("Will be a copy of {} when the model runs", call.names.print(shown)));
    if (shown) simulation.call(call.names.string("pprint-chunks"), {&shown, 1});
    return shown;
}

Value mod_focus(Call& call) {
    auto& goal = call.simulation.module<Goal>();
    const std::optional<Value> coming = goal.coming();
    const Symbol held = call.simulation.buffer(call.simulation.buffer_id("goal")).name;
    if (!coming && held == symbols::nil) call.refuse(call.whole, "there is no goal to modify");
    goal.modify_focus(read_modification(call, call.rest));
    return coming ? (*coming ? *coming : symbols::t) : held;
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
        .commands = {{"goal-focus &optional chunk", trait::macro | trait::builds, goal_focus,
                      "Has a copy of the chunk put in the goal buffer as the next event"},
                     {"mod-focus &rest slots-and-values", trait::macro, mod_focus,
                      "Has the goal modified as the next event"}},
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Goal>(simulation);
        },
        .adjustable = true};
    return declaration;
}

} // namespace cogspan
