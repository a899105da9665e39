#pragma once

#include "kernel/signals.hpp"
#include "vision/layout.hpp"

#include <map>
#include <set>
#include <unordered_map>

namespace cogspan {

class Script;
class Simulation;

/// The experiment windows, and the items in them. What the installed ones hold is on the simulation's screen.
/// Under a driver they outlast a reset, though they must then be installed again.
class Windows {
public:
    struct Item {
        std::string window;         ///< its title
        ScreenItem look;            ///< within that window
        std::string action = "NIL"; ///< what a click calls, as Names::preserve() gives it
        bool is_shown = false;
    };

    Windows(Simulation& simulation, Script& script) : simulation_(simulation), script_(script) {}

    /// The title of the only one, or of the first with this one but for case. Null if there is none such.
    const std::string* only_title() const { return frames_.size() == 1 ? &frames_.begin()->first : nullptr; }
    const std::string* find_title(std::string_view title) const;
    /// Closes any of that title first.
    void open(const std::string& title, const Window& place);
    void close(std::string title);
    void close_all();
    /// False if it is installed already.
    bool install(const std::string& title);
    bool uninstall(const std::string& title);
    void clear(const std::string& title);

    /// Returns its handle. It is not shown yet.
    std::size_t create(Item item);
    Item* find(std::size_t handle);
    /// Brings the screen into line with an item that has changed.
    void update(std::size_t handle);

    /// Has clicks call the items' actions.
    void watch_clicks();
    void reset();
    /// A saved state has the screen, but not whose its items are.
    void forget_items() { items_.clear(); }

    std::set<std::string> devices; ///< the others that are installed

private:
    struct Frame {
        Window place;
        bool is_installed = false;
    };

    bool is_installed(const std::string& title) const;
    ScreenItem on_screen(const Item& item) const;
    void take_off_screen(const std::string& title);
    void click(const Response& response);

    Simulation& simulation_;
    Script& script_;
    std::map<std::string, Frame> frames_;
    std::unordered_map<std::size_t, Item> items_; ///< by handle
    std::map<std::string, std::vector<std::size_t>>
        shown_; ///< by window, since most of its items are long gone
    std::size_t last_handle_ = 0;
    Listening clicks_;
};

} // namespace cogspan
