"""Survivors, from the command line and in a window."""

import unittest

from player import RESTART, DemoTest


class Survivors(DemoTest):
    name = "survivors"

    def test_seeds_and_screenshots(self) -> None:
        self.check_seeds_and_screenshots(frames=120)

    def test_a_replay_of_the_full_horde(self) -> None:
        recorded = self.hash_of("--frames", "200", "--minute", "4", "--record", "r.json")
        self.assertEqual(self.hash_of("--replay", "r.json", "--screenshot", "r.png", "--hitboxes"), recorded)
        self.assert_refused("0 to 4", "--minute", "5")

    def test_released_replays(self) -> None:
        self.check_released_replays()

    def test_keys_in_a_window(self) -> None:
        with self.window() as window:
            window.hold("Right", "Down")
            window.hold("a")
            window.tap("z", "h")
            window.pause_and_resume()
            window.tap("r")
        self.assertLessEqual(
            {(127, 127, 0), (-127, 0, 0), (0, 0, 1), (0, 0, RESTART)}, self.recorded_inputs()
        )


if __name__ == "__main__":
    unittest.main()
