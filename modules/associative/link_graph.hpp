#pragma once

#include "kernel/buffer.hpp"
#include "kernel/index_table.hpp"
#include "kernel/random.hpp"
#include "kernel/time.hpp"

#include <memory>
#include <span>
#include <vector>

namespace cogspan {

class Archive;

struct LinkKey {
    BufferId buffer = 0; ///< Spreading::Link::any_buffer if all buffers share the link
    Symbol source = symbols::nil;
    Symbol target = symbols::nil;

    friend bool operator==(const LinkKey&, const LinkKey&) = default;
};

struct StoredLink {
    LinkKey key;
    double value = 0;
    Time updated = 0;
    double lasting = 0; ///< the part that does not fade
    double faded = 0;   ///< HebbianLinks' sums, as they stood when it was updated
    double outcompeted = 0;
    std::uint64_t phase = 0; ///< the last phase of learning that touched it

    void serialize(Archive& archive);
};

/// Directed links between chunks: a Boost.Graph, with a hash index so that finding one link takes the same
/// time however many there are. References to links stay valid until clear().
class LinkGraph {
public:
    LinkGraph();
    ~LinkGraph();

    const StoredLink* find(LinkKey key) const { return locate(key); }
    /// The link, which starts with `initial()` as its value if it is new.
    template <class Initial>
    StoredLink& obtain(LinkKey key, Initial initial) {
        StoredLink* link = locate(key);
        return link != nullptr ? *link : add({.key = key, .value = initial()});
    }

    /// The links from `source`, in all buffers. Valid until the next call.
    std::span<const StoredLink* const> from(Symbol source) const;
    /// The oldest first.
    std::span<const StoredLink* const> all() const { return {links_.data(), links_.size()}; }

    void clear();

private:
    struct Graph;

    static std::uint64_t hash(LinkKey key) {
        const auto pair =
            static_cast<std::uint64_t>(key.source) << 32 | static_cast<std::uint64_t>(key.target);
        return Random::mix(pair ^ static_cast<std::uint64_t>(key.buffer) << 48);
    }
    StoredLink* locate(LinkKey key) const {
        const auto found = index_.find(hash(key), [&](std::uint32_t i) { return links_[i]->key == key; });
        return found ? links_[*found] : nullptr;
    }
    StoredLink& add(const StoredLink& link);

    std::unique_ptr<Graph> graph_;
    std::vector<StoredLink*> links_;
    IndexTable index_;
    mutable std::vector<const StoredLink*> found_;
};

} // namespace cogspan
