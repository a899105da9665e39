#pragma once

#include "kernel/buffer.hpp"
#include "kernel/command.hpp"
#include "kernel/form.hpp"
#include "kernel/parameters.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cogspan {

class Module;
class Names;
class Simulation;

/// What a module may ask of the compiler while it checks a command or a request.
class CompileContext {
public:
    virtual ~CompileContext() = default;

    virtual Names& names() = 0;

    virtual const Parameters& parameters() const = 0;
    virtual void error(const Form& where, std::string message) = 0;
    virtual void warning(const Form& where, std::string message) = 0;

    /// Reads `isa type slot value ...` as a constant request to the named buffer, or to any, reporting any
    /// errors.
    virtual Request read_request(std::string_view buffer, std::span<const Form> items) = 0;
    /// Throws the errors so far, if this is a command at run time.
    virtual void require_sound() {}
    /// At run time, a name that is put in a slot becomes a chunk if it is not one.
    virtual void imply_chunk(Value /*name*/) {}
    /// The slots of a chunk that the model has defined by this point.
    virtual std::optional<ChunkView> defined_chunk(Value name) const = 0;
    /// A model's file cannot run until the host has bound it.
    virtual void require_host_function(const Form& where, const std::string& name) = 0;
};

/// Runs after every reset, in the order of the file.
using SetupStep = std::function<void(Simulation&)>;

using Function = std::function<Value(Simulation&, std::span<const Value> arguments)>;

/// A function that !eval! and !bind! may call.
struct FunctionDeclaration {
    std::string name;
    std::size_t least_arguments = 0;
    std::size_t most_arguments = 0;
    Function call;
};

struct QueryDeclaration {
    std::string name;
    std::vector<std::string> values; ///< those allowed; empty for any
};

/// A `+buffer>` or `*buffer>` action as written, for a module to check before any run.
struct RequestOutline {
    const Form& where;
    const Request& request; ///< a value that comes from a variable is that variable's symbol, such as =KEY
};

/// How production compilation treats a buffer. Each style is named after a typical one.
enum class BufferStyle : std::uint8_t { motor, perceptual, retrieval, goal, imaginal };

struct BufferDeclaration {
    std::string name;
    /// The parameter for the buffer's share of spreading activation; by default :NAME-activation.
    std::string activation_parameter;
    double activation = 0;
    bool harvested = true;                       ///< strict harvesting applies
    bool implicitly_queried = true;              ///< a request with no query waits for `state free`
    bool takes_modifications = false;            ///< `*buffer>`
    bool reuses_name = true;                     ///< see BufferInfo::reused_name
    bool forewarned = false;                     ///< see Module::expect()
    std::vector<std::string> request_parameters; ///< with their colons
    std::vector<QueryDeclaration> queries;       ///< besides `state`, `buffer` and `error`
    void (*check_request)(const RequestOutline& outline, CompileContext& context) = nullptr;
    std::string word_slot; ///< in a buffer of perception, the slot with what a word says
    BufferStyle style = BufferStyle::motor;

    std::string activation_name() const;
};

/// All that the rest of the system knows about a module. The checks, `cogspan params` and the manual's
/// reference page are derived from it.
struct ModuleDeclaration {
    std::string name;
    std::vector<BufferDeclaration> buffers;
    std::vector<ParameterDeclaration> parameters;
    /// Words that it adds to another module's parameter, such as {":association", "hebbian"}.
    std::vector<Setting> choices;
    /// The chunk types and chunks that every model starts with: chunk-type and define-chunks forms.
    std::string prelude;
    std::vector<CommandDeclaration> commands;
    std::vector<FunctionDeclaration> functions;
    /// May return null if the model's parameters leave a module without buffers with nothing to do.
    std::unique_ptr<Module> (*create)(Simulation& simulation) = nullptr;

    /// Set for one of ACT-R's extras: what (require-extra NAME) sets, which may be nothing.
    std::optional<std::vector<Setting>> when_required;
    /// Whether sgp may set its parameters, and so start or stop it, once the model is loaded. Its Module must
    /// then implement configure(), and connect to signals through listen().
    bool adjustable = false;
};

/// The modules of an architecture, in the order in which they are created and reset. The declarations must
/// outlive every Model compiled against them.
using Catalogue = std::vector<const ModuleDeclaration*>;

/// `name` is in lower case.
CommandName find_command(std::string_view name, const Catalogue& catalogue);

/// The kernel's own parameters and those of every module, at their defaults.
Parameters default_parameters(const Catalogue& catalogue);

} // namespace cogspan
