#include "declarative/fan.hpp"

#include "declarative/single_precision.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"

#include <utility>

namespace cogspan {

FanSpreading::FanSpreading(Simulation& simulation, const Memory& memory,
                           const std::map<Symbol, float>& copied_fans)
    : simulation_(simulation), memory_(memory), copied_fans_(copied_fans),
      fixed_(simulation.model().strengths), maximum_(simulation.parameters().number(":mas")),
      allows_negative_(simulation.parameters().text(":nsji") == "t"),
      strength_hook_(simulation.hook(":sji-hook")), slot_sources_(simulation) {}

float FanSpreading::from_fan(float fan) const {
    const float strength = maximum_ - single::log(fan);
    return allows_negative_ ? strength : std::max(strength, 0.0F);
}

FanSpreading::Source FanSpreading::source(Symbol name) const {
    const auto copied = copied_fans_.find(name);
    const float fan =
        (copied != copied_fans_.end() ? copied->second : 1) + static_cast<float>(memory_.holding_count(name));
    return {.name = name, .fan = fan, .single = from_fan(fan)};
}

void FanSpreading::gather_sources() {
    sources_.clear();
    slot_sources_.gather([&](BufferId buffer, Symbol name, float weight) {
        Source& added = sources_.emplace_back(source(name));
        added.buffer = buffer;
        added.weight = weight;
    });
}

float FanSpreading::strength(const Source& source, ChunkId chunk) const {
    const Symbol target = memory_.name(chunk);
    if (strength_hook_)
        if (const auto given = simulation_.call_hook(*strength_hook_, {source.name, target})) return *given;
    if (!fixed_.all().empty()) {
        const Symbol ancestor = memory_.ancestor(chunk);
        if (const auto fixed = fixed_.find(source.name, ancestor != symbols::nil ? ancestor : target))
            return *fixed;
    }
    int held = target == source.name ? 1 : 0;
    for (const Slot& slot : memory_.chunk(chunk)) held += slot.value == source.name ? 1 : 0;
    if (held == 0) return 0;
    return held == 1 ? source.single : from_fan(source.fan / static_cast<float>(held));
}

float FanSpreading::spread_to(ChunkId chunk) const {
    float spread = 0;
    for (const Source& source : sources_) spread += source.weight * strength(source, chunk);
    return spread;
}

void FanSpreading::targets(Symbol source, std::vector<ChunkId>& found) const {
    found.clear();
    memory_.for_each_holding(source,
                             [&](Symbol, std::span<const ChunkId> holders) { append(found, holders); });
    if (const auto itself = memory_.find(source)) found.push_back(*itself);
    for (const ChunkPair& pair : fixed_.from(source))
        if (const auto target = memory_.find(pair.target)) found.push_back(*target);
    for (const ChunkId heir : fixed_.from(source).empty() ? std::span<const ChunkId>() : memory_.heirs())
        if (fixed_.find(source, memory_.ancestor(heir))) found.push_back(heir);

    // Repeats are dropped by marking rather than sorting, which would cost more than the rest of the work.
    seen_.resize(memory_.size());
    std::erase_if(found, [&](ChunkId id) { return std::exchange(seen_[id], 1) != 0; });
    for (const ChunkId id : found) seen_[id] = 0;
}

void FanSpreading::spread_to_all(std::span<float> activations) const {
    for (const Source& source : sources_) {
        targets(source.name, targets_);
        for (const ChunkId id : targets_) activations[id] += source.weight * strength(source, id);
    }
}

std::vector<SpreadShare> FanSpreading::shares(ChunkId chunk) const {
    return collect(sources_, [&](const Source& source) {
        return SpreadShare{source.buffer, source.name, source.weight, strength(source, chunk)};
    });
}

std::vector<Spreading::Link> FanSpreading::links() const {
    std::vector<Link> links;
    for (std::uint32_t index = 0; index < simulation_.names().symbol_count(); ++index) {
        const Symbol name{index};
        if (!simulation_.model().names_chunk(name)) continue;
        targets(name, targets_);
        std::ranges::sort(targets_);
        const Source from = source(name);
        for (const ChunkId id : targets_)
            links.push_back({.source = name, .target = memory_.name(id), .strength = strength(from, id)});
    }
    return links;
}

} // namespace cogspan
