#include "kernel/simulation.hpp"
#include "module_kit/declaring.hpp"
#include "vision/commands.hpp"
#include "vision/vision.hpp"

namespace cogspan {
namespace {

constexpr std::string_view visual_types = R"(
(chunk-type visual-location screen-x screen-y distance kind color value height width size)
(chunk-type (line-location (:include visual-location)) end1-x end1-y end2-x end2-y)
(chunk-type (set-visloc-default (:include visual-location)) (set-visloc-default t))
(chunk-type visual-object screen-pos value status color height width)
(chunk-type (text (:include visual-object)) (text t))
(chunk-type (oval (:include visual-object)) (oval t))
(chunk-type (line (:include visual-object)) (line t) end1-x end1-y end2-x end2-y)
(chunk-type (cursor (:include visual-object)) (cursor t))
(chunk-type color color)
(chunk-type vision-command cmd)
(define-chunks (set-visloc-default isa set-visloc-default))
)";

std::string vision_prelude() {
    return std::string(visual_types) +
           command_types("vision-command", {"move-attention screen-pos scale", "assign-finst object location",
                                            "clear-all-finsts", "clear-scene-change", "start-tracking"}) +
           constant_chunks("name", {"lowest", "highest", "current", "current-x", "current-y",
                                    "current-distance", "clockwise", "counterclockwise", "new", "text", "box",
                                    "line", "oval", "find-location"}) +
           constant_chunks("color", {"black",        "white",     "gray",        "light-gray", "dark-gray",
                                     "red",          "dark-red",  "green",       "dark-green", "blue",
                                     "light-blue",   "dark-blue", "cyan",        "dark-cyan",  "magenta",
                                     "dark-magenta", "yellow",    "dark-yellow", "pink",       "purple",
                                     "brown"});
}

void check_visual_request(const RequestOutline& outline, CompileContext& context) {
    check_command(outline, "visual",
                  {{"move-attention", {"screen-pos"}},
                   {"start-tracking"},
                   {"assign-finst"},
                   {"clear-all-finsts"},
                   {"clear-scene-change"},
                   {"clear"}},
                  context);
}

std::vector<BufferDeclaration> vision_buffers() {
    BufferDeclaration location{.name = "visual-location",
                               .implicitly_queried = false,
                               .reuses_name = false,
                               .request_parameters = {":attended", ":nearest", ":center"},
                               .queries = {{"attended", {"t", "nil", "new"}}},
                               .style = BufferStyle::perceptual};
    BufferDeclaration visual{.name = "visual",
                             .forewarned = true,
                             .queries = stage_queries(),
                             .check_request = check_visual_request,
                             .word_slot = "value",
                             .style = BufferStyle::perceptual};
    visual.queries.push_back({"scene-change", {"t", "nil"}});
    visual.queries.push_back({"scene-change-value", {}});
    return {location, visual};
}

std::vector<ParameterDeclaration> vision_parameters() {
    // :auto-attend and re-encoding move attention with no +visual> request.
    const std::vector<std::string> attending = {"+visual>", "+visual-location>", "attend-visual-coordinates"};
    return {
        used_by(attending, duration_parameter(":visual-attention-latency", "0.085",
                                              "The time to move visual attention and encode what is there.")),
        used_by(attending, duration_parameter(":visual-finst-span", "3",
                                              "For how long something stays marked as attended.")),
        duration_parameter(":visual-onset-span", "0.5",
                           "For how long something is new, and a scene change is noticed."),
        used_by(attending, number_parameter(":visual-num-finsts", "4", positive,
                                            "How many things can be marked as attended at once.")),
        {.name = ":visual-movement-tolerance",
         .initial = "0.5",
         .range = non_negative,
         .unit = "degrees",
         .help = "How far from the attended place something may be and still be encoded."},
        number_parameter(":scene-change-threshold", "0.25", {0, 1},
                         "The proportion of features that must change for a scene change."),
        flag_parameter(":auto-attend", "nil",
                       "Whether attention moves to each location that a request finds."),
        {.name = ":unstuff-visual-location",
         .accepts = accepts::flag | accepts::number,
         .initial = "t",
         .range = non_negative,
         .unit = "s",
         .help = "After how long an unused, stuffed location is erased; t for :visual-onset-span, nil for "
                 "never."},
        flag_parameter(":overstuff-visual-location", "nil",
                       "Whether stuffing may replace a location that was stuffed earlier."),
        used_by({"start-tracking"},
                flag_parameter(":tracking-clear", "t",
                               "Whether attention lets go of its place when a tracked feature disappears")),
        flag_parameter(
            ":delete-visicon-chunks", "t",
            "With nil, `current` in a search still has the values of an attended feature that has gone."),
        {.name = ":viewing-distance",
         .initial = "15",
         .range = {0, 1e6, true},
         .unit = "inches",
         .help = "From the eyes to the screen."},
        number_parameter(":pixels-per-inch", "72", {0, 1e6, true}, "The screen's resolution."),
        hook_parameter(":visual-encoding-hook", "(where attention was, where it goes, the location, nil): a "
                                                "number of seconds replaces :visual-attention-latency"),
    };
}

} // namespace

const ModuleDeclaration& vision_module() {
    static const ModuleDeclaration declaration{
        .name = "vision",
        .buffers = vision_buffers(),
        .parameters = vision_parameters(),
        .prelude = vision_prelude(),
        .commands = vision_commands(),

        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Vision>(simulation);
        },
        .adjustable = true,
    };
    return declaration;
}

} // namespace cogspan
