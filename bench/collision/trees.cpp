// Two well-known trees, each used in the way that suits it.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <box2d/b2_dynamic_tree.h>

#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/iterator/function_output_iterator.hpp>

#include "scenes.hpp"

namespace bench {
namespace {

namespace geometry = boost::geometry;
using boost_box = geometry::model::box<geometry::model::point<float, 2, geometry::cs::cartesian>>;
using boost_entry = std::pair<boost_box, body*>;

template <class Box>
Box bounds_of(const body& b) {
  return {{b.x - b.radius, b.y - b.radius}, {b.x + b.radius, b.y + b.radius}};
}

void test(std::uint64_t& sum, const body& shot, body& target) {
  if (circles_overlap(shot, target)) score(sum, shot.id, target.id, target.hits);
}

/// Box2D's tree is meant to be kept, so each scene has its own. The targets are told of a move that stays
/// within the tree's margins, which is its best case.
struct kept_tree {
  scene now;
  b2DynamicTree tree;
  std::vector<int> proxies;
  const body* shot = nullptr;
  std::uint64_t sum = 0;

  explicit kept_tree(scene kept) : now(std::move(kept)) {
    for (body& target : now.targets) proxies.push_back(tree.CreateProxy(bounds_of<b2AABB>(target), &target));
  }

  bool QueryCallback(int proxy) {
    test(sum, *shot, *static_cast<body*>(tree.GetUserData(proxy)));
    return true;
  }

  std::uint64_t play() {
    sum = 0;
    for (std::size_t i = 0; i < proxies.size(); ++i)
      tree.MoveProxy(proxies[i], bounds_of<b2AABB>(now.targets[i]), {0, 0});
    for (const body& each : now.shots) {
      shot = &each;
      tree.Query(this, bounds_of<b2AABB>(each));
    }
    return sum;
  }
};

}  // namespace

/// Bulk-loaded in every round.
setup boost_rtree(const recipe& wanted) {
  return [wanted] {
    return in_turn(wanted.scenes(), [entries = std::vector<boost_entry>{}](scene& now) mutable {
      entries.clear();
      for (body& target : now.targets) entries.emplace_back(bounds_of<boost_box>(target), &target);
      const geometry::index::rtree<boost_entry, geometry::index::linear<16>> tree(entries);
      std::uint64_t sum = 0;
      for (const body& shot : now.shots) {
        tree.query(geometry::index::intersects(bounds_of<boost_box>(shot)),
                   boost::make_function_output_iterator(
                       [&](const boost_entry& found) { test(sum, shot, *found.second); }));
      }
      return sum;
    });
  };
}

setup box2d_tree(const recipe& wanted) {
  return [wanted] {
    std::vector<std::unique_ptr<kept_tree>> trees;
    for (const scene& each : wanted.scenes()) trees.push_back(std::make_unique<kept_tree>(each));
    return in_turn(std::move(trees), [](auto& tree) { return tree->play(); });
  };
}

}  // namespace bench
