#include "module_kit/arguments.hpp"
#include "module_kit/declaring.hpp"
#include "motor/keyboard.hpp"
#include "motor/motor.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"
#include "vision/vision.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

std::string motor_prelude() {
    return "(chunk-type motor-command (cmd \"motor action\"))\n" +
           command_types("motor-command",
                         {"press-key key", "punch hand finger", "peck hand finger r theta",
                          "peck-recoil hand finger r theta", "prepare style hand finger r theta", "execute",
                          "move-cursor object loc hand", "click-mouse", "hand-to-mouse", "hand-to-home hand",
                          "hand-to-keypad", "point-hand-at-key hand to-key offsets"}) +
           constant_chunks("name", {"left", "right", "index", "middle", "ring", "pinkie", "thumb"});
}

std::string unknown_key(const std::string& name) {
    return fmt::format("the keyboard has no key '{}'{}", name,
                       name.size() > 1 ? suggest(name, key_names()) : "");
}

void check_manual_request(const RequestOutline& outline, CompileContext& context) {
    check_command(outline, "manual",
                  {{"press-key", {"key"}},
                   {"punch", {"hand", "finger"}},
                   {"peck", {"hand", "finger", "r", "theta"}},
                   {"peck-recoil", {"hand", "finger", "r", "theta"}},
                   {"prepare", {"style"}},
                   {"execute"},
                   {"move-cursor"},
                   {"click-mouse"},
                   {"hand-to-mouse"},
                   {"hand-to-home"},
                   {"hand-to-keypad"},
                   {"point-hand-at-key", {"hand", "to-key"}},
                   {"clear"}},
                  context);
    Names& names = context.names();
    for (const char* slot : {"key", "to-key"}) {
        const Value key = outline.request[names.symbol(slot)];
        if (key && !is_variable(key, names) && !find_key(names.display(key)))
            context.warning(outline.where, "this +manual> request will do nothing: " +
                                               unknown_key(lower_case(names.display(key))));
    }
    // ACT-R takes other values for these, so dropping the request would give other times.
    const auto allow_only = [&](const char* slot, std::initializer_list<std::string_view> values) {
        const Value value = outline.request[names.symbol(slot)];
        if (value && !is_variable(value, names) && !contains(values, lower_case(names.display(value))))
            context.error(outline.where,
                          fmt::format("cogspan lacks '{} {}'; it has {}", slot,
                                      lower_case(names.display(value)), fmt::join(values, ", ")));
    };
    if (outline.request[symbols::cmd] == names.symbol("prepare"))
        allow_only("style", {"punch", "peck", "peck-recoil"});
    allow_only("offsets", {"standard"});

    const Value target = outline.request[names.symbol("loc")];
    const std::optional<ChunkView> place = context.defined_chunk(target);
    if (place && slot_value(*place, names.symbol("screen-x")) &&
        !slot_value(*place, names.symbol("distance")))
        context.error(outline.where,
                      fmt::format("as in ACT-R, the cursor cannot go to '{}', which has no distance; add "
                                  "'distance 1080', the screen's usual distance in pixels",
                                  lower_case(names.display(target))));
}

Side read_hand(Arguments& arguments, CompileContext& context) {
    const std::optional<Form> form = arguments.next("a hand, left or right");
    const std::string name = arguments.word(form, "right");
    if (form && name != "left" && name != "right") context.error(*form, "a hand is left or right");
    return name == "left" ? Side::left : Side::right;
}

SetupStep start_hand(Side side, const Hand& hand) {
    return [side, hand](Simulation& simulation) { simulation.module<Motor>().place_hand(side, hand); };
}

SetupStep start_at_mouse(const Form& form, CompileContext& context) {
    Arguments(form, context).finish();
    return [](Simulation& simulation) {
        auto& motor = simulation.module<Motor>();
        motor.plug_in_mouse(false);
        motor.place_hand(Side::right, mouse_hand);
    };
}

SetupStep start_at_keypad(const Form& form, CompileContext& context) {
    Arguments(form, context).finish();
    return start_hand(Side::right, keypad_hand);
}

SetupStep start_at_home(const Form& form, CompileContext& context) {
    Arguments(form, context).finish();
    return [](Simulation& simulation) {
        for (const Side side : {Side::left, Side::right})
            simulation.module<Motor>().place_hand(side, home_hand(side));
    };
}

SetupStep start_at_key(const Form& form, CompileContext& context) {
    Arguments arguments(form, context);
    const Side side = read_hand(arguments, context);
    const std::optional<Form> name = arguments.next("a hand and a key");
    arguments.finish();
    if (!name) return {};
    const std::string text = lower_case(context.names().display(name->atom));
    const std::optional<Point> key = find_key(text);
    if (!key) context.error(*name, unknown_key(text));
    return start_hand(side, resting_hand(side, key.value_or(Point())));
}

SetupStep set_hand_location(const Form& form, CompileContext& context) {
    Arguments arguments(form, context, Arguments::Mode::literal);
    const Side side = read_hand(arguments, context);
    const double x = arguments.pixels(arguments.next("a hand, a column and a row"));
    const double y = arguments.pixels(arguments.next("a hand, a column and a row"));
    arguments.finish();
    return start_hand(side, resting_hand(side, {x, y}));
}

SetupStep set_cursor_position(const Form& form, CompileContext& context) {
    Arguments arguments(form, context, Arguments::Mode::literal);
    const double x = arguments.number(arguments.next("x and y"), {});
    const double y = arguments.number(arguments.next("x and y"), {});
    arguments.finish();
    return [x, y](Simulation& simulation) {
        simulation.module<Motor>().place_cursor({x, y, simulation.module<Vision>().depth()});
    };
}

SetupStep prepare_motor(const Form& form, CompileContext& context) {
    Arguments arguments(form, context, Arguments::Mode::literal);
    Names& names = context.names();
    const std::optional<Form> style = arguments.next("a style, such as punch");
    arguments.read_keywords({":hand", ":finger", ":r", ":theta"});
    if (!style) return {};
    Request description;
    description.tests.push_back({symbols::cmd, Relation::equal, names.symbol("prepare")});
    description.tests.push_back({names.symbol("style"), Relation::equal, style->atom});
    for (const std::string slot : {"hand", "finger", "r", "theta"})
        if (const std::optional<Form> value = arguments[":" + slot])
            description.tests.push_back({names.symbol(slot), Relation::equal, value->atom});
    check_manual_request({form, description}, context);
    return [description](Simulation& simulation) { simulation.module<Motor>().start_prepared(description); };
}

std::vector<ParameterDeclaration> motor_parameters() {
    std::vector<ParameterDeclaration> parameters = {
        duration_parameter(":motor-feature-prep-time", "0.05",
                           "The time to prepare each feature of a movement."),
        duration_parameter(":motor-initiation-time", "0.05", "The time to start a prepared movement."),
        duration_parameter(":motor-burst-time", "0.05", "The least time that any part of a movement takes."),
        duration_parameter(":key-closure-time", "0.01", "From the start of a punch until its key registers."),
        duration_parameter(":min-fitts-time", "0.1", "The least time that an aimed movement takes."),
        duration_parameter(":peck-fitts-coeff", "0.075", "The time per bit in Fitts's law, for a finger."),
        duration_parameter(":cursor-fitts-coeff", "0.1",
                           "The time per bit in Fitts's law, for the cursor or a whole hand."),
        number_parameter(
            ":default-target-width", "1", positive,
            "The width of a target that has none: in degrees for the cursor, in keys for a hand."),
        flag_parameter(":cursor-noise", "nil",
                       "Whether the cursor lands with an error in proportion to the target's width."),
        {.name = ":incremental-mouse-moves",
         .accepts = accepts::flag | accepts::number,
         .range = positive,
         .unit = "s",
         .help = "How often a moving cursor's place is updated; t for 0.05, nil for only at the end."},
    };
    for (ParameterDeclaration& parameter : parameters) parameter.used_by = {"+manual>"};
    parameters.push_back(
        {.name = ":needs-mouse",
         .accepts = accepts::flag | accepts::word,
         .help = "Whether the cursor starts at the window's corner rather than the screen's."});
    parameters.push_back(needs(
        ":needs-mouse", flag_parameter(":process-cursor", "nil", "Whether the model can see the cursor")));
    return parameters;
}

} // namespace

const ModuleDeclaration& motor_module() {
    static const ModuleDeclaration declaration{
        .name = "motor",
        .buffers = {{.name = "manual", .queries = stage_queries(), .check_request = check_manual_request}},
        .parameters = motor_parameters(),
        .prelude = motor_prelude(),
        .commands = {{"start-hand-at-mouse", "Starts the right hand on the mouse.", start_at_mouse},
                     {"start-hand-at-keypad", "Starts the right hand on the keypad.", start_at_keypad},
                     {"start-hands-at-home", "Starts both hands on the home row.", start_at_home},
                     {"start-hand-at-key", "Starts a hand with its index finger on a key.", start_at_key},
                     {"set-hand-location", "Starts a hand at a column and row of the keyboard.",
                      set_hand_location},
                     {"set-cursor-position", "Puts the cursor at a place on the screen.",
                      set_cursor_position},
                     {"prepare-motor", "Starts with a movement already prepared.", prepare_motor}},
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Motor>(simulation);
        },
    };
    return declaration;
}

} // namespace cogspan
