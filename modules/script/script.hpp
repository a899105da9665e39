#pragma once

#include "kernel/signals.hpp"
#include "kernel/simulation.hpp"
#include "script/cues.hpp"
#include "script/retrieval_log.hpp"
#include "script/windows.hpp"

#include <map>

namespace cogspan {

class LiveCompiler;

/// The commands of ACT-R's that belong to no one module. It comes after those that it acts on in a catalogue.
const ModuleDeclaration& script_module();

/// An experiment that was written for ACT-R, as the commands see it.
class Driver {
public:
    virtual ~Driver() = default;

    /// Whether it has a command of that name (a string), or a function (a name).
    virtual bool has(Value callee) = 0;
    /// Empty if it has not.
    virtual std::optional<Value> invoke(Value callee, std::span<const Value> arguments) = 0;
    virtual bool is_monitored(std::string_view name) const = 0;
    /// Calls the monitors of a command or a signal.
    virtual void signal(std::string_view name, std::span<const Value> arguments) = 0;
    /// `channel` is one of ACT-R's traces, such as "command-trace".
    virtual void write(std::string_view channel, std::string_view text) = 0;
    virtual void parameters_changed() = 0;
    /// See Module::list_unsaved_values().
    virtual void list_values(std::vector<Value>& values) const = 0;
};

/// Carries out commands, and keeps what they need beyond the other modules.
class Script final : public Module, public CommandDispatcher {
public:
    explicit Script(Simulation& owner);
    ~Script() override;

    void configure() override;
    void reset() override;
    bool keep_start() override;
    void drop_start() override;
    void serialize(Archive& archive) override;
    void list_unsaved_values(std::vector<Value>& values) const override;
    void handle(const Event& event) override { cues.run(event.argument); }
    bool is_moot(const Event& event) const override { return cues.is_moot(event.argument); }

    Value execute(CommandName name, Forms arguments, std::uint32_t offset) override;
    /// The same for another program's arguments. A string may stand for a name, and a last list of pairs for
    /// options.
    Value execute_remote(CommandName name, Forms arguments);
    /// One of the two, for values.
    Value apply(CommandName name, std::span<const Value> arguments, bool remote);
    Value call(Value callee, std::span<const Value> arguments) override;
    CompileContext& context() override;
    void print(std::string_view text) override;
    void complain(Diagnostic diagnostic) override;
    Value define_spec(const Request& request) override;
    void release_spec(Value id) override;

    void drive_by(Driver& program);
    /// For the command in hand.
    LiveCompiler& compiler();
    /// How many commands are in hand, one within another.
    std::size_t depth() const { return depth_; }
    std::uint64_t commands_given() const { return commands_given_; }
    /// Under a driver, throws for what cannot be called. A model's file has been checked already.
    /// `is_own` says that it could only be the driver's, as a hook is.
    void require_callable(const Call& call, const Form& callee, bool is_own = false);
    /// Each test as (modifier slot value); empty if that is no chunk-spec's id.
    std::optional<Value> find_spec(Value id);

    Driver* driver = nullptr;
    bool ignores_file_seeds = false; ///< in a sweep or a fit, where they would make all people one
    bool is_steady = false; ///< a command that does more than Simulation::keep_start() keeps makes this false
    bool is_seeded = false; ///< and :seed makes this true
    Cues cues;
    Windows windows;
    RetrievalLog retrievals;
    std::map<Symbol, Symbol> originals; ///< of the copies that copy-chunk has made
    std::map<std::string, std::string>
        display_settings; ///< the preserved values of parameters that do nothing here

private:
    friend class Cues;

    void add_cue(Value id, Time delay, Priority priority, bool maintenance);
    void announce(const Response& response);
    void announce(std::string_view signal, std::initializer_list<Value> arguments);

    std::unique_ptr<LiveCompiler>* compiler_ =
        nullptr; ///< that of the command in hand, made when it is first needed
    std::unique_ptr<LiveCompiler> outer_compiler_; ///< for a module that asks outside any command
    std::size_t depth_ = 0;
    std::uint64_t commands_given_ = 0;
    std::set<std::string> devices_at_start_;
    std::map<std::string, std::string> display_settings_at_start_;
    std::map<std::int64_t, std::string> specs_;
    std::int64_t spec_count_ = 0;
    bool prints_ = true; ///< :cmdt
};

inline Script& script_of(const Call& call) { return static_cast<Script&>(call.simulation.dispatcher()); }

} // namespace cogspan
