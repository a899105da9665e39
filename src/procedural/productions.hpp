#pragma once

#include "kernel/model.hpp"
#include "procedural/production_index.hpp"

#include <deque>
#include <map>

namespace cogspan {

class Archive;

/// One person's productions: the Model's, and after them those learned or defined since the reset.
class Productions {
public:
    explicit Productions(const Model& model);

    std::size_t size() const { return all_.size(); }
    /// A reference stays valid until the reset.
    const Production& operator[](std::size_t index) const { return *all_[index]; }
    std::optional<std::size_t> find(Symbol name) const;
    /// Refuses the archive if there is none.
    std::size_t require(Archive& archive, Symbol name) const;
    /// False for one that a later production of its name has replaced.
    bool is_current(std::size_t index) const { return find(all_[index]->name) == index; }

    void add(Production production);
    /// This person's own copy, to change its parameters.
    Production& revise(std::size_t index);
    void set_disabled(std::size_t index, bool disabled);
    void set_matching(ProductionIndex::Matching matching);
    /// Returns the Model's productions that had been revised.
    std::vector<std::size_t> reset();
    /// These take the place of the Model's, and of all that it has.
    void start_from(std::vector<Production> productions);

    /// The index catches up only between matches, so that a hook may change the productions during one.
    bool is_indexed() const { return indexed_ == size(); }
    void catch_up();
    /// Calls visit(index, the conditions that are still to be tested) for a superset of those that match, in
    /// order.
    template <class Visit>
    [[gnu::always_inline]] void for_each_candidate(std::span<const Buffer> buffers, Visit visit) {
        for (Batch& batch : batches_)
            for (const std::uint32_t candidate : batch.index.candidates(buffers))
                visit(batch.first + candidate, batch.index.untested(candidate));
    }

private:
    /// An index cannot grow. So later productions are indexed in batches of falling sizes, and each is
    /// indexed again only a logarithmic number of times.
    struct Batch {
        std::size_t first;
        ProductionIndex index;
    };
    static constexpr std::size_t outdated = ~std::size_t{0};

    void index(std::size_t first, std::size_t end);

    std::span<const Production> written_;
    std::vector<Production> started_from_;
    std::vector<const Production*> all_;
    std::deque<Production> own_;
    std::map<std::size_t, Production*> owned_; ///< by index
    ProductionIndex::Matching matching_ = ProductionIndex::Matching::exact;
    std::vector<Batch> batches_;     ///< the first has all that are written
    std::size_t indexed_ = outdated; ///< how many they cover
    bool switched_ = false;          ///< some have been enabled or disabled
    mutable std::map<Symbol, std::size_t> by_name_;
    mutable std::size_t named_ = 0; ///< how many by_name_ covers; most runs never need it
};

} // namespace cogspan
