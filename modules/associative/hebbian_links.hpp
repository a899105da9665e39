#pragma once

#include "associative/given_links.hpp"
#include "declarative/spreading.hpp"

#include <cmath>

namespace cogspan {

/// The strengths of the Hebbian rule's links, and how a step, an event and the clock change them.
///
/// Fading and competition shrink many links at once. So each keeps a running sum of -ln(factor), and a link
/// notes that sum when it is updated: the difference says how far it has shrunk since.
class HebbianLinks {
public:
    struct Step {
        LinkKey key;
        double size = 0;
        double load = 0;    ///< k; at 0 the step neither meets its source's load nor adds to it
        double lasting = 0; ///< the share that the link's lasting part takes too
    };

    /// A link between two steps. t seconds after `updated`, when the running sums are F and C, its strength
    /// is start + passing (1 + t)^-d e^(faded - F) + lasting e^(outcompeted - C).
    struct Course {
        double start = 0, passing = 0, lasting = 0;
        Time updated = 0;
        double faded = 0, outcompeted = 0;
    };

    explicit HebbianLinks(const Simulation& simulation) : simulation_(simulation), given_(simulation) {}
    void configure();
    bool has_learned() const { return !learned_.all().empty(); }

    void reset();
    void serialize(Archive& archive);

    /// Takes this share from the passing part of every link.
    void fade(double share) { faded_ -= std::log1p(-share); }
    /// The steps of one phase, whose order makes no difference. Their sizes become those that were taken.
    void take(std::span<Step> steps);

    double strength(LinkKey key) const;
    /// Calls `visit(target, strength)` for each link from the key's buffer and source whose target is
    /// `wanted`. The strengths are worked out in single precision.
    template <class Wanted, class Visit>
    void for_each_from(LinkKey from, Wanted wanted, Visit visit) const {
        for (const StoredLink* link : given_.from(from.source))
            if (const auto target = wanted(link->key.target);
                target && learned_.find({from.buffer, from.source, link->key.target}) == nullptr)
                visit(target, link->value);
        const double outcompeted = outcompeted_at(from);
        for (const StoredLink* link : learned_.from(from.source))
            if (const auto target = wanted(link->key.target); target && link->key.buffer == from.buffer)
                visit(target, rough_strength(*link, outcompeted));
    }
    /// No link's strength is further from 0.
    double largest() const { return largest_ + given_.largest(); }
    std::vector<Spreading::Link> all() const;

    Course course(LinkKey key) const;
    /// F, the C of the key's source, and d.
    double faded() const { return faded_; }
    double outcompeted_at(LinkKey key) const;
    double decay() const { return decay_.value_or(0); }

    /// A step has changed this link's course.
    Signal<LinkKey> stepped;

private:
    double starting_strength(LinkKey key) const;
    double passing(const StoredLink& link) const;
    static double lasting(const StoredLink& link, double outcompeted) {
        return link.lasting == 0 ? 0 : link.lasting * std::exp(link.outcompeted - outcompeted);
    }
    double strength(const StoredLink& link) const;
    double rough_strength(const StoredLink& link, double outcompeted) const;
    void note_size(const StoredLink& link) {
        largest_ = std::max(largest_, std::abs(link.value) + std::abs(link.lasting));
    }
    /// Counts one step a phase for the key's source, and returns the faded count of its earlier ones.
    double count_step(LinkKey key);
    void add(const Step& step);

    const Simulation& simulation_;
    double rate_ = 1;
    std::optional<double> decay_;
    double competition_ = 0; ///< -ln(1 - c)
    GivenLinks given_;

    LinkGraph learned_;
    // One value for each source, under a key with no target.
    LinkGraph loads_;       ///< its faded count of steps
    LinkGraph outcompeted_; ///< its running sum
    double faded_ = 0;
    double largest_ = 0; ///< that any has had, with both its parts
    std::uint64_t phase_ = 0;
};

} // namespace cogspan
