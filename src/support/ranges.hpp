#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <vector>

/// What C++23 has, and our compilers lack.
namespace cogspan {

template <class Range, class T, class Key = std::identity>
bool contains(const Range& range, const T& value, Key key = {}) {
    return std::ranges::find(range, value, key) != std::ranges::end(range);
}

/// The range's size if it is not there.
template <class Range, class T, class Key = std::identity>
std::size_t index_of(const Range& range, const T& value, Key key = {}) {
    return std::ranges::find(range, value, key) - std::ranges::begin(range);
}

/// What `make` gives for each element.
template <class Range, class Make>
auto collect(const Range& range, Make make) {
    std::vector<std::decay_t<std::invoke_result_t<Make&, std::ranges::range_reference_t<const Range>>>> made;
    made.reserve(std::ranges::size(range));
    for (const auto& element : range) made.push_back(std::invoke(make, element));
    return made;
}

template <class T, class Range>
void append(std::vector<T>& all, const Range& more) {
    all.insert(all.end(), std::ranges::begin(more), std::ranges::end(more));
}

} // namespace cogspan
