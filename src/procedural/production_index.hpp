#pragma once

#include "kernel/production.hpp"

#include <optional>
#include <span>
#include <vector>

namespace cogspan {

/// A decision tree over the productions' constant slot tests, so that a cycle tries only the few that the
/// buffers' contents leave possible.
class ProductionIndex {
public:
    /// Under partial matching, a slot's value rules nothing out.
    enum class Matching { exact, partial };

    ProductionIndex(std::span<const Production* const> productions, Matching matching);

    /// A superset of the productions that match, in the order of their definition. Valid until the next call.
    std::span<const std::uint32_t> candidates(std::span<const Buffer> buffers);
    /// The conditions that a candidate has still to pass: those that the tree did not test on the way to it.
    std::span<const Condition> untested(std::uint32_t production) const {
        return std::span(conditions_).subspan(untested_[production].first, untested_[production].count);
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Place {
        BufferId buffer = 0;
        Symbol slot = symbols::nil; ///< nil stands for whether the buffer is full

        friend auto operator<=>(const Place&, const Place&) = default;
    };
    struct Stretch {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };
    /// A leaf has productions. Any other node has a branch for each value that its productions want at
    /// `place`, and leaves those that do not test it to `rest`.
    struct Node {
        Stretch productions; ///< of leaves_
        Place place;
        std::uint32_t first_branch = 0; ///< of its hash table in branches_
        std::uint32_t branch_bits = 0;  ///< log2 of that table's size; 0 for a leaf
        std::uint32_t rest = none;
    };
    struct Branch {
        Value value;
        std::uint32_t child = none;
    };
    /// A production, and the conditions that the tree has not yet tested for it.
    struct Entry {
        std::uint32_t production;
        std::vector<Condition> conditions;
    };

    /// The place and the constant, if the condition is that simple.
    std::optional<std::pair<Place, Value>> constant_test(const Condition& condition) const;
    std::optional<Place> best_place(const std::vector<Entry>& entries) const;
    std::uint32_t build(std::vector<Entry> entries, int depth);
    void make_leaf(Node& node, const std::vector<Entry>& entries);
    /// The node's branch for that value, or the vacant one where it would go.
    Branch& branch(const Node& node, Value value);
    std::uint32_t child(const Node& node, std::span<const Buffer> buffers);
    std::span<const std::uint32_t> productions_of(const Node& leaf) const {
        return std::span(leaves_).subspan(leaf.productions.first, leaf.productions.count);
    }
    void collect(std::uint32_t node, std::span<const Buffer> buffers);

    Matching matching_;
    std::vector<Node> nodes_;
    std::vector<Branch> branches_;
    std::vector<std::uint32_t> leaves_;
    std::vector<Condition> conditions_;
    std::vector<Stretch> untested_; ///< by production, of conditions_
    std::span<const std::uint32_t> found_;
    std::vector<std::uint32_t> merged_;
    std::vector<std::uint32_t> merging_;
};

} // namespace cogspan
