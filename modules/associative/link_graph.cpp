#include "associative/link_graph.hpp"

#include <boost/graph/adjacency_list.hpp>

namespace cogspan {

/// A chunk's vertex is the number of its symbol. Boost allocates each edge's property separately, which is
/// why links never move.
struct LinkGraph::Graph
    : boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, StoredLink> {};

LinkGraph::LinkGraph() : graph_(std::make_unique<Graph>()) {}
LinkGraph::~LinkGraph() = default;

StoredLink& LinkGraph::add(const StoredLink& link) {
    const auto source = static_cast<std::size_t>(link.key.source);
    const auto target = static_cast<std::size_t>(link.key.target);
    StoredLink& stored = (*graph_)[add_edge(source, target, link, *graph_).first];
    links_.push_back(&stored);
    index_.push(hash(link.key));
    return stored;
}

std::span<const StoredLink* const> LinkGraph::from(Symbol source) const {
    const auto vertex = static_cast<std::size_t>(source);
    if (vertex >= num_vertices(*graph_)) return {};
    const auto [first, last] = out_edges(vertex, *graph_);
    const auto count = static_cast<std::size_t>(last - first);
    if (found_.size() < count) found_.resize(count);
    std::transform(first, last, found_.begin(), [&](const auto edge) { return &(*graph_)[edge]; });
    return std::span(found_).first(count);
}

void LinkGraph::clear() {
    // From the newest, so that a source's links are freed only when its oldest, the last to be read, is.
    for (; !links_.empty(); links_.pop_back()) {
        const auto source = static_cast<std::size_t>(links_.back()->key.source);
        if (&(*graph_)[*out_edges(source, *graph_).first] == links_.back()) clear_out_edges(source, *graph_);
    }
    index_.truncate(0);
}

} // namespace cogspan
