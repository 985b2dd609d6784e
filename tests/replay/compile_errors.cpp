// What cannot be covered in full does not compile, and the first error says what to write.
#include <hailshot/replay.hpp>

template <template <class> class F>
struct Enemy {
  F<int> health{};
};

#ifdef HASH_OF_PRIVATE_POINTER  // error: list its members in hail_fields
class Link {
  const int* target_ = nullptr;
};
auto sum = hail::hash(Link{});
#endif

#ifdef HASH_OF_CLASS_THAT_EXTENDS_A_POOL  // error: list its members in hail_fields
class Horde : public hail::pool<Enemy, 64> {
  int wave_ = 0;
};
auto sum = hail::hash(Horde{});
#endif

#ifdef HASH_OF_CLASS_WITH_ITERATORS  // error: list its members in hail_fields
class Bag {
 public:
  const int* begin() const { return items_; }
  const int* end() const { return items_ + 4; }

 private:
  int items_[4]{}, gold_ = 0;
};
auto sum = hail::hash(Bag{});
#endif

#ifdef HASH_OF_DERIVED_BIT_FIELDS  // error: list its members in hail_fields
struct Horde : hail::pool<Enemy, 512> {
  unsigned awake : 1, angry : 1;
};
auto sum = hail::hash(Horde{});
#endif

#ifdef ENUM_INSIDE_AN_ENTITY  // error: declare a field's enum or struct outside the entity
template <template <class> class F>
struct Boss {
  enum class mood { calm, angry };
  F<mood> now{};
};
hail::pool<Boss, 4> bosses;
#endif

#ifdef SAVE_OF_POINTER  // error: a pointer cannot be saved
template <template <class> class F>
struct Follower {
  F<const int*> leader{};
};
auto size = hail::saved_size(hail::pool<Follower, 4>{});
#endif

#ifdef SAVE_OF_SPAN  // error: a container that points to its elements cannot be saved
struct Level {
  std::span<const int> waves;
};
auto size = hail::saved_size(Level{});
#endif

#ifdef SAVE_OF_MEMBER_BESIDE_A_BASE  // error: a save needs names
struct Horde : hail::pool<Enemy, 64> {
  int wave = 0;
};
auto size = hail::saved_size(Horde{});
#endif

#ifdef SAVE_OF_VARIANT  // error: use a tag and members for a variant
#include <variant>
auto size = hail::saved_size(std::variant<int, float>{});
#endif

#ifdef SAVE_TO_A_PATH  // error: opens no file
auto size = hail::save(1, "slot.save");
#endif
