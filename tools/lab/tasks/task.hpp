#pragma once

#include "kernel/random.hpp"
#include "kernel/time.hpp"
#include "lab/data/task_data.hpp"

#include <functional>
#include <memory>

namespace cogspan {

class Diagnostics;
class InputFiles;
class Json;
class Simulation;

/// What a person's session is divided into.
struct Parts {
    std::string_view name; ///< "list" or "trial": the column of trials.csv that numbers them
    std::size_t count = 0;
    bool reset = false;         ///< the model and its clock start afresh in each
    bool may_end_early = false; ///< by a rule that goes by the responses
};

/// What a person did in one of the Parts.
struct Answered {
    /// A response, or one that was due and never came.
    struct Mark {
        std::string due, given; ///< nothing is due where nothing would be right
        std::string_view error; ///< its kind, as the measures call it; empty if it is none
        std::optional<Time> time;
    };

    std::string text;
    std::vector<Mark> marks;
};

/// Hears of the start and the end of each of a person's Parts, which count from 0. The model never runs
/// between two parts, so feedback or a rest belongs to the part before it.
class Watcher {
public:
    /// These put things into words, for the few watchers that want them.
    using Describe = std::function<std::string()>;
    using Review = std::function<Answered()>;

    virtual ~Watcher() = default;

    /// After any reset, and before anything is shown.
    virtual void begin(std::size_t part, const Describe& given) = 0;
    virtual void end(std::size_t part, const Review& answered) = 0;
};

/// The simulated people of one run of a Task, and what they did.
class Cohort {
public:
    virtual ~Cohort() = default;

    /// Resets the simulation and takes one person through the task. Different people may run at the same
    /// time.
    virtual void run(std::size_t person, Simulation& simulation, Random random, Watcher& watcher) = 0;

    /// Once, when all have run.
    virtual TalliesByPerson take_tallies() = 0;
    /// The rows of trials.csv, if they were kept.
    virtual Table trials() const = 0;
};

/// An experiment's design. It never changes, so threads may share it.
class Task {
public:
    virtual ~Task() = default;

    /// The columns of its summary.
    virtual std::vector<std::string> conditions() const = 0;
    /// The most list items, distractors or trials that a person gets.
    virtual std::size_t presentations() const = 0;
    virtual Parts parts(std::size_t person = 0) const = 0;
    /// People are given this many different sessions, in turn.
    virtual std::size_t rotation() const { return 1; }
    /// The same task with everyone in that real person's session; or null if sessions are not real people's.
    /// Throws InputError if that person has none.
    virtual std::shared_ptr<const Task> for_participant(const std::string& /*name*/,
                                                        const std::string& /*file*/) const {
        return nullptr;
    }
    /// The procedure, in sentences for a report.
    virtual std::vector<std::string> method() const = 0;

    /// The task must outlive it.
    virtual std::unique_ptr<Cohort> recruit(std::size_t people, bool keep_trials) const = 0;
};

/// All that the lab knows of a kind of task. experiment/tasks.cpp lists them.
struct TaskDeclaration {
    std::string name; ///< an experiment file's "task"
    /// From the "design" of the experiment file at `path`. Throws InputError.
    std::shared_ptr<const Task> (*read)(const Json& design, InputFiles& files, const std::string& path,
                                        Diagnostics& notes);
    TaskData data;
};

/// The independent random streams of one person.
enum class Stream : std::uint64_t { order, materials, repeated_materials, noise, display };

inline Random stream(Random person, Stream use, std::size_t index) {
    return person.branch(static_cast<std::uint64_t>(use)).branch(index);
}

/// Lets the model run until `end`, or until a listener has set `done` and stopped it.
void let_run(Simulation& simulation, Time end, const bool& done);

/// Where a design sets no time limit, a task waits this long for a model that does nothing.
constexpr Time usual_wait = 30'000;

/// After that wait, lets a model that is still at work go on until it is idle or `done`. One that goes five
/// minutes beyond `last_response` is refused, with the name of the design's `limit`.
void let_finish(Simulation& simulation, const Time& last_response, const bool& done, std::string_view limit);

} // namespace cogspan
