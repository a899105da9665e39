#include "procedural/productions.hpp"

#include "kernel/archive.hpp"
#include "support/ranges.hpp"

namespace cogspan {

Productions::Productions(const Model& model) : written_(model.productions) {
    for (const Production& production : written_) all_.push_back(&production);
}

void Productions::index(std::size_t first, std::size_t end) {
    batches_.push_back({first, ProductionIndex(std::span(all_).subspan(first, end - first), matching_)});
    indexed_ = end;
}

void Productions::catch_up() {
    if (indexed_ == outdated) {
        batches_.clear();
        index(0, written_.size());
    }
    if (is_indexed()) return;
    std::size_t first = indexed_;
    for (; batches_.size() > 1 && first - batches_.back().first <= size() - first; batches_.pop_back())
        first = batches_.back().first;
    index(first, size());
}

void Productions::add(Production production) {
    owned_[size()] = &own_.emplace_back(std::move(production));
    all_.push_back(&own_.back());
}

Production& Productions::revise(std::size_t index) {
    Production*& own = owned_[index];
    if (own == nullptr) all_[index] = own = &own_.emplace_back(written_[index]);
    return *own;
}

void Productions::set_disabled(std::size_t index, bool disabled) {
    if (all_[index]->disabled == disabled) return;
    revise(index).disabled = disabled;
    switched_ = true;
    indexed_ = outdated;
}

void Productions::set_matching(ProductionIndex::Matching matching) {
    if (std::exchange(matching_, matching) != matching) indexed_ = outdated;
}

std::vector<std::size_t> Productions::reset() {
    std::vector<std::size_t> revised;
    if (own_.empty()) return revised;
    for (const auto& [index, production] : owned_)
        if (index < written_.size()) all_[revised.emplace_back(index)] = &written_[index];
    all_.resize(written_.size());
    own_.clear();
    owned_.clear();
    by_name_.clear();
    named_ = 0;
    if (std::exchange(switched_, false)) indexed_ = outdated;
    if (indexed_ == outdated) return revised;
    batches_.erase(batches_.begin() + 1, batches_.end());
    indexed_ = size();
    return revised;
}

void Productions::start_from(std::vector<Production> productions) {
    reset();
    written_ = started_from_ = std::move(productions);
    all_ = collect(written_, [](const Production& production) { return &production; });
    by_name_.clear();
    named_ = 0;
    indexed_ = outdated;
}

std::optional<std::size_t> Productions::find(Symbol name) const {
    for (; named_ < size(); ++named_) by_name_[all_[named_]->name] = named_;
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? std::optional(found->second) : std::nullopt;
}

std::size_t Productions::require(Archive& archive, Symbol name) const {
    const auto index = find(name);
    archive.require(index.has_value(), "it names a production that the model lacks");
    return index.value_or(0);
}

} // namespace cogspan
