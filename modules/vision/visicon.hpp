#pragma once

#include "kernel/parameters.hpp"
#include "vision/layout.hpp"

#include <map>
#include <span>

namespace cogspan {

/// The features that vision knows of, and which of them have been attended. Changes to the screen collect
/// here unseen until take_in().
class Visicon {
public:
    Visicon(Names& names, const VisualTerms& terms) : names_(names), terms_(terms) {}
    void configure(const Parameters& parameters);

    /// Items that are on both the old screen and this one keep their features. False if nothing differs.
    bool show(const Screen& screen);
    /// `feature` needs only its properties.
    const Feature& add(Feature feature);
    /// These two take a feature's id, and return false if there is none such.
    bool change(std::string_view id, std::span<const Property> changes);
    bool remove(std::string_view id);
    void remove_all();
    /// Shows the mouse's cursor, or moves it.
    void show_cursor(Point place);
    /// Applies the changes, and returns what proportion of the scene they are.
    float take_in(Time now);

    std::span<Feature> features() { return features_; }
    std::span<const Feature> features() const { return features_; }
    /// A table of them, as ACT-R prints it.
    std::string text(Time now) const;
    /// Null once it has gone.
    Feature* find(Symbol name);
    const Feature* find(Symbol name) const;
    /// Under :delete-visicon-chunks nil, also one that has gone.
    const Feature* recall(Symbol name) const;

    bool is_attended(const Feature& feature, Time now) const {
        return feature.finst && now - *feature.finst <= finst_span_;
    }
    bool is_new(const Feature& feature, Time now) const {
        return feature.fresh && now - feature.onset <= onset_span;
    }
    /// Gives the feature a finst, taking away the oldest if there are none to spare.
    void mark(Feature& feature, Time now);
    void expire_finsts(Time now);

    void reset();
    void serialize(Archive& archive);

    double depth = 0;    ///< from the eyes to the screen, in pixels
    Time onset_span = 0; ///< for how long something is new
    Window window;
    std::string word_characters;

private:
    struct Shown {
        ScreenItem item;
        std::int64_t serial = 0;

        void serialize(Archive& archive);
    };

    struct Change {
        Symbol feature = symbols::nil;
        std::vector<Property> properties;
        void serialize(Archive& archive);
    };

    Feature* find_id(std::string_view id);
    void admit(Feature& feature, std::int64_t item);
    void withdraw(std::int64_t item);
    bool redraw(Shown& shown, const ScreenItem& item);
    void pass_on_finsts();

    Names& names_;
    const VisualTerms& terms_;
    Time finst_span_ = 0;
    double finst_count_ = 0;

    std::vector<Feature> features_;
    std::vector<Feature> arriving_;
    std::vector<Shown> shown_;
    std::int64_t last_serial_ = 0;
    Symbol cursor_ = symbols::nil;
    bool forgets_ = true;
    std::map<Symbol, Feature> gone_;
    std::vector<Change> changes_;
    std::int64_t next_number_ = 0;
    std::vector<bool> stays_; ///< scratch, by item of the new screen
};

} // namespace cogspan
