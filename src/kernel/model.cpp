#include "kernel/model.hpp"

#include "kernel/random.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

namespace cogspan {

void Definitions::configure_buffers() {
    const auto ignored = parameters.words(":ignore-buffers"),
               unharvested = parameters.words(":do-not-harvest"),
               unqueried = parameters.words(":do-not-query");
    const bool has_hidden_queries = parameters.number(":act-r-version") != 6;
    for (BufferInfo& buffer : buffers) {
        buffer.activation = static_cast<float>(parameters.number(buffer.declaration->activation_name()));
        buffer.stored = !contains(ignored, buffer.name());
        buffer.harvested = !contains(unharvested, buffer.name());
        buffer.implicitly_queried = has_hidden_queries && !contains(unqueried, buffer.name());
    }
}

std::optional<BufferId> Definitions::find_buffer(std::string_view buffer) const {
    for (std::size_t id = 0; id < buffers.size(); ++id)
        if (equal_but_for_case(buffers[id].name(), buffer)) return id;
    return {};
}

const Formula* Definitions::find_formula(std::string_view parameter) const {
    const auto found = std::ranges::find(formulas, parameter, &Formula::parameter);
    return found != formulas.end() ? &*found : nullptr;
}

std::optional<std::uint64_t> Model::seed() const {
    const std::vector<std::string> words = parameters.words(":seed");
    if (words.empty()) return {};
    const std::uint64_t offset = words.size() > 1 ? std::stoull(words[1]) : 0;
    return std::stoull(words[0]) + Random::mix(offset);
}

} // namespace cogspan
