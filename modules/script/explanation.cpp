#include "script/explanation.hpp"

#include "declarative/retrieval.hpp"
#include "procedural/procedural.hpp"
#include "script/script.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

std::string explain_buffers(const Simulation& simulation) {
    const Names& names = simulation.names();
    std::string text;
    for (std::size_t id = 0; id < simulation.buffers().size(); ++id) {
        const Buffer& buffer = simulation.buffer(id);
        if (!buffer.full() && !buffer.failure) continue;
        std::string contents =
            !buffer.full()
                ? "failure"
                : std::string(names.text(buffer.original != symbols::nil ? buffer.original : buffer.name));
        contents += slots_text(buffer.chunk, names);
        text += fmt::format("  {:<16} {}\n", simulation.buffer_info(id).name(), contents);
    }
    return text.empty() ? "  all are empty\n" : text;
}

std::string explain_productions(Simulation& simulation) {
    auto& procedural = simulation.module<Procedural>();
    const Productions& productions = procedural.productions();
    std::size_t width = 0;
    for (std::size_t i = 0; i < productions.size(); ++i)
        width = std::max(width, simulation.names().text(productions[i].name).size());
    std::string text;
    for (std::size_t i = 0; i < productions.size(); ++i) {
        if (!productions.is_current(i)) continue;
        std::string verdict = procedural.verdict(i);
        if (procedural.selected() == i) verdict += "; it has been selected, and fires next";
        text += fmt::format("  {:<{}}  {}\n", simulation.names().text(productions[i].name), width, verdict);
    }
    return text;
}

} // namespace

std::string explain_state(Simulation& simulation, std::size_t most_candidates) {
    std::string text = "\nBuffers\n" + explain_buffers(simulation);
    text += "\nProductions\n" + explain_productions(simulation);
    const std::optional<Retrieval>& last = simulation.module<Script>().retrievals.last();
    if (!last) return text + "\nNo retrieval has started.\n";
    return text + fmt::format("\nLast retrieval, started at {:.3f} s\n{}", to_seconds(last->start),
                              last->text(simulation, most_candidates));
}

} // namespace cogspan
