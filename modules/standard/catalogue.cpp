#include "standard/catalogue.hpp"

#include "associative/associative.hpp"
#include "attention/attention.hpp"
#include "audio/audio.hpp"
#include "blending/blending.hpp"
#include "bold/bold.hpp"
#include "compilation/compilation.hpp"
#include "declarative/declarative.hpp"
#include "goal/goal.hpp"
#include "imaginal/imaginal.hpp"
#include "inhibition/inhibition.hpp"
#include "motor/motor.hpp"
#include "need_odds/need_odds.hpp"
#include "procedural/procedural.hpp"
#include "script/script.hpp"
#include "spacing/spacing.hpp"
#include "speech/speech.hpp"
#include "temporal/temporal.hpp"
#include "vision/vision.hpp"

namespace cogspan {

const Catalogue& standard_catalogue() {
    // clang-format off
    static const Catalogue catalogue = {
        &compilation_module(), // first, since the saved state of the next names what it has learned
        &procedural_module(),
        &declarative_module(),
        &attention_module(),
        &goal_module(),
        &imaginal_module(),
        &vision_module(),
        &motor_module(),
        &audio_module(),
        &speech_module(),
        &temporal_module(),
        &script_module(),
        &associative_module(),
        &blending_module(),
        &spacing_module(),
        &inhibition_module(),
        &need_odds_module(),
        &bold_module(),
    };
    // clang-format on
    return catalogue;
}

} // namespace cogspan
