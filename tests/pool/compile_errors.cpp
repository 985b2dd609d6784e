#include <hailshot/pool.hpp>

struct Owning {
  ~Owning();
};

template <template <class> class F>
struct Bullet {
  F<float> x{};
#ifdef FIELD_WITHOUT_F  // error: declare every field as F<type>
  float y{};
#endif
#ifdef FIELD_WITH_ALIGNAS  // error: with no alignas
  alignas(32) F<float> y{};
#endif
#ifdef FIELD_NOT_TRIVIAL  // error: every field must be trivially copyable
  F<Owning> owned{};
#endif
#ifdef FIELD_IS_ARRAY  // error: use std::array
  F<int[4]> trail{};
#endif
#ifdef FIELD_IS_CONST  // error: a field cannot be const
  F<const int> id{};
#endif
#ifdef ENTITY_WITH_CONSTRUCTOR  // error: no constructors
  Bullet() {}
#endif
};

hail::pool<Bullet, 64> bullets;

#ifdef ZERO_CAPACITY  // error: the capacity must be from 1
hail::pool<Bullet, 0> none;
#endif
#ifdef UNKNOWN_OPTION  // error: a pool's options are
hail::pool<Bullet, 4, int> odd;
#endif
#ifdef TOO_MANY_FOR_SHORT_HANDLES  // error: at most 65,536
hail::pool<Bullet, 70000, hail::short_handles> big;
#endif

class Opaque {
  float hidden_ = 0;

 public:
  float get() const { return hidden_; }
};

void use() {
#ifdef STEP_TAKES_NO_ROW  // error: the callback must take one row
  bullets.step([](hail::value<Bullet>&) { return true; });
#endif
#ifdef EACH_TAKES_NO_ROW  // error: the callback must take one row
  bullets.each([] {});
#endif
#ifdef VERDICT_IS_AN_ENUM  // error: returns true to keep
  enum fate { alive, shot };
  bullets.step([](auto) { return alive; });
#endif
#ifdef STEP_ON_CONST_POOL  // error: use each
  static_cast<const decltype(bullets)&>(bullets).step([](auto) {});
#endif
#ifdef SORT_KEY_NOT_A_NUMBER  // error: a sort key must be
  bullets.sort_by([](auto) { return Opaque{}; });
#endif
#ifdef HASH_OF_OPAQUE_CLASS  // error: write void hail_hash
  static_cast<void>(hail::hash(Opaque{}));
#endif
}
