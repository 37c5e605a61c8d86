-- Git's conflict markers: what a merge by lines leaves, and the last resort of one by keys.

local markers = {}

--- Both versions of a file, whole, with git's "ours" first.
---@param first { text: string, from: string }
---@param second { text: string, from: string }
---@return string
function markers.around(first, second)
  return ("<<<<<<< %s\n%s=======\n%s>>>>>>> %s\n"):format(
    first.from,
    (first.text:gsub("[^\n]$", "%0\n")),
    (second.text:gsub("[^\n]$", "%0\n")),
    second.from
  )
end

--- The file as it would be with the first part of every conflict, and with the second.
---@param text string
---@return editor.StoredSide? first Nil if it has no markers, or they are incomplete.
---@return editor.StoredSide? second
function markers.split(text)
  local lines, own, labels, part, depth = { {}, {} }, { {}, {} }, {}, nil, 0
  for line in text:gmatch("[^\n]*\n?") do
    local opened, closed = line:match("^<<<<<<< ?([^\r\n]*)"), line:match("^>>>>>>> ?([^\r\n]*)")
    depth = depth + (opened and 1 or 0)
    if depth == 0 then
      table.insert(lines[1], line)
      table.insert(lines[2], line)
    elseif depth == 1 and opened then
      part, labels[1] = 1, opened
    elseif depth == 1 and closed then
      labels[2] = closed
    elseif depth == 1 and (line:find("^|||||||") or line:find("^=======%s*$")) then
      part = line:find("^=") and 2 or nil
    elseif part then
      table.insert(lines[part], line)
      own[part][#own[part] + 1] = line:match("%S.*%S") or line:match("%S")
    end
    depth = math.max(depth - (closed and 1 or 0), 0)
  end

  local sides = {}
  for index = 1, depth == 0 and labels[2] and 2 or 0 do
    local summary = own[index][1] and table.concat(own[index], " ") or "nothing there"
    sides[index] = { text = table.concat(lines[index]), from = labels[index], summary = summary }
  end
  return sides[1], sides[2]
end

return markers
