// Saves: the game plays on the same, patches are survived, and bad bytes change nothing.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <fstream>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <hailshot/math/random.hpp>
#include <hailshot/replay.hpp>

// Build with a higher number for a longer search.
#ifndef FUZZ_ROUNDS
#define FUZZ_ROUNDS 4000
#endif

using namespace hail::literals;
using hail::load_error;
using file = std::vector<std::byte>;

namespace {

template <class State>
file saved(const State& game) {
  std::vector<std::byte> bytes(hail::saved_size(game));
  hail::save(game, bytes);
  return bytes;
}

// ---- A game as first released. The file in saves/ holds one, so leave these as they are. ----

namespace first {

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{};
  F<std::uint8_t> kind{};
  F<bool> grazed{};
  F<std::array<std::int16_t, 2>> cell{};
  F<std::optional<int>> fuse{};
  F<hail::handle<Bullet>> parent{};
};

template <template <class> class F>
struct Score {
  F<std::uint64_t> points{};
};

struct Player {
  hail::vec2<hail::fixed> at;
  int lives = 3;
};

struct Game {
  hail::ordered_pool<Bullet, 12, hail::evict_oldest> bullets;
  hail::table<Score, 3> scores;
  Player players[2];
  bool solid[2][3]{};
  hail::random random;
  double seconds = 0;
  char initial = 0;
};

Game played() {
  Game game;
  hail::handle<Bullet> handles[9];
  for (std::int16_t i = 0; i < 9; ++i) {
    const auto fuse = i % 2 == 0 ? std::optional<int>(-i) : std::nullopt;
    handles[i] =
        game.bullets.spawn({static_cast<float>(i) / 2, -1, 200, i == 2, {i, -300}, fuse, handles[0]});
  }
  for (const int dead : {3, 8, 0}) game.bullets.kill(handles[dead]);
  game.bullets.spawn({.y = 7});
  game.bullets.set_limit(10);
  game.scores.push_back({1ULL << 40});
  game.players[1] = {{1.5_fx, -2}, 1};
  game.solid[1][0] = true;
  game.random.state = 0x0123456789ABCDEF;
  game.seconds = 0.1;
  game.initial = '\xE9';
  return game;
}

}  // namespace first

// ---- The same game after a patch ----

namespace patched {

template <template <class> class F>
struct Bullet {
  F<hail::short_handle<Bullet>> parent{};
  F<std::array<int, 3>> cell{{0, 0, 9}};
  F<double> x{};
  F<float> radius = 2;
  F<int> kind{};
};

struct Player {
  int bombs = 0, lives = 3;
  hail::vec2<float> at;
};

struct Game {
  float seconds = 0;
  Player players[3]{{.bombs = 4, .at = {}}, {.bombs = 5, .at = {}}};
  hail::slot_pool<Bullet, 8, hail::short_handles> bullets;
  int stage = 1;
};

}  // namespace patched

template <template <class> class F>
struct Mote {
  F<std::uint32_t> id{};
  F<std::uint8_t> age{};
};

/// Members of one size come in runs, which are copied four at a time.
template <template <class> class F>
struct Spark {
  F<hail::vec2<float>> at{};
  F<float> heat{};
  F<std::array<float, 4>> colour{};
  F<std::int64_t> born{};
  F<std::array<std::int16_t, 5>> marks{};
};

struct Timer {
  int ticks = 0, cached = -1;
  friend void hail_fields(std::type_identity<Timer> /*type*/, auto field) { field("ticks", &Timer::ticks); }
};

template <template <class> class F>
struct Timed {
  F<hail::angle> heading{};
  F<Timer> timer{};
};

/// Random spawns, kills and loops. Gives every handle that was issued, and all that the pool then tells.
template <class Pool>
std::vector<std::uint64_t> churn(Pool& pool, std::vector<typename Pool::handle_type>& issued,
                                 hail::random random, std::size_t burst) {
  for (int round = random.between(1, 12); round > 0; --round) {
    for (std::size_t i = random.below(burst); i > 0; --i) issued.push_back(pool.spawn({.id = random.next()}));
    if (random.below(3) == 0)
      pool.each([&](auto m) {
        ++m.age;
        if (random.below(4) == 0) pool.kill(m);
      });
    if (random.below(20) == 0) pool.clear();
    for (std::size_t i = random.below(burst); i > 0 && !issued.empty(); --i)
      pool.kill(issued[random.below(issued.size())]);
  }
  std::vector<std::uint64_t> seen;
  seen.reserve(issued.size() + 1);
  for (const auto h : issued) seen.push_back(hail::hash(h, pool.alive(h) ? pool.get(h)->id + 1ULL : 0));
  seen.push_back(hail::hash(pool, pool.dropped(), pool.peak(), pool.room()));
  return seen;
}

template <class Pool>
void check_plays_on(int seeds) {
  const auto original = std::make_unique<Pool>(), loaded = std::make_unique<Pool>();
  for (int seed = 0; seed < seeds; ++seed) {
    hail::random random{static_cast<std::uint64_t>(seed)};
    std::vector<typename Pool::handle_type> issued;
    hail::reset(*original);
    if (seed % 3 == 2) original->set_limit(Pool::capacity() / 2);
    churn(*original, issued, hail::random{random.next()}, Pool::capacity() / 2);
    file bytes = saved(*original);
    if (seed % 2 == 1) {  // A save inside a loop is the same as one after it.
      const auto open = original->loop();
      for (std::size_t at = 0; at < open.extent(); ++at) {
        if (random.below(3) == 0) open.kill(at);
      }
      original->spawn({});
      bytes = saved(*original);
    }
    REQUIRE(saved(*original) == bytes);
    REQUIRE(hail::load(*loaded, bytes));
    REQUIRE(saved(*loaded) == bytes);
    auto issued_too = issued;
    REQUIRE(churn(*loaded, issued_too, random, Pool::capacity() / 2) ==
            churn(*original, issued, random, Pool::capacity() / 2));
  }
}

/// The checksum, written from the manual and not from the library's code.
void reseal(file& bytes) {
  const auto step = [](std::uint32_t sum, std::uint32_t word) {
    const std::uint32_t product = (sum + word) * 0x9E3779B1;
    return product ^ product >> 15;
  };
  const std::uint64_t size = bytes.size();
  std::memcpy(&bytes[12], &size, 8);
  const std::size_t covered = bytes.size() - 4, grouped = covered / 256 * 256;
  std::uint32_t chains[64]{}, sum = 0;
  for (std::size_t at = 0; at < grouped; at += 4) {
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[at], 4);
    chains[at / 4 % 64] = step(chains[at / 4 % 64], word);
  }
  for (const std::uint32_t chain : chains) sum = step(sum, chain);
  for (std::size_t at = grouped; at < covered; ++at)
    sum = step(sum, std::to_integer<std::uint8_t>(bytes[at]));
  std::memcpy(&bytes[covered], &sum, 4);
}

/// Loads, and checks that a refusal has touched no byte of the state.
template <class State>
hail::load_result try_load(State& state, const file& bytes) {
  std::array<unsigned char, sizeof(State)> before;
  std::memcpy(before.data(), static_cast<const void*>(&state), sizeof state);
  const auto result = hail::load(state, bytes);
  const bool untouched = std::memcmp(before.data(), static_cast<const void*>(&state), sizeof state) == 0;
  REQUIRE((result || untouched));
  return result;
}

/// Each row has a handle of its own that leads back to it, also after the pool has been filled.
template <class Pool>
void check_consistent(Pool& pool) {
  for (const bool fill : {false, true}) {
    for (std::size_t i = 0; fill && i <= Pool::capacity(); ++i) pool.spawn({});
    std::set<std::size_t> slots;
    for (const auto row : pool) {
      const auto h = pool.handle_of(row);
      REQUIRE((h && pool.alive(h) && &pool.get(h)->x == &row.x && slots.insert(h.slot).second));
    }
    REQUIRE(slots.size() == pool.size());
  }
  REQUIRE(pool.room() == 0);
}

template <class To, class From>
std::optional<To> converted(From number) {
  To result{};
  const auto loaded = hail::load(result, saved(number));
  CHECK((loaded || loaded.error == load_error::cannot_convert));
  return loaded ? std::optional(result) : std::nullopt;
}

}  // namespace

TEST_CASE("after a load the game plays on with the same handles, order and hashes") {
  check_plays_on<hail::pool<Mote, 40, hail::evict_oldest>>(60);
  check_plays_on<hail::ordered_pool<Mote, 40, hail::hybrid<1>>>(60);
  check_plays_on<hail::slot_pool<Mote, 17'000>>(2);  // Many blocks of rows, and a woven free list.
}

TEST_CASE("a save holds live entities only, and writes nothing where it does not fit") {
  const auto big = std::make_unique<hail::slot_pool<Mote, 17'000>>();
  hail::ordered_pool<Mote, 40, hail::hybrid<1>> small;
  big->spawn({.id = 5});
  small.spawn({.id = 5});
  file bytes = saved(small);
  CHECK(saved(*big) == bytes);
  file short_of_one(bytes.size() - 1);
  CHECK(hail::save(small, short_of_one) == 0);
  CHECK(short_of_one == file(bytes.size() - 1));
  bytes.resize(bytes.size() + 9);
  CHECK(hail::save(small, bytes) == bytes.size() - 9);
  CHECK(hail::load(*big, bytes));
}

TEST_CASE("every layout gives the same bytes, and opens those of another") {
  const auto columns = std::make_unique<hail::ordered_pool<Spark, 2200>>();
  const auto structs = std::make_unique<hail::slot_pool<Spark, 2200>>();
  hail::random random{5};
  const auto any = [&] { return random.fraction(); };
  for (const std::size_t size : {1U, 2U, 7U, 2049U, 2151U}) {
    while (columns->size() < size) {
      const hail::value<Spark> spark{{any(), any()},
                                     any(),
                                     {any(), any(), any(), any()},
                                     random.below(99),
                                     {1, 2, 3, static_cast<std::int16_t>(random.below(999)), 5}};
      columns->spawn(spark);
      structs->spawn(spark);
      if (random.below(9) != 0) continue;
      const hail::handle<Spark> victim{random.below(static_cast<std::uint32_t>(size)), 1};
      columns->kill(victim);
      structs->kill(victim);
    }
    const file bytes = saved(*columns);
    REQUIRE(saved(*structs) == bytes);
    hail::reset(*structs);
    REQUIRE(hail::load(*structs, bytes));
    REQUIRE(hail::hash(*structs) == hail::hash(*columns));
  }
}

TEST_CASE("what hail_fields leaves out of a row takes its default") {
  hail::table<Timed, 2> table;
  table.push_back({90_deg, {.ticks = 3, .cached = 4}});
  REQUIRE(hail::load(table, saved(table)));
  CHECK((table[0].heading == 90_deg && table[0].timer.ticks == 3 && table[0].timer.cached == -1));
}

TEST_CASE("pools may lie in arrays and optionals") {
  std::optional<hail::pool<Mote, 40, hail::evict_oldest>> rooms[3], loaded[3];
  rooms[1].emplace().spawn({.id = 8});
  loaded[2].emplace();
  REQUIRE(hail::load(loaded, saved(rooms)));
  CHECK(hail::text_of(loaded) == "{none, {{id = 8, age = 0}}, none}");
}

TEST_CASE("the file of version 1 opens, and is what a save writes") {
  std::ifstream stream(SAVES_FOLDER "/version-1.save", std::ios::binary);
  file bytes;
  for (char letter = 0; stream.get(letter);) bytes.push_back(static_cast<std::byte>(letter));
  first::Game game;
  REQUIRE(hail::load(game, bytes));
  CHECK(hail::first_difference(game, first::played()).message == "");
  CHECK(game.bullets.limit() == 10);
  CHECK(saved(first::played()) == bytes);
}

TEST_CASE("a save opens after members, types, capacities and layouts have changed") {
  first::Game before = first::played();
  patched::Game game;
  game.stage = game.players[2].lives = game.players[0].bombs = 99;
  REQUIRE(hail::load(game, saved(before)));
  CHECK(hail::text_of(game.players) ==
        "{{bombs = 4, lives = 3, at = {x = 0, y = 0}}, {bombs = 5, lives = 1, at = {x = 1.5, y = -2}}, "
        "{bombs = 0, lives = 3, at = {x = 0, y = 0}}}");
  CHECK((game.stage == 1 && game.seconds == 0.1F && game.bullets.size() == 7));
  CHECK(hail::text_of(*game.bullets.begin()) ==
        "{parent = {slot = 0, generation = 1}, cell = {1, -300, 9}, x = 0.5, radius = 2, kind = 200}");
  CHECK(!game.bullets.alive((*game.bullets.begin()).parent));
  CHECK(hail::hash(game.bullets.spawn({})) == hail::hash(3, 2));  // Slot 8 came first, but no longer exists.
  check_consistent(game.bullets);

  before.bullets.spawn({});  // In slot 8.
  CHECK(try_load(game, saved(before)).message == "bullets: the save is too big for the capacity");
  before.bullets.spawn({});
  CHECK(try_load(game, saved(before)).error == load_error::too_big);
  CHECK(try_load(before, saved(game)).message == "players: the save is too big for the capacity");
}

TEST_CASE("a number converts only if its new type can hold it") {
  CHECK(converted<std::int8_t>(-128) == -128);
  CHECK(!converted<std::int8_t>(-129));
  CHECK(!converted<std::int8_t>(128));
  CHECK(!converted<std::uint64_t>(-1));
  CHECK(!converted<std::int64_t>(UINT64_MAX));
  CHECK(converted<double>(INT64_MIN) == -0x1p63);
  CHECK(converted<std::int64_t>(-0x1p63) == INT64_MIN);
  CHECK(converted<bool>(1) == true);
  CHECK(!converted<bool>(2));
  CHECK(converted<float>(1 << 30) == 0x1p30F);
  CHECK(!converted<float>((1 << 24) + 1));
  CHECK(converted<hail::fixed>(-32768) == hail::fixed::lowest());
  CHECK(!converted<hail::fixed>(32768));
  CHECK(converted<hail::fixed>(0.25) == 0.25_fx);
  CHECK(converted<float>(HUGE_VAL) == HUGE_VALF);
  CHECK(!converted<float>(1e39));
  for (const double real : {1.5, 1e30, HUGE_VAL, std::nan("")}) CHECK(!converted<std::int64_t>(real));

  struct Reshaped {
    struct {
      float at;
    } players[2];
  } game{};
  CHECK(try_load(game, saved(first::played())).message ==
        "players.at: the saved value cannot convert to the new type");
}

TEST_CASE("a save that is cut short, damaged in any bit or newer is refused") {
  const file good = saved(first::played());
  first::Game game;
  for (auto end = good.begin(); end != good.end(); ++end)
    REQUIRE(try_load(game, file(good.begin(), end)).error == load_error::cut_short);
  for (std::size_t bit = 0; bit < 8 * good.size(); ++bit) {
    file bytes = good;
    bytes[bit / 8] ^= std::byte{1} << bit % 8;
    const load_error error = try_load(game, bytes).error;
    REQUIRE(error != load_error::none);
    if (bit / 8 < 8) REQUIRE(error == load_error::not_a_save);
    if (bit / 8 >= 20) REQUIRE(error == load_error::damaged);
  }
  file newer = good;
  newer[8] = std::byte{2};
  reseal(newer);
  CHECK(try_load(game, newer).message == "the save is in a newer format");
}

TEST_CASE("no bytes leave a pool inconsistent, even with a valid checksum") {
  const file good = saved(first::played());
  hail::random random{17};
  first::Game same;
  patched::Game other;
  int accepted = 0;
  for (int round = 0; round < FUZZ_ROUNDS; ++round) {
    file bytes = good;
    for (int edit = random.between(1, 3); edit > 0 && bytes.size() > 40; --edit) {
      const auto anywhere = [&] { return bytes.begin() + 20 + random.below(std::ssize(bytes) - 32); };
      const auto at = anywhere();
      switch (random.below(6)) {
        case 0: *at = static_cast<std::byte>(random.next()); break;
        case 1: std::fill_n(at, 4, std::byte{0xFF}); break;
        case 2: std::iter_swap(at, anywhere()); break;
        case 3: random.below(2) == 0 ? bytes.erase(at, at + 4) : bytes.insert(at, 4, std::byte{}); break;
        default: *at = static_cast<std::byte>(random.below(19));  // A slot, a count or a kind of node.
      }
    }
    reseal(bytes);
    if (try_load(other, bytes)) check_consistent(other.bullets);
    if (!try_load(same, bytes)) continue;
    ++accepted;
    static_cast<void>(hail::hash(same));  // The sanitizer checks each bool.
    check_consistent(same.bullets);
  }
  CHECK((accepted > FUZZ_ROUNDS / 20 && accepted < FUZZ_ROUNDS * 9 / 10));
}

TEST_CASE("a load inside a loop is refused") {
  first::Game game = first::played();
  game.bullets.each([&](auto /*b*/) { CHECK(try_load(game, saved(game)).error == load_error::in_loop); });
}

TEST_CASE("so is one inside the loop of a pool that is optional, or that the save lacks") {
  struct {
    std::optional<hail::pool<Mote, 40, hail::evict_oldest>> level{std::in_place};
  } game;
  const auto open = game.level->loop();
  CHECK(try_load(game, saved(game)).error == load_error::in_loop);
  CHECK(try_load(game, saved(first::Player{})).error == load_error::in_loop);
}

TEST_CASE("a save may be kept in any buffer of bytes") {
  const first::Player player{{1, 2}, 9};
  std::string text(hail::saved_size(player), ' ');
  unsigned char array[200]{};
  first::Player a, b;
  CHECK((hail::save(player, text) == text.size() && hail::load(a, text) && a.lives == 9));
  CHECK((hail::save(player, array) == text.size() && hail::load(b, array) && b.lives == 9));
}
