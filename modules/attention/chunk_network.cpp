#include "attention/chunk_network.hpp"

#include "kernel/archive.hpp"
#include "support/diagnostics.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace cogspan {

void ChunkNetwork::set_rates(const NetworkRates& rates) {
    network_.set_rates(rates);
    decays_ = rates.retention < 1;
    least_teaching_ = 0.01 * std::max(rates.beta_e, rates.beta_i);
}

void ChunkNetwork::clear() {
    for (const Owner& owner : owners_) elements_[static_cast<std::size_t>(owner.chunk)].reset();
    owners_.clear();
    recent_.clear();
    network_.clear();
}

void ChunkNetwork::present(std::span<const Stimulus> stimuli, std::int64_t end) {
    std::erase_if(recent_, [&](const Recent& recent) { return !is_recent(recent); });
    for (Recent& recent : recent_) recent.input = 0;
    for (const Stimulus& stimulus : stimuli) {
        Recent& recent = make_recent(element_of(stimulus.chunk));
        recent.off = end;
        if (stimulus.input <= recent.input) continue;
        recent.input = stimulus.input;
        owners_[recent.element].buffer = stimulus.buffer;
    }
    for (const Recent& recent : recent_) network_.stimulate(recent.element, recent.input);
    run_to(end);
}

void ChunkNetwork::run_to(std::int64_t end) {
    constexpr std::int64_t moments_between_prunings = 256;
    while (network_.now() < end) {
        network_.run(1);
        link_to_expected();
        if (decays_ && network_.now() % moments_between_prunings == 0) network_.prune();
        if (network_.engaged().empty()) network_.run(end - network_.now());
    }
}

/// A conditioned inhibitor is never on with its target, and learns from the target's being expected.
void ChunkNetwork::link_to_expected() {
    for (const Element target : network_.engaged()) {
        if (std::abs(network_.teaching(target)) <= least_teaching_ || network_.sensory_input(target) > 0)
            continue;
        for (const Recent& recent : recent_)
            if (recent.element != target && is_recent(recent)) link(recent.element, target);
    }
}

std::optional<Element> ChunkNetwork::find(Symbol chunk) const {
    const auto symbol = static_cast<std::size_t>(chunk);
    return symbol < elements_.size() ? elements_[symbol] : std::nullopt;
}

double ChunkNetwork::strength(Symbol source, Symbol target) const {
    if (const auto from = find(source))
        for (const Network::Link& link : network_.links_from(*from))
            if (owners_[link.target].chunk == target) return link.strength;
    return 0;
}

std::set<Symbol> ChunkNetwork::recent_chunks() const {
    std::set<Symbol> chunks;
    for (const Recent& recent : recent_)
        if (is_recent(recent)) chunks.insert(owners_[recent.element].chunk);
    return chunks;
}

Element ChunkNetwork::element_of(Symbol chunk) {
    if (const auto known = find(chunk)) return *known;
    const Element element = network_.add_element();
    index(chunk, element);
    owners_.push_back({chunk});
    return element;
}

void ChunkNetwork::index(Symbol chunk, Element element) {
    const auto symbol = static_cast<std::size_t>(chunk);
    if (symbol >= elements_.size()) elements_.resize(symbol + 1);
    elements_[symbol] = element;
}

ChunkNetwork::Recent& ChunkNetwork::make_recent(Element element) {
    if (const auto known = std::ranges::find(recent_, element, &Recent::element); known != recent_.end())
        return *known;
    for (const Recent& other : recent_) {
        link(other.element, element);
        link(element, other.element);
    }
    return recent_.emplace_back(Recent{element});
}

void ChunkNetwork::link(Element source, Element target) {
    if (network_.linked(source, target)) return;
    if (network_.link_count() >= limits::network_links)
        throw InputError(fmt::format("the attention network has reached its limit of {} links; give fewer "
                                     "buffers a source activation",
                                     limits::network_links));
    network_.link(source, target);
}

void ChunkNetwork::Owner::serialize(Archive& archive) {
    archive("chunk", chunk);
    archive.buffer("buffer", buffer);
}

void ChunkNetwork::Recent::serialize(Archive& archive) {
    archive("element", element);
    archive("off", off);
}

void ChunkNetwork::serialize(Archive& archive) {
    std::vector<Owner> owners = owners_;
    if (archive.loading()) clear();
    archive("network", network_);
    archive("owners", owners);
    archive("recent", recent_);
    if (!archive.loading()) return;

    archive.require(owners.size() == network_.size(), "each element needs a chunk");
    for (const Owner& owner : owners) {
        archive.require(!find(owner.chunk), "a chunk has two elements");
        index(owner.chunk, static_cast<Element>(owners_.size()));
        owners_.push_back(owner);
    }
    for (const Recent& recent : recent_)
        archive.require(recent.element < network_.size(), "a recent element is out of range");
}

} // namespace cogspan
