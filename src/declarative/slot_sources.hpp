#pragma once

#include "kernel/simulation.hpp"

namespace cogspan {

/// ACT-R's sources of activation: the chunks in the slots of a buffer's chunk, which share its weight.
class SlotSources {
public:
    explicit SlotSources(Simulation& simulation) : simulation_(simulation) {}

    void configure() {
        hook_ = simulation_.hook(":w-hook");
        buffers_.clear();
        for (std::size_t id = 0; id < simulation_.buffers().size(); ++id)
            if (simulation_.buffer_info(id).activation != 0) buffers_.push_back(id);
    }

    /// Those that have a weight.
    std::span<const BufferId> buffers() const { return buffers_; }

    /// Calls visit(buffer, source, weight) for each.
    template <class Visit>
    void gather(Visit visit) const {
        const auto spreads = [&](const Slot& slot) { return simulation_.names_chunk(slot.value); };
        // By index, since the hook may change the weights, or the buffer.
        for (std::size_t b = 0; b < buffers_.size(); ++b) { // NOLINT(modernize-loop-convert)
            const BufferId id = buffers_[b];
            const BufferInfo info = simulation_.buffer_info(id);
            const Chunk& chunk = simulation_.buffer(id).chunk;
            const auto count = static_cast<float>(std::ranges::count_if(chunk.slots(), spreads));

            for (std::size_t i = 0; i < chunk.slots().size(); ++i) {
                const Slot slot = chunk.slots()[i];
                if (!spreads(slot)) continue;
                const auto given =
                    hook_ ? simulation_.call_hook(hook_, {simulation_.names().symbol(info.name()), slot.name})
                          : std::nullopt;
                visit(id, slot.value.symbol(), given.value_or(info.activation / count));
            }
        }
    }

private:
    Simulation& simulation_;
    Hook hook_;
    std::vector<BufferId> buffers_;
};

} // namespace cogspan
