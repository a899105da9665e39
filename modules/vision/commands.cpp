#include "vision/commands.hpp"

#include "kernel/simulation.hpp"
#include "module_kit/arguments.hpp"
#include "support/text.hpp"
#include "vision/vision.hpp"

namespace cogspan {
namespace {

constexpr Range extent{0, Arguments::most_pixels};

SetupStep draw(ScreenItem item) {
    return [item = std::move(item)](Simulation& simulation) {
        Screen screen = simulation.screen();
        screen.push_back(item);
        simulation.show(screen);
    };
}

SetupStep add_text_command(const Form& form, CompileContext& context) {
    Arguments arguments(form, context);
    arguments.skip_window();
    ScreenItem item;
    item.text = arguments.string(arguments.next("a window and a text"));
    arguments.read_keywords({":x", ":y", ":color", ":font-size", ":width", ":height"});
    item.x = arguments.pixels(arguments[":x"]);
    item.y = arguments.pixels(arguments[":y"]);
    item.color = arguments.word(arguments[":color"], item.color);
    item.font_size = arguments.pixels(arguments[":font-size"], item.font_size, extent);
    return draw(item);
}

SetupStep add_button_command(const Form& form, CompileContext& context) {
    Arguments arguments(form, context);
    arguments.skip_window();
    arguments.read_keywords({":text", ":x", ":y", ":width", ":height", ":color", ":action"});
    if (const std::optional<Form> action = arguments[":action"])
        context.error(*action,
                      "a button cannot have an :action; a task or the host program hears of each click");
    ScreenItem item{.kind = ScreenItem::Kind::button};
    item.text = arguments.string(arguments[":text"]);
    item.x = arguments.pixels(arguments[":x"]);
    item.y = arguments.pixels(arguments[":y"]);
    item.width = arguments.pixels(arguments[":width"], 60, extent);
    item.height = arguments.pixels(arguments[":height"], 18, extent);
    item.color = arguments.word(arguments[":color"], "gray");
    return draw(item);
}

SetupStep add_line_command(const Form& form, CompileContext& context) {
    Arguments arguments(form, context);
    arguments.skip_window();
    const auto read_end = [&]() -> std::pair<int, int> {
        const std::optional<Form> end = arguments.next("a window and two ends, such as '(10 20)");
        if (end && end->size == 2)
            return {arguments.pixels(end->items()[0]), arguments.pixels(end->items()[1])};
        if (end) context.error(*end, "an end of a line is a list of x and y, such as '(10 20)");
        return {};
    };
    const auto [x1, y1] = read_end();
    const auto [x2, y2] = read_end();
    const std::string color = arguments.word(arguments.optional(), "black");
    arguments.finish();
    return draw({.kind = ScreenItem::Kind::line,
                 .x = x1,
                 .y = y1,
                 .width = x2 - x1,
                 .height = y2 - y1,
                 .color = color});
}

SetupStep clear_window_command(const Form& form, CompileContext& context) {
    Arguments arguments(form, context);
    arguments.skip_window();
    arguments.finish();
    return [](Simulation& simulation) { simulation.show({}); };
}

/// Reads '(isa (location-type object-type) slot value slot (in-location in-object) ...).
class FeatureReader {
public:
    explicit FeatureReader(CompileContext& context) : context_(context), terms_(context.names()) {}

    std::optional<Feature> read(const Form& form) {
        if (!form.is_list() || form.size % 2 != 0)
            return refuse(form, "a feature is a list of slots and values");
        if (!read_slots(form.items())) return {};
        if (!feature_[terms_.screen_x].is_number() || !feature_[terms_.screen_y].is_number())
            return refuse(form, "a feature needs a number for screen-x and for screen-y");
        const bool shows = std::ranges::any_of(
            feature_.properties, [](const Property& each) { return static_cast<bool>(each.in_object); });
        if (feature_.name != symbols::nil) return feature_;
        feature_.name = symbols::chunk;
        feature_.object_type = shows ? symbols::chunk : context_.names().symbol("visual-object");
        return feature_;
    }

    /// Reads '(id slot value ...), and returns a feature with only those slots.
    std::optional<Feature> read_change(const Form& form) {
        if (form.size < 3 || form.size % 2 == 0 || !form.items()[0].is_name())
            return refuse(
                form, "a change is a list of a feature's id, such as visicon-id0, and then slots and values");
        for (std::size_t i = 1; i < form.size; i += 2)
            if (const Value slot = form.items()[i].atom; slot == symbols::isa || slot == terms_.kind)
                return refuse(form.items()[i], "a feature's type and kind cannot be changed");
            else if (form.items()[i + 1].is_nil())
                return refuse(form.items()[i + 1], "a slot of a feature cannot be emptied, since ACT-R "
                                                   "leaves its value in the location; give it another value");
        if (!read_slots(form.arguments())) return {};
        for (const Property& each : feature_.properties)
            if ((each.slot == terms_.screen_x || each.slot == terms_.screen_y) &&
                !each.in_location.is_number())
                return refuse(form, "screen-x and screen-y must stay numbers");
        return feature_;
    }

private:
    std::optional<Feature> read_slots(std::span<const Form> items) {
        std::optional<std::pair<Form, Form>> types;
        for (std::size_t i = 0; i < items.size(); i += 2) {
            const Form &slot = items[i], &value = items[i + 1];
            const bool pair = value.size == 2;
            const bool listed = pair || value.size == 1;
            const Form &first = listed ? value.items().front() : value,
                       &second = listed ? value.items().back() : value;
            if (!slot.is_name() || context_.names().text(slot.atom.symbol()).starts_with(':'))
                return refuse(slot, "a slot's name is expected here; features take no options");
            if (first.is_list() || second.is_list())
                return refuse(value,
                              "a feature's slot has one value, or two: the location's and the object's");
            if (slot.atom == symbols::isa)
                types = {first, second};
            else
                property(slot.atom.symbol()) = {slot.atom.symbol(), first.atom, second.atom};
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
        return feature_;
    }

    std::optional<Feature> refuse(const Form& where, std::string message) {
        context_.error(where, std::move(message));
        return {};
    }

    Property& property(Symbol slot) {
        const auto found = std::ranges::find(feature_.properties, slot, &Property::slot);
        return found != feature_.properties.end() ? *found : feature_.properties.emplace_back(Property{slot});
    }

    void add_defaults(const Form& type, Value Property::*side) {
        const Form items[] = {{.atom = symbols::isa, .offset = type.offset}, type};
        for (const SlotTest& test : context_.read_request("visual-location", items).tests)
            if (Value& value = property(test.slot).*side; !value) value = test.value;
    }

    CompileContext& context_;
    const VisualTerms terms_;
    Feature feature_;
};

SetupStep add_features_command(const Form& form, CompileContext& context) {
    std::vector<Feature> features;
    for (Arguments arguments(form, context); !arguments.empty();)
        if (const std::optional<Form> description = arguments.next("a feature"))
            if (std::optional<Feature> feature = FeatureReader(context).read(*description))
                features.push_back(std::move(*feature));
    return [features](Simulation& simulation) {
        for (const Feature& feature : features) simulation.module<Vision>().add_feature(feature);
    };
}

SetupStep modify_features_command(const Form& form, CompileContext& context) {
    std::vector<std::pair<std::string, Feature>> changes;
    for (Arguments arguments(form, context); !arguments.empty();)
        if (const std::optional<Form> description = arguments.next("a change"))
            if (std::optional<Feature> change = FeatureReader(context).read_change(*description))
                changes.emplace_back(context.names().text(description->head()), std::move(*change));
    return [changes](Simulation& simulation) {
        for (const auto& [id, change] : changes)
            simulation.module<Vision>().change_feature(id, change.properties);
    };
}

SetupStep delete_some_features_command(const Form& form, CompileContext& context) {
    std::vector<std::string> ids;
    for (Arguments arguments(form, context); !arguments.empty();)
        ids.push_back(upper_case(arguments.word(arguments.next("a feature's id, such as visicon-id0"))));
    return [ids](Simulation& simulation) {
        for (const std::string& id : ids) simulation.module<Vision>().change_feature(id, {});
    };
}

SetupStep delete_features_command(const Form& form, CompileContext& context) {
    Arguments(form, context).finish();
    return [](Simulation& simulation) { simulation.module<Vision>().remove_all_features(); };
}

SetupStep visloc_default_command(const Form& form, CompileContext& context) {
    return [search = context.read_request("visual-location", form.arguments())](Simulation& simulation) {
        simulation.module<Vision>().set_default_search(search);
    };
}

Point read_point(Arguments& arguments) {
    const double x = arguments.number(arguments.next("x and y"), {});
    return {x, arguments.number(arguments.next("x and y"), {})};
}

SetupStep attend_command(const Form& form, CompileContext& context) {
    Arguments arguments(form, context);
    Point place = read_point(arguments);
    const std::optional<Form> depth = arguments.optional();
    place.z = arguments.number(depth, {});
    arguments.finish();
    return [place, has_depth = depth.has_value()](Simulation& simulation) {
        auto& vision = simulation.module<Vision>();
        vision.start_attention_at({place.x, place.y, has_depth ? place.z : vision.depth()});
    };
}

SetupStep centre_command(const Form& form, CompileContext& context) {
    Arguments arguments(form, context);
    const Point centre = read_point(arguments);
    arguments.finish();
    return [centre](Simulation& simulation) { simulation.module<Vision>().set_centre(centre); };
}

SetupStep word_characters_command(const Form& form, CompileContext& context) {
    std::string characters;
    for (Arguments arguments(form, context); !arguments.empty();) {
        const std::optional<Form> argument = arguments.next("a character");
        const std::string character = arguments.word(argument, "-");
        if (character.size() == 1)
            characters += character;
        else if (argument)
            context.warning(*argument, "this is skipped, since it is not one ASCII character, such as \"-\"");
    }
    return
        [characters](Simulation& simulation) { simulation.module<Vision>().add_word_characters(characters); };
}

} // namespace

std::vector<CommandDeclaration> vision_commands() {
    return {
        {"add-text-to-exp-window", "Puts text in the window.", add_text_command},
        {"add-button-to-exp-window", "Puts a button in the window.", add_button_command},
        {"add-line-to-exp-window", "Puts a line in the window.", add_line_command},
        {"clear-exp-window", "Empties the window.", clear_window_command},
        {"add-visicon-features", "Adds things to see, with slots of the model's choosing.",
         add_features_command},
        {"modify-visicon-features", "Moves or changes things to see, each named by its id.",
         modify_features_command},
        {"delete-visicon-features", "Removes things to see, each named by its id.",
         delete_some_features_command},
        {"delete-all-visicon-features", "Removes everything that there is to see.", delete_features_command},
        {"set-visloc-default", "Sets the search that fills visual-location when the screen changes.",
         visloc_default_command},
        {"attend-visual-coordinates", "Starts visual attention at a place.", attend_command},
        {"set-visual-center-point", "Sets the point that :nearest clockwise turns about.", centre_command},
        {"add-word-characters", "Makes punctuation count as part of a word.", word_characters_command},
    };
}

} // namespace cogspan
