// Experiment windows, what is drawn in them, and devices.
#include "motor/motor.hpp"
#include "script/commands.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

using ItemKind = ScreenItem::Kind;

Windows& windows_of(const Call& call) { return script_of(call).windows; }

/// A window is given as its device, as its title, or as nil if there is only one.
const std::string& find_window(const Call& call, const Form& window) {
    static const std::string none;
    const Form& title = window.size == 3 ? window.items()[2] : window;
    const std::string* found = windows_of(call).only_title();
    if (!script_of(call).driven) return found != nullptr ? *found : none;
    if (!title.is_nil())
        found = title.atom.is_string() ? windows_of(call).find_title(call.names.string_text(title.atom))
                                       : nullptr;
    if (found != nullptr) return *found;
    call.refuse(window, title.is_nil()
                            ? "there is no window, or more than one"
                            : fmt::format("{} is not an open window", print_form(window, call.names)));
}

Value open_window(Call& call) {
    const std::string title = call.text(call["title"]);
    Window place;
    for (const auto& [name, field] :
         {std::pair("x", &place.x), {"y", &place.y}, {"width", &place.width}, {"height", &place.height}})
        *field = call.pixels(call[name], *field);
    if (const std::string* open = windows_of(call).only_title();
        !script_of(call).driven && open != nullptr && *open != title)
        call.lack(
            call["title"],
            "a model's own file has one window, and this would be a second; show everything in the first");
    if (!call.simulation.is_setting_up()) call.simulation.forbid_saving(call.command.name);
    windows_of(call).open(title, place);
    return call.names.list(
        {call.names.string("vision"), call.names.string("exp-window"), call["title"].atom});
}

template <auto change>
Value change_window(Call& call) {
    (windows_of(call).*change)(find_window(call, call["window"]));
    return symbols::t;
}

std::string device_name(const Call& call) {
    const Forms words = call.list(call["device"]);
    if (words.size() != 2 && words.size() != 3)
        call.expect(call["device"], R"(a device, such as ("motor" "keyboard"))");
    std::string name = call.word(words[0]);
    for (const Form& word : words.subspan(1)) (name += ' ') += call.word(word);
    constexpr std::string_view known[] = {"motor keyboard", "speech microphone", "motor cursor mouse",
                                          "vision cursor mouse"};
    if (!contains(known, name) && !name.starts_with("vision exp-window "))
        call.lack(call["device"], "cogspan has only the standard window, keyboard, mouse and microphone; put "
                                  "#-cogspan before this if those will do");
    return name;
}

/// The keyboard and the microphone are always there.
Value install_device(Call& call) {
    if (call["device"].atom)
        call.lack(call["device"],
                  "this is not a list of strings, so it needs ACT-R 6's device methods, which cogspan lacks");
    const std::string name = device_name(call);
    const bool is_window = name.starts_with("vision exp-window ");
    script_of(call).is_steady &= !is_window;
    if (script_of(call).driven && !(is_window ? windows_of(call).install(find_window(call, call["device"]))
                                              : windows_of(call).devices.insert(name).second))
        call.refuse(call["device"], fmt::format("the device {} is installed already",
                                                print_form(call["device"], call.names)));
    if (name == "motor cursor mouse") call.simulation.module<Motor>().plug_in_mouse(false);
    if (name == "vision cursor mouse") call.simulation.module<Motor>().show_cursor();
    return pack(call["device"], call.names);
}

Value remove_device(Call& call) {
    if (!device_name(call).starts_with("vision exp-window ") || !script_of(call).driven)
        call.lack(call["device"], "only a driver's window can be removed");
    return windows_of(call).uninstall(find_window(call, call["device"])) ? pack(call["device"], call.names)
                                                                         : Value();
}

/// Changes what the call gives a value for.
void read_item(const Call& call, Windows::Item& item) {
    ScreenItem& look = item.look;
    if (look.kind == ItemKind::line) {
        const auto read_end = [&](const Form& end, int x, int y) {
            if (end.is_nil()) return std::pair(x, y);
            if (end.size != 2) call.expect(end, "a list of x and y, such as (10 20)");
            const auto rounded = [&](const Form& form) {
                return static_cast<int>(
                    std::nearbyint(call.number(form, {-Call::most_pixels, Call::most_pixels})));
            };
            x = rounded(end.items()[0]);
            return std::pair(x, rounded(end.items()[1]));
        };
        const auto [x, y] = read_end(call["end"], look.x + look.width, look.y + look.height);
        std::tie(look.x, look.y) = read_end(call["start"], look.x, look.y);
        look.width = x - look.x;
        look.height = y - look.y;
    }
    if (const Form& text = call["text"]; !text.is_nil()) look.text = call.text(text);
    if (const Form& color = call["color"]; !color.is_nil()) look.color = call.word(color);
    look.x = call.pixels(call["x"], look.x);
    look.y = call.pixels(call["y"], look.y);
    look.font_size = call.pixels(call["font-size"], look.font_size, 0);
    if (look.kind == ItemKind::button || look.kind == ItemKind::image) {
        look.width = call.pixels(call["width"], look.width, 0);
        look.height = call.pixels(call["height"], look.height, 0);
    }
    const Form& action = call["action"];
    if (action.is_nil() || !call.flag("clickable", true)) return;
    const auto check = [&]() -> Value {
        script_of(call).require_callable(call, action.is_list() ? action.items()[0] : action, true);
        return symbols::t;
    };
    if (!unless_refused(call, {}, check)) return;
    call.simulation.forbid_saving("an item's :action");
    windows_of(call).watch_clicks();
    item.action = call.names.preserve(pack(action, call.names));
}

template <ItemKind kind, bool shown>
Value create_item(Call& call) {
    constexpr const char* kinds[] = {" \"TEXT-VDI-", " \"BUTTON-VDI-", " \"LINE-VDI-", " \"IMAGE-VDI-"};
    Windows::Item item{
        .window = find_window(call, call["window"]), .look = {.kind = kind}, .is_shown = shown};
    if (kind == ItemKind::text) call.text(call["text"]);
    if (kind == ItemKind::line && !(call.flag("start") && call.flag("end")))
        call.expect(call.whole, "two ends, such as (10 20)");
    if (kind == ItemKind::button) item.look = {.kind = kind, .width = 60, .height = 18, .color = "gray"};
    if (kind == ItemKind::image) item.look = {.kind = kind, .width = 50, .height = 50};
    read_item(call, item);
    std::string text = "(";
    call.names.print(call.names.string(item.window), text);
    const std::size_t handle = windows_of(call).create(std::move(item));
    windows_of(call).update(handle);
    return call.names.restore(((text += kinds[static_cast<int>(kind)]) += std::to_string(handle)) += "\")");
}

std::size_t find_item(const Call& call, const Form& item) {
    const std::string name = item.size == 2 ? call.word(item.items()[1]) : "";
    const double handle = parse_number(name.substr(name.rfind('-') + 1)).value_or(0);
    if (!(handle < 1e15) || windows_of(call).find(static_cast<std::size_t>(handle)) == nullptr)
        call.refuse(item, fmt::format("{} is not an item of an open window", print_form(item, call.names)));
    return static_cast<std::size_t>(handle);
}

template <ItemKind kind>
Value modify_item(Call& call) {
    const std::size_t handle = find_item(call, call["item"]);
    Windows::Item changed = *windows_of(call).find(handle);
    if (changed.look.kind != kind) call.refuse(call["item"], "this item is of another kind");
    read_item(call, changed);
    *windows_of(call).find(handle) = changed;
    windows_of(call).update(handle);
    return pack(call["item"], call.names);
}

template <bool shown>
Value show_items(Call& call) {
    const std::string& title = find_window(call, call["window"]);
    Windows& windows = windows_of(call);
    const std::vector handles = collect(call.rest, [&](const Form& item) {
        const std::size_t handle = find_item(call, item);
        if (windows.find(handle)->window != title || windows.find(handle)->is_shown == shown)
            call.refuse(item, shown ? "this item is shown already, or is another window's"
                                    : "this item is not shown in that window");
        return handle;
    });
    for (const std::size_t handle : handles) {
        windows.find(handle)->is_shown = shown;
        windows.update(handle);
    }
    return symbols::t;
}

template <ItemKind kind>
void add_item_commands(Commands& commands, const std::string& noun, const std::string& arguments,
                       const std::string& changes) {
    constexpr unsigned plain = trait::plain_text;
    commands.emplace_back(fmt::format("add-{}-to-exp-window $window {}", noun, arguments), plain,
                          create_item<kind, true>,
                          fmt::format("Shows a new {} item, and gives its handle", noun));
    commands.emplace_back(fmt::format("create-{}-for-exp-window $window {}", noun, arguments), plain,
                          create_item<kind, false>, "The same, but it is not shown yet");
    if (!changes.empty())
        commands.emplace_back(fmt::format("modify-{}-for-exp-window $item {}", noun, changes), plain,
                              modify_item<kind>, "Changes it");
}

} // namespace

Commands window_commands() {
    constexpr unsigned plain = trait::plain_text;
    Commands commands = {
        {"install-device $device", plain | trait::builds, install_device,
         "Lets the model see a window, or use the mouse"},
        {"remove-device $device", plain, remove_device, "Has the model no longer see a window"},
        {"open-exp-window $title &key visible width height x y", plain, open_window,
         "Opens a window, which only the model sees, and gives its device"},
        {"close-exp-window &optional $window", 0, change_window<&Windows::close>, "Closes it"},
        {"close-all-exp-windows", 0,
         [](Call& call) -> Value {
             windows_of(call).close_all();
             return symbols::t;
         },
         "Closes every window"},
        {"clear-exp-window &optional $window", 0, change_window<&Windows::clear>, "Removes all its items"},
        {"add-items-to-exp-window $window &rest $items", 0, show_items<true>, "Shows items"},
        {"remove-items-from-exp-window $window &rest $items", 0, show_items<false>, "Removes items"},
    };
    const std::string box = " x y width height";
    add_item_commands<ItemKind::text>(commands, "text", "$text &key color font-size" + box,
                                      "&key $text color font-size" + box);
    add_item_commands<ItemKind::button>(commands, "button", "&key $text color $action" + box,
                                        "&key $text color $action" + box);
    add_item_commands<ItemKind::line>(commands, "line", "start end &optional color",
                                      "start end &optional color");
    add_item_commands<ItemKind::image>(commands, "image", "$text $file &key $action clickable" + box, "");
    return commands;
}

} // namespace cogspan
