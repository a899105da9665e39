// A new or changed field of saved state needs a new format: add a step here, and files of it to
// tests/release. A new module needs none.
#include "kernel/migrations.hpp"

#include "kernel/model.hpp"
#include "support/json.hpp"
#include "support/json_record.hpp"

namespace cogspan {
namespace {

/// Format 1 had the attention network's buffers by number, which a new module could shift. The modules
/// that it knew still stand in the same order.
void name_buffers(Json& state, const Model& model) {
    if (state["modules"].find("attention") == nullptr) return;
    std::vector<std::string> names;
    for (const BufferInfo& buffer : model.buffers)
        if (state["buffers"].find(buffer.name()) != nullptr) names.push_back(buffer.name());
    for (const char* list : {"owners", "stored"}) {
        for (Json& owner : state["modules"]["attention"][list].children()) {
            const std::size_t number = owner["buffer"].count(0, UINT16_MAX);
            owner.set("buffer", json_text(number < names.size() ? names[number] : std::to_string(number)));
        }
    }
}

/// The first takes format 1 to format 2, and so on.
constexpr void (*migrations[])(Json& state, const Model& model) = {name_buffers};

} // namespace

std::size_t state_format() { return std::size(migrations) + 1; }

void migrate_state(Json& state, std::size_t format, const Model& model) {
    for (; format < state_format(); ++format) migrations[format - 1](state, model);
}

} // namespace cogspan
