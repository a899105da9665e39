#include "vision/commands.hpp"

#include "kernel/simulation.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"
#include "vision/vision.hpp"
#include <fmt/format.h>

namespace cogspan {
namespace {

/// Reads '(isa (location-type object-type) slot value slot (in-location in-object) ...).
class FeatureReader {
public:
    explicit FeatureReader(const Call& call)
        : call_(call), terms_(call.simulation.module<Vision>().terms()) {}

    Feature read(const Form& form) {
        if (!form.is_list() || form.size % 2 != 0) call_.expect(form, "a list of slots and values");
        read_slots(form.items());
        if (!feature_[terms_.screen_x].is_number() || !feature_[terms_.screen_y].is_number())
            call_.refuse(form, "a feature needs a number for screen-x and for screen-y");
        const bool shows = std::ranges::any_of(
            feature_.properties, [](const Property& each) { return static_cast<bool>(each.in_object); });
        if (feature_.name != symbols::nil) return feature_;
        feature_.name = symbols::chunk;
        feature_.object_type = shows ? symbols::chunk : call_.names.symbol("visual-object");
        return feature_;
    }

    /// Reads '(id slot value ...), and returns a feature with only those slots.
    Feature read_change(const Form& form) {
        if (form.size < 3 || form.size % 2 == 0 || !form.items()[0].is_name())
            call_.expect(form, "a list of a feature's id, such as visicon-id0, and then slots and values");
        for (std::size_t i = 1; i < form.size; i += 2)
            if (const Value slot = form.items()[i].atom; slot == symbols::isa || slot == terms_.kind)
                call_.refuse(form.items()[i], "a feature's type and kind cannot be changed");
            else if (form.items()[i + 1].is_nil())
                call_.lack(form.items()[i + 1], "a slot of a feature cannot be emptied, since ACT-R "
                                                "leaves its value in the location; give it another value");
        read_slots(form.arguments());
        for (const Property& each : feature_.properties)
            if ((each.slot == terms_.screen_x || each.slot == terms_.screen_y) &&
                !each.in_location.is_number())
                call_.refuse(form, "screen-x and screen-y must stay numbers");
        return feature_;
    }

private:
    void read_slots(Forms items) {
        std::optional<std::pair<Form, Form>> types;
        for (std::size_t i = 0; i < items.size(); i += 2) {
            const Form &slot = items[i], &value = items[i + 1];
            const bool pair = value.size == 2;
            const bool listed = pair || value.size == 1;
            const Form &first = listed ? value.items().front() : value,
                       &second = listed ? value.items().back() : value;
            if (call_.names.text(call_.name(slot)).starts_with(':'))
                call_.lack(slot, "cogspan lacks the options of a feature");
            if (value.size > 2) call_.expect(value, "one value, or two: the location's and the object's");
            if (slot.atom == symbols::isa)
                types = {first, second};
            else
                property(slot.atom.symbol()) = {slot.atom.symbol(), pack(first, call_.names),
                                                pack(second, call_.names)};
            if (slot.atom == symbols::isa && pair && !feature_[terms_.kind])
                property(terms_.kind).in_location = second.atom;
        }
        if (types) {
            feature_.name = types->first.is_name() ? types->first.atom.symbol() : symbols::nil;
            feature_.object_type = types->second.is_name() ? types->second.atom.symbol() : symbols::nil;
            add_defaults(types->first, &Property::in_location);
            add_defaults(types->second, &Property::in_object);
        }
        for (Property& each : feature_.properties)
            if (each.slot == terms_.screen_x || each.slot == terms_.screen_y || each.slot == terms_.distance)
                each.in_object = {};
    }

    Property& property(Symbol slot) {
        const auto found = std::ranges::find(feature_.properties, slot, &Property::slot);
        return found != feature_.properties.end() ? *found : feature_.properties.emplace_back(Property{slot});
    }

    void add_defaults(const Form& type, Value Property::*side) {
        const Form items[] = {{.atom = symbols::isa, .offset = type.offset}, type};
        for (const SlotTest& test : call_.request("visual-location", items).tests)
            if (Value& value = property(test.slot).*side; !value) value = test.value;
    }

    const Call& call_;
    const VisualTerms& terms_;
    Feature feature_;
};

Vision& vision_of(const Call& call) { return call.simulation.module<Vision>(); }

/// A list of what `act` gives for each argument. Under a driver, one that is refused gives nil.
template <class Act>
Value for_each_feature(const Call& call, Act act) {
    return call.names.list(collect(call.rest, [&](const Form& argument) -> Value {
        try {
            return act(argument);
        } catch (const Refusal& refusal) {
            if (!call.simulation.dispatcher().driven) throw;
            call.simulation.dispatcher().complain(refusal.diagnostics().front());
            return {};
        }
    }));
}

Value add_features(Call& call) {
    return for_each_feature(call, [&](const Form& feature) {
        return call.names.symbol(vision_of(call).add_feature(FeatureReader(call).read(feature)));
    });
}

Value change_feature(const Call& call, const Form& id, std::optional<std::span<const Property>> changes) {
    if (vision_of(call).change_feature(upper_case(call.word(id)), changes)) return id.atom;
    call.simulation.warn("there was no visual feature " + call.names.print(id.atom) + " to change or delete");
    return {};
}

Value modify_features(Call& call) {
    return for_each_feature(call, [&](const Form& change) {
        const Feature feature = FeatureReader(call).read_change(change);
        return change_feature(call, change.items()[0], feature.properties);
    });
}

Value delete_features(Call& call) {
    return for_each_feature(call, [&](const Form& id) { return change_feature(call, id, {}); });
}

Value delete_all_features(Call& call) {
    vision_of(call).remove_all_features();
    return symbols::t;
}

Value set_visloc_default(Call& call) {
    vision_of(call).set_default_search(call.request("visual-location", call.rest));
    return symbols::t;
}

Point read_point(const Call& call) {
    const double x = call.number(call["x"]), y = call.number(call["y"]);
    return {x, y, call.number(call["distance"], {}, vision_of(call).depth())};
}

Value attend_coordinates(Call& call) {
    vision_of(call).start_attention_at(read_point(call));
    return symbols::t;
}

Value set_centre(Call& call) {
    const Point centre = read_point(call);
    vision_of(call).set_centre({centre.x, centre.y});
    return symbols::t;
}

Value add_word_characters(Call& call) {
    for (const Form& argument : call.rest) {
        const std::string character = call.word(argument);
        if (character.size() == 1)
            vision_of(call).add_word_characters(character);
        else
            call.simulation.warn(
                fmt::format("add-word-characters skipped '{}', which is not one ASCII character", character));
    }
    return symbols::t;
}

Value remove_finsts(Call& call) {
    vision_of(call).remove_finsts(call.flag("set-new"), call.flag("restuff"));
    return {};
}

Value printed_visicon(Call& call) {
    return call.names.string(vision_of(call).visicon().text(call.simulation.now()));
}

Value print_visicon(Call& call) {
    call.print(vision_of(call).visicon().text(call.simulation.now()));
    return {};
}

} // namespace

std::vector<CommandDeclaration> vision_commands() {
    return {
        {"add-visicon-features &rest features", 0, add_features,
         "Adds things to see, with slots of your choosing, and gives their ids"},
        {"modify-visicon-features &rest changes", 0, modify_features,
         "Moves or changes things to see, each named by its id"},
        {"delete-visicon-features &rest ids", 0, delete_features, "Removes things to see"},
        {"delete-all-visicon-features", 0, delete_all_features, "Removes everything that there is to see"},
        {"set-visloc-default &rest search", trait::macro | trait::builds, set_visloc_default,
         "Sets the search that fills visual-location when the screen changes"},
        {"attend-visual-coordinates x y &optional distance", 0, attend_coordinates,
         "Puts visual attention at a place"},
        {"set-visual-center-point x y", 0, set_centre, "Sets the point that :nearest clockwise turns about"},
        {"add-word-characters &rest $characters", trait::builds, add_word_characters,
         "Makes punctuation count as part of a word"},
        {"remove-visual-finsts &optional set-new restuff", 0, remove_finsts, "Makes everything unattended"},
        {"print-visicon", trait::reads, print_visicon, "Prints what there is to see"},
        {"printed-visicon", trait::reads | trait::plain_text, printed_visicon, "The same, as a string"},
    };
}

} // namespace cogspan
