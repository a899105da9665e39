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

/// Format 3 has what :al-step may ask of a request that is under way. An older state does not say, so the
/// request counts as made just now, with no mismatch, and from sources whose slot is nil.
void add_request_courses(Json& state, const Model& /*model*/) {
    Json& modules = state["modules"];
    modules["declarative"].set("mismatch", "0.0");
    if (modules.find("associative") == nullptr) return;
    const auto add_slots = [](Json& sources) {
        for (Json& source : sources.children()) source.set("slot", "null");
    };
    for (Json& part : modules["associative"].children()) {
        if (part.key() == "sources") add_slots(part);
        if (!part.key().ends_with("-buffer")) continue;
        for (const char* list : {"before", "waiting-before", "waiting-after", "trace"}) add_slots(part[list]);
        part.set("requested-at", state["time"].spelling());
        part.set("waiting-duration", "0");
        part.set("waiting-mismatch", "0.0");
    }
}

/// Format 4 has what fading by events, load and lasting links need. An older state had none of them.
void add_lasting_links(Json& state, const Model& /*model*/) {
    if (state["modules"].find("associative") == nullptr) return;
    Json& rule = state["modules"]["associative"];
    for (Json& link : rule["links"].children())
        for (const char* field : {"lasting", "faded", "outcompeted"}) link.set(field, "0.0");
    if (rule.find("buffer-specific") == nullptr) return;
    for (const char* sums : {"loads", "outcompeted"}) rule.set(sums, R"({"links": []})");
    rule.set("faded", "0.0");
}

/// The first takes format 1 to format 2, and so on.
constexpr void (*migrations[])(Json& state, const Model& model) = {name_buffers, add_request_courses,
                                                                   add_lasting_links};

} // namespace

std::size_t state_format() { return std::size(migrations) + 1; }

void migrate_state(Json& state, std::size_t format, const Model& model) {
    for (; format < state_format(); ++format) migrations[format - 1](state, model);
}

} // namespace cogspan
