#include "associative/saving.hpp"

#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

constexpr BufferId shared_by_all = Spreading::Link::any_buffer;

struct SavedLink {
    std::string buffer;
    StoredLink link;

    void serialize(Archive& archive) {
        archive("buffer", buffer);
        archive("source", link.key.source);
        archive("target", link.key.target);
        archive("value", link.value);
        archive("updated", link.updated);
    }
};

BufferId saved_buffer(Archive& archive, const Model& model, const std::string& name) {
    const auto buffer = model.find_buffer(name);
    if (!buffer) archive.require(false, fmt::format("there is no buffer called '{}'", name));
    return buffer.value_or(0);
}

} // namespace

void serialize_links(Archive& archive, const Simulation& simulation, LinkGraph& links) {
    const Model& model = simulation.model();
    std::vector<SavedLink> saved;
    for (const StoredLink* link : links.all())
        saved.push_back(
            {link->key.buffer == shared_by_all ? "" : model.buffers[link->key.buffer].name(), *link});
    archive("links", saved);
    if (!archive.loading()) return;

    links.clear();
    for (auto& [buffer, link] : saved) {
        link.key.buffer = buffer.empty() ? shared_by_all : saved_buffer(archive, model, buffer);
        archive.require(link.updated >= 0 && link.updated <= simulation.now(),
                        "a link's time is out of range");
        archive.require(std::abs(link.value) < 1e30, "a link's value is out of range");
        links.obtain(link.key, [] { return 0.0; }) = link;
    }
}

void serialize_rule(Archive& archive, const Simulation& simulation) {
    const std::string& rule = simulation.parameters().text(":association");
    std::string saved = rule;
    archive("rule", saved);
    archive.require(saved == rule, fmt::format("it was saved with :association {}; use the same", saved));
}

} // namespace cogspan
