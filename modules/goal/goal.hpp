#pragma once

#include "kernel/declaration.hpp"
#include "kernel/module.hpp"

namespace cogspan {

const ModuleDeclaration& goal_module();

/// Holds the task's state. Its requests take no time, so it is never busy.
class Goal : public Module {
public:
    explicit Goal(Simulation& simulation);

    /// ACT-R's goal-focus: a copy of the named chunk enters the buffer, unrequested, as the next event.
    void focus(Symbol chunk) { schedule(Step::focus, 0, priority::max, chunk); }
    /// The same for a list of slots.
    void focus(const Request& slots) { enqueue(slots, Step::focus_on_slots, priority::max); }
    /// ACT-R's mod-focus.
    void modify_focus(const Request& changes) { enqueue(changes, Step::modify, priority::max); }

    /// The chunk of the last focus() that has yet to take effect; nil if that was a list of slots.
    std::optional<Value> coming() const;

    void reset() override { waiting_ = done_ = 0; }
    void serialize(Archive& archive) override;
    bool request(const Request& request) override;
    void handle(const Event& event) override;

private:
    enum class Step { focus, create, modify, focus_on_slots };

    void enqueue(const Request& request, Step step, Priority priority);

    BufferId buffer_;
    std::vector<std::vector<Slot>> changes_; ///< an event's argument is an index into these
    std::size_t waiting_ = 0;                ///< how many of them are in use
    std::size_t done_ = 0;                   ///< of those, how many have been applied
    Chunk chunk_;
};

} // namespace cogspan
