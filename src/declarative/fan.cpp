#include "declarative/fan.hpp"

#include "declarative/single_precision.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"

#include <utility>

namespace cogspan {

FanSpreading::FanSpreading(Simulation& simulation, const Memory& memory,
                           const std::map<Symbol, float>& copied_fans)
    : simulation_(simulation), memory_(memory), copied_fans_(copied_fans),
      fixed_(simulation.model().strengths), slot_sources_(simulation) {}

void FanSpreading::configure() {
    maximum_ = simulation_.parameters().optional_number(":mas");
    allows_negative_ = simulation_.parameters().text(":nsji") == "t";
    strength_hook_ = simulation_.hook(":sji-hook");
    slot_sources_.configure();
}

void FanSpreading::reset() {
    fixed_.reset();
    if (left_out_at_start_) return void(left_out_ = *left_out_at_start_);
    left_out_.clear();
    const auto first_counted =
        static_cast<ChunkId>(maximum_ ? simulation_.model().chunks_before_fan : memory_.size());
    if (first_counted != 0) left_out_.emplace_back(0, first_counted);
}

void FanSpreading::keep_start() {
    fixed_.keep_start();
    left_out_at_start_ = left_out_;
}

void FanSpreading::drop_start() {
    fixed_.drop_start();
    left_out_at_start_.reset();
}

void FanSpreading::leave_out(ChunkId chunk) {
    if (left_out_.empty() || left_out_.back().second != chunk) left_out_.emplace_back(chunk, chunk);
    ++left_out_.back().second;
}

bool FanSpreading::is_left_out(ChunkId chunk) const {
    return std::ranges::any_of(
        left_out_, [&](const auto& stretch) { return chunk >= stretch.first && chunk < stretch.second; });
}

float FanSpreading::from_fan(float fan) const {
    const float strength = maximum_.value_or(0) - single::log(fan);
    return allows_negative_ ? strength : std::max(strength, 0.0F);
}

FanSpreading::Source FanSpreading::source(Symbol name) const {
    const auto copied = copied_fans_.find(name);
    float fan =
        (copied != copied_fans_.end() ? copied->second : 1) + static_cast<float>(memory_.holding_count(name));
    for (const auto& stretch : left_out_) {
        memory_.for_each_holding(name, [&](Symbol, std::span<const ChunkId> holders) {
            fan -= static_cast<float>(std::ranges::lower_bound(holders, stretch.second) -
                                      std::ranges::lower_bound(holders, stretch.first));
        });
    }
    if (const auto itself = left_out_.empty() ? std::nullopt : memory_.find(name);
        itself && is_left_out(*itself))
        fan = std::max(fan - 1, 1.0F);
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

float FanSpreading::strength(Source source, ChunkId chunk) const {
    const Symbol target = memory_.name(chunk);
    if (strength_hook_)
        if (const auto given = simulation_.call_hook(strength_hook_, {source.name, target})) return *given;
    if (!fixed_.empty()) {
        const Symbol ancestor = memory_.ancestor(chunk);
        if (const auto fixed = fixed_.find(source.name, ancestor != symbols::nil ? ancestor : target))
            return *fixed;
    }
    int held = target == source.name ? 1 : 0;
    for (const Slot& slot : memory_.chunk(chunk)) held += slot.value == source.name ? 1 : 0;
    if (held == 0 || is_left_out(chunk)) return 0;
    return held == 1 ? source.single : from_fan(source.fan / static_cast<float>(held));
}

float FanSpreading::spread_to(ChunkId chunk) const {
    float spread = 0;
    // By index, since :sji-hook may have the sources gathered again.
    for (std::size_t i = 0; i < sources_.size(); ++i) { // NOLINT(modernize-loop-convert)
        const Source source = sources_[i];
        spread += source.weight * strength(source, chunk);
    }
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
    held_.resize(memory_.size());
    std::erase_if(found, [&](ChunkId id) { return std::exchange(held_[id], 1) != 0; });
    for (const ChunkId id : found) held_[id] = 0;
}

/// The index of holders tells how often each holds the source, so no chunk need be read.
void FanSpreading::spread_by_fan(const Source& source, std::span<float> activations) const {
    held_.resize(memory_.size());
    const auto for_each_holder = [&](auto visit) {
        memory_.for_each_holding(source.name, [&](Symbol, std::span<const ChunkId> holders) {
            std::ranges::for_each(holders, visit);
        });
        if (const auto itself = memory_.find(source.name)) visit(*itself);
    };
    for_each_holder([&](ChunkId id) { ++held_[id]; });
    for_each_holder([&](ChunkId id) {
        if (const std::uint32_t held = std::exchange(held_[id], 0);
            held != 0 && (left_out_.empty() || !is_left_out(id)))
            activations[id] +=
                source.weight * (held == 1 ? source.single : from_fan(source.fan / static_cast<float>(held)));
    });
}

void FanSpreading::spread_to_all(std::span<float> activations) const {
    for (const Source& source : sources_) {
        if (fixed_.from(source.name).empty()) {
            spread_by_fan(source, activations);
            continue;
        }
        targets(source.name, targets_);
        for (const ChunkId id : targets_) activations[id] += source.weight * strength(source, id);
    }
}

std::vector<SpreadShare> FanSpreading::shares(ChunkId chunk) const {
    return collect(std::vector(sources_), [&](const Source& source) {
        return SpreadShare{source.buffer, source.name, source.weight, strength(source, chunk)};
    });
}

std::vector<Spreading::Link> FanSpreading::links() const {
    std::vector<Link> links;
    for (std::uint32_t index = 0; index < simulation_.names().symbol_count(); ++index) {
        const Symbol name{index};
        if (!simulation_.names_chunk(name)) continue;
        std::vector<ChunkId> found;
        targets(name, found);
        std::ranges::sort(found);
        const Source from = source(name);
        for (const ChunkId id : found)
            links.push_back({.source = name, .target = memory_.name(id), .strength = strength(from, id)});
    }
    return links;
}

} // namespace cogspan
