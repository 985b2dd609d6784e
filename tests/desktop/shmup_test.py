"""The shmup, as a player meets it."""

import unittest

from player import RESTART, DemoTest


class Shmup(DemoTest):
    name = "shmup"

    def test_seeds_and_screenshots(self) -> None:
        self.check_seeds_and_screenshots(frames=600)

    def test_a_whole_stage_replays_to_the_same_hash(self) -> None:
        recorded = self.hash_of("--frames", "9000", "--seed", "5", "--record", "r.json")
        self.assertEqual(
            self.hash_of("--replay", "r.json", "--hitboxes", "--screenshot", "end.png"), recorded
        )

    def test_released_replays(self) -> None:
        self.check_released_replays()

    def test_keys_in_a_window(self) -> None:
        with self.window() as window:
            window.hold("Right", "z")
            window.hold("Down", "c")
            window.tap("x")
            window.pause_and_resume()
            window.tap("r")
            window.hold("Left", "Up")
        expected = {(127, 0, 1), (0, 127, 4), (0, 0, 2), (0, 0, RESTART), (-127, -127, 0)}
        self.assertLessEqual(expected, self.recorded_inputs())


if __name__ == "__main__":
    unittest.main()
