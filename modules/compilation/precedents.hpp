#pragma once

#include "compilation/composer.hpp"

#include <unordered_map>

namespace cogspan {

/// What compositions have made. A practised model meets the same two productions with the same values again
/// and again, and then need not compose them to know that it has the result already.
class Precedents {
public:
    /// All that a composition depends on, but for the new names of variables.
    using Occasion = std::vector<Value>;

    /// The equivalence key of what such an occasion made; null if that is not known.
    const std::string* find(const Occasion& occasion, const Renaming& renaming) const;
    /// It keeps no more than `most`, and none whose key might have been another under other new names.
    void note(const Occasion& occasion, const Renaming& renaming, const Rule& sorted, const std::string& key,
              std::size_t most);
    void clear() { keys_.clear(); }

private:
    struct Hash {
        std::size_t operator()(const Occasion& occasion) const;
    };
    struct Identical {
        bool operator()(const Occasion& a, const Occasion& b) const {
            return std::ranges::equal(a, b, &Value::identical);
        }
    };

    std::unordered_map<Occasion, std::string, Hash, Identical> keys_;
};

} // namespace cogspan
