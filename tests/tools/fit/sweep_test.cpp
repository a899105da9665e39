#include "kernel/files.hpp"
#include "lab/fit/sweep.hpp"
#include "lab/report/output_folder.hpp"
#include "lab/search/sobol.hpp"
#include "toy_study.hpp"

#include <doctest/doctest.h>
#include <filesystem>
#include <set>

using namespace cogspan;

namespace {

struct SweepScratch {
    std::string path = (std::filesystem::temp_directory_path() / "cogspan-XXXXXX").string();

    SweepScratch() { REQUIRE(mkdtemp(path.data()) != nullptr); }
    ~SweepScratch() { std::filesystem::remove_all(path); }
};

Grid grid_of(std::vector<std::string> vary, std::optional<std::size_t> samples = {}) {
    return {vary, samples};
}

std::string cells_of(const Grid& grid) {
    std::string text;
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        for (const Setting& setting : grid.settings(cell)) text += setting.value + ' ';
        text.back() = ';';
    }
    return text;
}

} // namespace

TEST_CASE("a grid has round values, both its ends, and the last parameter fastest") {
    CHECK(cells_of(grid_of({"a=-0.3:0.3:0.1"})) == "-0.3;-0.2;-0.1;0;0.1;0.2;0.3;");
    CHECK(cells_of(grid_of({"a=1:2:0.4", "b=fan,nil"})) == "1 fan;1 nil;1.4 fan;1.4 nil;1.8 fan;1.8 nil;");
    CHECK(cells_of(grid_of({"a=x,y", "b=0:8"}, 3)) == "x 4;x 6;x 2;y 4;y 6;y 2;");
}

TEST_CASE("Sobol's points fall one in each box") {
    std::set<std::pair<int, int>> boxes{{0, 0}}; // the sequence leaves out the corner
    for (int i = 0; i < 63; ++i) boxes.emplace(sobol_point(2, i)[0] * 8, sobol_point(2, i)[1] * 8);
    CHECK(boxes.size() == 64);
}

TEST_CASE("a grid that makes no sense is refused with the reason") {
    using doctest::Contains;
    CHECK_THROWS_WITH_AS(grid_of({"a=0:1"}), Contains("has no step"), InputError);
    CHECK_THROWS_WITH_AS(grid_of({"a=0:1:0"}), Contains("STEP must be above 0"), InputError);
    CHECK_THROWS_WITH_AS(grid_of({"a=0:0.1:1"}), Contains("STEP, the last number"), InputError);
    CHECK_THROWS_WITH_AS(grid_of({"a=1:0:1"}), Contains("LOW is above HIGH"), InputError);
    CHECK_THROWS_WITH_AS(grid_of({"a=0:inf:1"}), Contains("write NAME=LOW:HIGH:STEP"), InputError);
    CHECK_THROWS_WITH_AS(grid_of({"a=1,,2"}), Contains("is empty"), InputError);
    CHECK_THROWS_WITH_AS(grid_of({"a=1", "A=2"}), Contains("varied twice"), InputError);
    CHECK_THROWS_WITH_AS(grid_of({"a=1,2"}, 5), Contains("a range without a step"), InputError);
    CHECK_THROWS_WITH_AS(grid_of({"a=0:1:1e-300"}), Contains("limit of 10000000 cells"), InputError);
    CHECK_THROWS_WITH_AS(grid_of({"a=0:1:1e-4", "b=0:1:1e-4"}), Contains("limit of 10000000 cells"),
                         InputError);
}

TEST_CASE("a journal cut at any byte keeps its whole records, and takes the rest again") {
    const SweepScratch scratch;
    const std::string path = scratch.path + "/journal";
    const std::string records[] = {"first", "second one", "third"};
    {
        Journal journal(path, "same", 3);
        for (const std::size_t cell : {2, 0, 1}) journal.add(cell, records[cell]);
    }
    const std::string whole = read_source(path).text;
    for (std::size_t length = 0; length <= whole.size(); ++length) {
        const std::string cut = whole.substr(0, length);
        write_file(path, cut);
        {
            Journal journal(path, "same", 3);
            CHECK(journal.finished() == std::max<std::size_t>(std::ranges::count(cut, '\n'), 1) - 1);
            for (std::size_t cell = 0; cell < 3; ++cell) journal.add(cell, records[cell]);
        }
        const Journal journal(path, "same", 3);
        for (std::size_t cell = 0; cell < 3; ++cell) CHECK(journal.read(cell) == records[cell]);
    }
}

TEST_CASE("a journal passes over a damaged record, and is not taken by another sweep") {
    const SweepScratch scratch;
    const std::string path = scratch.path + "/journal";
    {
        Journal journal(path, "same", 2);
        journal.add(0, "0.25");
        journal.add(1, "0.75");
        CHECK_THROWS_WITH_AS(Journal(path, "same", 2), doctest::Contains("another sweep is running"),
                             InputError);
    }
    std::string text = read_source(path).text;
    write_file(path, text.replace(text.find("0.25"), 4, "0.26"));
    CHECK_THROWS_WITH_AS(Journal(path, "other", 2), doctest::Contains("an unfinished sweep"), InputError);
    const Journal journal(path, "same", 2);
    CHECK(!journal.has(0));
    CHECK(journal.read(1) == "0.75");
}

TEST_CASE("a resumed sweep runs only the cells that are missing, and finds the best one") {
    const SweepScratch scratch;
    const auto study = std::make_shared<ToyStudy>();
    study->observe({{{"span", "7"}}, 5, 20});
    const Sweep sweep(study, {.vary = {"span=4:10:1"}, .subjects = 10});
    const OutputFolder folder(scratch.path);
    const std::string path = folder.path() + "/sweep.journal";
    for (const std::size_t cell : {5, 1})
        Journal(path, sweep.identity(), 7).add(cell, sweep.run_cell(cell, 1));

    Journal journal(path, sweep.identity(), 7);
    sweep.run(journal, false);
    CHECK(study->runs == 7);
    CHECK(sweep.gather(journal, nullptr, nullptr).best.column("span").numbers.front() == 7);
}
