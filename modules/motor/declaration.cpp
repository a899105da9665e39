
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

Side read_hand(const Call& call) {
    const std::string name = call.word(call["hand"]);
    if (name != "left" && name != "right") call.expect(call["hand"], "left or right");
    return name == "left" ? Side::left : Side::right;
}

Value start_hand(const Call& call, Side side, const Hand& hand) {
    call.simulation.module<Motor>().place_hand(side, hand);
    return symbols::t;
}

Value start_at_mouse(Call& call) {
    call.simulation.module<Motor>().plug_in_mouse(false);
    return start_hand(call, Side::right, mouse_hand);
}

Value start_at_keypad(Call& call) { return start_hand(call, Side::right, keypad_hand); }

Value start_at_home(Call& call) {
    start_hand(call, Side::left, home_hand(Side::left));
    return start_hand(call, Side::right, home_hand(Side::right));
}

Value start_at_key(Call& call) {
    const Side side = read_hand(call);
    const std::string name = lower_case(call.names.display(call["key"].atom));
    const std::optional<Point> key = find_key(name);
    if (!key) call.refuse(call["key"], unknown_key(name));
    return start_hand(call, side, resting_hand(side, *key));
}

Value set_hand_location(Call& call) {
    const Side side = read_hand(call);
    if (call.rest.size() != 2) call.expect(call.whole, "a hand, a column and a row");
    const double x = call.pixels(call.rest[0]), y = call.pixels(call.rest[1]);
    return start_hand(call, side, resting_hand(side, {x, y}));
}

Value set_cursor_position(Call& call) {
    if (call.rest.size() != 2 && call.rest.size() != 3) call.expect(call.whole, "x and y");
    const double x = call.number(call.rest[0]), y = call.number(call.rest[1]);
    const double z =
        call.rest.size() == 3 ? call.number(call.rest[2]) : call.simulation.module<Vision>().depth();
    auto& motor = call.simulation.module<Motor>();
    if (call.simulation.dispatcher().driven && !motor.cursor())
        call.refuse(call.whole, "no mouse has been installed");
    motor.place_cursor({x, y, z});
    return call.names.list({pixel_value(x), pixel_value(y), pixel_value(z)});
}

Value prepare_motor(Call& call) {
    Names& names = call.names;
    Request description;
    description.tests.push_back({symbols::cmd, Relation::equal, names.symbol("prepare")});
    for (const char* slot : {"style", "hand", "finger", "r", "theta"})
        if (const Value value = call[slot].atom)
            description.tests.push_back({names.symbol(slot), Relation::equal, value});
    CompileContext& context = call.simulation.dispatcher().context();
    check_manual_request({call.whole, description}, context);
    context.require_sound();
    call.simulation.module<Motor>().start_prepared(description);
    return symbols::t;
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
        .commands = {{"start-hand-at-mouse", trait::builds, start_at_mouse,
                      "Puts the right hand on the mouse"},
                     {"start-hand-at-keypad", trait::builds, start_at_keypad,
                      "Puts the right hand on the keypad"},
                     {"start-hands-at-home", 0, start_at_home, "Puts both hands on the home row"},
                     {"start-hand-at-key hand $key", trait::builds, start_at_key,
                      "Puts a hand's index finger on a key"},
                     {"set-hand-location hand &rest column-and-row", trait::macro | trait::builds,
                      set_hand_location, "Puts a hand at a place on the keyboard"},
                     {"set-cursor-position &rest x-and-y", trait::macro, set_cursor_position,
                      "Puts the cursor at a place on the screen"},
                     {"prepare-motor style &key hand finger r theta", trait::macro, prepare_motor,
                      "Has a movement ready to execute"}},
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Motor>(simulation);
        },
        .adjustable = true,
    };
    return declaration;
}

} // namespace cogspan
