#include "vision/layout.hpp"

#include "support/text.hpp"

namespace cogspan {
namespace {

/// Halves go to the even neighbour.
double half(double pixels) { return std::nearbyint(pixels / 2); }

struct Font {
    explicit Font(int points)
        : width(std::nearbyint(points * 7.0 / 12)), height(std::nearbyint(points * 10.0 / 12)) {
        // Lines are height / 0.8 apart. Single precision decides which way an exact half goes.
        const float whole = std::trunc(static_cast<float>(height) / 0.8F);
        const float rest = static_cast<float>(height) - whole * 0.8F;
        const bool up = rest > 0.4F || (rest == 0.4F && std::fmod(whole, 2) != 0);
        line_height = std::max(whole + (up ? 1.0 : 0.0), height + 1);
    }

    double width; ///< of every character
    double height;
    double line_height = 0;
};

constexpr int button_points = 12;

enum class CharacterClass { word, space, punctuation };

CharacterClass classify(char byte, const std::string& word_characters) {
    const auto code = static_cast<unsigned char>(byte);
    const bool letter = (code | 0x20) >= 'a' && (code | 0x20) <= 'z';
    if (letter || (code >= '0' && code <= '9') || code >= 0x80 ||
        word_characters.find(byte) != std::string::npos)
        return CharacterClass::word;
    return code <= ' ' || code == 0x7F ? CharacterClass::space : CharacterClass::punctuation;
}

Feature make_feature(const Layout& layout, Symbol kind, Point centre, double width, double height,
                     Symbol color) {
    const VisualTerms& terms = layout.terms;
    Feature feature;
    feature.properties.reserve(10);
    feature.properties.assign({{terms.screen_x, pixel_value(layout.window.x + centre.x)},
                               {terms.screen_y, pixel_value(layout.window.y + centre.y)},
                               {terms.kind, kind},
                               {kind, {}, symbols::t},
                               {terms.color, color, color},
                               {terms.width, pixel_value(width), pixel_value(width)},
                               {terms.height, pixel_value(height), pixel_value(height)}});
    return feature;
}

/// Each run of letters and digits is a feature, and so is each run of punctuation.
void add_words(const Layout& layout, std::string_view line, Point start, const Font& font, Symbol color,
               std::vector<Feature>& features) {
    // As in ACT-R, a gap's spaces beyond the first widen later gaps too, until a word of two characters.
    int carried = 0;
    for (bool first = true; !line.empty(); first = false) {
        const CharacterClass kind = classify(line.front(), layout.word_characters);
        std::size_t bytes = 1;
        while (bytes < line.size() && classify(line[bytes], layout.word_characters) == kind) ++bytes;
        const std::string_view run = line.substr(0, bytes);
        line.remove_prefix(bytes);

        const int length = static_cast<int>(character_count(run));
        if (kind == CharacterClass::space) {
            start.x += (length + carried) * font.width;
            carried += first ? length : length - 1;
            continue;
        }
        if (length > 1) carried = 0;
        const double width = length * font.width;
        Feature word = make_feature(layout, layout.terms.text, {start.x + half(width), start.y}, width,
                                    font.height, color);
        word.properties.push_back({layout.terms.value, layout.terms.text, layout.names.string(run)});
        features.push_back(std::move(word));
        start.x += width;
    }
}

void add_text(const Layout& layout, const ScreenItem& item, Symbol color, std::vector<Feature>& features) {
    const Font font(item.font_size);
    Point start{item.x + 1.0, item.y + half(font.line_height)};
    for (const std::string& line : split(item.text, '\n')) {
        add_words(layout, line, start, font, color, features);
        start.y += font.line_height;
    }
}

void add_button(const Layout& layout, const ScreenItem& item, Symbol color, std::vector<Feature>& features) {
    const VisualTerms& terms = layout.terms;
    const Point centre{item.x + half(item.width), item.y + half(item.height)};
    const std::size_t outline = features.size();
    features.push_back(make_feature(layout, terms.oval, centre, item.width, item.height, color));

    const Font font(button_points);
    const auto breaks = static_cast<double>(std::ranges::count(item.text, '\n'));
    double y = std::nearbyint(centre.y - font.line_height * breaks / 2);
    for (const std::string& line : split(item.text, '\n')) {
        add_words(layout, line, {centre.x - half(static_cast<int>(character_count(line)) * font.width), y},
                  font, terms.black, features);
        y += font.line_height;
    }
    const bool labelled = features.size() > outline + 1;
    features[outline].properties.push_back(
        {terms.value, terms.oval, labelled ? layout.names.string(item.text) : Value()});
}

void add_image(const Layout& layout, const ScreenItem& item, std::vector<Feature>& features) {
    const Symbol image = layout.names.symbol("image");
    const Point centre{item.x + half(item.width), item.y + half(item.height)};
    features.push_back(make_feature(layout, image, centre, item.width, item.height, symbols::nil));
    features.back().properties.push_back({layout.terms.value, image, layout.names.string(item.text)});
}

/// In whole degrees from the vertical, from -89 to 90.
Value orientation(Point from, Point to) {
    const double degrees = std::nearbyint(direction(from, to) * degrees_per_radian) - 90;
    return pixel_value(degrees == -90 ? 90 : degrees < -90 ? degrees + 180 : degrees);
}

void add_line(const Layout& layout, const ScreenItem& item, Symbol color, std::vector<Feature>& features) {
    const VisualTerms& terms = layout.terms;
    const Point from{1.0 * item.x, 1.0 * item.y}, to{from.x + item.width, from.y + item.height};
    const Point centre{std::floor((from.x + to.x) / 2), std::floor((from.y + to.y) / 2)};
    Feature line =
        make_feature(layout, terms.line, centre, std::abs(to.x - from.x), std::abs(to.y - from.y), color);
    line.properties.insert(line.properties.end(),
                           {{terms.value, orientation(from, to), orientation(from, to)},
                            {terms.end1_x, {}, pixel_value(layout.window.x + from.x)},
                            {terms.end1_y, {}, pixel_value(layout.window.y + from.y)},
                            {terms.end2_x, {}, pixel_value(layout.window.x + to.x)},
                            {terms.end2_y, {}, pixel_value(layout.window.y + to.y)}});
    features.push_back(std::move(line));
}

bool covers(const ScreenItem& item, double x, double y) {
    double width = item.width, height = item.height;
    if (item.kind == ScreenItem::Kind::text) {
        const Font font(item.font_size);
        width = height = 0;
        for (const std::string& line : split(item.text, '\n')) {
            width = std::max(width, 1 + static_cast<int>(character_count(line)) * font.width);
            height += font.line_height;
        }
    }
    return x >= item.x && y >= item.y && x <= item.x + width && y <= item.y + height;
}

} // namespace

void Window::serialize(Archive& archive) {
    archive("x", x);
    archive("y", y);
    archive("width", width);
    archive("height", height);
}

void Layout::add_features(const ScreenItem& item, std::vector<Feature>& features) const {
    const Symbol color = item.color == "black" ? terms.black : names.symbol(item.color);
    switch (item.kind) {
    case ScreenItem::Kind::text: return add_text(*this, item, color, features);
    case ScreenItem::Kind::button: return add_button(*this, item, color, features);
    case ScreenItem::Kind::line: return add_line(*this, item, color, features);
    case ScreenItem::Kind::image: return add_image(*this, item, features);
    }
}

const ScreenItem* item_at(const Screen& screen, double x, double y) {
    for (const auto kind : {ScreenItem::Kind::button, ScreenItem::Kind::image, ScreenItem::Kind::text})
        for (auto item = screen.rbegin(); item != screen.rend(); ++item)
            if (item->kind == kind && covers(*item, x, y)) return &*item;
    return nullptr;
}

} // namespace cogspan
