#pragma once

#include "commands/model_builder.hpp"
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
    /// Those that it holds from one command to another.
    virtual void list_values(std::vector<Value>& /*values*/) const {}
};

/// The commands that only a driver may give, since they run the model, replace it or reach outside it.
std::span<const CommandDeclaration> driver_commands();

/// What a running ACT-R is to its experiments: one model that commands build, and the commands that they add.
class Session final : public Driver {
public:
    Session(Client& client, const Catalogue& catalogue);

    /// Carries out a command of any kind. If the arguments are `remote`, see Script::execute_remote().
    Value evaluate(std::string_view name, Forms arguments, bool remote) {
        return evaluate(look_up(name), name, arguments, remote);
    }

    /// What cogspan has by a name.
    struct BuiltIn {
        CommandName name;
        bool needs_model = false;
    };
    /// Its name is null for a command that the driver has added.
    BuiltIn look_up(std::string_view name) const;
    Value evaluate(BuiltIn command, std::string_view name, Forms arguments, bool remote);
    CommandName find(std::string_view name) const { return look_up(name).name; }
    Simulation& simulation() { return simulation_; }
    /// Gives one person of a sweep or a fit repeatable noise, whatever :seed a file has. With no seed, it
    /// ends that.
    void seed_person(std::optional<std::uint64_t> seed);

    // What the driver's commands do

    /// It is built now, and again at each reset. As in ACT-R, only reset() and clear_all() set the clock
    /// back.
    void define_model(std::string name, ModelBody body);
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
    bool has_command(std::string_view name);
    /// These are false if nothing changes.
    bool add_monitor(const std::string& watched, const std::string& monitor);
    bool remove_monitor(const std::string& watched, const std::string& monitor);
    Value call_client(Value function, std::span<const Value> arguments);

    bool has(Value callee) override;
    std::optional<Value> invoke(Value callee, std::span<const Value> arguments) override;
    bool is_monitored(std::string_view name) const override { return monitors_.contains(name); }
    void signal(std::string_view name, std::span<const Value> arguments) override;
    void write(std::string_view channel, std::string_view text) override;
    void parameters_changed() override;
    void list_values(std::vector<Value>& values) const override;
    /// Hands the client what has been written.
    void flush() {
        if (!unwritten_.empty() || simulation_.has_warnings()) write_out();
    }

private:
    struct AddedCommand {
        Value name;           ///< a string
        std::string function; ///< as Names::preserve() gives it
    };
    /// Besides its body, what a build depends on.
    struct BuildTerms {
        bool twists = false, ignores_file_seeds = false;
        std::size_t extras = 0;

        bool operator==(const BuildTerms&) const = default;
    };
    /// Enough to tell the commands' names apart.
    struct TextHash {
        using is_transparent = void; // NOLINT(readability-identifier-naming)

        std::size_t operator()(std::string_view text) const {
            std::size_t hash = text.size();
            for (const std::size_t index :
                 {std::size_t{0}, text.size() / 3, text.size() / 2, text.size() - 1})
                hash = hash * 131 + (text.empty() ? 0 : static_cast<unsigned char>(text[index]));
            return hash;
        }
    };

    void list_built_in(std::span<const CommandDeclaration> commands, bool act_on_model);
    const AddedCommand* find_added(Value name) const;
    const AddedCommand* find_added(std::string_view name) {
        return find_added(simulation_.names().string(name));
    }
    bool is_building_watched() const;
    void start_stream();
    void build(Time start);
    void write_out();

    Client& client_;
    std::shared_ptr<Model> model_; ///< has no more than the modules bring, but for its name and its source
    Simulation simulation_;
    Script& script_;
    Random seeds_; ///< a stream for each new model
    ModelBuilder builder_{simulation_};
    BuildTerms build_terms_;
    std::vector<const ModuleDeclaration*> extras_;
    std::unordered_map<std::string, BuiltIn, TextHash, std::equal_to<>>
        built_in_;                                                    ///< by name, in either case
    std::unordered_map<std::uint64_t, AddedCommand> added_;           ///< by the key of its name
    std::map<std::string, std::vector<Value>, std::less<>> monitors_; ///< their names, as strings

    std::vector<std::pair<std::string_view, std::string>> unwritten_; ///< held until nothing is half done
    bool writing_ = false;
    std::string detail_; ///< :trace-detail
    Listening tracing_;

public:
    ModelFiles files{*this, *model_};
    std::set<std::string> recorded; ///< by record-history, since the reset
    OptionalRecorder recorder;      ///< for the inspector
};

inline Session& session_of(const Call& call) { return static_cast<Session&>(*script_of(call).driver); }

} // namespace cogspan
