#pragma once

#include "kernel/environment.hpp"
#include "kernel/signals.hpp"
#include "lab/tasks/serial_recall/design.hpp"

namespace cogspan {

class Simulation;

/// What the model keyed for one list.
struct KeyedAnswer {
    std::string key; ///< empty for a pass
    Time latency = 0;
};

/// Shows lists to a model and takes its keys. It listens to the simulation for as long as it lives.
class RecallProcedure {
public:
    explicit RecallProcedure(Simulation& simulation);

    /// From the ready signal to the end of recall. The answers are valid until the next call.
    const std::vector<KeyedAnswer>& give(const ListKind& kind, const std::string& items);
    /// A blank screen between two lists.
    void rest(Time duration);

private:
    void study(const ListKind& kind, const std::string& items);
    void recall(const ListKind& kind);
    /// Shows the boxes, and `item` if there is one, until `duration` has passed or recall ends.
    void display(const ScreenItem* item, Time duration);
    void hear(const Response& response);

    Simulation& simulation_;
    Listening listening_;
    Screen boxes_;
    Screen screen_;
    std::vector<KeyedAnswer> answers_;
    std::size_t most_answers_ = 0;
    std::size_t showings_ = 0;
    Time last_event_ = 0;
    bool recalling_ = false;
    bool finished_ = false;
};

} // namespace cogspan
