#include "vision/visicon.hpp"

#include "module_kit/declaring.hpp"
#include "support/ranges.hpp"

namespace cogspan {

void Visicon::configure(const Parameters& parameters) {
    depth = std::nearbyint(parameters.number(":viewing-distance") * parameters.number(":pixels-per-inch"));
    onset_span = read_duration(parameters, ":visual-onset-span");
    finst_span_ = read_duration(parameters, ":visual-finst-span");
    finst_count_ = parameters.number(":visual-num-finsts");
    forgets_ = parameters.on(":delete-visicon-chunks");
}

bool Visicon::show(const Screen& screen) {
    stays_.assign(screen.size(), false);
    std::size_t next = 0; // items seldom change order, so each is looked for after the last
    bool changed = false;
    const auto is_gone = [&](Shown& shown) {
        for (std::size_t tried = 0; tried < screen.size(); ++tried) {
            const std::size_t index = next++ % screen.size();
            if (stays_[index] || screen[index].handle != shown.item.handle) continue;
            if (screen[index] != shown.item) {
                if (shown.item.handle == 0 || !redraw(shown, screen[index])) continue;
                changed = true;
            }
            stays_[index] = true;
            return false;
        }
        withdraw(shown.serial);
        // What takes its place is no redrawing of it.
        for (Feature& feature : features_)
            if (feature.item == shown.serial && shown.item.showing != 0) feature.finst.reset();
        return true;
    };
    for (Shown& shown : shown_)
        if (is_gone(shown)) shown.serial = 0;
    changed |= std::erase_if(shown_, [](const Shown& shown) { return shown.serial == 0; }) > 0;

    const Layout layout{names_, terms_, window, word_characters};
    for (std::size_t index = 0; index < screen.size(); ++index) {
        if (stays_[index]) continue;
        shown_.push_back({screen[index], ++last_serial_});
        const std::size_t first = arriving_.size();
        layout.add_features(screen[index], arriving_);
        for (Feature& feature : std::span(arriving_).subspan(first)) admit(feature, last_serial_);
        changed = changed || arriving_.size() > first;
    }
    return changed;
}

/// Changes the item's features where they are. False if it would have more or fewer.
bool Visicon::redraw(Shown& shown, const ScreenItem& item) {
    std::vector<Feature> drawn;
    Layout{names_, terms_, window, word_characters}.add_features(item, drawn);
    std::vector<Symbol> own;
    for (const std::vector<Feature>* list : {&features_, &arriving_})
        for (const Feature& feature : *list)
            if (feature.item == shown.serial && !feature.leaving) own.push_back(feature.name);
    if (own.size() != drawn.size()) return false;
    for (std::size_t i = 0; i < own.size(); ++i) changes_.push_back({own[i], drawn[i].properties});
    shown.item = item;
    return true;
}

/// A name that the feature has so far is that of its location's type.
void Visicon::admit(Feature& feature, std::int64_t item) {
    feature.complete(terms_, depth);
    feature.name = names_.generate(feature.name != symbols::nil ? feature.name : terms_.visual_location);
    feature.item = item;
    feature.number = next_number_++;
}

void Visicon::withdraw(std::int64_t item) {
    for (Feature& feature : features_) feature.leaving = feature.leaving || feature.item == item;
    std::erase_if(arriving_, [&](const Feature& feature) { return feature.item == item; });
}

const Feature& Visicon::add(Feature feature) {
    admit(arriving_.emplace_back(std::move(feature)), 0);
    return arriving_.back();
}

Feature* Visicon::find_id(std::string_view id) {
    for (std::vector<Feature>* list : {&features_, &arriving_})
        if (const auto found = std::ranges::find(*list, id, &Feature::id); found != list->end())
            return &*found;
    return nullptr;
}

bool Visicon::change(std::string_view id, std::span<const Property> changes) {
    const Feature* feature = find_id(id);
    if (feature) changes_.push_back({feature->name, {changes.begin(), changes.end()}});
    return feature != nullptr;
}

bool Visicon::remove(std::string_view id) {
    Feature* feature = find_id(id);
    if (feature) feature->leaving = true;
    std::erase_if(arriving_, [](const Feature& each) { return each.leaving; });
    return feature != nullptr;
}

void Visicon::remove_all() {
    for (Feature& feature : features_) feature.leaving = true;
    arriving_.clear();
}

void Visicon::show_cursor(Point place) {
    if (cursor_ != symbols::nil)
        return changes_.push_back({cursor_,
                                   {{terms_.screen_x, pixel_value(place.x)},
                                    {terms_.screen_y, pixel_value(place.y)},
                                    {terms_.distance, pixel_value(place.z)}}});
    const Value name = names_.string("mouse");
    add({.properties = {{terms_.screen_x, pixel_value(place.x)},
                        {terms_.screen_y, pixel_value(place.y)},
                        {terms_.kind, terms_.cursor},
                        {terms_.cursor, {}, symbols::t},
                        {terms_.value, name, name}}});
    cursor_ = arriving_.back().name;
}

/// Redrawing something just as it was does not make it new, if it had been attended.
void Visicon::pass_on_finsts() {
    for (Feature& old : features_) {
        if (!old.leaving || !old.finst) continue;
        const auto heir =
            std::ranges::find_if(arriving_, [&](const Feature& each) { return each.looks_like(old); });
        if (heir == arriving_.end()) continue;
        heir->finst = old.finst;
        heir->onset = *old.finst;
        heir->fresh = old.fresh;
    }
}

float Visicon::take_in(Time now) {
    const std::size_t scene = features_.size() + arriving_.size();
    std::size_t changes = arriving_.size();
    for (Feature& feature : features_) feature.changed = false;
    for (const Change& change : std::exchange(changes_, {})) {
        Feature* feature = find(change.feature);
        if (feature) feature->changed = true;
        if (const auto late = std::ranges::find(arriving_, change.feature, &Feature::name);
            late != arriving_.end())
            feature = &*late;
        if (feature) feature->change(change.properties, terms_, depth);
    }
    for (const Feature& feature : features_) changes += feature.changed || feature.leaving ? 1 : 0;
    for (Feature& feature : arriving_) feature.onset = now;
    pass_on_finsts();

    for (const Feature& feature : features_)
        if (feature.leaving && !forgets_) gone_[feature.name] = feature;
    std::erase_if(features_, [](const Feature& feature) { return feature.leaving; });
    append(features_, arriving_);
    arriving_.clear();
    expire_finsts(now);
    return scene == 0 ? 0 : static_cast<float>(changes) / static_cast<float>(scene);
}

Feature* Visicon::find(Symbol name) {
    const auto found = std::ranges::find(features_, name, &Feature::name);
    return found == features_.end() ? nullptr : &*found;
}

const Feature* Visicon::find(Symbol name) const {
    const auto found = std::ranges::find(features_, name, &Feature::name);
    return found == features_.end() ? nullptr : &*found;
}

const Feature* Visicon::recall(Symbol name) const {
    const auto gone = gone_.find(name);
    return gone != gone_.end() ? &gone->second : find(name);
}

void Visicon::mark(Feature& feature, Time now) {
    feature.finst = now;
    feature.fresh = false;
    Feature* oldest = &feature;
    double marked = 0;
    for (Feature& each : features_) {
        if (!each.finst) continue;
        ++marked;
        if (each.finst < oldest->finst) oldest = &each;
    }
    if (marked > finst_count_) oldest->finst.reset();
}

void Visicon::expire_finsts(Time now) {
    for (Feature& feature : features_)
        if (!is_attended(feature, now)) feature.finst.reset();
}

void Visicon::reset() {
    window = {};
    word_characters.clear();
    features_.clear();
    arriving_.clear();
    shown_.clear();
    last_serial_ = 0;
    cursor_ = symbols::nil;
    changes_.clear();
    gone_.clear();
    next_number_ = 0;
}

void Visicon::Shown::serialize(Archive& archive) {
    archive("item", item);
    archive("serial", serial);
}

void Visicon::Change::serialize(Archive& archive) {
    archive("feature", feature);
    archive("properties", properties);
}

void Visicon::serialize(Archive& archive) {
    archive("window", window);
    archive("word_characters", word_characters);
    archive("features", features_);
    archive("arriving", arriving_);
    archive("shown", shown_);
    archive("last_serial", last_serial_);
    archive("cursor", cursor_);
    archive("changes", changes_);
    archive("gone", gone_);
    archive("next_number", next_number_);
}

} // namespace cogspan
