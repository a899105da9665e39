#pragma once

#include "kernel/environment.hpp"
#include "kernel/random.hpp"
#include "kernel/signals.hpp"
#include "lab/tasks/lists/design.hpp"

namespace cogspan {

class Simulation;

/// What the model did in one list.
struct ListOutcome {
    struct Answer {
        std::string text; ///< as the design spells it; empty for a pass
        RecalledList::Item item = RecalledList::pass;
        Time latency = 0;
        Time time = 0;
    };
    struct Judgement {
        char digit = 0;
        bool is_right = false;
        std::optional<Time> latency;
    };

    std::vector<Answer> answers;
    std::vector<Judgement> judgements; ///< one for each distractor
};

/// Presents lists to a model and takes its responses. It listens to the simulation for as long as it lives.
class RecallProcedure {
public:
    RecallProcedure(Simulation& simulation, const Vocabulary& vocabulary);

    /// From the ready signal to the end of recall. `random` draws the distractors, and shuffles the items for
    /// reconstruction. The result is valid until the next call.
    const ListOutcome& give(const ListKind& kind, const ItemList& items, Random random);
    /// A blank screen between two lists.
    void rest(Time duration);

private:
    void study();
    void say(const std::string& word, Time within);
    void distract(Time interval);
    void recall();
    /// Shows what is standing, and `item` if there is one, until `duration` has passed or recall ends.
    void display(const ScreenItem* item, Time duration);

    void hear(const Response& response);
    void judge(const Response& response);
    bool is_an_answer(const Response& response);
    void take_answer(const Response& response);
    /// Takes the item off the screen, if it is still there to be chosen.
    bool choose(RecalledList::Item item);

    Simulation& simulation_;
    const Vocabulary& vocabulary_;
    Listening listening_;
    const ListKind* kind_ = nullptr;
    const ItemList* items_ = nullptr;
    Random random_;
    Screen standing_; ///< the boxes, and the items to choose from
    Screen screen_;
    std::size_t showings_ = 0;

    ListOutcome outcome_;
    std::string_view right_key_; ///< of the distractor that awaits its answer
    Time last_event_ = 0;
    std::size_t most_answers_ = 0;
    bool has_spoken_ = false;
    bool recalling_ = false;
    bool finished_ = false;
};

} // namespace cogspan
