#include "kernel/module.hpp"

#include "kernel/simulation.hpp"

namespace cogspan {

Module::Module(Simulation& simulation) : simulation(simulation), id_(simulation.being_created_) {}

void Module::trace(std::string_view event, std::string_view detail, const traced::Type& type) const {
    if (simulation.tracing()) simulation.trace(simulation.model().catalogue[id_]->name, event, detail, type);
}

void Module::add_event(std::uint8_t kind, Time delay, Priority priority, Value argument, bool maintenance) {
    const Time time = simulation.now_ + std::max<Time>(delay, 0);
    simulation.scheduler_.make_room(time, priority) = {time,     priority,         id_, kind, maintenance,
                                                       argument, simulation.cause_};
}

void Module::remove_events(std::uint8_t kind) {
    simulation.scheduler_.remove_if(
        [&](const Event& event) { return event.module == id_ && event.kind == kind; });
}

} // namespace cogspan
