-- Blanks the folders that audio editors leave in a sound's tags. The sound and its credits stay.

local absolute_paths = require("editor.export.absolute_paths")

local OGG_HEADER_BYTES = 27
local OGG_POLYNOMIAL = 0x04c11db7
local RIFF_TAGS = { bext = true, iXML = true, axml = true, _PMX = true, LIST = true }
RIFF_TAGS["id3 "], RIFF_TAGS["ID3 "] = true, true

--- An unsigned number, from its most significant byte to its least.
---@param bytes string
---@param first integer
---@param last integer
---@param base? integer
---@return integer
local function number(bytes, first, last, base)
  local value = 0
  for at = first, last, first <= last and 1 or -1 do
    value = value * (base or 256) + (bytes:byte(at) or 0)
  end
  return value
end

--- The same number of bytes, so that no length in the file changes.
---@param tags string
---@return string
local function blanked(tags)
  return (
    tags:gsub('[^%c<>"\255]+', function(text)
      -- The last two bytes may be the next tag's length, which can look like a slash.
      return absolute_paths.replace_folders(text:sub(1, -3), function(folders)
        return (" "):rep(#folders)
      end) .. text:sub(-2)
    end)
  )
end

---@param page string
---@return string
local function with_checksum(page)
  local crc = 0
  page = page:sub(1, 22) .. "\0\0\0\0" .. page:sub(27)
  for at = 1, #page do
    crc = bit.bxor(crc, bit.lshift(page:byte(at), 24))
    for _ = 1, 8 do
      crc = bit.bxor(bit.lshift(crc, 1), crc < 0 and OGG_POLYNOMIAL or 0)
    end
  end
  local sum = ""
  for shift = 0, 24, 8 do
    sum = sum .. string.char(bit.band(bit.rshift(crc, shift), 255))
  end
  return page:sub(1, 22) .. sum .. page:sub(27)
end

--- By how a file starts: a walk that gives `edit` the first and last byte of each run of tags.
---@type table<string, fun(bytes: string, edit: fun(first: integer, last: integer, how?: function))>
local FORMATS = {
  RIFF = function(bytes, edit)
    local at = 13
    while at + 8 <= #bytes do
      local size = number(bytes, at + 7, at + 4)
      if RIFF_TAGS[bytes:sub(at, at + 3)] then
        edit(at + 8, at + 7 + size)
      end
      at = at + 8 + size + size % 2
    end
  end,
  ID3 = function(bytes, edit)
    edit(11, 10 + number(bytes, 7, 10, 128))
  end,
  fLaC = function(bytes, edit)
    local at, kind = 5, 0
    while kind < 128 and at + 4 <= #bytes do
      local size = number(bytes, at + 1, at + 3)
      kind = bytes:byte(at)
      if kind % 128 == 2 or kind % 128 == 4 then -- an application's block, or the comments
        edit(at + 4, at + 3 + size)
      end
      at = at + 4 + size
    end
  end,
  OggS = function(bytes, edit)
    -- The comments are the second packet, and start on the second page.
    local at, ended = 1, 0
    while ended < 2 and bytes:sub(at, at + 3) == "OggS" do
      local count = bytes:byte(at + OGG_HEADER_BYTES - 1) or 0
      local start, size, of_tags = OGG_HEADER_BYTES + count, 0, 0
      for index = 1, count do
        local length = bytes:byte(at + OGG_HEADER_BYTES - 1 + index) or 0
        size, of_tags = size + length, of_tags + (ended == 1 and length or 0)
        ended = ended + (length < 255 and 1 or 0)
      end
      edit(at, at + start + size - 1, function(page)
        local tags = blanked(page:sub(start + 1, start + of_tags))
        return with_checksum(page:sub(1, start) .. tags .. page:sub(start + of_tags + 1))
      end)
      at = at + start + size
    end
  end,
}

---@param bytes string A sound file.
---@return string
return function(bytes)
  local parts, done = {}, 0
  local walk = FORMATS[bytes:sub(1, 4)] or FORMATS[bytes:sub(1, 3)]
  if walk then
    walk(bytes, function(first, last, how)
      parts[#parts + 1] = bytes:sub(done + 1, first - 1)
      parts[#parts + 1], done = (how or blanked)(bytes:sub(first, last)), last
    end)
  end
  return table.concat(parts) .. bytes:sub(done + 1)
end
