-- Plays the example's main.lua.
local source = ...
dofile("stand_in.lua")(source)
import "main"

local function play(frames, buttons, crank)
  host.buttons, host.crank = buttons, crank
  for _ = 1, frames do playdate.update() end
  local bullets, boss, player = host.text:match("(%d+) bullets +boss hit (%d+) +player hit (%d+)")
  return tonumber(bullets), tonumber(boss), tonumber(player)
end

local bullets, boss, player = play(300, playdate.kButtonA, 180)
assert(bullets > 500 and player > 0, "the boss fills the screen and hits a player who stands still")
assert(boss == 0, "shots cranked downward miss the boss")
assert(select(2, play(60, playdate.kButtonA, 0)) > 30, "shots cranked upward hit it")

local dark = 0
for y = 0, 239 do
  for x = 0, 399 do dark = dark + 1 - host.pixel(nil, x, y) end
end
assert(dark > 8000, "the bullets are on the screen")
