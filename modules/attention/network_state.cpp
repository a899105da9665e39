#include "attention/network.hpp"
#include "kernel/archive.hpp"

#include <algorithm>

namespace cogspan {
namespace {

struct SavedUnit {
    const char* key;
    Pack Units::*kind;
    double least;
    double most;
};

constexpr double modest = 1e30;
constexpr SavedUnit saved_units[] = {
    {"sensory", &Units::sensory, 0, modest},  {"associative", &Units::associative, -modest, modest},
    {"excitation", &Units::excitation, 0, 1}, {"inhibition", &Units::inhibition, 0, 1},
    {"attention", &Units::attention, 0, 1},   {"associability", &Units::associability, 0, 1}};

template <class T>
bool all_within(const std::vector<T>& values, std::size_t count, double least, double most) {
    return values.size() == count &&
           std::ranges::all_of(values, [&](T value) { return value >= least && value <= most; });
}

} // namespace

/// Idle links are saved as they stood when they went idle, and live ones in the order in which they are
/// summed. Anything else would change the rounding of the run that goes on.
struct Network::Saved {
    std::int64_t now = 0;
    std::vector<double> units[std::size(saved_units)];
    std::vector<std::int64_t> idle_since;
    std::vector<Element> sources;
    std::vector<Element> targets;
    std::vector<double> strengths;
    std::vector<double> velocities;

    void add_link(Element source, Element target, LinkState state) {
        sources.push_back(source);
        targets.push_back(target);
        strengths.push_back(state.strength);
        velocities.push_back(state.velocity);
    }

    void serialize(Archive& archive) {
        archive("moment", now);
        archive("idle_since", idle_since);
        const std::size_t elements = idle_since.size();
        archive.require(now >= 0 && all_within(idle_since, elements, 0, now), "a moment is out of range");
        for (std::size_t i = 0; i < std::size(saved_units); ++i) {
            archive(saved_units[i].key, units[i]);
            archive.require(all_within(units[i], elements, saved_units[i].least, saved_units[i].most),
                            "an element's activity is missing or out of range");
        }

        archive("sources", sources);
        archive("targets", targets);
        archive("strengths", strengths);
        archive("velocities", velocities);
        const std::size_t links = sources.size();
        archive.require(all_within(sources, links, 0, elements - 1.0) &&
                            all_within(targets, links, 0, elements - 1.0) &&
                            std::ranges::equal(sources, targets, std::not_equal_to()),
                        "a link does not join two elements");
        archive.require(all_within(strengths, links, -modest, modest) &&
                            all_within(velocities, links, -modest, modest),
                        "a link's strength is missing or out of range");
    }
};

void Network::serialize(Archive& archive) {
    Saved saved = archive.loading() ? Saved() : save();
    saved.serialize(archive);
    if (archive.loading()) restore(saved);
}

Network::Saved Network::save() const {
    Saved saved{now_};
    for (Element element = 0; element < size(); ++element) {
        for (std::size_t i = 0; i < std::size(saved_units); ++i)
            saved.units[i].push_back(unit(saved_units[i].kind, element));
        saved.idle_since.push_back(sending(element) ? now_ : nodes_[element].idle_since);

        const Inlet& inlet = inlets_[element];
        for (std::size_t link = 0; link < inlet.size(); ++link)
            saved.add_link(inlet.source(link), element, inlet.state(link));
        if (sending(element)) continue;
        std::vector<OwnLink> idle = nodes_[element].links;
        std::ranges::sort(idle, {}, &OwnLink::target);
        for (const OwnLink& link : idle) saved.add_link(element, link.target, link.idle);
    }
    return saved;
}

void Network::restore(const Saved& saved) {
    clear();
    now_ = saved.now;
    for (const std::int64_t idle_since : saved.idle_since) {
        const Element element = add_element();
        nodes_[element].idle_since = idle_since;
        for (std::size_t i = 0; i < std::size(saved_units); ++i)
            unit(saved_units[i].kind, element) = saved.units[i][element];
        note_activity(element);
    }
    for (std::size_t link = 0; link < saved.sources.size(); ++link)
        add_link(saved.sources[link], saved.targets[link], {saved.strengths[link], saved.velocities[link]});
    admit_newcomers();
}

} // namespace cogspan
