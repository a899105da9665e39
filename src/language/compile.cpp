#include "language/compile.hpp"

#include "kernel/simulation.hpp"
#include "language/knowledge_commands.hpp"
#include "language/memory_commands.hpp"
#include "language/outline.hpp"
#include "language/parameter_commands.hpp"
#include "language/patterns.hpp"
#include "language/production_commands.hpp"
#include "language/setup.hpp"
#include "language/skipped_lisp.hpp"
#include "language/unsupported.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

constexpr const char* core_prelude = R"(
    (chunk-type constant-chunks name) (chunk-type clear (clear t)) (chunk-type query-slots state buffer error)
    (define-chunks (free name free) (busy name busy) (error name error) (empty name empty) (full name full)
                   (failure name failure) (requested name requested) (unrequested name unrequested)
                   (clear isa clear)))";

constexpr std::string_view global_commands[] = {"defvar", "defparameter", "defconstant", "setf", "setq"};

/// Takes a file through its passes: parameters, then chunk types, then everything else in order.
class ModelBuilder {
public:
    ModelBuilder(Model& model, std::span<const Setting> settings, Diagnostics& diagnostics,
                 const Knowledge& knowledge)
        : model_(model), settings_(settings), diagnostics_(diagnostics), compiler_(model, diagnostics),
          parameters_(compiler_, settings), memory_(compiler_),
          knowledge_(compiler_, memory_, knowledge, diagnostics), productions_(compiler_), setup_(compiler_) {
        model.types[symbols::chunk].name = symbols::chunk;
        declare_core_commands();
        for (std::size_t id = 0; id < model.catalogue.size(); ++id) declare_module(id);
    }

    void build() {
        read_prelude(core_prelude);
        for (const ModuleDeclaration* module : model_.catalogue) read_prelude(module->prelude);
        model_.built_in_chunks = model_.chunks.size();

        const std::vector<Form> forms =
            read_forms(model_.source, model_.names, compiler_.arena, diagnostics_);
        const std::vector<Command> commands = outline_file(forms, compiler_);
        settle_parameters(commands);
        compiler_.define_chunks = std::bind_front(&MemoryCommands::define_chunks, &memory_);
        parameters_.rewind();
        for (const bool types : {true, false})
            for (const Command& command : commands)
                if (command.name.starts_with("chunk-type") == types) run(command);
        for (const Setting& setting : settings_)
            if (sets_production(setting)) productions_.apply(setting);
        productions_.finish();
        finish_buffers();
        report_leftovers(forms, commands);
    }

    const SetupCommands& setup() const { return setup_; }

private:
    using Handler = std::function<void(const Form& form, Forms arguments)>;

    /// An ACT-R macro, and its -fct twin, which takes the same arguments as one evaluated list.
    void declare_macro(const std::string& name, const Handler& handler) {
        handlers_[name] = handler;
        handlers_[name + "-fct"] = [this, handler](const Form& form, Forms arguments) {
            if (const auto list = list_argument(form, arguments)) handler(form, *list);
        };
    }

    std::optional<Forms> list_argument(const Form& form, Forms arguments) {
        const auto list = arguments.size() == 1 ? compiler_.evaluate(arguments[0]) : Form{.atom = symbols::t};
        if (list && list->atom)
            compiler_.error(form, fmt::format("{} takes one list", compiler_.word(form.head())));
        return list && !list->atom ? std::optional(list->items()) : std::nullopt;
    }

    void declare_core_commands() {
        declare_macro("chunk-type", std::bind_front(&ChunkTypes::define, &compiler_.types));
        declare_macro("add-dm", [this](const Form&, Forms chunks) { memory_.define_chunks(chunks, true); });
        declare_macro("add-dm-from", std::bind_front(&KnowledgeCommands::add_tables, &knowledge_));
        declare_macro("define-chunks",
                      [this](const Form&, Forms chunks) { memory_.define_chunks(chunks, false); });
        declare_macro("set-base-levels", std::bind_front(&MemoryCommands::set_base_levels, &memory_));
        declare_macro("set-similarities", std::bind_front(&MemoryCommands::set_similarities, &memory_));
        declare_macro("add-sji", std::bind_front(&MemoryCommands::add_strengths, &memory_));
        declare_macro("sdp", std::bind_front(&MemoryCommands::set_chunk_parameters, &memory_));
        for (const char* name : {"p", "p*", "define-p"})
            declare_macro(name, std::bind_front(&ProductionCommands::define, &productions_));
        declare_macro("spp", std::bind_front(&ProductionCommands::set_parameters, &productions_));
        declare_macro("pdisable",
                      [this](const Form&, Forms names) { productions_.set_disabled(names, true); });
        declare_macro("penable",
                      [this](const Form&, Forms names) { productions_.set_disabled(names, false); });
        handlers_["set-all-base-levels"] = std::bind_front(&MemoryCommands::set_all_base_levels, &memory_);
        handlers_["set-buffer-chunk"] = std::bind_front(&ModelBuilder::set_buffer_chunk, this);
        handlers_["declare-buffer-usage"] = std::bind_front(&ModelBuilder::declare_buffer_usage, this);
        handlers_["extend-possible-slots"] = [this](const Form& form, Forms arguments) {
            const auto slot = compiler_.evaluate(arguments.empty() ? form : arguments[0]);
            if (slot && slot->is_name()) compiler_.types.declare_slot(slot->atom.symbol());
        };
        handlers_["sgp"] =
            handlers_["sgp-fct"] = [this](const Form& form, Forms) { parameters_.replay(form); };
    }

    void declare_module(ModuleId id) {
        const ModuleDeclaration& module = *model_.catalogue[id];
        for (const BufferDeclaration& buffer : module.buffers) model_.buffers.push_back({&buffer, id});
        for (const CommandDeclaration& command : module.commands) {
            if (is_harmless_lisp(command.name) || is_display_only(command.name) ||
                lacking_feature(command.name))
                continue;
            for (const bool is_fct : {false, true})
                if (!is_fct || command.is(trait::macro))
                    handlers_.try_emplace(command.name + (is_fct ? "-fct" : ""),
                                          [this, name = CommandName{&command, is_fct}](
                                              const Form& form, Forms) { setup_.add(form, name); });
        }
    }

    void read_prelude(std::string text) {
        compiler_.in_prelude = true;
        for (const Form& form :
             read_forms({"a module's prelude", std::move(text)}, model_.names, compiler_.arena, diagnostics_))
            handlers_.at(compiler_.word(form.head()))(form, form.arguments());
        compiler_.in_prelude = false;
    }

    void settle_parameters(std::span<const Command> commands) {
        for (const Command& command : commands) {
            const Form& form = command.form;
            if (contains(global_commands, command.name)) {
                if (!parameters_.define_global(form, command.place == Place::after))
                    skipped_.push_back(command);
            } else if (command.name == "require-extra") {
                parameters_.require_extra(form);
            } else if (!handlers_.contains(command.name)) {
                skipped_.push_back(command);
            } else if (command.name == "sgp") {
                parameters_.set_parameters(form, form.arguments());
            } else if (command.name == "sgp-fct") {
                if (const auto list = list_argument(form, form.arguments()))
                    parameters_.set_parameters(form, *list);
            }
            parameters_.note_command(command);
        }
        parameters_.settle();
    }

    void run(const Command& command) {
        compiler_.start_command();
        if (const auto handler = handlers_.find(command.name); handler != handlers_.end())
            handler->second(command.form, command.form.arguments());
    }

    std::optional<BufferId> require_buffer(const Form& name) {
        const auto buffer = model_.find_buffer(compiler_.word(name));
        if (!buffer) compiler_.error(name, fmt::format("there is no buffer '{}'", compiler_.word(name)));
        return buffer;
    }

    void set_buffer_chunk(const Form& form, Forms arguments) {
        if (arguments.size() != 2 && arguments.size() != 3)
            return compiler_.error(form, "write (set-buffer-chunk 'buffer 'chunk)");
        const bool requested =
            arguments.size() == 2 || !compiler_.evaluate(arguments[2]).value_or(Form()).is_nil();
        const auto name = compiler_.evaluate(arguments[0]);
        const auto chunk = compiler_.evaluate(arguments[1]);
        const auto buffer = name ? require_buffer(*name) : std::nullopt;
        if (!buffer || !chunk || (!chunk->is_list() && !compiler_.require_chunk(*chunk))) return;
        const Symbol original = chunk->atom.symbol();
        Chunk contents;
        for (const Pattern& slot :
             read_patterns(chunk->items(), {SlotUse::set, std::nullopt, false}, nullptr, compiler_).slots)
            contents.set(slot.slot.constant.symbol(), slot.value.constant);
        // A copy takes nothing from what the file sets further down.
        const auto has_it = [&](const ChunkPair& pair) {
            return pair.source == original || pair.target == original;
        };
        const Placement placement{.requested = requested,
                                  .original = original,
                                  .early = !compiler_.named_buffers.contains(*buffer),
                                  .inherits = contains(model_.histories, original, &ChunkHistory::chunk) ||
                                              std::ranges::any_of(model_.similarities, has_it) ||
                                              std::ranges::any_of(model_.strengths, has_it)};
        if (placement.early) filled_early_.insert(*buffer);
        model_.setup.emplace_back([id = *buffer, contents, placement](Simulation& simulation) {
            simulation.set_buffer(id, simulation.find_chunk(placement.original).value_or(contents),
                                  placement);
        });
    }

    /// It quiets warnings of ACT-R's that cogspan does not give, so it is only checked.
    void declare_buffer_usage(const Form& form, Forms arguments) {
        if (arguments.size() < 2)
            return compiler_.error(form, "write (declare-buffer-usage buffer type slot ...)");
        require_buffer(arguments[0]);
        compiler_.types.find(arguments[1]);
    }

    void finish_buffers() {
        for (std::size_t id = 0; id < model_.buffers.size(); ++id) {
            BufferInfo& buffer = model_.buffers[id];
            const bool named = compiler_.named_buffers.contains(id);
            if (!buffer.declaration->reuses_name || (named && !filled_early_.contains(id))) continue;
            buffer.early_name = model_.names.generate(model_.names.symbol(buffer.name() + "-chunk"));
            if (!named) buffer.reused_name = buffer.early_name;
        }
    }

    void report_leftovers(Forms forms, std::span<const Command> commands) {
        compiler_.settle_undeclared_slots();
        compiler_.report_mistaken_values(forms);
        compiler_.settle_undefined_names();
        memory_.warn_of_idle_commands();
        knowledge_.report_unused_tables();
        parameters_.finish();
        std::vector<std::string> known;
        for (const auto& [name, handler] : handlers_) known.push_back(name);
        report_skipped(commands, skipped_, known, compiler_);
    }

    Model& model_;
    std::span<const Setting> settings_;
    Diagnostics& diagnostics_;
    FileCompiler compiler_;
    ParameterCommands parameters_;
    MemoryCommands memory_;
    KnowledgeCommands knowledge_;
    ProductionCommands productions_;
    SetupCommands setup_;
    std::map<std::string, Handler> handlers_;
    std::vector<Command> skipped_;
    std::set<std::size_t> filled_early_; ///< buffers
};

} // namespace

std::shared_ptr<const Model> compile_model(SourceFile source, const Catalogue& catalogue,
                                           std::span<const Setting> settings, Diagnostics& diagnostics,
                                           const Knowledge& knowledge) {
    const auto model = std::make_shared<Model>();
    model->source = std::move(source);
    model->catalogue = catalogue;
    model->parameters = default_parameters(catalogue);
    ModelBuilder builder(*model, settings, diagnostics, knowledge);
    builder.build();
    diagnostics.throw_if_errors();
    // Spells every generated name now, so that threads only ever read the table.
    model->names.mark();
    if (model->missing_globals.empty()) builder.setup().rehearse(model, diagnostics);
    diagnostics.throw_if_errors();
    return model;
}

} // namespace cogspan
