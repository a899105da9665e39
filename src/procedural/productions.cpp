#include "procedural/productions.hpp"

#include "kernel/archive.hpp"

namespace cogspan {

Productions::Productions(const Model& model)
    : written_(model.productions), matching_(model.parameters.on(":ppm") ? ProductionIndex::Matching::partial
                                                                         : ProductionIndex::Matching::exact) {
    index_from(0);
}

void Productions::index_from(std::size_t first) {
    std::vector<const Production*> batch;
    for (std::size_t i = first; i < size(); ++i) batch.push_back(&(*this)[i]);
    batches_.push_back({first, ProductionIndex(batch, matching_)});
}

void Productions::add(Production production) {
    std::size_t first = size();
    learned_.push_back(std::move(production));
    for (; batches_.size() > 1 && first - batches_.back().first == size() - first; batches_.pop_back())
        first = batches_.back().first;
    index_from(first);
}

void Productions::reset() {
    if (learned_.empty()) return;
    learned_.clear();
    by_name_.clear();
    batches_.erase(batches_.begin() + 1, batches_.end());
}

std::optional<std::size_t> Productions::find(Symbol name) const {
    for (std::size_t i = by_name_.size(); i < size(); ++i) by_name_.emplace((*this)[i].name, i);
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? std::optional(found->second) : std::nullopt;
}

std::size_t Productions::require(Archive& archive, Symbol name) const {
    const auto index = find(name);
    archive.require(index.has_value(), "it names a production that the model lacks");
    return index.value_or(0);
}

} // namespace cogspan
