#pragma once

#include "attention/network.hpp"
#include "kernel/buffer.hpp"

#include <set>

namespace cogspan {

namespace limits {
constexpr std::size_t network_links = 10'000'000;
}

/// A network with an element for each chunk that has been a stimulus. Its wiring comes from experience: two
/// chunks are linked, both ways, once they have been stimuli at about the same time, and a stimulus is linked
/// to any chunk that is expected meanwhile. A link that decays to
/// nothing is removed, so that a chunk that is always there does not keep all the past engaged.
class ChunkNetwork {
public:
    struct Stimulus {
        Symbol chunk = symbols::nil;
        BufferId buffer = 0;
        double input = 0;
    };
    /// What an element stands for.
    struct Owner {
        Symbol chunk = symbols::nil;
        BufferId buffer = 0; ///< from which it was last a stimulus

        void serialize(Archive& archive);
    };

    /// The longest gap that still links two chunks. By its end, associability is under 1% of its peak.
    static constexpr std::int64_t linking_moments = 30;

    explicit ChunkNetwork(const NetworkRates& rates) : network_(rates) { set_rates(rates); }
    void set_rates(const NetworkRates& rates);

    void clear();
    /// Runs on to moment `end` with these stimuli and no others. Of two for one chunk, the stronger counts.
    /// Throws InputError at the limit on links.
    void present(std::span<const Stimulus> stimuli, std::int64_t end);

    const Network& network() const { return network_; }
    std::optional<Element> find(Symbol chunk) const;
    const Owner& owner(Element element) const { return owners_[element]; }
    /// V, which is 0 if there is no link.
    double strength(Symbol source, Symbol target) const;
    /// Those that a new stimulus would be linked with.
    std::set<Symbol> recent_chunks() const;

    void serialize(Archive& archive);

private:
    struct Recent {
        Element element = 0;
        std::int64_t off = 0; ///< the moment after the last in which it was a stimulus
        double input = 0;     ///< only within present()

        void serialize(Archive& archive);
    };

    Element element_of(Symbol chunk);
    Recent& make_recent(Element element);
    void link(Element source, Element target);
    bool is_recent(const Recent& recent) const { return network_.now() - recent.off <= linking_moments; }
    void link_to_expected();
    void run_to(std::int64_t end);
    void index(Symbol chunk, Element element);

    Network network_;
    bool decays_ = false;
    double least_teaching_ = 0; ///< that makes a link to a chunk which is only expected
    std::vector<Owner> owners_;
    std::vector<std::optional<Element>> elements_; ///< by symbol
    std::vector<Recent> recent_;                   ///< each was linked to the others when it came
};

} // namespace cogspan
