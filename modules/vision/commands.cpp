#include "vision/commands.hpp"

#include "kernel/simulation.hpp"
#include "module_kit/arguments.hpp"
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
        std::optional<std::pair<Form, Form>> types;
        for (std::size_t i = 0; i < form.size; i += 2) {
            const Form &slot = form.items()[i], &value = form.items()[i + 1];
            const bool pair = value.size == 2;
            const Form &first = pair ? value.items()[0] : value, &second = pair ? value.items()[1] : value;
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
            add_defaults(types->first, &Property::in_location);
            add_defaults(types->second, &Property::in_object);
        }
        for (Property& each : feature_.properties)
            if (each.slot == terms_.screen_x || each.slot == terms_.screen_y || each.slot == terms_.distance)
                each.in_object = {};
        if (!feature_[terms_.screen_x].is_number() || !feature_[terms_.screen_y].is_number())
            return refuse(form, "a feature needs a number for screen-x and for screen-y");
        return feature_;
    }

private:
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
        {"delete-all-visicon-features", "Removes everything that there is to see.", delete_features_command},
        {"set-visloc-default", "Sets the search that fills visual-location when the screen changes.",
         visloc_default_command},
        {"attend-visual-coordinates", "Starts visual attention at a place.", attend_command},
        {"set-visual-center-point", "Sets the point that :nearest clockwise turns about.", centre_command},
        {"add-word-characters", "Makes punctuation count as part of a word.", word_characters_command},
    };
}

} // namespace cogspan
