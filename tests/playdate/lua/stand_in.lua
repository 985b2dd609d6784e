-- The little of the SDK's Lua side that the example uses. Usage: dofile("stand_in.lua")(SOURCE_FOLDER)
return function(source)
  function import(name)
    if not name:match("^CoreLibs/") then dofile(source .. "/" .. name .. ".lua") end
  end

  local gfx = { kColorBlack = 0, kColorWhite = 1, image = {} }
  local sizes, canvas, colour = setmetatable({}, { __mode = "k" }), nil, 0
  playdate = {
    graphics = gfx, display = { setRefreshRate = function() end },
    kButtonLeft = 1, kButtonRight = 2, kButtonUp = 4, kButtonDown = 8, kButtonB = 16, kButtonA = 32,
    buttonIsPressed = function(button) return host.buttons & button ~= 0 end,
    getCrankPosition = function() return host.crank end,
  }
  host.buttons, host.crank = 0, 0

  function gfx.image.new(width, height)
    local image = host.image(width, height)
    getmetatable(image).__index = gfx.image
    sizes[image] = { width, height }
    return image
  end

  function gfx.image:drawCentered(x, y)
    local width, height = table.unpack(sizes[self])
    for row = 0, height - 1 do
      for column = 0, width - 1 do
        host.pixel(canvas, x - width // 2 + column, y - height // 2 + row, host.pixel(self, column, row))
      end
    end
  end

  function gfx.fillCircleAtPoint(x, y, radius)
    for row = y - radius, y + radius do
      for column = x - radius, x + radius do
        if (column + 0.5 - x) ^ 2 + (row + 0.5 - y) ^ 2 < radius ^ 2 then host.pixel(canvas, column, row, colour) end
      end
    end
  end

  function gfx.pushContext(image) canvas = image end
  function gfx.popContext() canvas = nil end
  function gfx.setColor(chosen) colour = chosen end
  function gfx.drawText(text) host.text = text end
  gfx.clear = host.clear
end
