#include "kernel/module.hpp"

#include "kernel/simulation.hpp"

namespace cogspan {

Module::Module(Simulation& simulation)
    : simulation(simulation), id_(simulation.being_created_), scheduler_(simulation.scheduler_),
      now_(simulation.now_), cause_(simulation.cause_) {}

void Module::trace(std::string_view event, std::string_view detail, const traced::Type& type) const {
    if (simulation.tracing()) simulation.trace(simulation.model().catalogue[id_]->name, event, detail, type);
}

void Module::remove_events(std::uint8_t kind) {
    scheduler_.remove_if([&](const Event& event) { return event.module == id_ && event.kind == kind; });
}

} // namespace cogspan
