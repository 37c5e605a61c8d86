-- The flags that `lluna run` and an exported game take.

local LONGEST_SIDE = 16384

---@param text string
---@return integer? count
---@return string? problem
local function positive(text)
  local number = text:find("^%d+$") and tonumber(text)
  if not number or number < 1 then
    return nil, ("--frames takes a whole number from 1 up, not '%s'"):format(text)
  end
  return number --[[@as integer]]
end

---@param text string
---@return integer[]? size
---@return string? problem
local function size(text)
  local width, height = text:match("^([1-9]%d?%d?%d?%d?)[xX]([1-9]%d?%d?%d?%d?)$")
  if not width then
    return nil, ("--size takes a width and a height, as in 1280x720, not '%s'"):format(text)
  elseif math.max(tonumber(width) or 0, tonumber(height) or 0) > LONGEST_SIDE then
    return nil, ("--size is at most %d pixels a side, not '%s'"):format(LONGEST_SIDE, text)
  end
  return { tonumber(width), tonumber(height) }
end

---@param parser any An argparse parser or command.
return function(parser)
  parser:option("--scene", "Start here instead of in the start scene."):argname("PATH")
  parser:flag("--headless", "Draw offscreen, and step exactly 1/60 s a frame.")
  parser:option("--frames", "Stop after this many frames."):argname("N"):convert(positive)
  parser:option("--size", "The size of the picture."):argname("WxH"):convert(size)
  parser:option("--quality", "Hold this level of graphics quality."):argname("LEVEL")
  parser:option("--screenshot", "Save the last frame."):argname("PNG")
  parser:mutex(
    parser:option("--record", "Save the play's inputs, to be replayed."):argname("FILE"),
    parser:option("--replay", "Play a recording again, in its own scene and size."):argname("FILE")
  )
end
