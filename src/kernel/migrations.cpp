// A new or changed field of saved state needs a new format: add a step here, and files of it to
// tests/release. A new module needs none.
#include "kernel/migrations.hpp"

#include "kernel/model.hpp"
#include "support/json.hpp"
#include "support/json_record.hpp"
#include <fmt/core.h>
#include <map>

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

std::map<std::string, std::string> filled_slots(const Json& slots, std::string_view value_key) {
    std::map<std::string, std::string> filled;
    for (const Json& slot : slots.elements())
        if (const Json& value = slot.at(value_key); value.kind() != Json::Kind::null)
            filled[slot.at("slot").compact()] = value.compact();
    return filled;
}

/// Format 4 had a count of each feature's locations, which were known again by their slots. Format 5 says
/// which feature each stands for.
void trace_locations(Json& vision, const Json& memory) {
    std::map<std::string, std::string> sightings;
    const auto note = [&](const Json& location, const Json& feature) {
        if (location.kind() == Json::Kind::text)
            sightings[location.compact()] =
                fmt::format(R"({{"feature": {}, "onset": {}, "touched": false}})",
                            feature.at("name").compact(), feature.at("onset").compact());
    };
    std::int64_t number = 0;
    for (const char* list : {"features", "arriving"}) {
        for (Json& feature : vision["visicon"][list].children()) {
            feature.set("number", std::to_string(number++));
            note(feature["lost_copy"], feature);
            const auto place = filled_slots(feature["properties"], "in_location");
            for (const Json& chunk : memory.at("learned").elements())
                if (feature["copies"].compact() != "0" && filled_slots(chunk.at("slots"), "value") == place)
                    note(chunk.at("name"), feature);
            if (feature["name"].compact() == vision["buffered"].compact())
                note(vision["buffered_copy"], feature);
        }
    }
    std::string listed;
    for (const auto& [name, sighting] : sightings)
        listed +=
            fmt::format(R"({}{{"name": {}, "contents": {}}})", listed.empty() ? "" : ",", name, sighting);
    vision.set("sightings", '[' + listed + ']');
    vision["visicon"].set("next_number", std::to_string(number));
}

/// Gives a field to every object in `json` that has the field `beside`.
void supply(Json& json, std::string_view beside, const char* field, const char* value) {
    if (json.kind() == Json::Kind::object && json.find(beside) != nullptr) return json.set(field, value);
    for (Json& child : json.children()) supply(child, beside, field, value);
}

/// Format 5 has ACT-R's generator, stuffing, tracking, and what a copy takes over from its original.
void add_act_r_details(Json& state, const Model& /*model*/) {
    state["random"].set("twists", R"("0")");
    for (Json& buffer : state["buffers"].children()) buffer.set("touched", "false");
    Json& memory = state["modules"]["declarative"];
    for (const char* list : {"known_noise", "copied_fans"}) memory.set(list, "[]");
    memory.set("stuffing", "false");
    if (state["modules"].find("motor") != nullptr) supply(state["modules"]["motor"], "theta", "open", "0");
    if (state["modules"].find("vision") == nullptr) return;
    Json& vision = state["modules"]["vision"];
    trace_locations(vision, memory);
    supply(vision, "leaving", "object_type", "null");
    Json& visicon = vision["visicon"];
    std::string move;
    for (const Json& place : visicon["cursor_move"].elements())
        move = fmt::format(
            R"({{"feature": {}, "properties": [{{"slot": "SCREEN-X", "in_location": {:.0f}, "in_object": null}},
                               {{"slot": "SCREEN-Y", "in_location": {:.0f}, "in_object": null}}]}})",
            visicon["cursor"].compact(), place.at("x").number_or_none(), place.at("y").number_or_none());
    visicon.set("gone", "[]");
    visicon.set("changes", '[' + move + ']');
    for (const char* name : {"tracked", "tracked_location", "seen", "seen_object"}) vision.set(name, "null");
}

/// The first takes format 1 to format 2, and so on.
constexpr void (*migrations[])(Json& state, const Model& model) = {name_buffers, add_request_courses,
                                                                   add_lasting_links, add_act_r_details};

} // namespace

std::size_t state_format() { return std::size(migrations) + 1; }

void migrate_state(Json& state, std::size_t format, const Model& model) {
    for (; format < state_format(); ++format) migrations[format - 1](state, model);
}

} // namespace cogspan
