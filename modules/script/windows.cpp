#include "script/windows.hpp"

#include "motor/motor.hpp"
#include "script/script.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"
#include "vision/vision.hpp"

namespace cogspan {

const std::string* Windows::find_title(std::string_view title) const {
    for (const auto& [known, frame] : frames_)
        if (known == title || equal_but_for_case(known, title)) return &known;
    return nullptr;
}

/// A model's own file may draw without a window.
bool Windows::is_installed(const std::string& title) const {
    const auto frame = frames_.find(title);
    return !script_.driven || (frame != frames_.end() && frame->second.is_installed);
}

void Windows::open(const std::string& title, const Window& place) {
    if (frames_.contains(title)) close(title);
    frames_[title] = {place};
    if (!script_.driven) install(title);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): it may be the frame's own
void Windows::close(std::string title) {
    take_off_screen(title);
    std::erase_if(items_, [&](const auto& item) { return item.second.window == title; });
    frames_.erase(title);
    shown_.erase(title);
}

void Windows::close_all() {
    while (!frames_.empty()) close(frames_.begin()->first);
}

/// The screen's coordinates are those of the first window that is installed.
bool Windows::install(const std::string& title) {
    Frame& frame = frames_.at(title);
    if (frame.is_installed) return false;
    auto& vision = simulation_.module<Vision>();
    const Window origin = vision.window(), &place = frame.place;
    const bool is_first =
        std::ranges::none_of(frames_, [](const auto& each) { return each.second.is_installed; });
    vision.open_window(is_first ? place : origin);
    if (!is_first)
        vision.set_centre(
            {place.x + std::nearbyint(place.width / 2.0), place.y + std::nearbyint(place.height / 2.0)});
    frame.is_installed = true;
    simulation_.module<Motor>().window_opened();
    Screen added;
    for (const std::size_t handle : shown_[title])
        if (const Item* item = find(handle); item != nullptr && item->is_shown)
            added.push_back(on_screen(*item));
    if (added.empty()) return true;
    std::ranges::sort(added, {},
                      [](const ScreenItem& item) { return std::tuple(item.x, item.y, item.handle); });
    simulation_.change_screen([&](Screen& screen) { append(screen, added); });
    return true;
}

bool Windows::uninstall(const std::string& title) {
    take_off_screen(title);
    return std::exchange(frames_.at(title).is_installed, false);
}

void Windows::clear(const std::string& title) {
    take_off_screen(title);
    std::vector<std::size_t>& shown = shown_[title];
    for (const std::size_t handle : shown)
        if (Item* item = find(handle)) item->is_shown = false;
    shown.clear();
}

void Windows::take_off_screen(const std::string& title) {
    if (!is_installed(title)) return;
    simulation_.change_screen([&](Screen& screen) {
        std::erase_if(screen, [&](const ScreenItem& shown) {
            const Item* item = find(shown.handle);
            return item == nullptr || item->window == title;
        });
    });
}

std::size_t Windows::create(Item item) {
    item.look.handle = ++last_handle_;
    items_.emplace(last_handle_, std::move(item));
    return last_handle_;
}

Windows::Item* Windows::find(std::size_t handle) {
    const auto found = items_.find(handle);
    return found != items_.end() ? &found->second : nullptr;
}

ScreenItem Windows::on_screen(const Item& item) const {
    ScreenItem look = item.look;
    const Window& origin = simulation_.module<Vision>().window();
    const auto frame = frames_.find(item.window);
    const Window& place = frame != frames_.end() ? frame->second.place : origin;
    look.x += place.x - origin.x;
    look.y += place.y - origin.y;
    return look;
}

void Windows::update(std::size_t handle) {
    const Item& item = items_.at(handle);
    std::vector<std::size_t>& handles = shown_[item.window];
    if (!item.is_shown)
        std::erase(handles, handle);
    else if (!contains(handles, handle))
        handles.push_back(handle);
    if (!is_installed(item.window)) return;
    if (!item.is_shown && !contains(simulation_.screen(), handle, &ScreenItem::handle)) return;
    simulation_.change_screen([&](Screen& screen) {
        const auto shown = std::ranges::find(screen, handle, &ScreenItem::handle);
        if (shown == screen.end())
            screen.push_back(on_screen(item));
        else if (item.is_shown)
            *shown = on_screen(item);
        else
            screen.erase(shown);
    });
}

void Windows::watch_clicks() {
    if (clicks_.connected()) return;
    clicks_ = simulation_.signals().responded.connect([this](const Response& response) {
        if (response.kind == Response::Kind::click) simulation_.defer([this, response] { click(response); });
    });
}

/// An action is a function, or a list of one and its arguments. An image's is told what was clicked, and
/// where.
void Windows::click(const Response& response) {
    const ScreenItem* look = item_at(simulation_.screen(), response.x, response.y);
    const Item* item = look != nullptr ? find(look->handle) : nullptr;
    Names& names = simulation_.names();
    const Value action = item != nullptr ? names.restore(item->action) : Value();
    if (!action) return;
    std::vector<Value> call = action.is_list() ? names.items(action) : std::vector{action};
    if (look->kind == ScreenItem::Kind::image && !action.is_list())
        append(call,
               std::array{names.string(look->text), names.list({Value::integer(response.x - look->x),
                                                                Value::integer(response.y - look->y)})});
    simulation_.call(call.front(), std::span(call).subspan(1));
}

void Windows::reset() {
    for (auto& [title, frame] : frames_) frame.is_installed = false;
    if (script_.driven || (frames_.empty() && shown_.empty() && last_handle_ == 0)) return;
    frames_.clear();
    items_.clear();
    shown_.clear();
    last_handle_ = 0;
}

} // namespace cogspan
