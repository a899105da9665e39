#include "associative/saving.hpp"

#include "declarative/spreading.hpp"
#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {

void StoredLink::serialize(Archive& archive) {
    archive.buffer("buffer", key.buffer, Spreading::Link::any_buffer);
    archive("source", key.source);
    archive("target", key.target);
    archive("value", value);
    archive("updated", updated);
    archive("lasting", lasting);
    archive("faded", faded);
    archive("outcompeted", outcompeted);
}

void serialize_links(Archive& archive, const Simulation& simulation, LinkGraph& links) {
    std::vector<StoredLink> saved = collect(links.all(), [](const StoredLink* link) { return *link; });
    archive("links", saved);
    if (!archive.loading()) return;

    links.clear();
    for (const StoredLink& link : saved) {
        archive.require(link.updated >= 0 && link.updated <= simulation.now(),
                        "a link's time is out of range");
        archive.require(std::abs(link.value) < 1e30 && std::abs(link.lasting) < 1e30,
                        "a link's value is out of range");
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
