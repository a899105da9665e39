#pragma once

#include "associative/link_graph.hpp"
#include "declarative/declarative.hpp"

namespace cogspan {

/// The strengths that add-sji gives, from which a rule's links start.
class GivenLinks : public LinkGraph {
public:
    explicit GivenLinks(const Simulation& simulation)
        : declarative_(simulation.module<Declarative>()),
          listening_(declarative_.strength_given.connect([this] { catch_up(); })) {}

    /// After declarative memory's reset, which may have dropped some.
    void reset() {
        if (taken_ > declarative_.given_strengths().size()) {
            clear();
            taken_ = 0;
            largest_ = 0;
        }
        catch_up();
    }

    /// None is further from 0.
    double largest() const { return largest_; }

private:
    void catch_up() {
        const std::span<const ChunkPair> pairs = declarative_.given_strengths();
        for (const ChunkPair& pair : pairs.subspan(std::exchange(taken_, pairs.size()))) {
            obtain({Spreading::Link::any_buffer, pair.source, pair.target}, [] { return 0.0; }).value =
                pair.value;
            largest_ = std::max<double>(largest_, std::abs(pair.value));
        }
    }

    Declarative& declarative_;
    Listening listening_;
    std::size_t taken_ = 0;
    double largest_ = 0;
};

} // namespace cogspan
