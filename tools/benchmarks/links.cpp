// What a request costs, in Hebbian learning and spreading, with few and with many unrelated links in memory.
#include "declarative/declarative.hpp"
#include "kernel/files.hpp"
#include "language/compile.hpp"
#include "standard/catalogue.hpp"

#include <ctime>
#include <fmt/core.h>

namespace {

using namespace cogspan;

/// First learns a link from each of `side` chunks to each of them. Then, with no link to any of those, it
/// wanders for ever among nine items, which compete on what they have learned.
std::string model_text(int side) {
    std::string chunks;
    for (int i = 0; i < side; ++i) chunks += fmt::format("(filler-{0} number {0})\n", i);
    for (int i = 0; i < 9; ++i) chunks += fmt::format("(item-{0} kind item rank {0})\n", i);
    return fmt::format(R"((define-model links
        (sgp :esc t :ans 2 :rt -1000 :lf 0 :association hebbian :al-spread-chunks t :retrieval-activation 1)
        (chunk-type task source target) (chunk-type filler number) (chunk-type item kind rank)
        (add-dm {0}) (define-chunks item (task source 0 target 0)) (goal-focus task)
        (p link =goal> source =j < source {1} target =i < target {1}
         ==> !bind! =next (+ =i 1) =goal> target =next @imaginal> number =j @retrieval> +retrieval> number =i)
        (p next-source =goal> source =j target {1} ==> !bind! =next (+ =j 1) =goal> source =next target 0)
        (p stop-linking =goal> source {1} ==> -goal> -imaginal> -retrieval> !stop!)
        (p wander ?goal> buffer empty ==> +retrieval> kind item)))",
                       chunks, side);
}

class Case {
public:
    explicit Case(int side) : simulation_(compile(side)) {
        simulation_.run_until(clock_ms(1e9));
        links_ = simulation_.module<Declarative>().spreading()->links().size();
    }

    void measure() {
        const Declarative& declarative = simulation_.module<Declarative>();
        const auto before = declarative.retrievals();
        const std::clock_t start = std::clock();
        simulation_.run_until(simulation_.now() + clock_ms(5000));
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        best_ = std::min(best_, seconds * 1e9 / static_cast<double>(declarative.retrievals() - before));
    }

    std::size_t links() const { return links_; }
    double nanoseconds() const { return best_; }

private:
    static std::shared_ptr<const Model> compile(int side) {
        Diagnostics diagnostics;
        return compile_model(make_source("links.lisp", model_text(side)), standard_catalogue(), {},
                             diagnostics);
    }

    Simulation simulation_;
    std::size_t links_ = 0;
    double best_ = 1e30;
};

} // namespace

int main() try {
    Case few(32);
    Case many(1000);
    for (int round = 0; round < 5; ++round) {
        few.measure();
        many.measure();
    }
    for (const Case* each : {&few, &many})
        fmt::print("{:>9} unrelated links: {:.0f} ns a request\n", each->links(), each->nanoseconds());
    fmt::print("ratio: {:.2f}\n", many.nanoseconds() / few.nanoseconds());
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
