#pragma once

#include "commands/model_files.hpp"
#include "inspector/recorder.hpp"
#include "script/script.hpp"

namespace cogspan {

/// The language at the other end of a Session. Any of these may throw.
class Client {
public:
    virtual ~Client() = default;

    virtual bool has_function(Value name) = 0;
    /// `function` is such a name, or what add-act-r-command was given.
    virtual Value call(Value function, std::span<const Value> arguments) = 0;
    virtual void print(std::string_view channel, std::string_view text) = 0;
};

/// The commands that only a driver may give, since they run the model, replace it or reach outside it.
std::span<const CommandDeclaration> driver_commands();

/// What a running ACT-R is to its experiments: one model that commands build, and the commands that they add.
class Session final : public Driver {
public:
    Session(Client& client, const Catalogue& catalogue);

    /// Carries out a command of any kind. See Script::apply().
    Value evaluate(std::string_view name, std::span<const Value> arguments, bool remote);
    /// Null for a command that the driver has added.
    CommandName find(std::string_view name) const;
    Simulation& simulation() { return simulation_; }
    /// Gives one person of a sweep or a fit repeatable noise, whatever :seed a file has. With no seed, it
    /// ends that.
    void seed_person(std::optional<std::uint64_t> seed);

    // What the driver's commands do

    /// `body` is called now, and again at each reset. As in ACT-R, only reset() and clear_all() set the clock
    /// back.
    void define_model(std::string name, std::function<void()> body);
    void delete_model();
    void clear_all();
    void reset();
    void require_extra(const ModuleDeclaration& extra);
    void set_parameter(const Setting& setting);
    /// Throws InputError if this is within a hook, a run or another command.
    void require_idle(std::string_view command) const;

    /// An empty function does nothing. False if the name is taken.
    bool add_command(const std::string& name, Value function);
    bool remove_command(const std::string& name);
    bool has_command(std::string_view name) const;
    /// These are false if nothing changes.
    bool add_monitor(const std::string& watched, const std::string& monitor);
    bool remove_monitor(const std::string& watched, const std::string& monitor);
    Value call_client(Value function, std::span<const Value> arguments);

    bool has(Value callee) override;
    Value invoke(Value callee, std::span<const Value> arguments) override;
    bool is_monitored(std::string_view name) const override { return monitors_.contains(name); }
    void signal(std::string_view name, std::span<const Value> arguments) override;
    void write(std::string_view channel, std::string_view text) override;
    void parameters_changed() override;

private:
    void start_stream();
    void build(Time start);
    void flush();

    Client& client_;
    std::shared_ptr<Model> model_; ///< has no more than the modules bring, but for its name and its source
    Simulation simulation_;
    Script& script_;
    Random seeds_; ///< a stream for each new model
    std::function<void()> body_;
    std::vector<const ModuleDeclaration*> extras_;
    std::map<std::string, std::string, std::less<>>
        added_; ///< each one's function, as Names::preserve() gives it
    std::map<std::string, std::vector<std::string>, std::less<>> monitors_;

    std::vector<std::pair<std::string_view, std::string>> unwritten_; ///< held until nothing is half done
    bool writing_ = false;
    std::string detail_; ///< :trace-detail
    Listening tracing_;

public:
    ModelFiles files{*this, *model_};
    std::set<std::string> recorded; ///< by record-history, since the reset
    OptionalRecorder recorder;      ///< for the inspector
};

inline Session& session_of(const Call& call) {
    return static_cast<Session&>(*call.simulation.module<Script>().driver);
}

} // namespace cogspan
