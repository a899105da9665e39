#include "associative/hebbian_links.hpp"

#include "associative/saving.hpp"
#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"

#include <utility>

namespace cogspan {
namespace {

LinkKey source_of(LinkKey key) { return {key.buffer, key.source, symbols::nil}; }

} // namespace

void HebbianLinks::configure() {
    const Parameters& parameters = simulation_.parameters();
    rate_ = parameters.number(":al-rate");
    decay_ = parameters.optional_number(":al-link-decay");
    competition_ = -std::log1p(-parameters.number(":al-competition"));
}

void HebbianLinks::reset() {
    given_.reset();
    learned_.clear();
    loads_.clear();
    outcompeted_.clear();
    faded_ = largest_ = 0;
}

void HebbianLinks::serialize(Archive& archive) {
    serialize_links(archive, simulation_, learned_);
    archive.section("loads", [&] { serialize_links(archive, simulation_, loads_); });
    archive.section("outcompeted", [&] { serialize_links(archive, simulation_, outcompeted_); });
    archive("faded", faded_);
    if (!archive.loading()) return;
    for (const StoredLink* link : learned_.all()) {
        archive.require(link->faded <= faded_ && link->outcompeted <= outcompeted_at(link->key),
                        "a link's fading is out of range");
        note_size(*link);
    }
    for (const StoredLink* load : loads_.all())
        archive.require(load->faded <= faded_ && load->value >= 1, "a source's load is out of range");
}

void HebbianLinks::take(std::span<Step> steps) {
    ++phase_;
    for (Step& step : steps) {
        if (step.size <= 0) continue;
        if (step.load != 0) step.size /= 1 + step.load * count_step(step.key);
        if (competition_ != 0 && step.lasting != 0)
            outcompeted_.obtain(source_of(step.key), [] { return 0.0; }).value +=
                competition_ * std::min(1.0, step.lasting * step.size);
    }
    for (const Step& step : steps) add(step);
}

/// S = rate S + step, where a link that arises several times in a phase is multiplied by the rate only once.
void HebbianLinks::add(const Step& step) {
    const double outcompeted = outcompeted_at(step.key);
    StoredLink& link = learned_.obtain(step.key, [&] { return starting_strength(step.key); });
    link.value = (link.phase != phase_ ? rate_ : 1) * passing(link) + step.size;
    link.lasting = lasting(link, outcompeted) + step.lasting * step.size;
    link.updated = simulation_.now();
    link.faded = faded_;
    link.outcompeted = outcompeted;
    link.phase = phase_;
    note_size(link);
    stepped(step.key);
}

double HebbianLinks::count_step(LinkKey key) {
    StoredLink& load = loads_.obtain(source_of(key), [] { return 0.0; });
    if (std::exchange(load.phase, phase_) != phase_) {
        load.value = load.value * std::exp(load.faded - faded_) + 1;
        load.faded = faded_;
    }
    return load.value - 1;
}

double HebbianLinks::outcompeted_at(LinkKey key) const {
    if (outcompeted_.all().empty()) return 0;
    const StoredLink* sum = outcompeted_.find(source_of(key));
    return sum != nullptr ? sum->value : 0;
}

double HebbianLinks::starting_strength(LinkKey key) const {
    if (given_.all().empty()) return 0;
    const StoredLink* given = given_.find({Spreading::Link::any_buffer, key.source, key.target});
    return given != nullptr ? given->value : 0;
}

/// What has been learned fades with events, and as (1 + t)^-d, t seconds after the link was last updated.
double HebbianLinks::passing(const StoredLink& link) const {
    const bool decays = decay_ && link.updated != simulation_.now();
    if (!decays && link.faded == faded_) return link.value;
    const double start = starting_strength(link.key);
    double learned = link.value - start;
    if (learned == 0) return start;
    if (decays) learned *= std::pow(1 + to_seconds(simulation_.now() - link.updated), -*decay_);
    if (link.faded != faded_) learned *= std::exp(link.faded - faded_);
    return start + learned;
}

double HebbianLinks::strength(const StoredLink& link) const {
    return link.lasting == 0 ? passing(link) : passing(link) + lasting(link, outcompeted_at(link.key));
}

double HebbianLinks::rough_strength(const StoredLink& link, double outcompeted) const {
    const auto left = [](double exponent) {
        return exponent < -80 ? 0 : std::exp(static_cast<float>(exponent));
    };
    double fading = link.faded - faded_;
    if (decay_)
        fading -= *decay_ * std::log(1 + static_cast<float>(simulation_.now() - link.updated) * 0.001F);
    const double start = given_.all().empty() ? 0 : starting_strength(link.key);
    return start + (link.value - start) * left(fading) +
           (link.lasting == 0 ? 0 : link.lasting * left(link.outcompeted - outcompeted));
}

double HebbianLinks::strength(LinkKey key) const {
    const StoredLink* link = learned_.find(key);
    return link != nullptr ? strength(*link) : starting_strength(key);
}

HebbianLinks::Course HebbianLinks::course(LinkKey key) const {
    const double start = starting_strength(key);
    const StoredLink* link = learned_.find(key);
    if (link == nullptr) return {start};
    return {start, link->value - start, link->lasting, link->updated, link->faded, link->outcompeted};
}

std::vector<Spreading::Link> HebbianLinks::all() const {
    std::vector<Spreading::Link> links;
    for (const StoredLink* link : given_.all())
        if (learned_.find(link->key) == nullptr)
            links.push_back({link->key.buffer, link->key.source, link->key.target, link->value});
    for (const StoredLink* link : learned_.all())
        links.push_back({link->key.buffer, link->key.source, link->key.target, strength(*link)});
    return links;
}

} // namespace cogspan
