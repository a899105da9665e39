#pragma once

#include "kernel/time.hpp"

#include <optional>
#include <string>
#include <vector>

namespace cogspan {

/// Something in the window that the model looks at.
struct ScreenItem {
    enum class Kind { text, button, line, image };

    Kind kind = Kind::text;
    std::string text;
    int x = 0; ///< of the top left corner, in pixels from the window's
    int y = 0;
    int width = 75; ///< of a button or an image, or how far a line goes; text is as large as its characters
    int height = 20;
    std::string color = "black";
    int font_size = 12; ///< of text, in points
    /// Tells apart showings that look alike, so that each is a new onset. Only tasks set it, and they save no
    /// state.
    std::size_t showing = 0;
    /// Set for the items of a window's commands. One that changes, and keeps its handle, stays the same thing
    /// to see.
    std::size_t handle = 0;

    friend bool operator==(const ScreenItem&, const ScreenItem&) = default;

    template <class Archive>
    void serialize(Archive& archive) {
        archive.choice("kind", kind, Kind::image);
        archive("text", text);
        archive("x", x);
        archive("y", y);
        archive("width", width);
        archive("height", height);
        archive("color", color);
        archive("font_size", font_size);
    }
};

using Screen = std::vector<ScreenItem>;

struct Sound {
    enum class Kind { tone, digit, word };

    Kind kind = Kind::tone;
    std::string word;             ///< of a word
    double number = 0;            ///< a tone's frequency in Hz, or the digit
    std::optional<Time> duration; ///< needed for a tone; speech has its own
    std::string location = "external";
};

/// What the model does to the world.
struct Response {
    enum class Kind { key, speech, click };
    Kind kind = Kind::key;
    Time time = 0;
    std::string text; ///< the key's name in lower case, what was said, or the text of the item clicked
    int x = 0;        ///< of a click, in the window
    int y = 0;
};

} // namespace cogspan
