#pragma once

#include "kernel/model.hpp"
#include "procedural/production_index.hpp"

#include <deque>
#include <map>

namespace cogspan {

class Archive;

/// One person's productions: the Model's, and after them those that have been learned since the reset.
class Productions {
public:
    explicit Productions(const Model& model);

    std::size_t size() const { return written_.size() + learned_.size(); }
    /// A reference stays valid until the reset.
    const Production& operator[](std::size_t index) const {
        return index < written_.size() ? written_[index] : learned_[index - written_.size()];
    }
    std::optional<std::size_t> find(Symbol name) const;
    /// Refuses the archive if there is none.
    std::size_t require(Archive& archive, Symbol name) const;

    void add(Production production);
    void reset();

    /// Calls visit(index, the conditions that are still to be tested) for a superset of those that match, in
    /// order.
    template <class Visit>
    [[gnu::always_inline]] void for_each_candidate(std::span<const Buffer> buffers, Visit visit) {
        for (Batch& batch : batches_)
            for (const std::uint32_t candidate : batch.index.candidates(buffers))
                visit(batch.first + candidate, batch.index.untested(candidate));
    }

private:
    /// An index cannot grow. So learned productions are indexed in batches whose sizes are different powers
    /// of 2, and each is indexed again only a logarithmic number of times.
    struct Batch {
        std::size_t first;
        ProductionIndex index;
    };

    void index_from(std::size_t first);

    std::span<const Production> written_;
    std::deque<Production> learned_;
    ProductionIndex::Matching matching_;
    std::vector<Batch> batches_;                    ///< the first has all that are written
    mutable std::map<Symbol, std::size_t> by_name_; ///< of a prefix; only a loaded state needs it
};

} // namespace cogspan
